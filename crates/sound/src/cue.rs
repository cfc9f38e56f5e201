//! The sounds that the game asks for one at a time.

macro_rules! cues {
    ($($(#[$doc:meta])* $cue:ident = $id:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Cue {
            $($(#[$doc])* $cue,)*
        }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$cue,)*];

            /// The id of its recipe.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$cue => $id,)*
                }
            }
        }
    };
}

cues! {
    Footstep = "footstep",
    /// Loot in a heavy bag.
    Clink = "clink",
    Picking = "picking",
    Forcing = "forcing",
    Scrambling = "scrambling",
    Blow = "blow",
    Pebble = "pebble",
    /// A thrown thing breaks.
    Smash = "smash",
    Shout = "shout",
    Bark = "bark",
    /// A beast underground.
    Growl = "growl",
    /// The guards' bell.
    Alarm = "alarm",
    Bagging = "bagging",
    Door = "door",
    Trap = "trap",
    /// The one trap that is meant to be heard.
    Tripwire = "tripwire",
    Click = "click",
    Confirm = "confirm",
    Refuse = "refuse",
    News = "news",
    Coin = "coin",
    HourBell = "hour_bell",
    Thunder = "thunder",
    /// A power is used.
    Rumble = "rumble",
}

impl Cue {
    /// Whether it belongs to the interface, and so has no echo wherever the listener is.
    pub(crate) fn is_interface(self) -> bool {
        matches!(self, Self::Click | Self::Confirm | Self::Refuse | Self::News | Self::Coin)
    }
}
