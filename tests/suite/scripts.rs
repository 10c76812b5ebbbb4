//! The scripts, on a pretend machine whose package manager and cargo only log their calls.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Output;

use crate::program::Home;

/// The real programs that the scripts may call. Nothing else is on the PATH.
const TOOLS: &str = "bash chmod dirname env find grep id mkdir rm sed sort touch uname";
/// Leaves the two files of an unpacked PulseAudio that the script looks for.
const UNPACK: &str = "touch libpulsecore-1.so module-null-sink.so";

struct Machine(Home);

impl Machine {
    /// A machine with a new Rust, one package manager, and no packages.
    fn with(manager: &str) -> Self {
        let machine = Self(Home::new());
        for file in ["Cargo.toml", "scripts/packages.sh", "scripts/run", "scripts/test"] {
            machine.0.write(file, &fs::read_to_string(file).unwrap());
        }
        machine.fake("sudo", r#""$@""#);
        let path = std::env::var_os("PATH").unwrap();
        for tool in TOOLS.split(' ') {
            let real = std::env::split_paths(&path).map(|dir| dir.join(tool)).find(|p| p.exists());
            symlink(real.unwrap(), machine.0.path("bin").join(tool)).unwrap();
        }
        machine.fake("cargo", "echo cargo 1.100.0");
        machine.fake(manager, r#"[ "$1" != -T ] && touch pulseaudio-1.rpm"#);
        for unpacker in ["dpkg", "tar", "bsdtar"] {
            machine.fake(unpacker, UNPACK);
        }
        for downloader in ["rpm2archive", "curl"] {
            machine.fake(downloader, "");
        }
        machine
    }

    fn fake(&self, program: &str, body: &str) {
        self.fake_in("bin", program, body);
    }

    fn fake_in(&self, folder: &str, program: &str, body: &str) {
        let file = format!("{folder}/{program}");
        self.0.write(&file, &format!("#!/bin/sh\necho {program} \"$@\" >>~/calls\n{body}\n"));
        fs::set_permissions(self.0.path(&file), Permissions::from_mode(0o755)).unwrap();
    }

    fn run(&self, script: &str) -> Output {
        self.0.command("bash", script).env("PATH", self.0.path("bin")).output().unwrap()
    }

    /// The logged calls that start with these words.
    fn calls(&self, start: &str) -> Vec<String> {
        let calls = self.0.text("calls");
        calls.lines().filter(|call| call.starts_with(start)).map(String::from).collect()
    }
}

#[test]
fn no_package_is_removed_and_the_sound_server_is_only_unpacked() {
    for (manager, install, guard) in [
        ("apt-get", "apt-get install", "--no-remove"),
        ("dnf", "dnf install", "--setopt=obsoletes=0"),
        ("pacman", "pacman -S ", "--noconfirm"),
    ] {
        let machine = Machine::with(manager);
        let output = machine.run("scripts/test");
        assert!(output.status.success(), "{output:?}");
        let installs = machine.calls(install);
        assert!(installs.concat().contains("xdotool"), "{installs:?}");
        for call in installs {
            assert!(call.contains(guard), "{call}");
            assert!(!call.split([' ', '/']).any(|word| word == "pulseaudio"), "{call}");
        }
        assert!(machine.0.path("target/pulseaudio/bin/pulseaudio").exists());
    }
}

#[test]
fn programs_that_the_machine_has_are_used() {
    let machine = Machine::with("apt-get");
    machine.fake("pulseaudio", "");
    machine.fake("ffmpeg", "");
    assert!(machine.run("scripts/test").status.success());
    assert!(!machine.calls("apt-get").concat().contains("ffmpeg"));
    assert!(!machine.0.path("target/pulseaudio").exists());
}

#[test]
fn an_optional_package_that_cannot_be_installed_does_not_stop_the_launch() {
    let machine = Machine::with("apt-get");
    machine.fake("apt-get", r#"case "$*" in *ffmpeg*) exit 100 ;; esac"#);
    assert!(machine.run("scripts/run doctor").status.success());
    assert_eq!(machine.calls("cargo run").len(), 1);
}

#[test]
fn an_old_rust_is_refused_unless_rustup_has_a_newer_one() {
    let machine = Machine::with("apt-get");
    machine.fake("cargo", "echo cargo 1.65.0");
    let output = machine.run("scripts/run doctor");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("or later, not 1.65.0"));

    let oldest = format!("echo cargo {}.0", env!("CARGO_PKG_RUST_VERSION"));
    machine.fake_in(".cargo/bin", "cargo", &oldest);
    assert!(machine.run("scripts/run doctor").status.success());
}
