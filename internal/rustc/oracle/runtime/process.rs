//! Each job runs in a child process, so that an abort, an exit or an endless loop
//! costs one run and nothing that a candidate does reaches the next one.

use crate::{Io, Job, Run, Script, Step, CLOCK, HUNG, PANICKED, SUCCEEDED, VIEW_PANICKED};
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::panic::{catch_unwind, set_hook, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::sync::Mutex;

extern "C" {
    fn mmap(at: usize, size: usize, protection: i32, flags: i32, fd: i32, offset: i64) -> *mut Log;
    fn fork() -> i32;
    fn waitpid(child: i32, status: *mut i32, options: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
    fn setitimer(which: i32, timer: &[i64; 4], old: usize) -> i32;
    fn _exit(code: i32) -> !;
}

const READ_WRITE: i32 = 3;
const SHARED_ANONYMOUS: i32 = 0x21;
const ITIMER_REAL: i32 = 0;
const ITIMER_PROF: i32 = 2;
const SIGALRM: i32 = 14;
const SIGPROF: i32 = 27;

/// The timers start again after this many runs.
const RUNS_PER_TIMER: usize = 32;
const PROCESSOR_SECONDS: i64 = 1;
const CLOCK_SECONDS: i64 = 10;
/// A job is given up after this many of its processes have died.
const MAX_DEATHS: usize = 3;
const LOG_WORDS: usize = 1 << 20;

/// The reports of one job, in memory that outlives the child.
pub(crate) struct Log {
    run: usize,
    pub(crate) position: usize,
    /// Those that were watched to their end.
    pub(crate) calls: u64,
    finished: bool,
    length: usize,
    words: [u64; LOG_WORDS],
}

impl Log {
    /// Adds a report on the current step, if there is room.
    pub(crate) fn report(&mut self, observation: &[u64]) {
        let head = [self.run as u64, self.position as u64, observation.len() as u64];
        if let Some(room) = self.words.get_mut(self.length..self.length + head.len() + observation.len()) {
            room[..head.len()].copy_from_slice(&head);
            room[head.len()..].copy_from_slice(observation);
            self.length += room.len();
        }
    }
}

struct Input<'a>(std::slice::ChunksExact<'a, u8>);

impl Input<'_> {
    fn word(&mut self) -> u64 {
        u64::from_le_bytes(self.0.next().unwrap().try_into().unwrap())
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| item(self)).collect()
    }

    fn script(&mut self) -> Script {
        Script {
            steps: self.list(|input| Step {
                action: input.word(),
                now: input.word(),
                rank: input.word(),
                decisive: input.word() != 0,
                arguments: input.list(Self::word),
                prediction: input.list(Self::word),
            }),
            runs: self.list(|input| Run {
                watch_from: input.word() as usize,
                steps: input.list(|input| input.word() as usize),
            }),
        }
    }
}

/// Runs the jobs on standard input, and writes for each the number of its calls, and its reports as a counted list of words.
pub fn serve(candidates: &[fn(&mut Io)]) -> i32 {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).unwrap();
    let mut input = Input(bytes.chunks_exact(8));
    let scripts = input.list(Input::script);
    let mut output = BufWriter::new(File::from(std::io::stdout().as_fd().try_clone_to_owned().unwrap()));
    let nowhere = File::options().write(true).open("/dev/null").unwrap();
    let log = unsafe { mmap(0, std::mem::size_of::<Log>(), READ_WRITE, SHARED_ANONYMOUS, -1, 0) };
    assert!(log as isize != -1, "no memory for the log");
    for _ in 0..input.word() {
        let (candidate, script) = (candidates[input.word() as usize], &scripts[input.word() as usize]);
        let job = Job { max_rank: input.word(), matching: input.list(Input::word), describing: input.word() != 0 };
        // Parent and child never use the log at the same time.
        unsafe {
            ((*log).run, (*log).calls, (*log).length, (*log).finished) = (0, 0, 0, false);
            for _ in 0..MAX_DEATHS {
                let (child, mut status) = (fork(), 0);
                if child == 0 {
                    dup2(nowhere.as_raw_fd(), 1);
                    dup2(nowhere.as_raw_fd(), 2);
                    play(candidate, script, &job, &mut *log);
                    _exit(0);
                }
                assert!(child > 0 && waitpid(child, &mut status, 0) == child, "cannot start a process");
                if (*log).finished {
                    break;
                }
                (*log).report(&[if matches!(status & 0x7f, SIGALRM | SIGPROF) { HUNG } else { PANICKED }]);
                (*log).run += 1;
            }
            let log = &*log;
            for word in [log.calls, log.length as u64].iter().chain(&log.words[..log.length]) {
                output.write_all(&word.to_le_bytes()).unwrap();
            }
        }
    }
    output.flush().unwrap();
    0
}

/// The line of the last panic, or 0 if that lay outside the candidate's text, and its message.
static PANIC: Mutex<(u32, String)> = Mutex::new((0, String::new()));

/// Plays a script from the run that the log names.
fn play(candidate: fn(&mut Io), script: &Script, job: &Job, log: &mut Log) {
    set_hook(Box::new(|panic| {
        let own = panic.location().filter(|at| at.file() == "<anon>" || at.file().starts_with("candidate"));
        let payload = panic.payload();
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        *PANIC.lock().unwrap() = (own.map_or(0, |at| at.line()), message.unwrap_or("").chars().take(200).collect());
    }));
    for (played, run) in script.runs[log.run..].iter().enumerate() {
        if played % RUNS_PER_TIMER == 0 {
            unsafe {
                setitimer(ITIMER_PROF, &[0, 0, PROCESSOR_SECONDS, 0], 0);
                setitimer(ITIMER_REAL, &[0, 0, CLOCK_SECONDS, 0], 0);
            }
        }
        let first_watched = &script.steps[run.steps[run.watch_from]];
        if first_watched.rank <= job.max_rank && play_run(candidate, script, run, job, log) {
            break;
        }
        log.run += 1;
    }
    log.finished = true;
}

/// Plays one run, and says whether that settles the job.
fn play_run(candidate: fn(&mut Io), script: &Script, run: &Run, job: &Job, log: &mut Log) -> bool {
    log.position = 0;
    CLOCK.store(0, Ordering::Relaxed);
    let (observation, marks) = (vec![SUCCEEDED], Vec::new());
    let describing = job.describing;
    let mut io = Io { script, run, job, describing, log, arguments: &[], observation, marks, observed: false, skipped: false, settled: false };
    if catch_unwind(AssertUnwindSafe(|| candidate(&mut io))).is_err() {
        let (line, message) = std::mem::take(&mut *PANIC.lock().unwrap());
        io.observation = vec![if io.observed { VIEW_PANICKED } else { PANICKED }, line.into()];
        crate::Put::put(&message, &mut io);
        io.log.report(&io.observation);
        return io.step().decisive;
    }
    io.settled
}
