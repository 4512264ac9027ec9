//! Running a long job from the command line: on every thread, with a progress bar, until Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;
use crate::analysis::Job;

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000;
/// The exit status of a process that Ctrl-C ends.
const KILLED: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct Threads {
    /// The threads to work on, which never change a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
}

/// The threads of a command.
pub(super) struct WorkerPool(rayon::ThreadPool);

impl Threads {
    /// Starts the threads. From here on the first Ctrl-C stops the work, and only a second ends the process.
    pub fn start(&self) -> Result<WorkerPool, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        // Without a handler Ctrl-C simply ends the process, which is no reason not to work.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(KILLED);
            }
        });
        pool.map(WorkerPool).map_err(|error| Failure::input(format!("cannot start the threads: {error}")))
    }
}

impl WorkerPool {
    /// Does a job, and says whether it got to the end before Ctrl-C. `doing` is for the progress bar, which is
    /// drawn only on a terminal.
    pub fn run(&self, doing: &'static str, job: &mut (impl Job + Send)) -> bool {
        let (began, mut bar) = (Instant::now(), None);
        let finished = self.0.install(|| {
            while job.advance_on_threads(&INTERRUPTED) {
                if INTERRUPTED.load(Ordering::Relaxed) {
                    return false;
                }
                if began.elapsed() > PATIENCE {
                    let position = (job.progress() * BAR_STEPS as f64) as u64;
                    bar.get_or_insert_with(|| progress_bar(doing)).set_position(position);
                }
            }
            true
        });
        bar.iter().for_each(ProgressBar::finish_and_clear);
        finished
    }
}

fn progress_bar(doing: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {bar:30} {percent}%, {eta} left (Ctrl-C for the figures so far)");
    ProgressBar::new(BAR_STEPS)
        .with_message(doing)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
