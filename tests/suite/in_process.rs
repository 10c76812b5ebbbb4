//! Running a real window inside a test, so that the test can look at it between frames.
//!
//! A process has one event loop, so the test runs itself again, alone and on a private display.

use halation_app::cabinet::Demonstration;
use halation_app::desktop::{
    self, Launch, Next, SessionApp, Show, Visibility, WindowApp, WindowSurface,
};
use halation_app::sources::Ticker;
use halation_app::storage::Folders;
use halation_games::GAMES;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use crate::program::Home;

const CHILD: &str = "HALATION_TEST_CHILD";

pub fn is_child() -> bool {
    std::env::var_os(CHILD).is_some()
}

/// Runs one test again, with a variable that names its display. Returns its standard error.
pub fn run_again(home: &Home, test: &str, (variable, display): (&str, &str)) -> String {
    let program = std::env::current_exe().unwrap();
    let mut command = home.command(program.to_str().unwrap(), "--test-threads=1 --nocapture");
    let output = command.arg(test).env(CHILD, "1").env(variable, display).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{said}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
    said
}

struct Watched<F> {
    app: SessionApp,
    frames: u32,
    is_done: F,
}

impl<F: FnMut(&SessionApp, &WindowSurface, u32) -> bool> WindowApp for Watched<F> {
    fn frame(
        &mut self,
        surface: &mut WindowSurface,
        visibility: Visibility,
    ) -> anyhow::Result<Next> {
        self.frames += 1;
        if (self.is_done)(&self.app, surface, self.frames) {
            return Ok(Next::Quit);
        }
        self.app.frame(surface, visibility)
    }
}

/// Records the autopilot to a.tape until `is_done`, which is called with each frame's number.
pub fn run_session(is_done: impl FnMut(&SessionApp, &WindowSurface, u32) -> bool) {
    let game = Demonstration::new(&GAMES[0], &GAMES[0].standard(), 1);
    let show = Show::Source { source: Box::new(Ticker::new(game)), title: "game".into() };
    let launch = Launch::new(Folders::halation().unwrap(), GAMES, show);
    let launch = Launch { muted: true, record: Some("a.tape".into()), ..launch };
    let (options, app) = launch.prepare().unwrap();
    let mut watched = Watched { app, frames: 0, is_done };
    let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
    desktop::run(event_loop, options, &mut watched).unwrap();
    watched.app.finish();
    assert!(watched.app.is_recorded());
}
