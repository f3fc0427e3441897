//! One test program, so that cargo runs all of these side by side. `.ci/run` repeats the `shell::`
//! tests under other shells, and adds the slow ones, which are marked as ignored.

mod shell {
    mod archives;
    mod caching;
    mod calls;
    mod comparison;
    #[cfg(target_os = "linux")]
    mod full_disk;
    mod full_size;
    mod importing;
    mod jobs;
    mod judges;
    mod languages;
    mod limits;
    mod new_problem;
    mod practice;
    mod reports;
    mod running;
    mod sites;
    mod stress;
    mod submitting;
    mod watching;
}

mod rust {
    mod bundling;
    mod fastio_process;
    mod outside;
    mod problems;
    mod shrinking;
    mod statements;
    mod stored;
}
