//! Light, what guards see and hear, and what a thief can do about it.

use super::*;

/// The furthest that any lamp shines, in tiles.
pub const LONGEST_GLOW: i32 = 8;

pub type Glow = Within<1, LONGEST_GLOW>;
type Percent = Within<0, 100>;
type Tiles = Within<0, 30>;
type Steps = Within<1, 1000>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StealthRules {
    pub light: LightRules,
    pub sight: SightRules,
    pub noise: NoiseRules,
    pub guards: GuardRules,
    pub alarm: AlarmRules,
    pub load: LoadRules,
    pub thief: ThiefRules,
    pub tools: ThiefTools,
    pub law: LawRules,
}

/// A value for each rank of an attribute, from 1 to 5.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct ByRank<T>(T, T, T, T, T);

impl<const LEAST: i32, const MOST: i32> ByRank<Within<LEAST, MOST>> {
    pub fn at(self, rank: u8) -> i32 {
        [self.0, self.1, self.2, self.3, self.4][usize::from(rank.clamp(1, 5)) - 1].get()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightRules {
    /// Under the night sky.
    pub night: Percent,
    /// The share of the sky's light that reaches a room above ground.
    pub indoors: Share,
    /// Right beside a flame.
    pub flame: Percent,
    /// The least that counts as dim, and as bright.
    pub dim: Percent,
    pub bright: Percent,
    /// Each is a template, and how far it shines.
    pub street_lamp: (Id<Detail>, Glow),
    pub torch: (Id<Detail>, Glow),
    pub lantern: (Id<Detail>, Glow),
    /// How far lit furniture shines, and a lit item.
    pub fire: Glow,
    pub candle: Glow,
    /// The tiles between street lamps in a town at ease. An alarmed one lights more between them.
    pub lamp_spacing: Within<6, 100>,
    /// The share of buildings with a torch at the door, from the poorest to the richest.
    pub door_torches: (Share, Share, Share, Share),
    /// The hours until a doused flame is lit again, if no guard has relit it.
    pub doused_hours: Within<1, 1000>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightRules {
    /// From how far somebody is seen in each light.
    pub dark: Tiles,
    pub dim: Tiles,
    pub bright: Tiles,
    /// The suspicion, of 100, that a step in sight raises, by the thief's Quiet. It is doubled within half that range.
    pub suspicion: ByRank<Percent>,
    /// How much a patrolling guard's suspicion falls each step.
    pub calming: Percent,
    /// The furthest that anybody sees in thick fog.
    pub fog: Tiles,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoiseRules {
    /// By Quiet.
    pub footsteps: ByRank<Tiles>,
    /// What heavy rain takes from the reach of a footstep.
    pub rain: Tiles,
    pub picking: Tiles,
    pub forcing: Tiles,
    pub scrambling: Tiles,
    pub blow: Tiles,
    pub pebble: Tiles,
    pub missile: Tiles,
    pub shout: Tiles,
    pub bell: Tiles,
    pub bagging: Tiles,
    /// What a noise loses in each wall, and in each shut door.
    pub wall: Tiles,
    pub door: Tiles,
    /// How far the character hears a guard, by Hearing.
    pub earshot: ByRank<Tiles>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardRules {
    /// A running guard loses one step in so many.
    pub breath: Within<2, 100>,
    /// The steps for which a guard follows a thief who is out of sight, and then searches.
    pub scent: Steps,
    pub search: Steps,
    /// How far round the last sign he searches, and how far from his round he gives chase.
    pub search_reach: Within<1, 30>,
    pub leash: Within<1, 200>,
    /// The chance that a searcher makes for a hiding place.
    pub rummages: Share,
    /// The least worth of an item whose theft is noticed.
    pub missed_worth: u32,
    /// The night watch has one man, and another for each so many people, up to the most.
    pub people_a_watchman: Within<1, 1_000_000>,
    pub most_watchmen: Within<0, 60>,
    /// What a guard dog looks like, and from how far it smells somebody.
    pub dog: (Id<Detail>, Tiles),
    pub bell: Id<Detail>,
}

/// A house's alarm runs from 0 to 100.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlarmRules {
    /// Where each level begins.
    pub uneasy: Percent,
    pub roused: Percent,
    /// The minutes of trespass that add a point, in the open and in hiding.
    pub minutes_a_point: (Within<1, 1000>, Within<1, 1000>),
    /// What is added when a guard turns to a noise or a glimpse, and when he finds a trace.
    pub start: Percent,
    pub trace: Percent,
    /// The percent that each level adds to a guard's suspicion.
    pub wariness: Percent,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoadRules {
    /// The bulk of a bag of coin, and the steps that it takes to fill.
    pub bag: (Within<1, 100>, Within<1, 20>),
    /// The percent of what can be carried at which a load clinks, and from how far that is heard.
    pub clinks: (Percent, Tiles),
    /// The percent at which its bearer cannot run.
    pub slows: Percent,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThiefRules {
    /// The work needed for each point of a lock's difficulty. Each try does work equal to the thief's Deftness.
    pub lock_work: Within<1, 100>,
    /// By Deftness.
    pub pocket_chance: ByRank<Percent>,
    /// The rest are by Strength.
    pub throw: ByRank<Tiles>,
    pub stun: ByRank<Steps>,
    pub scramble: ByRank<Within<1, 20>>,
    pub hiding_tiles: Vec<Id<TileKind>>,
    /// The tiles that anybody can climb over, and those that need a rope or a scramble.
    pub low_tiles: Vec<Id<TileKind>>,
    pub high_tiles: Vec<Id<TileKind>>,
    /// The hour that waiting until dark waits for.
    pub dark_hour: Within<0, 23>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThiefTools {
    /// What lockpicks add to a try, and a missile to a throw.
    pub lockpick: Within<0, 100>,
    pub missile: Tiles,
    pub key: Id<Detail>,
    pub rope: Id<Detail>,
    pub crowbar: Id<Detail>,
    /// The item, and the factor by which it lengthens a stun.
    pub cosh: (Id<Detail>, Within<1, 20>),
    /// The item, and how much less far it makes footsteps carry.
    pub shoes: (Id<Detail>, Tiles),
    /// The item, and the factor on the suspicion that its wearer raises.
    pub cloak: (Id<Detail>, Share),
    /// The item, its reach, and the steps for which it blinds.
    pub smoke: (Id<Detail>, Tiles, Steps),
    /// The item, how far it is thrown, and the steps for which a beast sleeps.
    pub bait: (Id<Detail>, Tiles, Steps),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LawRules {
    /// For a first arrest. Each later one costs this much more.
    pub fine: u32,
    pub days_in_cells: Within<1, 100>,
    /// For how long a town's guards know a thief's face.
    pub wanted_hours: Within<1, 10_000>,
    /// The coin that each crime adds to a bounty, and the days that it stands.
    pub bounty: (u16, Within<1, 3600>),
    /// The days for which guards make out somebody that their town has arrested sooner, and by what percent.
    pub known_face: (Within<0, 3600>, Percent),
    /// The room that prisoners are kept in.
    pub cell: Id<Detail>,
}
