//! Reads and writes the player's files, away from the frame's thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result};
use halation_games::Listing;
use halation_monitor::Readback;

use super::sender::EventSender;
use crate::cabinet::Settings;
use crate::export::write_png;
use crate::files::Draft;
use crate::session::{FileJob, WorkerEvent};
use crate::sources::TapeSource;
use crate::storage::{Folders, ScoreKeeper, config, tapes};

enum Job {
    File(FileJob),
    Screenshot(Box<Readback>, PathBuf),
}

pub(super) struct FileWorker {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl FileWorker {
    /// `settings` are those that play starts with. Only changes to them are saved.
    pub fn start(
        folders: Folders,
        games: &'static [Listing],
        settings: Settings,
        events: EventSender,
    ) -> Self {
        let (jobs, inbox) = channel();
        let thread = std::thread::spawn(move || {
            let scores = ScoreKeeper::new(folders.clone());
            let mut files =
                Files { folders, settings, scores, events, last_problem: String::new() };
            files.attempt(|files| files.recover_scores(games));
            files.attempt(Files::tidy);
            for job in inbox {
                files.attempt(|files| files.run(job));
            }
            files.attempt(Files::tidy);
        });
        Self { jobs, thread }
    }

    pub fn send(&self, job: FileJob) {
        self.jobs.send(Job::File(job)).ok();
    }

    pub fn save_screenshot(&self, picture: Readback, path: PathBuf) {
        self.jobs.send(Job::Screenshot(Box::new(picture), path)).ok();
    }

    /// Waits for every job.
    pub fn finish(self) {
        drop(self.jobs);
        self.thread.join().ok();
    }
}

struct Files {
    folders: Folders,
    /// The settings as they were last saved.
    settings: Settings,
    scores: ScoreKeeper,
    events: EventSender,
    last_problem: String,
}

impl Files {
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        let Err(error) = work(self) else { return };
        let problem = format!("{error:#}");
        // Each step of a slider would otherwise say the same again.
        if problem != self.last_problem {
            self.events.problem(problem.clone());
            self.last_problem = problem;
        }
    }

    fn recover_scores(&mut self, games: &[Listing]) -> Result<()> {
        let outcome = self.scores.recover(games);
        self.events.send(WorkerEvent::Records(self.scores.unsaved().clone()));
        outcome
    }

    fn tidy(&mut self) -> Result<()> {
        let saved = self.save_scores();
        tapes::prune(&self.folders.tapes).and(saved)
    }

    fn save_scores(&mut self) -> Result<()> {
        if let Some(records) = self.scores.save()? {
            self.events.send(WorkerEvent::Records(records));
        }
        Ok(())
    }

    fn run(&mut self, job: Job) -> Result<()> {
        match job {
            Job::File(job) => self.run_file_job(job),
            Job::Screenshot(picture, path) => self.save_screenshot(*picture, &path),
        }
    }

    fn run_file_job(&mut self, job: FileJob) -> Result<()> {
        match job {
            FileJob::SaveSettings(settings) => {
                config::save(&self.folders.config, &self.settings, &settings)
                    .context("the settings are not saved")?;
                self.settings = *settings;
            }
            FileJob::BeginGame(board, score) => self.scores.begin_game(board, score)?,
            FileJob::EndGame { tape, placed } => {
                self.scores.end_game(&tape, placed)?;
                self.save_scores()?;
            }
            FileJob::AddRecords(records) => {
                self.scores.add(&records);
                self.save_scores()?;
            }
            FileJob::ListReplays(videos) => {
                self.events.send(WorkerEvent::Replays(tapes::list(&self.folders.tapes, &videos)));
            }
            FileJob::OpenTape(path) => {
                // Each try deserves an answer, even if it is the same one.
                self.last_problem.clear();
                let tape = Box::new(TapeSource::open(&path, true)?);
                self.events.send(WorkerEvent::TapeOpened { tape, title: tapes::title(&path) });
            }
            FileJob::DeleteTape { path, has_score } => {
                if has_score {
                    self.scores.remove(&path).context("the score is not deleted")?;
                }
                if path.is_file() {
                    fs_err::remove_file(path)?;
                }
            }
        }
        Ok(())
    }

    fn save_screenshot(&self, picture: Readback, path: &Path) -> Result<()> {
        fs_err::create_dir_all(path.with_file_name(""))?;
        let draft = Draft::new(path, false)?;
        write_png(&picture.wait(Vec::new())?, &draft.path())?;
        draft.publish()?;
        self.events.saved(path);
        Ok(())
    }
}
