//! What the session does with the workers' events and the cabinet's requests.

use std::path::Path;

use super::Session;
use crate::cabinet::{Records, Request};
use crate::session::captures::today;
use crate::session::effect::{Effect, FileJob};
use crate::session::event::{PresetEvent, WorkerEvent};
use crate::session::playback::Playback;

impl Session {
    pub(super) fn hear_worker(&mut self, event: WorkerEvent) {
        let cabinet = &mut self.cabinet.program;
        match event {
            WorkerEvent::Notice(text) => self.hud.notice.show(&text),
            WorkerEvent::Problem(text) => self.hud.notice.queue(text),
            WorkerEvent::Records(new) => cabinet.update(|model| drop(model.records.merge(&new))),
            WorkerEvent::Replays(replays) => cabinet.update(|model| model.replays = replays),
            // The player may have started a game while the tape was being opened.
            WorkerEvent::TapeOpened { .. } if cabinet.is_in_game() => {}
            WorkerEvent::TapeOpened { tape, title } => {
                self.hud.notice.show("Left, Right: seek    Up, Down: speed    Esc: leave");
                self.playback = Some(Playback::new(tape, title));
            }
            WorkerEvent::RecordingFailed => self.effects.push(self.captures.stop_recording()),
            WorkerEvent::VideoProgress(percent) => {
                self.hud.video_progress = percent;
                cabinet.update(|model| model.is_making_video = percent.is_some());
                if percent.is_none() && self.is_waiting_to_quit {
                    self.effects.push(Effect::Quit);
                }
            }
            WorkerEvent::Preset(event) => self.hear_preset(event),
            WorkerEvent::Overlay { .. } => {}
        }
    }

    fn hear_preset(&mut self, event: PresetEvent) {
        let name = match event {
            PresetEvent::Loaded { name, preset, caption, is_reload } => {
                self.preset.choose(name.clone(), *preset);
                self.hud.notice.show(&caption);
                if is_reload {
                    return;
                }
                self.preset.give_back();
                name
            }
            PresetEvent::Saved { name, preset, path } => {
                self.preset.mark_saved(name.clone(), *preset);
                self.set_panel(None);
                self.hud.notice.show(&format!("Saved {name}\n{}", path.display()));
                name
            }
            PresetEvent::Broken(message) => return self.hud.notice.hold(&message),
        };
        if let Some(playback) = &mut self.playback {
            playback.stop_following_presets();
        }
        // A file that was named for one run, or a preset for another source, is not the cabinet's.
        let is_file =
            Path::new(&name).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if self.has_cabinet && !is_file {
            self.cabinet.program.update(|model| model.settings.preset = name);
        }
    }

    pub(super) fn meet(&mut self, request: Request) {
        match request {
            Request::GameStarted { game, board, initials } => {
                self.effects.extend(self.captures.start_game(game, board, initials));
            }
            Request::GameEnded(placed) => {
                let placed = placed.map(|(board, score)| (board, self.captures.dated(score)));
                if let Some((board, score)) = placed.clone() {
                    self.hear_worker(WorkerEvent::Records(Records::with_score(board, score)));
                }
                self.effects.extend(self.captures.end_game(placed));
            }
            Request::Badge { key, name } => {
                self.hud.notice.show(&format!("Badge earned: {name}"));
                let records = Records { badges: [(key, today())].into(), ..Records::default() };
                self.hear_worker(WorkerEvent::Records(records.clone()));
                self.effects.push(Effect::File(FileJob::AddRecords(records)));
            }
            Request::Command(action) => drop(self.command(action)),
            Request::ListReplays => self.effects.push(self.captures.list_replays(self.settings())),
            Request::Watch(tape) => {
                self.effects.push(Effect::File(FileJob::OpenTape(self.captures.tape_path(&tape))));
            }
            Request::MakeVideo(tape) => {
                self.hud.notice.show("Making a video");
                self.effects
                    .push(Effect::MakeVideo(self.captures.video_of(&tape, self.settings())));
            }
            Request::Delete { tape, has_score } => {
                let path = self.captures.tape_path(&tape);
                self.effects.push(Effect::File(FileJob::DeleteTape { path, has_score }));
            }
            Request::Notice(text) => self.hud.notice.show(&text),
        }
    }
}
