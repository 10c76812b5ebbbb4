//! Writes files away from the frame's thread.

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result};

use super::{Folders, config, scores};
use crate::cabinet::{Records, Settings};
use crate::desktop::{EventSender, WorkerEvent};
use crate::export::write_png;
use crate::files::Draft;
use halation_monitor::Readback;

pub enum Errand {
    Settings(Box<Settings>),
    /// Saves any new records, with those that could not be saved before.
    Records(Option<Records>),
    Screenshot(Readback, PathBuf),
    /// Lists the tapes, with those in this folder of videos.
    Replays(PathBuf),
    Prune,
}

pub struct Clerk {
    errands: Sender<Errand>,
    thread: JoinHandle<()>,
}

impl Clerk {
    /// `settings` are those that play starts with. Only changes to them are saved.
    pub fn start(folders: Folders, settings: Settings, post: EventSender) -> Self {
        let (errands, inbox) = channel();
        let thread = std::thread::spawn(move || {
            let (mut saved, mut unsaved, mut last_trouble) =
                (settings, Records::default(), String::new());
            for errand in inbox {
                let is_setting = matches!(errand, Errand::Settings(_));
                if let Err(error) = run(errand, &folders, &mut saved, &mut unsaved, &post) {
                    // Each click of a slider would otherwise say the same again.
                    let trouble = format!("{error:#}");
                    if std::mem::replace(&mut last_trouble, trouble.clone()) != trouble
                        || !is_setting
                    {
                        post.trouble(trouble);
                    }
                }
            }
        });
        Self { errands, thread }
    }

    pub fn ask(&self, errand: Errand) {
        self.errands.send(errand).ok();
    }

    /// Waits for every errand.
    pub fn finish(self) {
        drop(self.errands);
        self.thread.join().ok();
    }
}

fn run(
    errand: Errand,
    folders: &Folders,
    saved: &mut Settings,
    unsaved: &mut Records,
    post: &EventSender,
) -> Result<()> {
    match errand {
        Errand::Settings(settings) => {
            config::save(&folders.config, saved, &settings)
                .context("the settings are not saved")?;
            *saved = *settings;
        }
        Errand::Records(new) => {
            unsaved.merge(&new.unwrap_or_default());
            if *unsaved != Records::default() {
                let records =
                    scores::save(&folders.scores, unsaved).context("the scores are not saved")?;
                *unsaved = Records::default();
                post.send(WorkerEvent::Records(records));
            }
        }
        Errand::Screenshot(readback, path) => {
            fs_err::create_dir_all(path.with_file_name(""))?;
            let draft = Draft::new(&path, false)?;
            write_png(&readback.wait(Vec::new())?, &draft.path())?;
            draft.publish()?;
            post.saved(&path);
        }
        Errand::Replays(videos) => post.send(WorkerEvent::Replays(folders.replays(&videos))),
        // While the scores cannot be read, any tape may be behind one.
        Errand::Prune => {
            scores::load(&folders.scores).map_or(Ok(()), |records| folders.prune(&records))?
        }
    }
    Ok(())
}
