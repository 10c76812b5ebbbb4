//! The window under headless Wayland compositors.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use glam::uvec2;
use halation_app::tape::Reader;

use crate::desktop::Running;
use crate::in_process::{is_child, run_again, run_session};
use crate::program::{Home, eventually, succeed};

/// Starts sway with one display, and returns it with the name of its socket.
fn sway(home: &Home, mode: &str) -> (Running, &'static str) {
    const NOBODY: u32 = 65534;
    home.write("sway.conf", &format!("xwayland disable\noutput * mode --custom {mode}\n"));
    let mut command = home.command("sway", "--config sway.conf");
    command.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
    command.env("SWAYSOCK", home.path("control"));
    // sway refuses to run as root.
    if home.path("").metadata().unwrap().uid() == 0 {
        std::fs::set_permissions(home.path(""), Permissions::from_mode(0o777)).unwrap();
        command.uid(NOBODY).gid(NOBODY);
    }
    let sway = Running::start(command.stderr(Stdio::null()));
    eventually("sway starts", || {
        home.command("swaymsg", "--socket control nop").output().unwrap().status.success()
    });
    (sway, "wayland-1")
}

#[test]
fn a_fast_display_sets_the_pace_with_no_resize() {
    if is_child() {
        let period = Duration::from_secs(1) / 144;
        return run_session(|app, _, frame| {
            assert!(frame < 100, "the period is {:?}", app.refresh_period());
            app.refresh_period() == Some(period)
        });
    }
    let home = Home::new();
    let (_sway, socket) = sway(&home, "320x240@144Hz");
    run_again(&home, "a_fast_display_sets_the_pace", ("WAYLAND_DISPLAY", socket));
}

#[test]
fn a_hidden_window_goes_on_and_can_be_quit() {
    let home = Home::new();
    let (_sway, socket) = sway(&home, "320x240@60Hz");
    let mut command = home.halation("play test --mute --record a.tape");
    let mut program = Running::start(command.env("WAYLAND_DISPLAY", socket));
    let ticks = || Reader::open(&home.path("a.tape")).map_or(0, |tape| tape.ticks());
    eventually("it runs", || ticks() > 0);
    succeed(&mut home.command("swaymsg", "--socket control workspace elsewhere"));
    let when_hidden = ticks();
    eventually("it runs while it is hidden", || ticks() >= when_hidden + 150);
    program.signal("TERM");
    eventually("it quits", || program.0.try_wait().unwrap().is_some());
    assert!(program.0.wait().unwrap().success());
}

#[test]
fn it_starts_fullscreen_at_double_scale() {
    if is_child() {
        return run_session(|_, surface, frame| {
            assert!(frame < 100, "the size is {}", surface.size());
            surface.size() == uvec2(640, 480)
        });
    }
    let home = Home::new();
    let arguments =
        "--backend=headless-backend.so --socket=way --width=320 --height=240 --scale=2 --no-config";
    let _weston = Running::start(home.command("weston", arguments).stderr(Stdio::null()));
    eventually("weston starts", || home.path("way").exists());
    run_again(&home, "it_starts_fullscreen_at_double_scale", ("WAYLAND_DISPLAY", "way"));
}
