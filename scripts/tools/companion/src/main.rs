//! Receives problems from the Competitive Companion browser extension, for `scripts/import.sh`.
//!
//! `companion PORT FOLDER [--once]` prints `listening PORT`, and then `problem N` for each problem
//! that it has written to `FOLDER/N`. The extension waits only half a second and never retries, so
//! each connection has a thread that answers at once, however busy the script is.

mod http;
mod json;
mod problem;
#[cfg(test)]
mod tests;

use http::Refusal;
use problem::Problem;
use std::collections::HashMap;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::os::unix::process::parent_id;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, process, thread};

/// For a whole request, so that a trickle of bytes cannot keep a connection for ever.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_CONNECTIONS: usize = 128;
/// How often it looks whether its script is still there.
const HEARTBEAT: Duration = Duration::from_millis(200);

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let port: u16 = arguments[0].parse().expect("the script has checked the port");
    let is_once: bool = arguments.len() > 2;
    let outcome =
        listen(port).and_then(|problems| deliver(&problems, Path::new(&arguments[1]), is_once));
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        process::exit(2);
    }
}

/// Listens on both loopback addresses, since `localhost` may mean either.
fn listen(port: u16) -> io::Result<Receiver<Problem>> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => io::Error::other(format!(
            "port {port} is busy; stop what listens there, or try another that the extension \
             sends to with --port: 1327, 4244, 6174, 10042, 10043, 10045 or 27121"
        )),
        _ => io::Error::other(format!("cannot listen on port {port}: {error}")),
    };
    let mut listeners: Vec<TcpListener> =
        vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?];
    let port: u16 = listeners[0].local_addr()?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Ok(listener) => listeners.push(listener),
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(explain(error)),
        // The machine has no IPv6.
        Err(_) => {}
    }
    let (sender, receiver) = mpsc::channel();
    for listener in listeners {
        let sender: Sender<Problem> = sender.clone();
        thread::spawn(move || accept(&listener, sender));
    }
    writeln!(io::stdout(), "listening {port}")?;
    Ok(receiver)
}

fn accept(listener: &TcpListener, problems: Sender<Problem>) {
    // Each connection holds a reference, which makes the references a count of them.
    let problems: Arc<Sender<Problem>> = Arc::new(problems);
    for stream in listener.incoming().flatten() {
        if Arc::strong_count(&problems) > MAX_CONNECTIONS {
            refuse(
                &stream,
                &Refusal::new("503 Service Unavailable", "too many connections are open"),
            );
        } else {
            let problems: Arc<Sender<Problem>> = Arc::clone(&problems);
            thread::spawn(move || serve(&stream, &problems));
        }
    }
}

/// A connection whose reads all end by one deadline.
struct Impatient<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Impatient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stalled =
            || io::Error::new(ErrorKind::TimedOut, format!("it stalled for {PATIENCE:?}"));
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(left.filter(|left| !left.is_zero()).ok_or_else(stalled)?))?;
        self.stream.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => stalled(),
            _ => error,
        })
    }
}

fn serve(mut stream: &TcpStream, problems: &Sender<Problem>) {
    let mut input = BufReader::new(Impatient { stream, deadline: Instant::now() + PATIENCE });
    match receive(&mut input, &mut stream) {
        Ok(problem) => {
            let _client_may_have_left = http::respond(&mut stream, "200 OK", "received");
            let _batch_may_be_over = problems.send(problem);
        }
        Err(refusal) => {
            refuse(stream, &refusal);
            // Closing with bytes unread would reset the connection, and lose the answer.
            let _ends_by_the_deadline = io::copy(&mut input, &mut io::sink());
        }
    }
}

fn receive(input: &mut impl io::BufRead, output: &mut impl Write) -> Result<Problem, Refusal> {
    let body: String = http::read_post(input, output)?;
    json::parse(&body).and_then(|json| Problem::from_json(&json)).map_err(Refusal::malformed)
}

fn refuse(mut stream: &TcpStream, refusal: &Refusal) {
    eprintln!("refused a request: {}", refusal.reason);
    let _client_may_have_left = http::respond(&mut stream, refusal.status, &refusal.reason)
        .and_then(|()| stream.shutdown(Shutdown::Write));
}

/// Hands problems to the script until it goes, or with `is_once` until one batch is complete.
fn deliver(problems: &Receiver<Problem>, folder: &Path, is_once: bool) -> io::Result<()> {
    let script: u32 = parent_id();
    let mut batches: HashMap<String, u32> = HashMap::new();
    let (mut number, mut is_done): (u64, bool) = (0, false);
    while parent_id() == script {
        // What has been answered already is still delivered after the batch is complete.
        let problem: Problem =
            match problems.recv_timeout(if is_done { Duration::ZERO } else { HEARTBEAT }) {
                Ok(problem) => problem,
                Err(_) if is_done => break,
                Err(_) => continue,
            };
        number += 1;
        problem.write(&folder.join(number.to_string()))?;
        writeln!(io::stdout(), "problem {number}")?;
        let arrived: &mut u32 = batches.entry(problem.batch_id).or_default();
        *arrived += 1;
        is_done |= is_once && *arrived >= problem.batch_size;
    }
    Ok(())
}
