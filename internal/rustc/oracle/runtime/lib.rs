//! The part of every compiled batch that does not depend on the candidates.
//!
//! It reads scripts and jobs from standard input, makes the calls, and reports what
//! differs from a script's predictions. It knows nothing of the conformance rule.
//! Everything travels as little-endian 64-bit words; script.go is the other end.

mod bind;
mod process;
mod wire;

pub use bind::*;
pub use process::serve;
pub use wire::*;

use std::sync::atomic::{AtomicU64, Ordering};

/// What `Io::next` gives besides the number of an action.
const FINISH: u64 = 0;
const OBSERVE: u64 = 1;

/// How a call ended: the first word of an observation.
const REFUSED: u64 = 0;
const SUCCEEDED: u64 = 1;
const PANICKED: u64 = 2;
const HUNG: u64 = 3;
/// The call was not made, since a parameter cannot hold its argument.
const SKIPPED: u64 = 4;
const VIEW_PANICKED: u64 = 5;

/// The time of the current call, in seconds.
pub static CLOCK: AtomicU64 = AtomicU64::new(0);

struct Step {
    action: u64,
    now: u64,
    /// The length of the shortest run that makes this call in this state.
    rank: u64,
    /// Whether any other observation than the prediction settles the job.
    decisive: bool,
    arguments: Vec<u64>,
    /// Empty where the observation is always wanted.
    prediction: Vec<u64>,
}

/// Calls on one new machine. The first step stands for the constructor.
struct Run {
    /// The steps before this one were watched in an earlier run.
    watch_from: usize,
    steps: Vec<usize>,
}

struct Script {
    steps: Vec<Step>,
    runs: Vec<Run>,
}

/// How one candidate is to play one script.
struct Job {
    max_rank: u64,
    /// For each state variable, the number of the place that stands for it.
    matching: Vec<u64>,
    /// Whether to report which places fit and what the parameters can hold, in place of making calls.
    describing: bool,
}

/// One run in progress, as a candidate's glue sees it.
pub struct Io<'a> {
    script: &'a Script,
    run: &'a Run,
    job: &'a Job,
    describing: bool,
    log: &'a mut process::Log,
    arguments: &'a [u64],
    observation: Vec<u64>,
    /// Where each element of the unfinished sets and maps begins in the observation.
    marks: Vec<usize>,
    observed: bool,
    skipped: bool,
    settled: bool,
}

impl<'a> Io<'a> {
    fn step(&self) -> &'a Step {
        &self.script.steps[self.run.steps[self.log.position]]
    }

    /// Says what the glue does next: finish, observe the state, or call an action.
    #[inline(never)]
    pub fn next(&mut self) -> u64 {
        if self.skipped {
            self.log.report(&[SKIPPED]);
            return FINISH;
        }
        if self.log.position >= self.run.watch_from {
            if !self.observed {
                self.observed = true;
                return OBSERVE;
            }
            let step = self.step();
            self.log.calls += (self.log.position > 0) as u64;
            if self.observation != step.prediction {
                self.log.report(&self.observation);
                if !step.prediction.is_empty() {
                    self.settled = step.decisive;
                    return FINISH;
                }
            }
        }
        match self.run.steps.get(self.log.position + 1).map(|&at| &self.script.steps[at]) {
            Some(step) if step.rank <= self.job.max_rank => {
                self.log.position += 1;
                self.arguments = &step.arguments;
                self.observation.clear();
                self.observed = false;
                CLOCK.store(step.now, Ordering::Relaxed);
                step.action
            }
            _ => FINISH,
        }
    }

    #[inline(never)]
    pub fn read(&mut self) -> u64 {
        let word = self.arguments[0];
        self.arguments = &self.arguments[1..];
        word
    }

    #[inline(never)]
    pub fn write(&mut self, word: u64) {
        self.observation.push(word);
    }

    #[inline(never)]
    pub fn read_integer(&mut self) -> i128 {
        (self.read() as i128) << 64 | self.read() as i128
    }

    #[inline(never)]
    pub fn write_integer(&mut self, n: i128) {
        self.observation.extend([(n >> 64) as u64, n as u64]);
    }

    fn skip(&mut self) {
        self.skipped = true;
    }

    /// Begins a set or a map; each element follows a `mark`, and `sort` ends it.
    #[inline(never)]
    fn begin(&mut self) -> usize {
        self.mark();
        self.marks.len()
    }

    #[inline(never)]
    fn mark(&mut self) {
        self.marks.push(self.observation.len());
    }

    /// Leaves the elements counted, sorted and without repeats, so that equal sets read the same.
    #[inline(never)]
    fn sort(&mut self, begun: usize) {
        self.mark();
        let start = self.marks[begun - 1];
        let words = self.observation.split_off(start);
        let mut elements: Vec<&[u64]> =
            self.marks[begun..].windows(2).map(|ends| &words[ends[0] - start..ends[1] - start]).collect();
        elements.sort_unstable();
        elements.dedup();
        self.observation.push(elements.len() as u64);
        for element in elements {
            self.observation.extend_from_slice(element);
        }
        self.marks.truncate(begun - 1);
    }
}
