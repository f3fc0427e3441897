//! The project away from its checkout: unpacked, installed, depended on and packaged.

use script_tests::{copy_tree, repository, Outcome, Workspace};

/// Runs shell commands beside `origin`, a git repository of the project with one of its problems.
fn beside_origin(workspace: &Workspace, commands: &str) -> Outcome {
    for part in [
        "Cargo.toml",
        ".gitattributes",
        "scripts",
        "crates/fastio",
        "crates/coin-game",
        "io-fixtures/coin-game",
    ] {
        copy_tree(&repository().join(part), &workspace.path("origin").join(part));
    }
    let url = format!("file://{}", workspace.path("origin").display()).replace(' ', "%20");
    let commit = "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm test";
    let script = format!("(cd origin && git init -q && git add -A && {commit}) && {commands}");
    let mut shell = workspace.tool("/bin/sh");
    // Cargo keeps its clones in its home, which is not the test's to fill.
    Outcome::of(
        shell.env("URL", url).env("CARGO_HOME", workspace.path("home")).args(["-c", &script]),
    )
    .exits(0)
}

#[test]
#[ignore = "slow"]
fn check_passes_in_an_unpacked_archive_with_nothing_built() {
    let commands = "mkdir out && git -C origin archive HEAD | tar -xC out && out/scripts/check.sh";
    beside_origin(&Workspace::empty(), commands)
        .verdict("AC")
        .prints("paste out/target/submit/coin-game.rs");
}

#[test]
#[ignore = "slow"]
fn cargo_installs_a_problem_from_git() {
    let commands =
        "cargo install -q --git \"$URL\" --root here coin-game && echo 1 2 12 | here/bin/coin-game";
    assert_eq!(beside_origin(&Workspace::empty(), commands).stdout, "2\n");
}

#[test]
#[ignore = "slow"]
fn fastio_works_from_git_and_from_its_package() {
    let workspace = Workspace::empty();
    let source = "fn main() { fastio::run(|input, out| out.line(input.read::<u8>() + 1)) }";
    workspace.manifest("user", "[dependencies]").write("crates/user/src/main.rs", source);
    let commands = r#"(cd origin && cargo package -q --offline --allow-dirty -p fastio) &&
        tar -xzf origin/target/package/fastio-*.crate && mv fastio-* unpacked && cd crates/user &&
        cargo add -q --git "$URL" fastio && echo 1 | cargo run -q &&
        cargo remove -q fastio && cargo add -q --path ../../unpacked && echo 2 | cargo run -q"#;
    assert_eq!(beside_origin(&workspace, commands).stdout, "2\n3\n");
}
