//! What goes wrong on real desktops.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use glam::vec3;
use halation_app::cabinet::Demonstration;
use halation_app::desktop::files::Folders;
use halation_app::desktop::{self, Launch, Next, Session, Show, WindowApp, WindowSurface};
use halation_app::sources::{Source, Ticker};
use halation_app::tape::Reader;
use halation_beam::DisplayList;
use halation_games::GAMES;
use halation_monitor::Encoding;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use crate::cabinet::{await_points, taped};
use crate::cli::assert_fails;
use crate::desktop::{Desktop, Running};
use crate::picture::{SMALL, Tube};
use crate::program::{CONFIG, Home, SCORES, TAPES, eventually, succeed};
use crate::sources::spans;

#[test]
fn sigterm_keeps_the_score_and_the_tape_and_sigkill_most_of_the_tape() {
    for signal in ["TERM", "KILL"] {
        let desktop = Desktop::new();
        let mut program = desktop.launch("play tennis --mute");
        desktop.xdotool("key s");
        await_points(&desktop);
        program.signal(signal);
        let is_orderly = program.0.wait().unwrap().success();
        let tape =
            Reader::open(&desktop.home.path(&desktop.home.files(TAPES, ".tape")[0])).unwrap();
        assert!(tape.ticks() >= 150 && is_orderly == (signal == "TERM"));
        assert_eq!(
            [tape.damage().is_none(), desktop.home.text(SCORES).contains("AAA")],
            [is_orderly; 2]
        );
    }
}

#[test]
fn on_another_layout_keys_keep_their_places_and_losing_focus_lets_them_go() {
    let desktop = Desktop::new();
    let program = desktop.launch("play mothwatch --mute --windowed");
    desktop.xdotool("key Return");
    succeed(&mut desktop.command("setxkbmap", "fr"));
    // X's code for the key that is W on a US keyboard, and Z on a French one.
    desktop.xdotool("keydown 25");
    eventually("it flies", || taped(&desktop).last().is_some_and(|turn| turn.controls.thrust));
    let window = desktop.xdotool("getactivewindow");
    desktop.xdotool(&format!("windowminimize --sync {window} sleep 0.5 keyup 25 sleep 0.5"));
    let before = taped(&desktop).len();
    desktop.xdotool(&format!("sleep 1 windowactivate --sync {window} sleep 0.5"));
    assert_eq!(taped(&desktop).len(), before, "it is paused");
    desktop.xdotool("key Escape");
    eventually("it goes on", || taped(&desktop).len() > before);
    assert!(taped(&desktop)[before..].iter().all(|turn| !turn.controls.thrust));
    desktop.quit(program);
}

#[test]
fn damaged_files_and_a_full_disk_are_reported_and_play_goes_on() {
    let desktop = Desktop::new();
    desktop.home.write(SCORES, "format = 9");
    let config = desktop.home.text(CONFIG);
    // No file may grow, but standard error goes through `cat`, which is not so limited.
    let script = "(trap '' XFSZ; ulimit -f 0; exec \"$0\" play gates --mute) 2>&1 | cat >&2";
    let mut command = desktop.command("sh", "-c");
    command.args([script, env!("CARGO_BIN_EXE_halation")]).env("MESA_SHADER_CACHE_DISABLE", "true");
    let program = desktop.launch_with(&mut command);
    desktop.xdotool("key F2 Return F9");
    for message in [
        "scores.toml: this Halation reads formats up to 2, not 9",
        "the settings are not saved",
        "taping stopped",
        "the recording stopped",
    ] {
        eventually(message, || desktop.stderr().contains(message));
    }
    desktop.quit(program);
    assert_eq!([CONFIG, SCORES].map(|file| desktop.home.text(file)), [config, "format = 9".into()]);
}

#[test]
fn random_keys_and_resizes_leave_no_error_on_either_backend() {
    let keys =
        "Return Escape Up Down Left Right space p Tab F1 F2 F3 F11 bracketleft x a BackSpace";
    let keys: Vec<_> = keys.split(' ').collect();
    for backend in ["vulkan", "gl"] {
        let (desktop, mut rng) = (Desktop::new(), Pcg32::seed_from_u64(1));
        let mut command = desktop.halation("play mothwatch --autopilot --mute --windowed");
        command
            .env("WGPU_BACKEND", backend)
            .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        // X may resize a window between our asking its size and making its swapchain.
        command
            .env("VK_LAYER_MESSAGE_ID_FILTER", "VUID-VkSwapchainCreateInfoKHR-imageExtent-01274");
        let program = desktop.launch_with(
            command.stdout(std::fs::File::create(desktop.home.path("stdout")).unwrap()),
        );
        for _ in 0..60 {
            let (key, [width, height]) =
                (keys[rng.random_range(0..keys.len())], [(); 2].map(|()| rng.random_range(1..700)));
            let key = if key == "Escape" { "F12" } else { key };
            desktop.xdotool(&format!("key {key} getactivewindow windowsize {width} {height}"));
        }
        desktop.quit(program);
        let said = desktop.stderr() + &desktop.home.text("stdout");
        assert!(
            said.lines().all(|line| line.contains("Saved") || line.contains("libEGL")),
            "{backend}: {said}"
        );
    }
}

#[test]
fn it_starts_fullscreen_on_wayland_at_double_scale() {
    let home = Home::new();
    let arguments =
        "--backend=headless-backend.so --socket=way --width=320 --height=240 --scale=2 --no-config";
    let _weston = Running::start(home.command("weston", arguments).stderr(Stdio::null()));
    eventually("weston starts", || home.path("way").exists());
    let mut program =
        Running::start(home.halation("--mute --record a.tape").env("WAYLAND_DISPLAY", "way"));
    eventually("it runs", || {
        Reader::open(&home.path("a.tape")).is_ok_and(|tape| tape.ticks() > 90)
    });
    program.signal("TERM");
    assert!(program.0.wait().unwrap().success());
}

#[test]
fn a_window_may_be_as_wide_as_a_5k_screen() {
    let desktop = Desktop::new();
    let report = succeed(&mut desktop.halation("bench test --window --size 5120x120 --frames 1"));
    assert!(String::from_utf8(report).unwrap().contains("5120x120"));
}

/// As WCAG counts them: a flash is a rise and a fall of a tenth of white, over a 36th of the screen.
#[test]
fn the_busiest_game_flashes_at_most_three_times_a_second() {
    let finale = halation_games::starshell::LISTING.variant("finale", &[""; 0]).unwrap();
    let mut game = Ticker::new(Demonstration::new(&halation_games::starshell::LISTING, &finale, 1));
    let shown = Encoding::Hdr { white: 1.0, headroom: 1.0 };
    let (mut tube, mut list) = (Tube::encoded("neon", SMALL, shown), DisplayList::default());
    // For each part of the screen: its last extreme, whether it is rising, and when it has turned.
    let mut parts = vec![(0.0, false, Vec::new()); 36];
    for (frame, span) in spans(30.0, 450).enumerate() {
        game.advance(span, &mut (), &mut list);
        let mut means = [0.0; 36];
        for (n, pixel) in tube.show(&list.strokes, 1.0 / 30.0).pixels.iter().enumerate() {
            let part = n / 320 / 40 * 6 + n % 320 * 6 / 320;
            means[part] += pixel.dot(vec3(0.2126, 0.7152, 0.0722)) * 36.0 / (320.0 * 240.0);
        }
        for (mean, (extreme, is_rising, turns)) in means.into_iter().zip(&mut parts) {
            let onward = if *is_rising { mean - *extreme } else { *extreme - mean };
            if onward < -0.1 {
                *is_rising ^= true;
                turns.push(frame);
            }
            if !(-0.1..0.0).contains(&onward) {
                *extreme = mean;
            }
        }
    }
    assert!(parts.iter().any(|(.., turns)| turns.len() > 1), "nothing burst");
    for (.., turns) in parts {
        assert!(turns.windows(7).all(|turns| turns[6] - turns[0] >= 30), "{turns:?}");
    }
}

#[test]
fn the_screensaver_is_asked_to_wait_during_play() {
    let desktop = Desktop::new();
    let mut bus = desktop.command("dbus-daemon", "--session --print-address");
    let mut bus = Running::start(
        bus.arg(format!("--address=unix:path={}", desktop.home.path("bus").display()))
            .stdout(Stdio::piped())
            .stderr(Stdio::null()),
    );
    let address = BufReader::new(bus.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let calls = std::fs::File::create(desktop.home.path("calls")).unwrap();
    let _monitor =
        Running::start(desktop.command("dbus-monitor", "--address").arg(&address).stdout(calls));
    let program = desktop.launch_with(
        desktop.halation("play gates --mute").env("DBUS_SESSION_BUS_ADDRESS", &address),
    );
    assert!(!desktop.home.text("calls").contains("Inhibit"));
    desktop.xdotool("key Return");
    eventually("it asks", || {
        desktop.home.text("calls").contains("interface=org.freedesktop.ScreenSaver; member=Inhibit")
    });
    desktop.quit(program);
}

/// Destroys the device under a session, and quits some frames later.
struct Saboteur(Session, u32);

impl WindowApp for Saboteur {
    fn frame(&mut self, screen: &mut WindowSurface) -> anyhow::Result<Next> {
        self.1 += 1;
        match self.1 {
            10 | 20 | 30 | 40 => screen.gpu().device.destroy(),
            60 => return Ok(screen.gpu().check().map(|()| Next::Quit)?),
            _ => {}
        }
        self.0.frame(screen)
    }
}

/// The test runs itself again, alone and on a private display.
#[test]
fn a_lost_device_is_rebuilt_and_the_game_goes_on() {
    if std::env::var_os("SABOTEUR").is_some() {
        let game = Demonstration::new(&GAMES[0], &GAMES[0].standard(), 1);
        let show = Show::Source(Box::new(Ticker::new(game)));
        let record = Some(("a.tape".into(), halation_app::export::Format::Tape));
        let launch = Launch {
            muted: true,
            record,
            ..Launch::new(Folders::new("halation").unwrap(), GAMES, show)
        };
        let (window, session) = launch.prepare().unwrap();
        let mut saboteur = Saboteur(session, 0);
        desktop::run(
            EventLoop::builder().with_any_thread(true).build().unwrap(),
            window,
            &mut saboteur,
        )
        .unwrap();
        return assert!(saboteur.1 == 60 && saboteur.0.finish());
    }
    let desktop = Desktop::new();
    let mut again = desktop.command(
        std::env::current_exe().unwrap().to_str().unwrap(),
        "a_lost_device --test-threads=1 --nocapture",
    );
    let output = again.env("SABOTEUR", "1").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.matches("starting it again").count() == 4, "{said}");
    assert_eq!(desktop.home.run("verify a.tape").lines().count(), 1);
}

#[test]
fn the_doctor_names_each_fault_and_its_mend() {
    let desktop = Desktop::new();
    let _sound = desktop.listen();
    let report = String::from_utf8(succeed(&mut desktop.halation("doctor"))).unwrap();
    assert!(report.lines().count() == 12 && report.contains("48000 Hz"), "{report}");

    let home = Home::new();
    home.write(CONFIG, "music = 'loud'");
    assert_fails(home.halation("doctor").env("PATH", ""), 1, "display, sound, mp4, webm, settings");
    assert!(
        home.run("completions bash").contains("--show-controls")
            && home.run("man").contains(".SH RENDER")
    );
}
