//! A private desktop: Xvfb with a window manager, and PulseAudio with a null sink.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use glam::Vec3;

use crate::program::{Home, eventually, succeed};

pub const SCREEN: &str = "800x600";

/// A process that ends with its owner.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().ok();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked nicely, Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            self.0.wait().ok();
        }
    }
}

pub struct Desktop {
    _servers: [Running; 2],
    pub display: String,
    pub home: Home,
}

impl Desktop {
    pub fn new() -> Self {
        let home = Home::new();
        let arguments =
            format!("-displayfd 1 -nolisten tcp -noreset -fbdir . -screen 0 {SCREEN}x24");
        let mut xvfb = Running::start(
            home.command("Xvfb", &arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let display = format!(
            ":{}",
            BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let mut openbox = home.command("openbox", "--startup");
        let openbox = Running::start(
            openbox
                .arg("touch managed")
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        eventually("the window manager starts", || home.path("managed").exists());
        Self { _servers: [openbox, xvfb], display, home }
    }

    pub fn halation(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_halation"), arguments)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts the program, and waits until it has the keyboard and shows something.
    pub fn launch(&self, arguments: &str) -> Running {
        self.launch_with(&mut self.halation(arguments))
    }

    pub fn launch_with(&self, command: &mut Command) -> Running {
        let program =
            Running::start(command.stderr(File::create(self.home.path("stderr")).unwrap()));
        eventually("the window has focus", || {
            ["Halation\n", "Lander\n"].contains(&&*self.xdotool("getwindowfocus getwindowname"))
        });
        eventually("there is a picture", || self.color().max_element() > 0.2);
        program
    }

    /// Waits for the program to end well.
    #[track_caller]
    pub fn await_exit(&self, mut program: Running) {
        eventually("it quits", || program.0.try_wait().unwrap().is_some());
        assert!(program.0.wait().unwrap().success(), "{}", self.stderr());
    }

    #[track_caller]
    pub fn quit(&self, program: Running) {
        self.xdotool("key ctrl+q");
        self.await_exit(program);
    }

    pub fn stderr(&self) -> String {
        String::from_utf8(self.home.read("stderr")).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(
            self.home
                .command("xdotool", arguments)
                .env("DISPLAY", &self.display)
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    }

    /// The screen's pixels, as blue, green, red and a spare byte.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let dump = self.home.read("Xvfb_screen0");
        dump[dump.len() - 800 * 600 * 4..].as_chunks().0.to_vec()
    }

    /// The screen's mean red, green and blue codes.
    pub fn color(&self) -> Vec3 {
        self.pixels().iter().map(|&[b, g, r, _]| Vec3::from([r, g, b].map(f32::from))).sum::<Vec3>()
            / (800.0 * 600.0)
    }

    /// Starts a sound server where the program looks for one, and records all that it plays.
    pub fn listen(&self) -> [Running; 2] {
        let mut server = self
            .home
            .command("pulseaudio", "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no");
        server.args(["-L", "module-native-protocol-unix auth-anonymous=1"]);
        server.args(["-L", "module-null-sink sink_name=t rate=48000 format=float32le norewinds=1"]);
        let server = Running::start(server.stderr(Stdio::null()));
        eventually("the sound server starts", || {
            self.home.command("pactl", "info").output().unwrap().status.success()
        });
        succeed(&mut self.home.command("pactl", "set-default-sink t"));
        let mut recorder = self.home.command(
            "parec",
            "-d t.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=20",
        );
        [Running::start(recorder.stdout(File::create(self.home.path("heard")).unwrap())), server]
    }

    /// The last quarter of a second of sound.
    pub fn heard(&self) -> Vec<f32> {
        let bytes = fs::read(self.home.path("heard")).unwrap();
        let samples = bytes.as_chunks().0;
        samples[samples.len().saturating_sub(12_000)..]
            .iter()
            .map(|&sample| f32::from_le_bytes(sample))
            .collect()
    }
}
