//! Tests through the library and the program, in one binary so that it is linked once.

mod beam_text;
mod cabinet;
mod cli;
mod desktop;
mod drawings;
mod dvg;
mod export;
mod faults;
mod files;
mod framing;
mod in_process;
mod interrupts;
mod layers;
mod live;
mod loose_strokes;
mod mame;
mod overlays;
#[path = "../../crates/monitor/tests/suite/picture.rs"]
#[allow(dead_code, reason = "the monitor's own tests use the rest")]
mod picture;
mod presets;
mod program;
mod scope;
mod scripts;
#[path = "../../crates/games/tests/suite/signal.rs"]
#[allow(dead_code, reason = "the games' own tests use the rest")]
mod signal;
mod sources;
mod stills;
mod tapes;
mod video;
mod wayland;
mod window;
