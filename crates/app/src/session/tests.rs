//! A session with no window: events in, effects out.

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use glam::vec2;
use halation_beam::{DisplayList, FIELD, Stroke};
use halation_games::kit::{SHAPES, sounds};
use halation_games::{Controls, GAMES, Program, Tick, mothwatch};
use halation_monitor::Preset;

use super::effect::{Effect, FileJob, PresetCommand, RecorderCommand};
use super::event::{Event, Key, Pointer, PresetEvent, WorkerEvent};
use super::options::SessionOptions;
use super::playback::Playback;
use super::state::Session;
use crate::cabinet::{Cabinet, Model, Settings};
use crate::sources::{Flicks, Host, SECOND, Source, TICK, TapeSource, Ticker};
use crate::storage::Folders;
use crate::tape::Writer;

/// A session, and all that has come out of it.
struct Harness {
    session: Session,
    picture: DisplayList,
    effects: Vec<Effect>,
}

fn built_in(name: &str) -> Preset {
    Preset::built_in(name).unwrap()
}

impl Harness {
    fn new(settings: Settings, source: Option<Box<dyn Source>>) -> Self {
        let settings = Settings { variant: mothwatch::LISTING.standard(), ..settings };
        let session = Session::new(SessionOptions {
            preset: built_in(&settings.preset),
            cabinet: Cabinet::new(Model::new(GAMES, settings, 1), true),
            playback: source.map(|source| Playback::new(source, "song".into())),
            overrides: Vec::new(),
            folders: Folders::within("home".into(), Path::new("config"), Path::new("data")),
            is_muted: false,
            recording: None,
        });
        Self { session, picture: DisplayList::default(), effects: Vec::new() }
    }

    fn cabinet() -> Self {
        Self::new(Settings::default(), None)
    }

    fn showing(source: impl Source + 'static) -> Self {
        Self::new(Settings::default(), Some(Box::new(source)))
    }

    fn handle(&mut self, event: Event) {
        self.session.handle(event);
        self.effects.extend(self.session.take_effects());
    }

    fn hold(&mut self, key: &str) {
        self.handle(Event::Key(Key::named(key, true)));
    }

    fn tap(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.hold(key);
            self.handle(Event::Key(Key::named(key, false)));
        }
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.session.advance(TICK, &mut self.picture, &mut |_, _| {});
            self.effects.extend(self.session.take_effects());
        }
    }

    /// What the latest effect of some kind held.
    fn latest<'a, T>(&'a self, pick: impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
        self.effects.iter().rev().find_map(pick)
    }

    fn preset(&self) -> Preset {
        let shown = self.latest(|effect| match effect {
            Effect::ShowPreset(preset) => Some(Preset::clone(preset)),
            _ => None,
        });
        shown.unwrap()
    }

    fn tick(&self) -> &Tick {
        let taped = self.latest(|effect| match effect {
            Effect::Recorder(RecorderCommand::Tick { tick, .. }) => Some(tick),
            _ => None,
        });
        taped.unwrap()
    }

    fn load(&mut self, name: &str) {
        let preset = Box::new(built_in(name));
        let caption = name.into();
        let loaded = PresetEvent::Loaded { name: name.into(), preset, caption, is_reload: false };
        self.handle(Event::Worker(WorkerEvent::Preset(loaded)));
    }

    fn saved_presets(&self) -> Vec<Preset> {
        let saved = |effect: &Effect| match effect {
            Effect::Preset(PresetCommand::Save { preset, .. }) => Some(Preset::clone(preset)),
            _ => None,
        };
        self.effects.iter().filter_map(saved).collect()
    }
}

/// A minute-long file, or a live program, which logs what it is asked for.
#[derive(Clone, Default)]
struct Probe {
    is_live: bool,
    spans: Rc<RefCell<Vec<Range<Flicks>>>>,
    /// The controls on each span, and whether Start was held.
    presses: Rc<RefCell<Vec<(Controls, bool)>>>,
}

impl Source for Probe {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        self.spans.borrow_mut().push(span.clone());
        self.presses.borrow_mut().push((host.controls(), host.holds_start()));
        list.strokes = vec![Stroke::dot(vec2(span.end as f32, 0.0))];
        host.on_audio(span, &|at, _| [at as f32; 2]);
    }

    fn can_seek(&self) -> bool {
        !self.is_live
    }

    fn length(&self) -> Option<Flicks> {
        (!self.is_live).then_some(60 * SECOND)
    }

    fn wants_controls(&self) -> bool {
        self.is_live
    }
}

/// Shakes a dot, and plays an effect and a note of music on every tick.
struct Rattle;

impl Program for Rattle {
    fn tick(&mut self, _: Controls, tick: &mut Tick) {
        tick.scene.set_shake(vec2(5.0, 0.0));
        tick.scene.draw(&SHAPES["dot"], halation_beam::Pose::at(FIELD / 2.0));
        tick.cues.play(sounds::BLIP.cue());
        tick.cues.play(sounds::BASS.cue());
    }
}

#[test]
fn the_attract_mode_tours_the_presets_and_the_players_own_is_back_at_the_first_key() {
    let mut harness = Harness::new(Settings { preset: "worn".into(), ..Settings::default() }, None);
    harness.run(1);
    assert_eq!(harness.preset(), built_in("neon"));
    harness.tap("K");
    assert_eq!(harness.preset(), built_in("worn"));
    assert!(!harness.effects.iter().any(|effect| matches!(effect, Effect::File(_))));
}

#[test]
fn a_long_afterglow_is_shortened_on_pages_and_whole_in_play() {
    let mut harness =
        Harness::new(Settings { preset: "radar".into(), ..Settings::default() }, None);
    harness.tap("Enter");
    assert!(harness.preset().afterglow() < built_in("radar").afterglow() / 10.0);
    harness.tap("Enter");
    harness.run(10);
    assert_ne!(harness.preset(), built_in("radar"), "the page is still fading");
    harness.run(50);
    assert_eq!(harness.preset(), built_in("radar"));
}

#[test]
fn held_keys_outlast_a_pause_and_the_key_that_resumes_is_not_a_shot() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter Enter");
    harness.hold("W");
    harness.tap("P Down Up");
    harness.hold("Space");
    harness.run(1);
    let controls = harness.tick().input.unwrap().controls;
    assert!(controls.thrust && !controls.fire && !controls.down);

    harness.hold("Space");
    harness.tap("P P");
    harness.run(2);
    assert!(harness.tick().input.unwrap().controls.fire);
}

#[test]
fn losing_focus_pauses_a_game_and_lets_go_of_its_keys() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter Enter");
    harness.hold("W");
    harness.handle(Event::Focus(false));
    harness.run(1);
    assert_eq!(harness.tick().input, None);
    harness.tap("Esc");
    harness.run(1);
    assert_eq!(harness.tick().input.unwrap().controls, Controls::NONE);
}

#[test]
fn notices_help_and_marks_leave_the_tubes_picture_alone() {
    let [mut plain, mut busy] = [(); 2].map(|()| Harness::showing(Ticker::new(Rattle)));
    for keys in ["M", "F3 F9", "Tab", "F1"] {
        busy.tap(keys);
        plain.run(1);
        busy.run(1);
        assert_eq!(busy.picture, plain.picture);
        assert!(
            plain.session.draw_hud(FIELD).is_empty() && !busy.session.draw_hud(FIELD).is_empty()
        );
    }
}

#[test]
fn a_notice_hides_nothing_in_play() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter M");
    assert_eq!(harness.session.draw_hud(FIELD).panels.len(), 1);
    harness.tap("Enter");
    let hud = harness.session.draw_hud(FIELD);
    assert!(hud.panels.is_empty() && !hud.strokes.is_empty());
}

#[test]
fn reduced_motion_takes_out_the_shake_and_the_sway() {
    for (reduced_motion, shift) in [(false, 5.0), (true, 0.0)] {
        let settings = Settings { reduced_motion, preset: "worn".into(), ..Settings::default() };
        let mut harness = Harness::new(settings, Some(Box::new(Ticker::new(Rattle))));
        harness.run(3);
        assert_eq!(harness.picture.strokes[0].to.x, FIELD.x / 2.0 + shift);
        assert_eq!(harness.preset() == built_in("worn").steadied(), reduced_motion);
    }
}

#[test]
fn each_volume_scales_its_own_sounds_and_mute_stops_them() {
    let settings = Settings { effects: 50, music: 0, ..Settings::default() };
    let mut harness = Harness::new(settings, Some(Box::new(Ticker::new(Rattle))));
    let levels = |harness: &Harness| {
        harness.latest(|effect| match effect {
            Effect::Play(cues) => Some(Vec::from_iter(cues.iter().map(|cue| cue.level))),
            _ => None,
        })
    };
    harness.run(1);
    assert_eq!(levels(&harness), Some(vec![0.25, 0.0]));
    harness.effects.clear();
    harness.tap("M");
    harness.run(1);
    assert_eq!(levels(&harness), None);
    assert!(harness.tick().cues.iter().all(|cue| cue.level == 1.0), "the tape has them whole");
}

#[test]
fn any_file_seeks_pauses_steps_and_changes_speed() {
    let probe = Probe::default();
    let mut harness = Harness::showing(probe.clone());
    let mut span_after = |keys| {
        harness.tap(keys);
        harness.run(1);
        assert_eq!(harness.picture.strokes.len(), 1);
        probe.spans.borrow_mut().pop()
    };
    assert_eq!(span_after("Right Right"), Some(10 * SECOND..10 * SECOND + TICK));
    assert_eq!(span_after("Left Up"), Some(5 * SECOND + TICK..5 * SECOND + 3 * TICK));
    assert_eq!(span_after("Space"), None);
    assert_eq!(span_after("Left"), Some(5 * SECOND + TICK..5 * SECOND + 2 * TICK));

    harness.session.draw_hud(FIELD);
    let at = Pointer { hud: vec2(FIELD.x / 2.0, 24.0), ..Pointer::default() };
    harness.handle(Event::Click { at, is_down: true });
    harness.run(1);
    assert_eq!(probe.spans.borrow().last().unwrap().end, 30 * SECOND);
    harness.tap("Esc");
    assert!(matches!(harness.effects.last(), Some(Effect::Quit)));
}

#[test]
fn quitting_waits_for_a_video_unless_it_is_asked_again_or_play_goes_on() {
    let has_quit = |keys: &str, progress| {
        let mut harness = Harness::cabinet();
        harness.handle(Event::Worker(WorkerEvent::VideoProgress(Some(5))));
        for key in keys.split(' ') {
            let modifiers = if key == "Q" { "Ctrl+" } else { "" };
            harness.handle(Event::Key(Key { modifiers, ..Key::named(key, true) }));
            harness.handle(Event::Key(Key::named(key, false)));
            harness.run(30);
        }
        harness.handle(Event::Worker(WorkerEvent::VideoProgress(progress)));
        harness.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    };
    assert!(!has_quit("Q", Some(6)));
    assert!(has_quit("Q", None));
    assert!(has_quit("Q Q", Some(6)));
    assert!(!has_quit("Q Enter Enter", None));
}

#[test]
fn a_sound_files_time_is_mapped_onto_the_speakers() {
    let mut harness = Harness::showing(Probe::default());
    harness.tap("Right Up");
    let mut heard = Vec::new();
    harness.session.advance(TICK, &mut harness.picture, &mut |span, signal| {
        heard.extend([span.start, span.end].map(|at| signal(at as f64, 1.0)[0]));
    });
    assert_eq!(heard, [5 * SECOND, 5 * SECOND + 2 * TICK].map(|time| time as f32));
}

#[test]
fn a_live_source_gets_the_controls_and_start_and_can_be_paused() {
    let probe = Probe { is_live: true, ..Probe::default() };
    let mut harness = Harness::showing(probe.clone());
    harness.tap("Space Enter");
    harness.run(1);
    let (controls, holds_start) = probe.presses.borrow()[0];
    assert!(controls.fire && holds_start);
    harness.tap("P");
    harness.run(5);
    harness.tap("P");
    harness.run(1);
    assert_eq!(*probe.spans.borrow(), [0..TICK, TICK..2 * TICK]);
}

/// Goes from the picker to a replay that was recorded in `color`.
fn watch_a_tape(harness: &mut Harness) {
    let mut writer = Writer::new(tempfile::NamedTempFile::new().unwrap()).unwrap();
    writer.push(&Tick::default(), &built_in("color")).unwrap();
    let tape = Box::new(TapeSource::open(writer.finish().unwrap().path(), true).unwrap());
    harness.handle(Event::Worker(WorkerEvent::TapeOpened { tape, title: "gates".into() }));
    harness.run(1);
    assert_eq!(harness.preset(), built_in("color"));
}

#[test]
fn a_tapes_preset_is_given_back_unless_it_was_tuned_and_saved() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter");
    watch_a_tape(&mut harness);
    harness.tap("Esc");
    assert_eq!(harness.preset(), built_in("arcade"));

    watch_a_tape(&mut harness);
    harness.tap("Tab Right Enter Enter");
    let tuned = harness.saved_presets().remove(0);
    let saved =
        PresetEvent::Saved { name: "mine".into(), preset: tuned.clone().into(), path: "".into() };
    harness.handle(Event::Worker(WorkerEvent::Preset(saved)));
    harness.tap("Esc");
    assert!(harness.preset() == tuned && tuned != built_in("color"));
    assert_eq!(harness.session.settings().preset, "mine");
}

#[test]
fn unsaved_tuning_comes_back_with_its_preset_and_is_saved_on_quitting() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter Tab Right Tab");
    let tuned = harness.preset();
    harness.load("color");
    assert_eq!(harness.preset(), built_in("color"));
    harness.load("arcade");
    assert!(harness.preset() == tuned && tuned != built_in("arcade"));
    harness.load("color");
    harness.session.finish();
    harness.effects.extend(harness.session.take_effects());
    assert_eq!(harness.saved_presets(), [tuned]);
}

#[test]
fn recordings_take_the_games_name_and_the_settings() {
    let settings = Settings { video_rate: 30, videos: "clips".into(), ..Settings::default() };
    let mut harness = Harness::new(settings, None);
    harness.tap("Enter F9");
    let job = harness.latest(|effect| match effect {
        Effect::Recorder(RecorderCommand::StartRecording(job)) => Some(job),
        _ => None,
    });
    let job = job.unwrap();
    assert!(job.output.starts_with("home/clips") && job.fps == 30.0);
    assert!(job.output.to_str().unwrap().ends_with("-mothwatch.mp4"), "{job:?}");
}

#[test]
fn a_games_score_is_journalled_at_its_start_and_entered_on_quitting() {
    let mut harness = Harness::cabinet();
    harness.tap("Enter Enter");
    let begun = harness.latest(|effect| match effect {
        Effect::File(FileJob::BeginGame(_, score)) => Some(score.tape.clone()),
        _ => None,
    });
    harness.hold("Space");
    harness.run(1);
    while harness.tick().input.unwrap().score == 0 {
        harness.effects.clear();
        harness.run(1);
    }
    harness.session.finish();
    let ended = harness.session.take_effects().into_iter().find_map(|effect| match effect {
        Effect::File(FileJob::EndGame { placed: Some((_, score)), .. }) => Some(score.tape),
        _ => None,
    });
    assert_eq!(ended.unwrap(), begun.unwrap());
}

#[test]
fn the_fullscreen_key_follows_what_the_window_manager_has_done() {
    let mut harness = Harness::cabinet();
    harness.handle(Event::Fullscreen(false));
    harness.tap("F11");
    assert!(harness.effects.iter().any(|effect| matches!(effect, Effect::SetFullscreen(Some(_)))));
}
