//! Counts the visits in bounded memory, and saves what it knows for `run.sh --trace`.
//!
//! A program may be killed at any moment. So each thread saves after each of its first visits,
//! whenever their number has doubled, and at its end. Its file has these lines:
//!
//! ```text
//! total VISITS DISTINCT DEEPEST HAS_ENDED HAS_ALL_STATES
//! node DEPTH SIZE IS_REPEAT TEXT      the top of the tree, in the order of the calls
//! state COUNT TEXT                    the first states in order, and then the most repeated
//! ```

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::hash_map::{DefaultHasher, HashMap};
use std::fmt::{Debug, Write};
use std::hash::Hasher;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

/// Names the folder to save in.
const VARIABLE: &str = "TRACE_FOLDER";
const SAVED_ONE_BY_ONE: u64 = 200;
/// The tree keeps so many levels, and the first so many visits of each.
const LEVELS: usize = 40;
const NODES_PER_LEVEL: usize = 300;
/// So many states are told apart.
const STATES: usize = 100_000;
const SAVED_FIRST_STATES: usize = 10_000;
const SAVED_REPEATED_STATES: usize = 5;
const LABEL_LETTERS: usize = 48;

thread_local! {
    static RECORDER: RefCell<Recorder> = RefCell::new(Recorder::for_this_thread());
}

/// A visit that lasts until this is dropped, which must be in the same thread.
pub struct Visit(PhantomData<*const ()>);

impl Visit {
    pub fn begin(state: &dyn Debug) -> Visit {
        // Before the recorder is borrowed, since a state's `Debug` may make visits of its own.
        let text = format!("{:?}", state);
        RECORDER.with(|recorder| recorder.borrow_mut().enter(&text));
        Visit(PhantomData)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        RECORDER.with(|recorder| recorder.borrow_mut().leave());
    }
}

struct Node {
    depth: usize,
    label: String,
    is_repeat: bool,
    visits_before: u64,
    /// How many visits it and those below it made, once it has ended.
    size: Option<u64>,
}

struct State {
    label: String,
    count: u64,
}

#[derive(Default)]
struct Recorder {
    file: Option<PathBuf>,
    visits: u64,
    depth: usize,
    deepest: usize,
    nodes: Vec<Node>,
    nodes_at_depth: HashMap<usize, usize>,
    /// The nodes whose visits have not ended, from the top.
    open: Vec<usize>,
    states: Vec<State>,
    state_by_hash: HashMap<u64, usize>,
    has_missed_states: bool,
}

impl Recorder {
    fn for_this_thread() -> Recorder {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        let name = THREADS.fetch_add(1, Ordering::Relaxed).to_string();
        let mut recorder = Recorder::default();
        recorder.file = env::var_os(VARIABLE).map(|folder| PathBuf::from(folder).join(name));
        recorder
    }

    fn enter(&mut self, text: &str) {
        let is_repeat = self.count(text);
        let is_parent_kept = self.open.len() == self.depth;
        if is_parent_kept && self.depth < LEVELS {
            self.keep_node(text, is_repeat);
        }
        self.visits += 1;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.visits <= SAVED_ONE_BY_ONE || self.visits.is_power_of_two() {
            self.save(false);
        }
    }

    fn leave(&mut self) {
        if self.open.len() == self.depth {
            if let Some(index) = self.open.pop() {
                let node = &mut self.nodes[index];
                node.size = Some(self.visits - node.visits_before);
            }
        }
        self.depth -= 1;
    }

    /// Tells whether the state is known to have been visited before.
    fn count(&mut self, text: &str) -> bool {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        let hash = hasher.finish();
        if let Some(&index) = self.state_by_hash.get(&hash) {
            self.states[index].count += 1;
            return true;
        }
        if self.states.len() < STATES {
            self.state_by_hash.insert(hash, self.states.len());
            self.states.push(State { label: label_of(text), count: 1 });
        } else {
            self.has_missed_states = true;
        }
        false
    }

    fn keep_node(&mut self, text: &str, is_repeat: bool) {
        let (depth, visits_before) = (self.depth, self.visits);
        let kept = self.nodes_at_depth.entry(depth).or_insert(0);
        if *kept < NODES_PER_LEVEL {
            *kept += 1;
            self.open.push(self.nodes.len());
            let label = label_of(text);
            self.nodes.push(Node { depth, label, is_repeat, visits_before, size: None });
        }
    }

    fn to_text(&self, has_ended: bool) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        write!(text, "total {} {} {}", self.visits, self.states.len(), self.deepest)?;
        writeln!(text, " {} {}", has_ended, !self.has_missed_states)?;
        for node in &self.nodes {
            let size = node.size.unwrap_or(self.visits - node.visits_before);
            writeln!(text, "node {} {} {} {}", node.depth, size, node.is_repeat, node.label)?;
        }
        let (first, later) = self.states.split_at(self.states.len().min(SAVED_FIRST_STATES));
        let mut later: Vec<&State> = later.iter().filter(|state| state.count > 1).collect();
        later.sort_by_key(|state| Reverse(state.count));
        for state in first.iter().chain(later.into_iter().take(SAVED_REPEATED_STATES)) {
            writeln!(text, "state {} {}", state.count, state.label)?;
        }
        Ok(text)
    }

    /// By a rename, so that a kill never leaves half a file.
    fn save(&self, has_ended: bool) {
        if let Some(file) = &self.file {
            let draft = file.with_extension("draft");
            let text = self.to_text(has_ended).expect("a String takes any text");
            if let Err(error) = fs::write(&draft, text).and_then(|()| fs::rename(&draft, file)) {
                eprintln!("cannot save the trace: {}", error);
            }
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.save(true);
    }
}

/// One short line.
fn label_of(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut label: String = letters.by_ref().take(LABEL_LETTERS).collect();
    if letters.next().is_some() {
        label.push('…');
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fib(recorder: &mut Recorder, n: u32) {
        recorder.enter(&n.to_string());
        if n > 1 {
            fib(recorder, n - 1);
            fib(recorder, n - 2);
        }
        recorder.leave();
    }

    #[test]
    fn the_calls_of_fib_3_are_saved_with_their_sizes_and_repeats() {
        let mut recorder = Recorder::default();
        fib(&mut recorder, 3);
        let wanted = "total 5 4 3 true true\nnode 0 5 false 3\nnode 1 3 false 2\n\
            node 2 1 false 1\nnode 2 1 false 0\nnode 1 1 true 1\n\
            state 1 3\nstate 1 2\nstate 2 1\nstate 1 0\n";
        assert_eq!(recorder.to_text(true).unwrap(), wanted);
    }

    #[test]
    fn a_large_tree_keeps_its_whole_top_and_exact_counts() {
        let mut recorder = Recorder::default();
        fib(&mut recorder, 20);
        // f(n) makes 2 f(n) - 1 calls, and f(20), f(19) and f(18) are 10946, 6765 and 4181.
        let text = recorder.to_text(true).unwrap();
        assert!(text.starts_with("total 21891 21 20 true true\n"));
        let second_level: Vec<&str> =
            text.lines().filter(|line| line.starts_with("node 1 ")).collect();
        assert_eq!(second_level, ["node 1 13529 false 19", "node 1 8361 true 18"]);
        assert!(recorder.nodes.len() <= 20 * NODES_PER_LEVEL);
    }

    #[test]
    fn endless_new_states_take_bounded_room_and_a_late_repeat_is_still_saved() {
        let mut recorder = Recorder::default();
        for state in (0..STATES + 1).chain(vec![50_000]) {
            recorder.enter(&state.to_string());
        }
        let text = recorder.to_text(false).unwrap();
        assert!(text.starts_with("total 100002 100000 100002 false false\nnode 0 100002 false 0"));
        assert!(text.ends_with("state 1 9999\nstate 2 50000\n"));
        assert_eq!(recorder.nodes.len(), LEVELS);
    }

    #[test]
    fn long_states_are_cut_to_one_line_but_told_apart() {
        let (mut recorder, start) = (Recorder::default(), "é\n".repeat(LABEL_LETTERS));
        assert!(!recorder.count(&format!("{}a", start)) && !recorder.count(&format!("{}b", start)));
        assert_eq!(recorder.states[0].label, "é ".repeat(LABEL_LETTERS / 2) + "…");
    }
}
