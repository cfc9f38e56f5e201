//! What can be chosen about the player's look.

/// The look of [`Role::Player`](super::Role::Player) is one number, with a digit for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Skin,
    Hair,
    Dress,
    Hat,
}

impl Feature {
    pub const ALL: [Self; 4] = [Self::Skin, Self::Hair, Self::Dress, Self::Hat];
    /// How many looks differ. Higher numbers repeat them.
    pub(super) const LOOKS: u8 =
        Self::Skin.count() * Self::Hair.count() * Self::Dress.count() * Self::Hat.count();

    pub fn name(self) -> &'static str {
        ["Skin", "Hair", "Dress", "Hat"][self as usize]
    }

    pub const fn count(self) -> u8 {
        match self {
            Self::Skin | Self::Dress => 4,
            Self::Hair => 5,
            Self::Hat => 3,
        }
    }

    pub fn of(self, look: u8) -> u8 {
        look / self.unit() % self.count()
    }

    /// A look with only this changed. A choice past the last wraps round.
    pub fn with(self, look: u8, choice: u8) -> u8 {
        look % Self::LOOKS - self.of(look) * self.unit() + choice % self.count() * self.unit()
    }

    fn unit(self) -> u8 {
        Self::ALL[..self as usize].iter().map(|lower| lower.count()).product()
    }
}
