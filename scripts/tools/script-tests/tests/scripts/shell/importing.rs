//! import.sh, with the test in the part of the browser extension.

use script_tests::{names_in, Outcome, Workspace};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

struct Listener {
    script: Option<Child>,
    port: u16,
}

impl Listener {
    fn start(workspace: &Workspace) -> Listener {
        let mut command = workspace.command("import.sh --once --port 0");
        let mut script = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(script.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.split([' ', ';']).find_map(|word| word.parse().ok()).expect(&line);
        Listener { script: Some(script), port }
    }

    fn send(&self, host: &str, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((host, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// Returns the status of the answer.
    fn post(&self, body: &str) -> String {
        status(self.send("127.0.0.1", &request("", body)))
    }

    fn finish(mut self) -> Outcome {
        Outcome::from(self.script.take().unwrap().wait_with_output().unwrap()).exits(0)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(script) = &mut self.script {
            let _ended_either_way = script.kill().and_then(|()| script.wait());
        }
    }
}

fn request(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\nContent-Type: application/json\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

fn status(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer[9..12].into()
}

/// The title and the link are JSON already; `more` holds further members.
fn problem(title: &str, url: &str, batch: usize, more: &str) -> String {
    format!(
        r#"{{"name":"{title}","url":"{url}","timeLimit":1500,"memoryLimit":64,"batch":{{"id":"b","size":{batch}}},{more}
        "tests":[{{"input":"2\n3 4\n","output":"7\n"}},{{"input":"\u00e9\t\\","output":""}}]}}"#
    )
}

#[test]
fn a_whole_contest_becomes_crates_whatever_its_titles() {
    let workspace = Workspace::new();
    let hostile =
        r#"../../x\"\n[dependencies]\r*/ $(touch pwned) `touch pwned` \\ %s & \u202e\u0000'"#;
    let contest = [
        ("A. Two Sum", "https://judge.example/a", "a-two-sum"),
        ("A. Two Sum", "https://judge.example/b", "a-two-sum-2"),
        ("1005", "https://judge.example/1005", "problem-1005"),
        (
            "B. \\uc737\\ub180\\uc774 😀",
            "https://www.judge.example/contest/12/problem/B",
            "judge-12-b",
        ),
        ("Сумма", "", "problem"),
        ("Test", "x", "test-2"),
        (hostile, hostile, "x-dependencies-touch-pwned-touch-pwned-s"),
    ];
    let listener = Listener::start(&workspace);
    for (title, url, _) in contest {
        assert_eq!(listener.post(&problem(title, url, contest.len(), "")), "200");
    }
    listener.finish().says("created a-two-sum: A. Two Sum");
    let mut names = contest.map(|(_, _, name)| name);
    names.sort();
    assert_eq!(names_in(&workspace.path("io-fixtures")), names);
    assert!(workspace
        .read("crates/judge-12-b/src/main.rs")
        .starts_with("//! # B. 윷놀이 😀\n//!\n//! <https://www."));
    assert!(workspace
        .read("crates/problem/Cargo.toml")
        .contains("time-limit-ms = 1500\nmemory-limit-mb = 64\n"));
    assert_eq!(workspace.read("io-fixtures/problem/sample-2.in"), "é\t\\");
    assert!(!workspace.path("pwned").exists());
    workspace.run(&format!("check.sh {}", contest[6].2)).verdict("RE");
    Outcome::of(workspace.tool("cargo").args(["metadata", "--offline", "--format-version=1"]))
        .exits(0);
    workspace.assert_tidy();
}

#[test]
fn importing_again_keeps_the_users_work() {
    let workspace = Workspace::new();
    let import = || {
        let listener = Listener::start(&workspace);
        listener.post(&problem("Sum \\\"1\\\"", "https://judge.example/?a=\\\\", 1, ""));
        listener.finish()
    };
    import();
    workspace
        .write("crates/sum-1/src/main.rs", "mine")
        .write("io-fixtures/sum-1/sample-1.out", "mine");
    for end in ["in", "out"] {
        std::fs::remove_file(workspace.path(&format!("io-fixtures/sum-1/sample-2.{end}"))).unwrap();
    }
    import().says("imported before").says("sample-1 differs").says("examples added: 1");
    assert_eq!(
        ["crates/sum-1/src/main.rs", "io-fixtures/sum-1/sample-1.out"]
            .map(|file| workspace.read(file)),
        ["mine"; 2]
    );
    assert_eq!(names_in(&workspace.path("crates")), ["fastio", "sum-1"]);
}

#[test]
fn bad_requests_are_explained_and_it_keeps_listening() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace);
    let good = problem("Good", "", 1, "");
    let stalled = listener.send("127.0.0.1", &request("", &good)[..80]);
    let from_page = request("Origin: https://page.example\r\n", &problem("Bad", "", 1, ""));
    let oversized = request("", "").replace("Length: 0", "Length: 99999999");
    let as_text = request("", &good).replace("application/json", "text/plain");
    assert_eq!(
        [from_page, oversized, as_text].map(|bad| status(listener.send("127.0.0.1", &bad))),
        ["403", "413", "415"]
    );
    assert_eq!(["{", "{}", &"[".repeat(100_000)].map(|bad| listener.post(bad)), ["400"; 3]);
    assert_eq!(status(stalled), "408");
    let host = if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" };
    assert_eq!(
        status(listener.send(host, &request("Origin: moz-extension://id\r\n", &good))),
        "200"
    );
    listener
        .finish()
        .says("web page")
        .says("16 MiB")
        .says("more than 32 deep")
        .says("stalled")
        .says("no `name`");
    assert_eq!(names_in(&workspace.path("crates")), ["fastio", "good"]);
}

#[test]
fn file_input_and_interaction_are_pointed_out() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace);
    listener.post(&problem("Files", "", 2, r#""input":{"type":"file","fileName":"a.in"},"#));
    listener.post(&problem("Talk", "", 2, r#""interactive":true,"#));
    listener.finish().says("wants file input").says("fill in examples/talk-interactor.rs");
    assert_eq!(names_in(&workspace.path("io-fixtures/talk")), ["sample-1.txt", "sample-2.txt"]);
}

#[test]
fn a_busy_port_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port();
    Workspace::new()
        .run(&format!("import.sh --port {port}"))
        .exits(2)
        .says(&format!("port {port} is busy"));
}
