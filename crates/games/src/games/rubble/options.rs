//! The modes and modifiers, as data for the one engine.

use crate::game::{Mode, Modifier, Ranking, Seeding, Variant};
use crate::kit::Chance;

pub const POWER_UPS: Modifier =
    Modifier::new("power-ups", "Pods hold a shield, rapid fire or a bomb");
pub const GRAVITY: Modifier = Modifier::new("gravity", "Wells bend the path of everything");
pub const FRICTION: Modifier = Modifier::new("friction", "Dust clouds slow whatever enters them");
pub const BOUNCE: Modifier = Modifier::new("bounce", "Rocks collide with one another");
pub const CHAIN: Modifier =
    Modifier::new("chain", "Small rocks blow up, and set off their neighbours");
pub const MAGNETS: Modifier = Modifier::new("magnets", "Magnetic fields bend shots");
pub const MODIFIERS: &[Modifier] = &[POWER_UPS, GRAVITY, FRICTION, BOUNCE, CHAIN, MAGNETS];

const STANDARD: Mode = Mode::new("standard", "Mine one claim after another");
const SURVIVAL: Mode = Mode::new("survival", "The rocks never stop coming");
const TIME_TRIAL: Mode =
    Mode::new("time-trial", "Clear three fields of all rock, against the clock")
        .ranked_by(Ranking::Time);
const NO_UFOS: Mode = Mode::new("no-ufos", "Just you and the rocks");
const PACIFIST: Mode = Mode::new("pacifist", "No gun: fly close to rocks, and stay alive")
    .excluding(&[POWER_UPS, CHAIN]);
const BULLET_HELL: Mode = Mode::new("bullet-hell", "Claim jumpers come in packs, and fire in fans");
const DAILY: Mode = Mode::new("daily", "Today's rocks and modifiers, the same for everyone")
    .seeded(Seeding::Daily)
    .excluding(MODIFIERS);
pub const MODES: &[Mode] = &[STANDARD, SURVIVAL, TIME_TRIAL, NO_UFOS, PACIFIST, BULLET_HELL, DAILY];

/// What the score counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Crystals that are scooped. A wave ends when none is left.
    Crystals,
    /// The time taken to destroy every rock.
    Clearance,
    /// Time alive, and time spent close to rocks.
    Daring,
}

/// How many UFOs come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Traffic {
    None,
    Light,
    Heavy,
}

/// What a mode and its modifiers change.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub goal: Goal,
    /// Whether rocks come in waves, instead of one by one for ever.
    pub has_waves: bool,
    pub traffic: Traffic,
    /// The line that tells the player what to do.
    pub hint: &'static str,
    /// Whether each of [`MODIFIERS`] is on.
    modifiers: [bool; MODIFIERS.len()],
}

impl Setup {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let standard = Self {
            goal: Goal::Crystals,
            has_waves: true,
            traffic: Traffic::Light,
            hint: "Cut beside the crystals, not through them",
            modifiers: std::array::from_fn(|n| variant.has(MODIFIERS[n])),
        };
        match MODES.iter().copied().find(|&mode| variant.is(mode)) {
            Some(SURVIVAL) => Self {
                has_waves: false,
                hint: "Scoop crystals for as long as you last",
                ..standard
            },
            Some(TIME_TRIAL) => Self {
                goal: Goal::Clearance,
                hint: "Destroy every rock. Crystals stop the clock",
                ..standard
            },
            Some(NO_UFOS) => Self { traffic: Traffic::None, ..standard },
            Some(PACIFIST) => Self {
                goal: Goal::Daring,
                has_waves: false,
                hint: "Fly close to the rocks to score",
                ..standard
            },
            Some(BULLET_HELL) => Self {
                traffic: Traffic::Heavy,
                hint: "Every claim jumper carries a crystal",
                ..standard
            },
            Some(DAILY) => Self { modifiers: daily_modifiers(seed), ..standard },
            _ => standard,
        }
    }

    pub fn has_gun(&self) -> bool {
        self.goal != Goal::Daring
    }

    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers().any(|on| on == modifier)
    }

    /// The modifiers that are on.
    pub fn modifiers(self) -> impl Iterator<Item = Modifier> {
        MODIFIERS.iter().zip(self.modifiers).filter(|&(_, is_on)| is_on).map(|(on, _)| *on)
    }
}

/// Two different modifiers.
fn daily_modifiers(seed: u64) -> [bool; MODIFIERS.len()] {
    let mut chance = Chance::for_rules(!seed);
    let first = chance.below(MODIFIERS.len());
    let second = (first + 1 + chance.below(MODIFIERS.len() - 1)) % MODIFIERS.len();
    std::array::from_fn(|n| n == first || n == second)
}
