//! Puts an event into sentences. The same event always gets the same words.

mod affairs;
mod growth;

use burgage_atlas::{Atlas, CityId};
use burgage_content::{
    Content, Id,
    schema::{Good, NaturalResource, Season},
};
use burgage_grid::Seed;
use burgage_text::{capitalised, counted, listed, number, round_number};

use crate::{Cast, Event, EventKind, GREAT_FIRE, Weather, calendar::Date};

const MISHAPS: [&str; 5] = [
    "A lamp was upset",
    "A chimney caught",
    "Embers were left unraked",
    "A candle was forgotten",
    "Sparks reached the rafters",
];
const FINDS: [&str; 4] = [
    "A landslip laid it bare.",
    "Well-diggers broke into it.",
    "A shepherd found ore in a stream, and followed it up.",
    "A flood cut through the bank that hid it.",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Telling {
    /// In the present tense: "Fire destroys 4 buildings in Oskel."
    pub text: String,
    /// "A chimney caught in a bakery." It may be empty.
    pub reason: String,
}

/// What the ids in events stand for.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub content: &'a Content,
    pub atlas: &'a Atlas,
    pub cast: &'a Cast,
}

impl Wording<'_> {
    pub fn tell(self, event: &Event) -> Telling {
        let (content, town) = (self.content, self.town(event.city()));
        let seed = self.atlas.seed.branch("city").with(event.city().0.into()).with(event.turn().into());
        let (name, news) = (self.name_in(event).unwrap_or_default(), seed.branch("news"));
        let (text, reason) = match event.kind {
            EventKind::Founded { parent, ref attractions } => self.founding(town, parent, attractions),
            EventKind::Chartered { people, .. } => growth::charter(town, &name, people),
            EventKind::Resettled { years, .. } => growth::resettling(town, &name, years),
            EventKind::VillageFounded { village } => self.new_village(town, village),
            EventKind::VillageDeserted { village, spent } => self.lost_village(town, village, spent),
            EventKind::Ward { district, people, cleared } => {
                growth::ward(town, &content.districts[district].name, people, cleared)
            }
            EventKind::RingStreet => (
                format!("{town} pulls down an old wall, and paves a ring street in its place."),
                "The new wall had left it guarding nothing.".to_owned(),
            ),
            EventKind::Invented { invention } => {
                (format!("{town} invents {name}."), content.inventions[invention].description.clone())
            }
            EventKind::GreatWorkBegun { work } => growth::great_work(town, &content.great_works[work], None),
            EventKind::GreatWorkFinished { work, years } => {
                growth::great_work(town, &content.great_works[work], Some(years))
            }
            EventKind::Calling { calling } => self.calling(town, &content.callings[calling]),
            EventKind::Wonder => growth::wonder(town, news),
            EventKind::NewRoute { by_sea, .. } => growth::new_route(town, &name, by_sea),
            EventKind::Rose { people, years, ref exports, .. } => {
                (format!("{town} grows into a {name}."), self.rise(people, years, exports, news))
            }
            EventKind::Fell { people, grievance, .. } => (
                format!("{town} dwindles to a {name}."),
                format!("Only {} people are left, as {}.", number(people), grievance.clause(content)),
            ),
            EventKind::Decline { peak, people, grievance } => {
                (decline(town, peak, people, news), capitalised(&grievance.clause(content)) + ".")
            }
            EventKind::Ruin { peak, grievance } => (
                format!("The last families leave {town} to the weeds."),
                format!(
                    "It once held {} people. They go because {}.",
                    number(peak),
                    grievance.clause(content)
                ),
            ),
            EventKind::Harvest { weather, percent } => harvest(town, weather, percent, news),
            EventKind::Famine { was_harvest_poor, grievance } => {
                let why = if was_harvest_poor { "The harvest was poor" } else { "The stores have run out" };
                (format!("Famine grips {town}."), format!("{why}, and {}.", grievance.clause(content)))
            }
            EventKind::Fire { burnt, lacked_water, .. } => {
                fire(town, &name, burnt, lacked_water, Date(event.turn()), news)
            }
            EventKind::Plague { source: Some(_), .. } => {
                (format!("The plague reaches {town}."), format!("It came with a load from {name}."))
            }
            EventKind::Plague { source: None, people } => (
                format!("Plague breaks out in {town}."),
                format!("It bred among {} people living close together.", number(people)),
            ),
            EventKind::Strike { ore } => (
                format!("A great seam of {name} is struck at {town}."),
                seed.branch("strike").branch(&content.resources[ore].id).with(1).pick(FINDS).to_owned(),
            ),
            EventKind::MineExhausted { closed, .. } => {
                let mines = closed.map(|(kind, count)| counted(count, &content.buildings[kind].name));
                let closing = mines.map(|mines| format!(", and {mines} must close")).unwrap_or_default();
                let reason = format!("The great seam has been dug to its end{closing}.");
                (format!("The {name} of {town} runs out."), reason)
            }
            EventKind::Landmark { kind, people, .. } => {
                let kind = &content.buildings[kind];
                let want = kind.serves.first().map_or("work", |&(need, _)| &content.needs[need].name);
                let (people, want) = (number(people), want.to_lowercase());
                let reason = format!("Its {people} people had long felt the want of {want}.");
                (format!("{town} finishes {}.", counted(1, &kind.name)), reason)
            }
            EventKind::Compound { kind, ref owner, .. } => (
                format!("A rich family of {town} finishes {}.", counted(1, &content.buildings[kind].name)),
                format!("{owner} has grown rich by trade, and pays for all of it."),
            ),
            EventKind::Walls { length, people, earlier: earlier @ 1.. } => (
                format!(
                    "{town} closes a {} wall, {} paces round.",
                    if earlier == 1 { "second" } else { "third" },
                    number(length)
                ),
                format!("Its {} people had long outgrown the last.", number(people)),
            ),
            EventKind::Walls { length, people, .. } => (
                format!("{town} closes its walls, {} paces round.", number(length)),
                format!("With {} people and their goods, it has much to guard.", number(people)),
            ),
            EventKind::Road { grade, loads, .. } => {
                let (was, now) = if grade == 1 { ("track", "made into a road") } else { ("road", "paved") };
                let reason = format!("{} carts have come that way.", number(loads));
                (format!("The {was} from {town} to {name} is {now}."), reason)
            }
            EventKind::Steward { temperament, repute, ref former, years, people, has_died, .. } => {
                let temperament = content.temperaments[temperament].name.to_lowercase();
                let text = format!("The {temperament} {name} becomes steward of {town}{}.", welcome(repute));
                (text, farewell(former, years, people, has_died, seed.branch("farewell")))
            }
            EventKind::Robbery { kind, ref victim, coin, .. } => {
                let house = content.buildings[kind].spoken();
                let reason =
                    format!("A thief got into the {house}, which now has new locks and more guards.");
                (format!("{victim} of {town} is robbed of some {} coin.", round_number(coin)), reason)
            }
            EventKind::Gift { coin, .. } => {
                (format!("A household of {town} is left {} coin.", number(coin)), String::new())
            }
            EventKind::Patronage { .. } => (format!("{name} hires builders in {town}."), String::new()),
            EventKind::Arrest { .. } => (format!("{name} is arrested in {town}."), String::new()),
            EventKind::LevyImposed { .. } => (format!("{name} lays a levy on {town}."), String::new()),
            EventKind::LevyLifted { .. } => (format!("{town} pays no more levy to {name}."), String::new()),
            EventKind::Downfall { .. } => (format!("{name} of {town} is ruined."), String::new()),
            EventKind::Affair(ref affair) => self.affair(event, affair, news),
            EventKind::Portent(ref portent) => portent.sentences(town),
            EventKind::CharterEnded { ref name, is_won, score } => (
                format!(
                    "{town} {} its charter, “{name}”.",
                    if is_won { "fulfils" } else { "falls short of" }
                ),
                format!("Its ruler scores {}.", number(score)),
            ),
            EventKind::Recounted { ref text, ref reason, .. } => (text.clone(), reason.clone()),
        };
        Telling { text, reason }
    }

    /// The one name or noun that somebody would repeat, besides the town's.
    pub fn name_in(self, event: &Event) -> Option<String> {
        use EventKind::*;
        match &event.kind {
            Rose { rank, .. } | Fell { rank, .. } => Some(rank.name().to_lowercase()),
            Fire { origin: kind, .. } | Landmark { kind, .. } | Compound { kind, .. } => {
                Some(self.content.buildings[*kind].spoken())
            }
            Strike { ore } | MineExhausted { ore, .. } => {
                Some(self.content.resources[*ore].name.to_lowercase())
            }
            Steward { name, .. }
            | Patronage { patron: name, .. }
            | Arrest { thief: name }
            | LevyImposed { by: name }
            | LevyLifted { by: name }
            | Downfall { of: name } => Some(name.clone()),
            VillageFounded { village } | VillageDeserted { village, .. } => {
                Some(self.atlas.village(*village).name.text.clone())
            }
            Invented { invention } => Some(self.content.inventions[*invention].name.clone()),
            GreatWorkBegun { work } | GreatWorkFinished { work, .. } => {
                Some(self.content.great_works[*work].name.to_lowercase())
            }
            Portent(portent) => Some(portent.power.entry().byname.to_owned()),
            Robbery { thief: name, .. } | Recounted { name, .. } => name.clone(),
            _ => event.other_city().map(|city| self.town(city).to_owned()),
        }
    }

    fn town(&self, city: CityId) -> &str {
        &self.atlas.site(city).name.text
    }

    fn founding(
        self,
        town: &str,
        parent: Option<(CityId, u32)>,
        attractions: &[Id<NaturalResource>],
    ) -> (String, String) {
        let best = listed(attractions.iter().map(|&land| self.content.resources[land].name.to_lowercase()));
        let best = if best.is_empty() { "solitude" } else { &best };
        match parent.map(|(parent, people)| (self.town(parent), number(people))) {
            None => (format!("{town} is founded."), format!("Settlers come for its {best}.")),
            Some((parent, people)) => (
                format!("{town} is founded by settlers from {parent}."),
                format!("{parent} has grown to {people} people, and the new site offers {best}."),
            ),
        }
    }

    fn rise(self, people: u32, years: u32, exports: &[Id<Good>], seed: Seed) -> String {
        let (people, years) = (number(people), counted(years, "year"));
        match listed(exports.iter().map(|&good| self.content.goods[good].name.to_lowercase())) {
            wares if wares.is_empty() => format!("After {years}, {people} people live off its land."),
            wares => seed.pick([
                format!("After {years}, its trade in {wares} keeps {people} people."),
                format!("It has {people} people, and a name for {wares}."),
                format!("Other towns want its {wares}, and {people} people now live there."),
            ]),
        }
    }
}

fn decline(town: &str, peak: u32, people: u32, seed: Seed) -> String {
    let (peak, people) = (number(peak), number(people));
    seed.pick([
        format!("{town} has shrunk from {peak} people to {people}."),
        format!("{town} is in decline, with {people} people where there were {peak}."),
        format!("Homes are emptying in {town}, which is down from {peak} people to {people}."),
    ])
}

fn harvest(town: &str, weather: Weather, by: u32, seed: Seed) -> (String, String) {
    let texts = match Weather::BAD.contains(&weather) {
        true => [
            format!("The crops of {town} fall short by {by}%."),
            format!("{town} will reap {by}% less than usual."),
            format!("The fields of {town} stand thin, {by}% short of a fair year."),
        ],
        false => [
            format!("The crops of {town} are {by}% heavier than usual."),
            format!("{town} will reap {by}% more than usual."),
            format!("The fields of {town} stand thick, {by}% above a fair year."),
        ],
    };
    let reason = match weather {
        Weather::Drought => "Drought has parched the region.",
        Weather::LateFrost => "A late frost killed the shoots.",
        Weather::Blight => "Blight spread in a wet spring.",
        Weather::Hail => "Hail beat the young crops flat.",
        Weather::SoddenGround => "The ground was too sodden to sow in time.",
        Weather::TimelyRain => "Rain came just when it was wanted.",
        Weather::EarlySpring => "Spring came early.",
        Weather::HardWinter => "A hard winter killed the pests.",
        Weather::NoFrost => "No frost came after the sowing.",
        Weather::WarmShowers => "Spring was warm and showery.",
    };
    (seed.pick(texts), reason.to_owned())
}

fn fire(
    town: &str,
    origin: &str,
    burnt: u32,
    lacked_water: bool,
    date: Date,
    seed: Seed,
) -> (String, String) {
    let origin = counted(1, origin);
    let text = match burnt {
        1 => format!("{} burns down in {town}.", capitalised(&origin)),
        GREAT_FIRE.. => format!("A great fire sweeps {town} and takes {burnt} buildings."),
        _ => format!("Fire destroys {burnt} buildings in {town}."),
    };
    let place = if burnt == 1 { String::new() } else { format!(" in {origin}") };
    let worse = match date.season() {
        _ if lacked_water => ", and there was too little water to fight the flames",
        Season::Summer if burnt > 1 => ", and summer had left the roofs dry as tinder",
        _ => "",
    };
    (text, format!("{}{place}{worse}.", seed.pick(MISHAPS)))
}

fn welcome(repute: f32) -> &'static str {
    match repute {
        ..-0.4 => ", and few are glad of it",
        0.4.. => ", to general joy",
        _ => "",
    }
}

fn farewell(steward: &str, years: u32, (then, now): (u32, u32), has_died: bool, seed: Seed) -> String {
    let end = if has_died { "dies" } else { seed.pick(["retires", "gives up the seal"]) };
    let (end, record) = match now as f32 / then.max(1) as f32 {
        ..0.9 => (
            if has_died { end } else { "is turned out" },
            format!("shrank from {} people to {}", number(then), number(now)),
        ),
        1.1.. => (end, format!("grew from {} people to {}", number(then), number(now))),
        _ => (end, "held its own".to_owned()),
    };
    let term = if years == 0 { "less than a year".to_owned() } else { counted(years, "year") };
    format!("{steward} {end} after {term}, in which the town {record}.")
}
