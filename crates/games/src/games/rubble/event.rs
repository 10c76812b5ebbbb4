//! What happens during a tick.

use glam::Vec2;

use super::pod::Power;
use super::rock::Rock;
use super::space::Body;

#[derive(Clone, Debug)]
pub enum Event {
    Fired(Vec2),
    /// A rock of that mass was cut, by a shot that came in at `place` along `direction`.
    Cut {
        place: Vec2,
        direction: Vec2,
        mass: f32,
    },
    Crumbled(Rock),
    /// A rock met another, or bumped the tug, at that speed.
    Bounced {
        place: Vec2,
        speed: f32,
    },
    CrystalFreed(Vec2),
    CrystalShattered(Vec2),
    CrystalScooped(Vec2),
    CrystalStolen(Vec2),
    UfoFired(Vec2),
    UfoDamaged(Vec2),
    /// `stolen` counts the crystals that it had taken from this field.
    UfoDestroyed {
        body: Body,
        stolen: u32,
    },
    UfoLeft {
        place: Vec2,
        stolen: u32,
    },
    BoltStopped(Vec2),
    Jumped(Vec2),
    /// The tug survived a jump that it made on that share of a full charge.
    Landed {
        place: Vec2,
        charge: f32,
    },
    Charged,
    /// `is_overload` if a jump did it.
    Wrecked {
        body: Body,
        heading: f32,
        is_overload: bool,
    },
    PodTaken {
        place: Vec2,
        power: Power,
    },
    ShieldSpent(Vec2),
    Bombed(Vec2),

    // The rules add these to the world's.
    Scored {
        place: Vec2,
        points: u32,
        multiplier: u32,
    },
    ClockStopped(Vec2),
    ExtraTug,
    /// `is_clean` if every one of its crystals was scooped.
    WaveCleared {
        is_clean: bool,
    },
}
