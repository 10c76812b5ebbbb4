//! What goes wrong on real desktops.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use glam::vec3;
use halation_app::cabinet::Demonstration;
use halation_app::sources::{Source, Ticker};
use halation_app::tape::Reader;
use halation_beam::DisplayList;
use halation_monitor::Encoding;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::cabinet::{await_points, inputs_on, taped};
use crate::cli::{assert_fails, streams};
use crate::desktop::{Desktop, Running};
use crate::in_process::{is_child, run_again, run_session};
use crate::picture::{SMALL, Tube};
use crate::program::{CONFIG, Home, SCORES, TAPES, eventually, succeed};
use crate::sources::spans;

#[test]
fn a_running_games_score_is_kept_on_sigterm_and_comes_back_from_its_tape_after_sigkill() {
    for signal in ["TERM", "KILL"] {
        let desktop = Desktop::new();
        let mut program = desktop.launch("play tennis --mute --seed 1");
        desktop.xdotool("key Return space");
        await_points(&desktop);
        program.signal(signal);
        let is_orderly = program.0.wait().unwrap().success();
        let tape = desktop.home.files(TAPES, ".tape").remove(0);
        assert_eq!(is_orderly, signal == "TERM");
        assert_eq!(Reader::open(&desktop.home.path(&tape)).unwrap().damage().is_none(), is_orderly);
        if !is_orderly {
            desktop.quit(desktop.launch("play test --mute"));
        }
        let points = taped(&desktop).last().unwrap().score;
        assert!(desktop.home.text(SCORES).contains(&format!("points = {points}\n")));
    }
}

#[test]
fn a_video_that_was_due_at_a_kill_is_made_by_the_next_run() {
    let desktop = Desktop::new();
    desktop.home.write(CONFIG, "video_size = '160x120'");
    let mut program = desktop.launch("play test --mute --record a.mp4");
    eventually("there is a tape", || Reader::open(&desktop.home.path("a.tape")).is_ok());
    program.signal("KILL");
    program.0.wait().unwrap();
    desktop.quit(desktop.launch("play test --mute"));
    assert_eq!(streams(&desktop.home, "a.mp4")[0]["width"], 160);
}

#[test]
fn on_another_layout_keys_keep_their_places_and_losing_focus_lets_them_go() {
    let desktop = Desktop::new();
    let program = desktop.launch("play mothwatch --mute --windowed --record all.tape");
    desktop.xdotool("key Return");
    succeed(&mut desktop.command("setxkbmap", "fr"));
    // X's code for the key that is W on a US keyboard, and Z on a French one.
    desktop.xdotool("keydown 25");
    eventually("it flies", || taped(&desktop).last().is_some_and(|input| input.controls.thrust));
    let window = desktop.xdotool("getactivewindow");
    desktop.xdotool(&format!("windowminimize --sync {window}"));
    let recorded = || inputs_on(&desktop.home.path("all.tape"));
    eventually("it pauses", || recorded().last() == Some(&None));
    let before = taped(&desktop).len();
    desktop.xdotool(&format!("keyup 25 windowactivate --sync {window}"));
    eventually("it goes on", || {
        let is_paused = taped(&desktop).len() == before;
        // Return resumes a pause, and means nothing in play.
        desktop.xdotool("key Return");
        !is_paused
    });
    assert!(taped(&desktop)[before..].iter().all(|input| !input.controls.thrust));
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
    // No key here chooses a row, so none can choose Quit.
    let keys = "Escape Down Left Right p Tab F1 F2 F3 F11 F12 bracketleft x a BackSpace";
    let keys: Vec<_> = keys.split(' ').collect();
    for backend in ["vulkan", "gl"] {
        let desktop = Desktop::new();
        let mut rng = Pcg32::seed_from_u64(1);
        let mut command = desktop.halation("play mothwatch --mute --windowed");
        command.env("WGPU_BACKEND", backend);
        command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        // X may resize a window between our asking its size and making its swapchain.
        command
            .env("VK_LAYER_MESSAGE_ID_FILTER", "VUID-VkSwapchainCreateInfoKHR-imageExtent-01274");
        command.stdout(std::fs::File::create(desktop.home.path("stdout")).unwrap());
        let program = desktop.launch_with(&mut command);
        eventually("the validation layer is loaded", || {
            let libraries = std::fs::read_to_string(format!("/proc/{}/maps", program.0.id()));
            backend == "gl" || libraries.unwrap().contains("libVkLayer_khronos_validation")
        });
        desktop.xdotool("key Return");
        for _ in 0..60 {
            let key = keys[rng.random_range(0..keys.len())];
            let [width, height] = [(); 2].map(|()| rng.random_range(1..700));
            desktop.xdotool(&format!("key {key} getactivewindow windowsize {width} {height}"));
        }
        desktop.quit(program);
        let said = desktop.stderr() + &desktop.home.text("stdout");
        let is_harmless = |line: &str| line.contains("Saved") || line.contains("libEGL");
        assert!(said.lines().all(is_harmless), "{backend}: {said}");
    }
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

#[test]
fn a_lost_device_is_rebuilt_and_the_game_goes_on() {
    if is_child() {
        return run_session(|_, surface, frame| {
            if [10, 20, 30, 40].contains(&frame) {
                surface.gpu().device.destroy();
            }
            frame >= 60 && surface.gpu().check().is_ok()
        });
    }
    let desktop = Desktop::new();
    let said = run_again(&desktop.home, "a_lost_device", ("DISPLAY", &desktop.display));
    assert_eq!(said.matches("starting it again").count(), 4, "{said}");
    assert_eq!(desktop.home.run("verify a.tape").lines().count(), 1);
}

#[test]
fn an_adapter_that_cannot_present_is_given_up_for_the_next() {
    if is_child() {
        let mut first = None;
        return run_session(|_, surface, frame| {
            let adapter = surface.gpu().adapter.get_info();
            if *first.get_or_insert(adapter.clone()) == adapter {
                assert!(frame < 10, "it is still on the first adapter");
                surface.gpu().device.destroy();
            }
            frame >= 20 && surface.gpu().check().is_ok()
        });
    }
    let desktop = Desktop::new();
    run_again(&desktop.home, "an_adapter_that_cannot", ("DISPLAY", &desktop.display));
}

#[test]
fn the_doctor_names_each_fault_and_its_fix() {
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
