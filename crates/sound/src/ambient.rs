//! The parts of the ambience, and how each is played.

/// A part of the ambience.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambient {
    Wind,
    Sea,
    Waves,
    Gulls,
    River,
    Rain,
    Thunder,
    Fire,
    Birds,
    Crickets,
    Owls,
    Crowd,
    Hammers,
    Bell,
    Drips,
}

/// When a part sounds.
#[derive(Clone, Copy)]
pub(crate) enum Manner {
    /// All the time. `drift` is how far its pitch wanders, in octaves, and its strength wanders with it.
    Steady {
        drift: f32,
    },
    /// Now and then, about this often at its full level.
    Scattered {
        seconds: f32,
    },
    Hourly,
}

impl Ambient {
    pub const ALL: [Self; 15] = [
        Self::Wind,
        Self::Sea,
        Self::Waves,
        Self::Gulls,
        Self::River,
        Self::Rain,
        Self::Thunder,
        Self::Fire,
        Self::Birds,
        Self::Crickets,
        Self::Owls,
        Self::Crowd,
        Self::Hammers,
        Self::Bell,
        Self::Drips,
    ];

    /// The ids of the recipes that it chooses among.
    pub(crate) fn recipes(self) -> &'static [&'static str] {
        match self {
            Self::Wind => &["wind"],
            Self::Sea => &["sea"],
            Self::Waves => &["wave"],
            Self::Gulls => &["gull"],
            Self::River => &["river"],
            Self::Rain => &["rain"],
            Self::Thunder => &["thunder"],
            Self::Fire => &["fire"],
            Self::Birds => &["blackbird", "finch", "tit", "dove"],
            Self::Crickets => &["crickets"],
            Self::Owls => &["owl"],
            Self::Crowd => &["crowd"],
            Self::Hammers => &["hammer", "mallet", "saw"],
            Self::Bell => &["hour_bell"],
            Self::Drips => &["drip"],
        }
    }

    pub(crate) fn manner(self) -> Manner {
        match self {
            Self::Wind => Manner::Steady { drift: 0.3 },
            Self::Sea | Self::Fire => Manner::Steady { drift: 0.15 },
            Self::River | Self::Rain | Self::Crowd => Manner::Steady { drift: 0.08 },
            Self::Crickets => Manner::Steady { drift: 0.03 },
            Self::Birds | Self::Drips => Manner::Scattered { seconds: 1.6 },
            Self::Hammers => Manner::Scattered { seconds: 2.2 },
            Self::Waves => Manner::Scattered { seconds: 5.0 },
            Self::Gulls => Manner::Scattered { seconds: 11.0 },
            Self::Owls | Self::Thunder => Manner::Scattered { seconds: 16.0 },
            Self::Bell => Manner::Hourly,
        }
    }

    pub(crate) fn is_steady(self) -> bool {
        matches!(self.manner(), Manner::Steady { .. })
    }

    pub(crate) fn is_out_of_doors(self) -> bool {
        !matches!(self, Self::Fire | Self::Crowd | Self::Drips)
    }
}
