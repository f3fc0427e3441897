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
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// For a whole request, so that a trickle of bytes cannot keep a connection for ever.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_CONNECTIONS: usize = 128;
const UNAVAILABLE: &str = "503 Service Unavailable";

/// The way to the importer, until that closes it. A request is accepted only with this locked, so
/// none is answered with 200 and then dropped.
type Door = Arc<Mutex<Option<Sender<Task>>>>;

/// The problems that have been accepted.
pub struct Inbox {
    pub port: u16,
    pub tasks: Receiver<Task>,
    door: Door,
}

impl Inbox {
    /// Refuses all further requests. `tasks` ends after those that were accepted.
    pub fn close(&self) {
        *self.door.lock().unwrap() = None;
    }
}

/// Listens on both loopback addresses, since `localhost` may mean either. Port 0 is any free one.
pub fn listen(port: u16) -> Result<Inbox> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => Error::Broken(format!(
            "port {port} is busy; stop what listens there, or try another that the extension \
             sends to with --port: 1327, 4244, 6174, 10042, 10043, 10045 or 27121"
        )),
        _ => Error::Broken(format!("cannot listen on port {port}: {error}")),
    };
    let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?];
    let port = listeners[0].local_addr().map_err(explain)?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Ok(listener) => listeners.push(listener),
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(explain(error)),
        // The machine has no IPv6.
        Err(_) => {}
    }
    let (sender, tasks) = mpsc::channel();
    let door = Arc::new(Mutex::new(Some(sender)));
    for listener in listeners {
        let door = Arc::clone(&door);
        thread::spawn(move || accept(&listener, door));
    }
    Ok(Inbox { port, tasks, door })
}

fn accept(listener: &TcpListener, door: Door) {
    // Each connection holds a reference, which makes the references a count of them.
    let door = Arc::new(door);
    for stream in listener.incoming().flatten() {
        if Arc::strong_count(&door) > MAX_CONNECTIONS {
            refuse(&stream, &Refusal::new(UNAVAILABLE, "too many connections are open"));
        } else {
            let door = Arc::clone(&door);
            thread::spawn(move || serve(&stream, &door));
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
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(stalled());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => stalled(),
            _ => error,
        })
    }
}

fn serve(mut stream: &TcpStream, door: &Door) {
    let mut input = BufReader::new(Impatient { stream, deadline: Instant::now() + PATIENCE });
    match receive(&mut input, &mut stream) {
        Ok(task) => match &*door.lock().unwrap() {
            Some(tasks) => {
                let _importer_may_have_failed = tasks.send(task);
                let _client_may_have_left = http::respond(&mut stream, "200 OK", "received");
            }
            None => {
                let reason = format!("{} came as import.sh was ending; send it again", task.title);
                refuse(stream, &Refusal::new(UNAVAILABLE, reason));
            }
        },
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
    let body = http::read_post(input, output)?;
    json::parse(&body).and_then(|json| Task::from_json(&json)).map_err(Refusal::malformed)
}

fn refuse(mut stream: &TcpStream, refusal: &Refusal) {
    console::note(&format!("refused a request: {}", refusal.reason));
    let _client_may_have_left = http::respond(&mut stream, refusal.status, &refusal.reason)
        .and_then(|()| stream.shutdown(Shutdown::Write));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_stalls_is_given_up() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(b"POST / HTTP/1.1\r\n").unwrap();
        let (stream, deadline) = (&listener.accept().unwrap().0, Instant::now() + PATIENCE / 100);
        let mut input = BufReader::new(Impatient { stream, deadline });
        let refusal = receive(&mut input, &mut Vec::new()).unwrap_err();
        assert!(refusal.status.starts_with("408") && refusal.reason.contains("stalled"));
    }
}
