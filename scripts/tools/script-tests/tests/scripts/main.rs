//! One test program, so that cargo runs all of these side by side. `shell::` tests exercise the
//! shell and awk, and `.ci/run` repeats them under each shell; `rust::` tests exercise the Rust.

mod shell {
    mod caching;
    mod calls;
    mod comparison;
    mod importing;
    mod judges;
    mod limits;
    mod new_problem;
    mod reports;
    mod stress;
}

mod rust {
    mod bundling;
    mod fastio_process;
    mod outside;
    mod problems;
    mod pruning;
    mod refusals;
    mod shrinking;
}
