//! Running cases side by side, so that the results come in order and no neighbour causes one.

use crate::base::error::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{mpsc, RwLock};
use std::thread;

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
    /// Hands each result to `take`, until that fails.
    pub fn in_order(&self, take: &mut dyn FnMut(T) -> Result<()>) -> Result<()> {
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
                    take(result)?;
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
