//! Running the real program, in a home of its own with no display and no sound.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const CONFIG: &str = ".config/halation/config.toml";
pub const SCORES: &str = ".local/share/halation/scores.toml";
pub const TAPES: &str = ".local/share/halation/tapes";

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        // Keeps ALSA off the machine's own sound cards.
        home.write(".asoundrc", "pcm.!default { type hw card 31 }");
        // Other tests share the processor, and late frames would change the picture's size.
        home.write(CONFIG, "adaptive_resolution = false\n");
        home
    }

    /// A file's text, or nothing.
    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The names of a folder's files with that ending, from the home folder.
    pub fn files(&self, folder: &str, ending: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let names =
            entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
        let mut names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
        names.sort();
        names
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A program with arguments split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_clear();
        command.envs(std::env::vars().filter(|(name, _)| {
            name == "PATH" || name.starts_with("WGPU_") || name.starts_with("VK_")
        }));
        command.env("HOME", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        // Sharing Mesa's compiled shaders saves a second a run.
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn halation(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_halation"), arguments)
    }

    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(succeed(&mut self.halation(arguments))).unwrap()
    }
}

/// Standard output.
#[track_caller]
pub fn succeed(command: &mut Command) -> Vec<u8> {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    stdout
}

/// Waits for something to become true. The limit only stops a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let limit = Instant::now() + Duration::from_secs(120);
    while !happened() {
        assert!(Instant::now() < limit, "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}
