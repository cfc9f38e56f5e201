//! Compounds: how one is laid out, and the family that raises it.

use super::*;

/// The shortest side of a lot that holds three bays, a walk round them and a wall.
pub(crate) const SMALLEST_COMPOUND: i32 = 24;

/// A compound's wall and paving, and the plans that its house may take.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enclosure {
    pub wall: Id<TileKind>,
    /// At the corners, and on each side of the gate.
    pub pier: Id<TileKind>,
    /// The piece of wall that is easy to climb.
    pub ivy: Id<TileKind>,
    /// Over the gateway, which is open to the sky without one.
    pub gate: Option<Id<TileKind>>,
    pub hatch: Id<TileKind>,
    pub paving: Id<TileKind>,
    pub plans: Vec<Bays>,
    /// Other grounds that it may have, besides the yard of its form.
    #[serde(default)]
    pub grounds: Vec<super::Yard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bay {
    House,
    Court,
    Garden,
}

/// Three rows of three bays, from the street back, written as `".o. #o# ###"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Bays(pub [[Bay; 3]; 3]);

impl TryFrom<String> for Bays {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bay = |symbol| match symbol {
            '#' => Some(Bay::House),
            'o' => Some(Bay::Court),
            '.' => Some(Bay::Garden),
            _ => None,
        };
        let row = |row: &str| <[Bay; 3]>::try_from(row.chars().map(bay).collect::<Option<Vec<_>>>()?).ok();
        let rows: Option<Vec<_>> = text.split(' ').map(row).collect();
        let bays = rows.and_then(|rows| rows.try_into().ok()).map(Self);
        match bays.ok_or_else(|| format!("\"{text}\" is not three rows of three of `#`, `o` and `.`"))? {
            bays if bays.is_one_house() => Ok(bays),
            _ => Err(format!("the house in \"{text}\" must be in one piece, and cross the middle column")),
        }
    }
}

impl Bays {
    /// Whether its bays join by their sides, and never by a corner alone.
    fn is_one_house(&self) -> bool {
        let is_house = |(row, column): (usize, usize)| self.0[row][column] == Bay::House;
        let house: Vec<_> = (0..9).map(|n| (n / 3, n % 3)).filter(|&bay| is_house(bay)).collect();
        let mut joined: Vec<_> = house.iter().copied().filter(|bay| bay.1 == 1).take(1).collect();
        let touches = |a: &(usize, usize), b: &(usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        while let Some(&next) =
            house.iter().find(|bay| !joined.contains(bay) && joined.iter().any(|other| touches(bay, other)))
        {
            joined.push(next);
        }
        let is_pinched = [(0, 0), (0, 2), (2, 0), (2, 2)].into_iter().any(|(row, column)| {
            let [corner, middle, one, other] = [(row, column), (1, 1), (row, 1), (1, column)].map(is_house);
            corner == middle && one == other && corner != one
        });
        !joined.is_empty() && joined.len() == house.len() && !is_pinched
    }
}

/// A rich family's place in its town.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Estate {
    /// What its head is called: "banker".
    pub title: String,
    /// The town's daily turnover, in coin, at which such a family appears.
    pub turnover: u32,
    /// The weeks of profit that its vault holds when full.
    pub weeks: Within<1, 200>,
    pub guards: Within<0, 20>,
    pub lamps: Within<0, 40>,
    #[serde(default)]
    pub precautions: Precautions,
    /// The coin in one bag from its vault. The richer keep more of theirs in gold.
    #[serde(default = "usual_bag")]
    pub bag: NonZeroU16,
}

fn usual_bag() -> NonZeroU16 {
    const { NonZeroU16::new(100).unwrap() }
}

/// What a place has besides its usual guards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Precautions {
    pub guards: u8,
    pub dogs: u8,
    pub bell: bool,
    pub captain: bool,
    /// Added to the difficulty of the vault's lock.
    pub locks: u8,
}

impl Precautions {
    /// With another's as well.
    pub fn and(self, other: Self) -> Self {
        Self {
            guards: self.guards.saturating_add(other.guards),
            dogs: self.dogs.max(other.dogs),
            bell: self.bell || other.bell,
            captain: self.captain || other.captain,
            locks: self.locks.saturating_add(other.locks),
        }
    }
}
