//! The kinds of dungeon, and their traps and prowlers.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DungeonKind {
    pub id: String,
    /// In lower case.
    pub name: String,
    pub description: String,
    /// What one may be called, where `{}` is the name of somebody long dead.
    pub titles: Vec<String>,
    pub found: Whereabouts,
    /// What stands round its entrance in the wild, which is the middle of the plan.
    pub mouth: Id<Landmark>,
    pub digging: Digging,
    pub levels: Span<u8>,
    /// About how many chambers a level has.
    pub chambers: Span<u8>,
    /// The share of ways into a chamber that have a door.
    pub doors: Share,
    pub floor: Id<TileKind>,
    pub wall: Id<TileKind>,
    /// What the whole place is, and what joins its rooms.
    pub place: Id<Detail>,
    pub passage: Id<Detail>,
    /// With their weights.
    pub rooms: Vec<(Id<Detail>, u8)>,
    /// Each level has one, if there is room, and they take turns.
    #[serde(default)]
    pub set_pieces: Vec<SetPiece>,
    /// A locked room on each level, and the one on the deepest.
    pub strongroom: Id<Detail>,
    pub hoard_room: Id<Detail>,
    pub traps: Vec<Id<Trap>>,
    pub prowlers: Vec<Id<Prowler>>,
}

/// A room that is laid out by hand, with a free way round what is in it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    pub room: Id<Detail>,
    /// Rows of keys, with the way in below the last. `.` is bare floor, and `$` is a chest.
    pub plan: Vec<String>,
    pub key: BTreeMap<char, Id<Detail>>,
}

impl SetPiece {
    const CHEST: char = '$';
    const LARGEST: usize = 11;

    pub fn width(&self) -> usize {
        self.plan.first().map_or(0, |row| row.chars().count())
    }

    /// Each key with its column, and its row counted from the way in.
    pub fn keys(&self) -> impl Iterator<Item = (i32, i32, char)> {
        let rows = (0..).zip(self.plan.iter().rev());
        rows.flat_map(|(row, keys)| (0..).zip(keys.chars()).map(move |(column, key)| (column, row, key)))
            .filter(|it| it.2 != '.')
    }

    fn fault(&self, content: &Content) -> Option<String> {
        let is_barred = |&(column, row, key): &(i32, i32, char)| {
            key == Self::CHEST && self.keys().any(|it| it.0 == column && it.1 < row)
        };
        let sides = [self.width(), self.plan.len()];
        let fault = if sides.iter().any(|side| !(1..=Self::LARGEST).contains(side))
            || self.plan.iter().any(|row| row.chars().count() != self.width())
        {
            format!("must be a rectangle of 1 to {} keys each way", Self::LARGEST)
        } else if self.keys().any(|it| is_barred(&it)) {
            "must have only bare floor below a chest".to_owned()
        } else if let Some(&stray) =
            self.key.values().find(|&&it| content.details[it].nature != Nature::Furniture)
        {
            format!("has \"{}\", which is not furniture", content.details[stray].id)
        } else {
            let (.., key) = self.keys().find(|it| it.2 != Self::CHEST && !self.key.contains_key(&it.2))?;
            format!("has '{key}', which is not in its key")
        };
        Some(format!("the plan of \"{}\" {fault}", content.details[self.room].id))
    }
}

/// How likely a kind is in each sort of place, against the other kinds.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Whereabouts {
    pub lowland: u8,
    pub highland: u8,
    pub under_town: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Digging {
    /// Rooms that share their walls, round a great hall.
    Halls,
    /// Chapels in mirrored pairs, off straight aisles.
    Catacombs,
    /// Ragged hollows and winding crawls.
    Caverns,
    /// Long galleries, with side cuts that end at a working face.
    Workings,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub id: String,
    pub detail: Id<Detail>,
    /// From 1 to 5: how hard it is to spot and to disarm.
    pub subtlety: u8,
    #[serde(default)]
    pub wounds: u8,
    /// The steps for which it holds whoever springs it.
    #[serde(default)]
    pub holds: u8,
    /// How many tiles away it is heard.
    pub noise: u8,
    /// What the player is told on springing it.
    pub sprung: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prowler {
    pub id: String,
    pub detail: Id<Detail>,
    /// The first level that it lives on, counted from 0.
    #[serde(default)]
    pub from_level: u8,
    pub habit: Habit,
    /// How many tiles it sees ahead.
    pub sight: u8,
    /// How far it hears, as a percentage of how far a guard does.
    pub hearing: u8,
    /// Its moves in ten of the character's steps, when it gives chase.
    pub pace: u8,
    /// The steps for which it goes on hunting what it has lost.
    pub patience: u8,
    #[serde(default)]
    pub opens_doors: bool,
    pub wounds: u8,
    /// What the player is told on hearing it, on being noticed, and on being caught.
    pub sound: String,
    pub notices: String,
    pub strikes: String,
    /// How to get the better of it.
    pub advice: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Habit {
    /// It walks from room to room, always in the same order.
    Rounds,
    /// It stays in its room, and turns to look about.
    Lurks,
    /// It sees nothing until a noise wakes it.
    Sleeps,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DelvingRules {
    /// The chances that a city has a dungeon under it, one a short walk away, and one further off.
    pub under_town: Share,
    pub near: Share,
    pub far: Share,
    /// The ground of the way from a road to an entrance.
    pub trail: Id<TileKind>,
    /// What lies round an entrance in a town's square.
    pub town_mouth: Id<Landmark>,
    pub level: Id<Detail>,
    pub key: Id<Detail>,
    /// What holds a stray find, a strongroom's treasure and the hoard.
    pub chests: [Id<Detail>; 3],
    pub treasures: Vec<Id<Detail>>,
    /// What the first level's treasure is worth in all, and how many times more each next level's is.
    pub first_worth: u16,
    pub growth: f32,
    /// For every ten chambers of the first level. Each level down has one more of both.
    pub traps: u8,
    pub prowlers: u8,
    /// The minutes that a wound takes to heal, and that the character stays unconscious after too many.
    pub healing: u16,
    pub swoon: u16,
}

impl DungeonKind {
    pub const MOST_LEVELS: u8 = 8;
    pub const CHAMBERS: Span<u8> = Span { least: 6, most: 30 };

    fn fault(&self, content: &Content) -> Option<String> {
        let rooms = self.rooms.iter().map(|&(room, _)| room);
        let mut rooms = rooms.chain(self.set_pieces.iter().map(|piece| piece.room)).chain([
            self.passage,
            self.strongroom,
            self.hoard_room,
        ]);
        let Span { least, most } = Self::CHAMBERS;
        Some(if self.titles.is_empty() || self.titles.iter().any(|title| !title.contains("{}")) {
            "it needs titles, each with {} where a name goes".to_owned()
        } else if self.levels.least == 0 || self.levels.most > Self::MOST_LEVELS {
            format!("it must have from 1 to {} levels", Self::MOST_LEVELS)
        } else if self.chambers.least < least || self.chambers.most > most {
            format!("a level must have from {least} to {most} chambers")
        } else if self.rooms.iter().all(|&(_, weight)| weight == 0) {
            "it needs a room with a weight above 0".to_owned()
        } else if content.tiles[self.floor].blocks_movement || !content.tiles[self.wall].blocks_movement {
            "its wall must block movement, and its floor must not".to_owned()
        } else if let Some(fault) = self.set_pieces.iter().find_map(|piece| piece.fault(content)) {
            fault
        } else {
            let stray = rooms.find(|&room| content.details[room].nature != Nature::Room)?;
            format!("\"{}\" is not a room", content.details[stray].id)
        })
    }
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, kind) in content.dungeons.with_origins() {
        problems.0.extend(kind.fault(content).map(|fault| origin.problem(fault)));
    }
    let (rules, field) = (&content.delving, |name| content.files().rule_origin("delving", name));
    let mut require_use = |origin: &Origin, detail: Id<Detail>, purpose: Purpose| {
        let detail = &content.details[detail];
        if !detail.serves(purpose) {
            problems.report(origin, format!("\"{}\" must have {purpose:?} among its uses", detail.id));
        }
    };
    content.traps.with_origins().for_each(|(origin, it)| require_use(origin, it.detail, Purpose::Trap));
    content.prowlers.with_origins().for_each(|(origin, it)| require_use(origin, it.detail, Purpose::Prowler));
    rules.chests.iter().for_each(|&chest| require_use(&field("chests"), chest, Purpose::Container));
    require_use(&field("key"), rules.key, Purpose::Key);
    let mut require = |holds: bool, name, what| {
        problems.0.extend((!holds).then(|| field(name).problem(format!("{name} must {what}"))));
    };
    let have_worth = rules.treasures.iter().all(|&it| content.details[it].worth > 0);
    require(have_worth, "treasures", "each have a worth");
    require((1.0..=4.0).contains(&rules.growth), "growth", "be from 1 to 4");
    require(!content.tiles[rules.trail].blocks_movement, "trail", "not block movement");
}
