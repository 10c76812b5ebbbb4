//! The players' buttons.

use std::ops::BitOr;

/// One of a player's buttons. Tapes store each by its position here, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Steers left.
    Left,
    /// Steers right.
    Right,
    /// Up on the stick.
    Thrust,
    /// The main action.
    Fire,
    /// An evasive move.
    Dash,
    /// Down on the stick.
    Down,
    /// A second action beside fire, such as a bomb.
    Special,
}

impl Button {
    /// Every button.
    pub const ALL: &[Self] =
        &[Self::Left, Self::Right, Self::Thrust, Self::Fire, Self::Dash, Self::Down, Self::Special];

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The buttons that are down during one tick: the first player's as fields, and the second
/// player's through [`rival`](Self::rival).
///
/// ```
/// use halation_games::{Button, Controls};
///
/// let controls = Controls::from(Button::Left).with(Button::Fire, true);
/// assert!(controls.fire && controls.steer() == -1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// Whether [`Button::Left`] is down.
    pub left: bool,
    /// Whether [`Button::Right`] is down.
    pub right: bool,
    /// Whether [`Button::Thrust`] is down.
    pub thrust: bool,
    /// Whether [`Button::Fire`] is down.
    pub fire: bool,
    /// Whether [`Button::Dash`] is down.
    pub dash: bool,
    /// Whether [`Button::Down`] is down.
    pub down: bool,
    /// Whether [`Button::Special`] is down.
    pub special: bool,
    pub(crate) rival_bits: u16,
}

impl Controls {
    /// No button is down.
    pub const NONE: Self = Self::from_bits(0);

    /// Where the second player's buttons start in [`to_bits`](Self::to_bits).
    const RIVAL_SHIFT: u32 = u16::BITS;

    /// Whether the first player holds a button.
    pub fn holds(self, button: Button) -> bool {
        match button {
            Button::Left => self.left,
            Button::Right => self.right,
            Button::Thrust => self.thrust,
            Button::Fire => self.fire,
            Button::Dash => self.dash,
            Button::Down => self.down,
            Button::Special => self.special,
        }
    }

    /// The same controls, with one of the first player's buttons down or up.
    pub fn with(self, button: Button, is_down: bool) -> Self {
        let others = self.to_bits() & !button.bit();
        Self::from_bits(if is_down { others | button.bit() } else { others })
    }

    /// −1 for left, 1 for right, and 0 for neither or both.
    pub fn steer(self) -> f32 {
        match (self.left, self.right) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// The second player's buttons, as the first player's.
    pub fn rival(self) -> Self {
        Self::from_bits(self.rival_bits.into())
    }

    /// The same controls, with the second player holding what the first does in `rival`.
    pub fn with_rival(self, rival: Self) -> Self {
        Self { rival_bits: rival.to_bits() as u16, ..self }
    }

    /// One bit a button, in the order of [`Button`]. The second player's start at bit 16.
    pub fn to_bits(self) -> u32 {
        let held = Button::ALL.iter().filter(|&&button| self.holds(button));
        held.fold(u32::from(self.rival_bits) << Self::RIVAL_SHIFT, |bits, held| bits | held.bit())
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u32) -> Self {
        Self {
            left: bits & Button::Left.bit() != 0,
            right: bits & Button::Right.bit() != 0,
            thrust: bits & Button::Thrust.bit() != 0,
            fire: bits & Button::Fire.bit() != 0,
            dash: bits & Button::Dash.bit() != 0,
            down: bits & Button::Down.bit() != 0,
            special: bits & Button::Special.bit() != 0,
            rival_bits: (bits >> Self::RIVAL_SHIFT) as u16,
        }
    }
}

/// The first player holds just that button.
impl From<Button> for Controls {
    fn from(button: Button) -> Self {
        Self::from_bits(button.bit())
    }
}

/// The buttons that are down in either.
impl BitOr for Controls {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() | other.to_bits())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_has_every_button_and_bits_keep_them_apart() {
        for &first in Button::ALL {
            for &second in Button::ALL {
                let both = Controls::from(first).with_rival(second.into());
                let both = Controls::from_bits(both.to_bits());
                for &button in Button::ALL {
                    assert_eq!(both.holds(button), button == first);
                    assert_eq!(both.rival().holds(button), button == second);
                }
            }
        }
    }
}
