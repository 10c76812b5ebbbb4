//! Presets: one table of parameters, and the built-in looks made from it.

mod built_in;
mod file;
mod knob;
mod spelling;
mod table;
mod text;

pub use built_in::{BUILT_IN, BuiltInPreset};
pub use file::PresetFile;
pub use knob::Knob;
pub use spelling::{normalize_key, suggest};
pub use table::{PARAMETERS, Parameter, Preset, Value};
pub use text::{PresetError, srgb_to_linear};
