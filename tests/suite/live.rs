//! Other programs on the monitor: the pipe and `halation run`, and tapes of them and of files.

use std::io::Write;
use std::process::{Command, Stdio};

use halation_app::sources::{ChildProgram, Flicks, Host, Pipe, Recordable, Source, TICK};
use halation_app::tape::Reader;
use halation_beam::{DisplayList, Stroke};
use halation_games::sound::Sound;
use halation_games::{Button, Controls, Tick, rubble};

use crate::cli::assert_fails;
use crate::desktop::{Desktop, Running};
use crate::program::{Home, eventually};

/// Stands in for the window: it holds keys, and keeps what it is told.
#[derive(Default)]
pub struct TestHost {
    pub controls: Controls,
    pub start: bool,
    sounds: Vec<Sound>,
    warnings: Vec<String>,
}

impl Host for TestHost {
    fn controls(&mut self) -> Controls {
        self.controls
    }

    fn holds_start(&mut self) -> bool {
        self.start
    }

    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        self.sounds.extend(tick.cues.iter().map(|cue| cue.sound));
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}

/// A live source, played one tick at a time.
pub struct Viewer {
    source: Box<dyn Source>,
    pub host: TestHost,
    pub list: DisplayList,
    now: Flicks,
}

impl Viewer {
    pub fn new(source: impl Source + 'static) -> Self {
        let source = Recordable::wrap(Box::new(source));
        Self { source, host: TestHost::default(), list: DisplayList::default(), now: 0 }
    }

    fn python(code: &str) -> Self {
        Self::new(ChildProgram::start(Command::new("python3").args(["-c", code])).unwrap())
    }

    pub fn step(&mut self) -> &[Stroke] {
        self.source.advance(self.now..self.now + TICK, &mut self.host, &mut self.list);
        self.now += TICK;
        &self.list.strokes
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut shows: impl FnMut(&[Stroke]) -> bool) {
        eventually(what, || shows(self.step()));
    }

    pub fn outcome(&mut self) -> Result<(), String> {
        let mut outcome = None;
        eventually("it ends", || {
            self.step();
            outcome = self.source.outcome();
            outcome.is_some()
        });
        outcome.unwrap().map_err(|error| error.to_string())
    }
}

/// Whether the picture is one dot, at this x.
fn is_dot_at(x: f32) -> impl Fn(&[Stroke]) -> bool {
    move |strokes| matches!(strokes, [dot] if dot.to.x == x)
}

#[test]
fn the_pipe_skips_garbage_says_so_once_and_keeps_its_last_frame() {
    let text = format!("dot 1 0\nframe\nlien\n{}\n\0\u{ff}\ndot 2 0\nframe\n", "x".repeat(200_000));
    let mut viewer = Viewer::new(Pipe::new(std::io::Cursor::new(text)));
    viewer.until("the last frame shows", is_dot_at(2.0));
    assert!(is_dot_at(2.0)(viewer.step()));
    assert_eq!(viewer.host.warnings.len(), 1);
    assert!(viewer.host.warnings[0].contains("line 3: `lien`"));
}

#[test]
fn a_fast_writer_waits_for_its_rate() {
    let text = "rate 0.01\ndot 1 0\nframe\ndot 2 0\nframe\ndot 3 0\nframe\n";
    let mut viewer = Viewer::new(Pipe::new(text.as_bytes()));
    viewer.until("the first frame shows", is_dot_at(1.0));
    assert!((0..99).all(|_| is_dot_at(1.0)(viewer.step())));
}

#[test]
fn a_program_is_sent_the_held_keys_by_name() {
    let mut viewer = Viewer::python(
        "import sys
lines = ['keys', 'keys left fire', 'keys left right up down fire dash start special']
for line in sys.stdin:
    print('dot', lines.index(line.rstrip('\\n')), 0, '\\nframe', flush=True)",
    );
    viewer.until("no key is down", is_dot_at(0.0));
    viewer.host.controls = Controls::from(Button::Fire).with_rival(Button::Left.into());
    viewer.until("either player's keys count", is_dot_at(1.0));
    viewer.host.controls = Controls::from_bits(u32::MAX);
    viewer.host.start = true;
    viewer.until("every key is down", is_dot_at(2.0));
}

#[test]
fn keys_do_not_queue_up_behind_a_stalled_program() {
    // It stalls until a file appears, and then counts the lines that come before `fire`.
    let home = Home::new();
    let mut viewer = Viewer::python(&format!(
        "import os, sys, time
while not os.path.exists({:?}):
    time.sleep(0.01)
stale = 0
for line in sys.stdin:
    stale += 'fire' not in line
    print('dot', stale, int('fire' in line), '\\nframe', flush=True)",
        home.path("go")
    ));
    for _ in 0..60 {
        viewer.step();
    }
    viewer.host.controls = Button::Fire.into();
    home.write("go", "");
    viewer.until("fire shows", |strokes| strokes.iter().any(|dot| dot.to.y == 1.0));
    assert_eq!(viewer.list.strokes[0].to.x, 1.0);
}

#[test]
fn a_program_that_never_reads_plays_to_its_end() {
    let mut viewer = Viewer::python("for x in range(20): print('dot', x, 0, '\\nframe')");
    assert_eq!(viewer.outcome(), Ok(()));
    assert!(is_dot_at(19.0)(&viewer.list.strokes));
}

#[test]
fn a_program_that_fails_or_draws_nothing_is_named() {
    assert_eq!(Viewer::python("exit(3)").outcome().unwrap_err(), "python3 failed (exit status: 3)");
    assert!(
        Viewer::python("print('hi')").outcome().unwrap_err().contains("without printing a frame")
    );
    assert_fails(&mut Home::new().halation("run no-such-game"), 1, "cannot start no-such-game");
}

#[test]
fn quitting_closes_the_input_and_then_ends_a_program_that_stays() {
    let home = Home::new();
    let mut viewer = Viewer::python(&format!(
        "import os, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
for line in sys.stdin:
    print('dot 1 0\\nframe', flush=True)
with open({:?}, 'w') as file:
    file.write(str(os.getpid()))
time.sleep(600)",
        home.path("pid")
    ));
    viewer.until("it runs", is_dot_at(1.0));
    drop(viewer);
    let pid: u32 = home.text("pid").parse().unwrap();
    assert!(!std::path::Path::new(&format!("/proc/{pid}")).exists());
}

#[test]
fn the_example_game_steers_fires_and_is_heard() {
    let game = ChildProgram::start(Command::new("python3").arg("examples/meteors.py")).unwrap();
    let mut viewer = Viewer::new(game);
    viewer.host.controls = Controls::from(Button::Left).with(Button::Fire, true);
    let is_shot_on_the_left = |stroke: &Stroke| stroke.from == stroke.to && stroke.to.x < 450.0;
    viewer.until("it fires from the left", |strokes| strokes.iter().any(is_shot_on_the_left));
    let TestHost { sounds, warnings, .. } = &viewer.host;
    assert!(sounds.contains(&rubble::sounds::THRUST) && sounds.contains(&rubble::sounds::FIRE));
    assert!(warnings.is_empty(), "{warnings:?}");
}

/// Every tick of a tape that is still being written.
pub fn taped_ticks(home: &Home, name: &str) -> Vec<Tick> {
    let Ok(mut tape) = Reader::open(&home.path(name)) else { return Vec::new() };
    let read = |n| {
        let mut tick = Tick::default();
        tape.read(n, &mut tick).then_some(tick)
    };
    (0..).map_while(read).collect()
}

/// The loudest sample of a WAV file.
fn peak(home: &Home, name: &str) -> u16 {
    let samples = hound::WavReader::open(home.path(name)).unwrap().into_samples::<i16>();
    samples.map(|sample| sample.unwrap().unsigned_abs()).max().unwrap()
}

#[test]
fn a_program_is_played_by_real_keys_and_taped_and_the_window_closes_with_it() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.write(
        "game.py",
        "import sys
for line in sys.stdin:
    if 'start' in line:
        break
    print('intensity 9\\ntext 100 300 150', sys.argv[1])
    if 'fire' in line:
        print('sound siren')
    print('frame', flush=True)",
    );
    let program = desktop.launch("run --mute --record a.tape python3 game.py --mute");
    desktop.xdotool("keydown space");
    eventually("the siren is taped", || {
        taped_ticks(home, "a.tape").iter().filter(|tick| tick.cues.iter().count() == 1).count() > 9
    });
    desktop.xdotool("keyup space key Return");
    desktop.await_exit(program);

    home.run("render a.tape -o a.wav");
    assert!(peak(home, "a.wav") > 500);
    assert!(home.run("render a.tape -o b.beams").is_empty());
    assert!(home.text("b.beams").contains("intensity 9\n"));
}

#[test]
fn the_pipe_and_a_sound_file_are_taped_with_their_sound() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.write("tone.beams", &"intensity 30\ntext 50 99 300 HI\nsound siren\nframe\n".repeat(60));
    home.run("render tone.beams -o tone.wav");
    assert!(peak(home, "tone.wav") > 500);

    for (source, tape) in [("-", "pipe.tape"), ("tone.wav", "wav.tape")] {
        let mut command = desktop.halation(&format!("play {source} --mute --record {tape}"));
        let mut program = Running::start(command.stdin(Stdio::piped()).stderr(Stdio::null()));
        let mut input = program.0.stdin.take().unwrap();
        eventually("light and sound are taped", || {
            input.write_all(b"dot 1 1\nsound siren\nframe\n").ok();
            let is_heard = |tick: &Tick| !tick.samples.is_empty() || tick.cues.iter().count() > 0;
            let ticks = taped_ticks(home, tape);
            ticks.iter().filter(|tick| !tick.strokes.is_empty() && is_heard(tick)).count() > 30
        });
        program.signal("TERM");
        assert!(program.0.wait().unwrap().success());
        home.run(&format!("render {tape} --force -o heard.wav"));
        assert!(peak(home, "heard.wav") > 500, "{source}");
    }
}
