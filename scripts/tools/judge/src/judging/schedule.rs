//! Running cases side by side, so that the results come in order and no neighbour causes one.

use super::verdict::Verdict;
use crate::base::console;
use crate::base::error::Result;
use crate::base::files::MIB;
use crate::problem::Problem;
use crate::runner::machine;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{mpsc, RwLock};
use std::thread;

/// More seldom gains anything, and makes timings less steady.
const MOST_JOBS_UNASKED: u64 = 8;

pub struct Schedule<'a, T> {
    pub count: usize,
    pub jobs: usize,
    pub run: &'a (dyn Fn(usize) -> T + Sync),
    /// Whether a neighbour may have caused this result. Its case is then run again, alone.
    pub is_doubtful: &'a (dyn Fn(&T) -> bool + Sync),
}

#[derive(Default)]
struct Shared {
    next: AtomicUsize,
    /// Runs side by side hold it for reading, and a run alone for writing.
    machine: RwLock<()>,
    /// After one doubtful result that stands, more are likely, and each would be run twice.
    runs_alone: AtomicBool,
}

impl<T: Send> Schedule<'_, T> {
    /// Hands each result to `take`, while that wants more.
    pub fn in_order(&self, take: &mut dyn FnMut(T) -> Result<bool>) -> Result<()> {
        let shared =
            &Shared { runs_alone: (self.jobs.min(self.count) < 2).into(), ..Shared::default() };
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel::<(usize, T)>();
            for sender in vec![sender; self.jobs.min(self.count)] {
                scope.spawn(move || loop {
                    let index: usize = shared.next.fetch_add(1, Relaxed);
                    if index >= self.count
                        || sender.send((index, self.run_fairly(index, shared))).is_err()
                    {
                        break;
                    }
                });
            }
            let (mut early, mut due): (BTreeMap<usize, T>, usize) = (BTreeMap::new(), 0);
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    if !take(result)? {
                        return Ok(());
                    }
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn run_fairly(&self, index: usize, shared: &Shared) -> T {
        let together = shared.machine.read().unwrap();
        let first: Option<T> = (!shared.runs_alone.load(Relaxed)).then(|| (self.run)(index));
        drop(together);
        first.filter(|result| !(self.is_doubtful)(result)).unwrap_or_else(|| {
            let _alone = shared.machine.write().unwrap();
            let result: T = (self.run)(index);
            shared.runs_alone.fetch_or((self.is_doubtful)(&result), Relaxed);
            result
        })
    }
}

/// As many as `asked` for, if their memory limits fit the machine together. A case that `is_made`
/// by helpers needs room for those.
pub fn jobs(problem: &Problem, asked: Option<u64>, is_made: bool) -> usize {
    let wanted: u64 = asked.unwrap_or(machine::cores().min(MOST_JOBS_UNASKED));
    let settings = &problem.settings;
    let (own_mb, helper_mb) = (settings.limits.memory_mb, settings.limits.for_helpers().memory_mb);
    let each_mb: u64 = match settings.interactor {
        Some(_) => own_mb + helper_mb,
        None if is_made || settings.checker.is_some() => helper_mb,
        None => own_mb,
    };
    let fitting: u64 = (machine::free_memory_bytes() / MIB / each_mb).max(1);
    if asked.is_some() && fitting < wanted {
        let room: String = format!("room for {fitting} of {wanted} jobs of {each_mb} MiB");
        console::note(&format!("{}: the free memory has {room}", problem.name));
    }
    wanted.min(fitting) as usize
}

/// A neighbour takes time, and memory that the system may then refuse or kill for.
pub fn may_be_a_neighbours_doing(verdict: Option<Verdict>, reason: &str) -> bool {
    matches!(verdict, Some(Verdict::TimeLimit | Verdict::MemoryLimit)) || reason.contains("SIGKILL")
}
