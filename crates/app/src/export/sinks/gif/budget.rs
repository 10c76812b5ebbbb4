//! Keeping a GIF near a steady number of bytes a second.

/// Bytes a second for each pixel: 4.5 MB for ten seconds at 640x480.
const BYTES_PER_PIXEL_SECOND: f64 = 1.46;
/// A smaller picture gets the budget of this many pixels.
const MIN_PIXELS: usize = 640 * 480;
/// How many times the default error may be allowed. More looks grainy.
const MAX_ROUGHNESS: f64 = 2.5;
/// Overspending is made up over this many seconds.
const HORIZON: f64 = 1.5;
/// However large the debt, a frame is allowed this share of its budget.
const MIN_ALLOWANCE: f64 = 0.25;
/// The roughness follows this power of a frame's overspending, so that it does not swing.
const DAMPING: f64 = 0.3;

pub(super) struct Budget {
    bytes_per_frame: f64,
    fps: f64,
    /// Bytes spent beyond the budget so far.
    debt: f64,
    roughness: f64,
}

impl Budget {
    pub fn new(pixels: usize, fps: f64) -> Self {
        let bytes_per_frame = BYTES_PER_PIXEL_SECOND * pixels.max(MIN_PIXELS) as f64 / fps;
        Self { bytes_per_frame, fps, debt: 0.0, roughness: 1.0 }
    }

    /// How many times the default error the next frame may have.
    pub fn roughness(&self) -> f64 {
        self.roughness
    }

    /// Takes the size of a frame.
    pub fn spend(&mut self, bytes: usize) {
        self.debt += bytes as f64 - self.bytes_per_frame;
        let repayment = self.debt / (HORIZON * self.fps);
        let allowed = (self.bytes_per_frame - repayment).max(self.bytes_per_frame * MIN_ALLOWANCE);
        let correction = (bytes as f64 / allowed).powf(DAMPING);
        self.roughness = (self.roughness * correction).clamp(1.0, MAX_ROUGHNESS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes in ten seconds of frames that shrink as they get rougher, and the last roughness.
    fn encode(smooth_frame_bytes: f64) -> (f64, f64) {
        let mut budget = Budget::new(640 * 480, 25.0);
        let mut total = 0.0;
        for _ in 0..250 {
            let bytes = smooth_frame_bytes / budget.roughness();
            budget.spend(bytes as usize);
            total += bytes;
        }
        (total, budget.roughness())
    }

    #[test]
    fn a_busy_picture_gets_just_rough_enough_to_meet_the_budget() {
        let (bytes, roughness) = encode(36_000.0);
        assert!((bytes / 4.5e6 - 1.0).abs() < 0.02, "{bytes}");
        assert!((roughness - 2.0).abs() < 0.1, "{roughness}");
    }

    #[test]
    fn a_quiet_picture_stays_smooth_and_no_picture_gets_too_rough() {
        assert_eq!(encode(9_000.0).1, 1.0);
        assert_eq!(encode(900_000.0).1, MAX_ROUGHNESS);
    }
}
