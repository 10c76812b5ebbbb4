//! Renders that are interrupted or killed.

use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::cli::{drafts, streams};
use crate::program::{Home, eventually, succeed};

/// Starts a long render, and returns once one of its working files is larger than `bytes`.
fn start(home: &Home, output: &str, working_file: &str, bytes: u64) -> Child {
    let mut command = home.halation(&format!("render test --seconds 600 --size 64x48 -o {output}"));
    let path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
    let render = command.env("PATH", path).stderr(Stdio::null()).spawn().unwrap();
    let has_grown =
        |draft: &PathBuf| draft.join(working_file).metadata().is_ok_and(|file| file.len() > bytes);
    eventually("the render is under way", || drafts(home).iter().any(has_grown));
    render
}

fn send_signal(home: &Home, signal: &str, process: u32) {
    succeed(home.command("sh", "-c").arg(format!("kill -{signal} {process}")));
}

fn interrupt(home: &Home, mut render: Child) {
    send_signal(home, "INT", render.id());
    assert_eq!(render.wait().unwrap().code(), Some(1));
    assert!(drafts(home).is_empty());
}

#[test]
fn an_interrupted_render_leaves_a_shorter_video() {
    let home = Home::new();
    interrupt(&home, start(&home, "a.mp4", "sound.wav", 50_000));
    let [video, audio] = [0, 1]
        .map(|n| streams(&home, "a.mp4")[n]["duration"].as_str().unwrap().parse::<f32>().unwrap());
    assert!(video > 0.2 && (video - audio).abs() < 0.03, "{video} {audio}");
}

#[test]
fn an_interrupted_render_replaces_nothing() {
    let home = Home::new();
    home.write("a.mp4", "precious");
    home.write("a1.png", "precious");
    interrupt(&home, start(&home, "a.mp4 --force", "sound.wav", 50_000));
    interrupt(&home, start(&home, "a%d.png --force", "draft-3", 0));
    assert_eq!([home.text("a.mp4"), home.text("a1.png")], ["precious"; 2]);
    assert!(!home.path("a0.png").exists());
}

#[test]
fn a_second_interrupt_exits_even_if_ffmpeg_has_stalled() {
    let home = Home::new();
    home.write("bin/ffmpeg", "#!/bin/sh\necho $$ > ../pid\necho stalled >&2\nexec sleep 200\n");
    succeed(&mut home.command("chmod", "+x bin/ffmpeg"));
    let mut render = start(&home, "a.mp4", "ffmpeg.log", 0);
    // Two signals that are sent together can arrive as one.
    eventually("it exits", || {
        send_signal(&home, "INT", render.id());
        render.try_wait().unwrap().is_some()
    });
    assert_eq!(render.wait().unwrap().code(), Some(1));
    let mut probe = home.command("sh", "-c");
    assert!(!probe.arg(format!("kill -0 {}", home.text("pid"))).output().unwrap().status.success());
    assert!(drafts(&home).is_empty() && !home.path("a.mp4").exists());
}

#[test]
fn the_draft_of_a_killed_render_is_cleared_up_but_no_other_folder_is() {
    let home = Home::new();
    home.write(".halation-notes/mine.txt", "precious");
    let mut render = start(&home, "a.gif", "draft-0", 0);
    home.run("render test --seconds 0.1 -o b.wav");
    assert_eq!(drafts(&home).len(), 2, "a running render keeps its draft");
    render.kill().unwrap();
    render.wait().unwrap();
    home.run("render test --seconds 0.1 -o c.wav");
    assert_eq!(drafts(&home), [home.path(".halation-notes")]);
}
