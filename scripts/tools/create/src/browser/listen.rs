//! Listening for Competitive Companion. It waits only half a second and never retries, so each
//! connection has a thread that answers at once, however busy the importer is.

use super::http::{self, Refusal};
use super::json;
use super::task::Task;
use judge::base::console;
use judge::base::error::{Error, Result};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// For a whole request, so that a trickle of bytes cannot keep a connection for ever.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_CONNECTIONS: usize = 128;

/// Listens on both loopback addresses, since `localhost` may mean either. It gives the port too,
/// which for 0 is any free one.
pub fn listen(port: u16) -> Result<(u16, Receiver<Task>)> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => Error::Broken(format!(
            "port {port} is busy; stop what listens there, or try another that the extension \
             sends to with --port: 1327, 4244, 6174, 10042, 10043, 10045 or 27121"
        )),
        _ => Error::Broken(format!("cannot listen on port {port}: {error}")),
    };
    let mut listeners: Vec<TcpListener> =
        vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?];
    let port: u16 = listeners[0].local_addr().map_err(explain)?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Ok(listener) => listeners.push(listener),
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(explain(error)),
        // The machine has no IPv6.
        Err(_) => {}
    }
    let (sender, receiver) = mpsc::channel();
    for listener in listeners {
        let sender: Sender<Task> = sender.clone();
        thread::spawn(move || accept(&listener, sender));
    }
    Ok((port, receiver))
}

fn accept(listener: &TcpListener, tasks: Sender<Task>) {
    // Each connection holds a reference, which makes the references a count of them.
    let tasks: Arc<Sender<Task>> = Arc::new(tasks);
    for stream in listener.incoming().flatten() {
        if Arc::strong_count(&tasks) > MAX_CONNECTIONS {
            refuse(
                &stream,
                &Refusal::new("503 Service Unavailable", "too many connections are open"),
            );
        } else {
            let tasks: Arc<Sender<Task>> = Arc::clone(&tasks);
            thread::spawn(move || serve(&stream, &tasks));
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

fn serve(mut stream: &TcpStream, tasks: &Sender<Task>) {
    let mut input = BufReader::new(Impatient { stream, deadline: Instant::now() + PATIENCE });
    match receive(&mut input, &mut stream) {
        Ok(task) => {
            let _client_may_have_left = http::respond(&mut stream, "200 OK", "received");
            let _batch_may_be_over = tasks.send(task);
        }
        Err(refusal) => {
            refuse(stream, &refusal);
            // Closing with bytes unread would reset the connection, and lose the answer.
            let _ends_by_the_deadline = io::copy(&mut input, &mut io::sink());
        }
    }
}

pub fn receive(
    input: &mut impl io::BufRead,
    output: &mut impl Write,
) -> std::result::Result<Task, Refusal> {
    let body: String = http::read_post(input, output)?;
    json::parse(&body).and_then(|json| Task::from_json(&json)).map_err(Refusal::malformed)
}

fn refuse(mut stream: &TcpStream, refusal: &Refusal) {
    console::note(&format!("refused a request: {}", refusal.reason));
    let _client_may_have_left = http::respond(&mut stream, refusal.status, &refusal.reason)
        .and_then(|()| stream.shutdown(Shutdown::Write));
}
