//! Power-ups.

use super::space::Body;

/// How long a pod drifts. It is gone before the next comes, so that their labels never collide.
pub const LIFETIME: u32 = 650;
pub const PICKUP_REACH: f32 = 38.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Power {
    /// Takes the next hit in the tug's place.
    Shield,
    /// Doubles the rate of fire for a while.
    RapidFire,
    /// Is kept until the player sets it off.
    Bomb,
}

impl Power {
    pub const ALL: [Self; 3] = [Self::Shield, Self::RapidFire, Self::Bomb];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shield => "SHIELD",
            Self::RapidFire => "RAPID FIRE",
            Self::Bomb => "BOMB",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pod {
    pub id: u32,
    pub body: Body,
    pub power: Power,
    pub age: u32,
}

impl Pod {
    /// Moves it on by a tick, and returns whether it is still there.
    pub fn drift(&mut self) -> bool {
        self.body.step();
        self.age += 1;
        self.age < LIFETIME
    }
}
