//! The phosphor's four channels of light, each fading with its own time constant.
//!
//! In each frame a channel becomes `kept · old + (1 − kept) · beam`, with `kept = exp(−elapsed/τ)`.
//! That conserves light at any frame rate.

use glam::{Mat4, Vec3, Vec4, vec3};

use crate::preset::Preset;

/// A one-colour tube has three tails, whose sum is close to a power law. These are their time
/// constants, as shares of the slowest.
const TAIL_DECAYS: Vec3 = vec3(1.0 / 12.0, 1.0 / 3.5, 1.0);
/// The share of the late light that each of those tails carries.
const TAIL_SHARES: Vec3 = vec3(0.4, 0.3, 0.3);

/// How the channels behave over one frame.
pub(crate) struct Channels {
    /// The share of each channel's old light that is left.
    pub kept: Vec4,
    /// From the guns' light to what each channel gains.
    pub deposit: Mat4,
    /// From the channels to linear red, green and blue.
    pub emit: Mat4,
    /// The most of a layer's light that reaches the eye: the spot's share, or else the glow's.
    pub shown: f32,
}

impl Channels {
    pub fn new(preset: &Preset, elapsed: f32) -> Self {
        let late = preset.tail / 100.0;
        let flash = (preset.phosphor * (1.0 - late)).extend(0.0);
        let tail = (preset.tail_color * late).extend(0.0);
        let tail_decay = preset.visible_tail_decay();
        let shown = preset.scattered().max(1.0 - preset.scattered());
        let fading = |decays_in_ms: Vec4, guns: Mat4, emit: Mat4| {
            let kept = decays_in_ms.map(|decay| kept_after(elapsed, decay));
            Self { kept, deposit: Mat4::from_diagonal(1.0 - kept) * guns, emit, shown }
        };
        if preset.three_guns {
            // There is a flash for each gun, and one tail that they share.
            let decays = Vec3::splat(preset.flash_decay).extend(tail_decay);
            let [red, green, blue] = [Vec4::X, Vec4::Y, Vec4::Z].map(|gun| gun + Vec4::W / 3.0);
            let guns = Mat4::from_cols(red, green, blue, Vec4::ZERO);
            let emit = Mat4::from_cols(flash * Vec4::X, flash * Vec4::Y, flash * Vec4::Z, tail);
            fading(decays, guns, emit)
        } else {
            let decays = Vec4::from((preset.flash_decay, tail_decay * TAIL_DECAYS));
            let gun = Mat4::from_cols(Vec4::ONE, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
            let [fast, medium, slow] = TAIL_SHARES.to_array().map(|share| share * tail);
            fading(decays, gun, Mat4::from_cols(flash, fast, medium, slow))
        }
    }
}

/// The share of a channel's light that is left after `elapsed` seconds.
fn kept_after(elapsed: f32, decay_in_ms: f32) -> f32 {
    if decay_in_ms > 0.0 { libm::expf(-1000.0 * elapsed / decay_in_ms) } else { 0.0 }
}

/// A scale starts here, and the textures are faded before it falls below `MIN_SCALE`. Light divided
/// by either is well within a 32-bit float's range.
const MAX_SCALE: f32 = 1e15;
const MIN_SCALE: f32 = 5e-21;
/// A scale falls by at most this factor in a frame, so an instant flash leaves this share of
/// itself. The textures are then faded in every eighth frame.
const MIN_KEPT: f32 = 1e-5;
/// When every channel keeps less than this, no tail would hide what the flash leaves.
const MIN_SLOWEST_KEPT: f32 = 0.01;

/// Fades the phosphor without touching its textures.
///
/// The textures hold light divided by a scale for each channel, so lowering the scale fades them.
/// Floats keep their relative precision, so nothing is lost.
pub(crate) struct LightScale {
    scale: Vec4,
    /// Half floats have no range to spare, so their scale stays at 1 and they fade in every frame.
    has_full_floats: bool,
}

/// One frame's [`Channels`], for what the textures store.
pub(crate) struct StoredChannels {
    /// The factor to multiply the textures by, if they must be faded in this frame.
    pub fade: Option<Vec4>,
    pub deposit: Mat4,
    pub emit: Mat4,
}

/// How the phosphor changes in one frame.
pub(crate) struct PhosphorStep {
    pub channels: Channels,
    pub stored: StoredChannels,
}

impl LightScale {
    pub fn new(has_full_floats: bool) -> Self {
        let scale = if has_full_floats { MAX_SCALE } else { 1.0 };
        Self { scale: Vec4::splat(scale), has_full_floats }
    }

    /// Moves on by one frame.
    pub fn advance(&mut self, channels: &Channels) -> StoredChannels {
        let lowered = self.scale * channels.kept.max(Vec4::splat(MIN_KEPT));
        let mut fade = None;
        if self.has_full_floats
            && lowered.min_element() >= MIN_SCALE
            && channels.kept.max_element() >= MIN_SLOWEST_KEPT
        {
            self.scale = lowered;
        } else {
            let restarted = Self::new(self.has_full_floats);
            fade = Some(self.scale / restarted.scale * channels.kept);
            *self = restarted;
        }
        StoredChannels {
            fade,
            deposit: Mat4::from_diagonal(self.scale.recip()) * channels.deposit,
            emit: channels.emit * Mat4::from_diagonal(self.scale),
        }
    }
}
