//! Checks a fact that townsfolk might tell against what the inspector and the chronicle show.

use burgage_content::schema::Rank;
use burgage_economy::{CityReport, PartnerReport, Stance, WORTHWHILE, annals};
use burgage_folk::{Fact, Hearsay};
use burgage_history::{Date, Event, Telling};

use super::*;

/// Whether word of what happened in `origin` on a turn has reached a city.
fn has_heard(world: &World, city: CityId, origin: CityId, turn: u32) -> bool {
    Hearsay::of(world, city).includes(origin, turn)
}

/// The number that a slot begins with, in figures or in words.
pub(super) fn figure(text: &str) -> f32 {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                         fifteen sixteen seventeen eighteen nineteen twenty";
    let first = text.split(' ').next().unwrap();
    let spelt = WORDS.split(' ').position(|word| word == first).map(|place| place as f32);
    spelt.unwrap_or_else(|| first.replace(',', "").parse().unwrap())
}

fn fraction(text: &str) -> f32 {
    let (count, part) = text.split_once(' ').unwrap_or(("a", text));
    let parts = [("half", 2.0), ("third", 3.0), ("quarter", 4.0), ("fifth", 5.0), ("tenth", 10.0)];
    (if count == "a" { 1.0 } else { figure(count) })
        / parts.iter().find(|it| part.starts_with(it.0)).unwrap().1
}

/// As near as a figure that was cut to two digits.
fn is_about(said: f32, truth: f32) -> bool {
    (said - truth).abs() <= 1.0 + 0.1 * truth.abs()
}

/// Remembers what a witness in every town would have seen, day by day.
#[derive(Default)]
pub(super) struct Witness {
    loads: Vec<Shipment>,
    pub(super) affairs: Vec<(CityId, u32, Subject)>,
    pub(super) checked: BTreeSet<Subject>,
}

impl Witness {
    pub(super) fn pass(&mut self, world: &mut World, days: u32) {
        for _ in 0..days {
            pass_days(world, 1);
            let today = world.clock().turn();
            self.loads.retain(|load| load.left + 30 > today);
            self.loads.extend(world.shipments().iter().filter(|load| load.left == today).cloned());
        }
    }

    /// Lets days pass, and then checks all that any town knows.
    pub(super) fn watch(&mut self, world: &mut World, days: u32) {
        self.pass(world, days);
        for city in city_ids(world) {
            let report = report(world, city).unwrap();
            for fact in known_in(world, city) {
                assert!(self.bears_out(&fact, &report, world), "{fact:#?} in {city:?}");
                self.checked.insert(fact.subject);
            }
        }
    }

    fn bears_out(&self, fact: &Fact, report: &CityReport, world: &World) -> bool {
        use Subject::*;
        let (content, atlas) = (world.content(), world.atlas());
        let (city, today) = (report.summary.id, world.clock().turn());
        let (text, said) = (|slot| fact.slot(slot).unwrap(), |slot| figure(fact.slot(slot).unwrap()));
        let stall = || &report.goods[fact.good.unwrap().index()];
        let usual = || f32::from(content.goods[fact.good.unwrap()].price.get());
        let building = || town(world, city).unwrap().building(fact.building.unwrap()).unwrap();
        let work = || report.works.iter().find(|work| work.building == fact.building).unwrap();
        let blocker = || work().blocker.clone().unwrap_or_default();
        let standing =
            || report.buildings.iter().find(|it| Some(it.kind) == fact.kind).map_or(0, |it| it.count);
        let idle = report.people.workforce as f32 - (report.people.jobs + report.people.builders) as f32;
        let carried = |load: &&Shipment| {
            load.cargo[0] == (fact.good.unwrap(), said("count") as u32)
                && (load.due - load.left) as f32 == said("days")
        };
        let mark =
            || mark(world, city, fact.building.unwrap()).filter(|mark| mark.owner == text("name")).unwrap();
        let recorded = |category| is_recorded(fact, category, world, city);
        match fact.subject {
            NewRuler | Wedding | Feud | Killing | RealmTax | Toll | Embargo | Revolt | War | Battle
            | Siege | Conquest | Sack | Refugees | Peace | Outlaws | NewFaith => {
                is_an_affair(fact, world, city)
            }
            Fire => recorded(Category::Fire),
            GoodHarvest => recorded(Category::GoodHarvest),
            BadHarvest => recorded(Category::BadHarvest),
            Famine => recorded(Category::Famine),
            Plague => recorded(Category::Plague),
            Founding => recorded(Category::Founded),
            Rise | Fall if fact.city == city && text("rank") != report.summary.rank.name().to_lowercase() => {
                false
            }
            Rise => recorded(Category::Rose),
            Fall => recorded(Category::Fell),
            Decline => recorded(Category::Decline),
            Ruin => recorded(Category::Ruin) && summaries(world)[fact.city.index()].rank == Rank::Ruin,
            Landmark => recorded(Category::Landmark),
            Walls => recorded(Category::Walls) && town(world, fact.city).unwrap().wall_progress() == 100,
            Road => recorded(Category::Road),
            NewSteward => {
                recorded(Category::Steward) && (fact.city != city || text("name") == report.steward.name)
            }
            Strike => recorded(Category::Strike),
            SpentMine => recorded(Category::MineExhausted),
            NewVillage => recorded(Category::Village),
            LostVillage => recorded(Category::LostVillage),
            Ward => recorded(Category::Ward),
            Invention => recorded(Category::Invention),
            GreatWork => recorded(Category::GreatWork),
            Wonder => recorded(Category::Wonder),
            Portent => burgage_history::Power::ALL.iter().any(|&power| recorded(Category::Portent(power))),
            Scandal => is_an_affair(fact, world, city),
            Courting | Squabble | Newborn => burgage_folk::bonds(world, city).iter().any(|bond| {
                let [one, other] = [0, 1].map(|nth| person(world, bond.people[nth].0).unwrap());
                let is_fitting = match fact.subject {
                    Courting => one.age >= 18 && other.age >= 18 && one.home != other.home,
                    Squabble => one.home != other.home,
                    _ => other.age == 0 && one.home == other.home,
                };
                is_fitting
                    && (&*one.name.text, &*other.name.text, one.home)
                        == (text("name"), text("other"), fact.building)
            }),
            Ruler => {
                burgage_realms::realms(world)
                    .iter()
                    .any(|realm| realm.towns.contains(&city) && text("realm").ends_with(&realm.name))
                    && burgage_realms::ruler_of(world, city)
                        .is_some_and(|(_, ruler)| world.cast()[ruler].name() == text("name"))
            }
            Faith => burgage_realms::faith_of(world, city)
                .is_some_and(|(faith, _)| text("faith").ends_with(&world.cast()[faith].name)),
            Robbery | Gift | Arrest | Patronage | Grip | Relief | Downfall | Wanted => {
                self.affairs.contains(&(fact.city, fact.turn.unwrap(), fact.subject))
                    && fact.slot("sum").is_none_or(|sum| sum == "75 coin")
                    && fact.slot("name").is_none_or(|name| name == "Quill")
                    && has_heard(world, city, fact.city, fact.turn.unwrap())
            }

            Dear | Cheap => {
                (said("price"), said("usual")) == (stall().price.round(), usual())
                    && (stall().price > usual()) == (fact.subject == Dear)
                    && fact.has("coming") == (fact.subject == Dear && stall().incoming > 0)
                    && fact.has("double") == (said("price") >= 2.0 * usual())
            }
            SoldOut => stall().stock == 0 && fact.has("coming") == (stall().incoming > 0),
            Reserved => stall().stance == Stance::Keep,
            FoodPrices => {
                let now = world.city(city).unwrap().market.cost_of_living(content);
                let claimed = 1.0 + said("share") / if fact.has("risen") { 100.0 } else { -100.0 };
                let mut then =
                    annals(world, city).iter().filter(|it| (60..=120).contains(&(today - it.turn)));
                then.any(|sample| (now / sample.food_price - claimed).abs() < 0.01)
            }
            DearAbroad | CheapAbroad => {
                has_heard(world, city, fact.city, fact.turn.unwrap())
                    && said("ours") == stall().price.round()
                    && (said("price") > said("ours")) == (fact.subject == DearAbroad)
            }
            Export => {
                is_about(said("sum"), 7.0 * stall().exported * usual()) && stall().made > stall().imported
            }
            Import => {
                is_about(said("sum"), 7.0 * stall().imported * usual()) && stall().imported > stall().made
            }
            Partner => {
                let sum = |partner: &PartnerReport| partner.sold + partner.bought;
                let chief = report.partners.iter().max_by_key(|partner| sum(partner)).unwrap();
                chief.city == fact.city
                    && is_about(said("sum"), sum(chief) as f32)
                    && fact.has("sea") == chief.by_sea
            }
            Arrival => (self.loads.iter().filter(carried))
                .any(|it| (it.from, it.to, Some(it.due)) == (fact.city, city, fact.turn) && it.due <= today),
            Departure => (self.loads.iter().filter(carried))
                .any(|it| (it.from, it.to, Some(it.left)) == (city, fact.city, fact.turn)),
            LateLoad => {
                let (good, place, due) = (text("good"), text("place"), figures_in(text("due")));
                blocker().ends_with(&format!("{good}, due from {place} {due}"))
            }

            Site => work().blocker.is_none() && (fraction(text("share")) - work().progress).abs() <= 0.1,
            Stalled if fact.has("unpaid") => blocker().contains("coin"),
            Stalled if fact.has("unmanned") => blocker().contains("builders"),
            Stalled if fact.good.is_none() => blocker().contains("makes good"),
            Stalled => blocker().contains(text("good")) && !blocker().contains("due from"),
            NewBuilding => {
                (building().finished, Some(building().kind)) == (fact.turn, fact.kind)
                    && fact.has("first") == (standing() == 1)
            }
            WallRising => (report.works.iter())
                .any(|it| it.name == "Town wall" && (fraction(text("share")) - it.progress).abs() <= 0.1),
            Paving => report.works.iter().any(|work| work.name == "Paving"),
            Derelict => {
                building().condition != Condition::Kept
                    && fact.has("burnt") == (building().condition == Condition::Burnt)
                    && fact.has("ruined") == (building().condition == Condition::Ruined)
            }
            Plan => {
                let (name, choices) =
                    (&content.buildings[fact.kind.unwrap()].name, &report.steward.alternatives);
                let best = choices[0].score;
                best >= WORTHWHILE && choices.iter().any(|it| it.score == best && it.name.starts_with(name))
            }

            Tax => said("share") == f32::from(report.coin.tax),
            Treasury => is_about(said("sum"), report.coin.treasury as f32),
            Repute => {
                let repute = world.city(city).unwrap().steward.repute;
                text("temper") == content.temperaments[report.steward.temperament].name.to_lowercase()
                    && fact.has("loved") == (repute > 0.0)
            }
            Growth => {
                is_about(said("count"), report.summary.growth)
                    && is_about(said("people"), report.summary.population as f32)
            }
            Exodus => is_about(said("count"), -report.summary.growth),
            Lack => (report.needs.iter())
                .any(|it| it.met < 0.9 && text("lack").ends_with(&content.needs[it.need].lack())),
            Idleness => (said("count") - idle).abs() <= 2.0,
            Vacancies => (said("count") + idle).abs() <= 2.0,
            Crowding => said("count") as u32 == report.summary.population - report.people.beds,
            Craft => said("count") as u32 == standing(),
            Season => {
                let seasons = content.buildings[fact.kind.unwrap()].seasons;
                standing() > 0 && fact.has("peak") == (seasons.of(Date(today).season()) > seasons.mean())
            }
            TownName => text("meaning") == atlas.site(city).name.meaning,
            Inn => content.buildings[building().kind].signed && building().condition == Condition::Kept,

            Riches => {
                let most = marks(world, city).iter().map(|mark| mark.coin).max();
                is_about(said("sum"), mark().coin as f32)
                    && (!fact.has("richest") || most == Some(mark().coin))
            }
            Guards => said("count") == f32::from(mark().guards),
            Dungeon => atlas.dungeons.iter().any(|site| {
                let centre = atlas.site(city).centre;
                let (dx, dy) = (site.entrance.x - centre.x, site.entrance.y - centre.y);
                let ways = [("east", dx > 0), ("west", dx < 0), ("south", dy > 0), ("north", dy < 0)];
                site.entrance.steps_to(fact.at) == 0
                    && text("name").ends_with(&site.name.text)
                    && said("count") == f32::from(site.levels)
                    && ways.iter().all(|&(way, holds)| holds || !text("direction").contains(way))
            }),
        }
    }
}

/// "in 3 days" for "in three days".
fn figures_in(due: &str) -> String {
    due.strip_prefix("in ").map_or_else(|| due.to_owned(), |days| format!("in {} days", figure(days)))
}

/// Whether the chronicle has the event, with the names and numbers that are told of it.
fn is_recorded(fact: &Fact, category: Category, world: &World, teller: CityId) -> bool {
    let is_it =
        |entry: &&Event| (entry.city(), Some(entry.turn()), entry.at) == (fact.city, fact.turn, fact.at);
    events(world, category).iter().filter(is_it).any(|entry| {
        let Telling { text, reason } = world.wording().tell(entry);
        let record = format!("{text} {reason}").replace(',', "").to_lowercase();
        let numbers: Vec<f32> =
            record.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        let mut names =
            ["place", "other", "name", "ore", "rank", "kind"].into_iter().filter_map(|slot| fact.slot(slot));
        let is_counted = |count: f32| match category {
            Category::Fire if count == 1.0 => record.contains("burns down"),
            Category::Decline => (numbers[0] - numbers[1]).abs() == count,
            _ => numbers.contains(&count),
        };
        names.all(|name| record.contains(&name.to_lowercase()))
            && fact.slot("count").map(figure).is_none_or(is_counted)
            && fact.slot("share").is_none_or(|share| (100.0 * fraction(share) - numbers[0]).abs() <= 9.0)
            && fact.has("here") == (fact.city == teller)
            && fact.has("paved") == record.contains("is paved")
            && (category == Category::Ruin || has_heard(world, teller, entry.city(), entry.turn()))
    })
}

/// Whether an affair of that day and place has all the names that are told of it, and is the teller's own if they say so.
fn is_an_affair(fact: &Fact, world: &World, teller: CityId) -> bool {
    let own = burgage_realms::realms(world)
        .into_iter()
        .find(|realm| realm.towns.contains(&teller))
        .map(|realm| realm.id);
    let mut affairs = world
        .resource::<History>()
        .since(fact.city, fact.turn.unwrap())
        .filter(|it| Some(it.turn()) == fact.turn && it.at == fact.at);
    affairs.any(|event| {
        let Telling { text, reason } = world.wording().tell(event);
        let record = format!("{text} {reason}").to_lowercase();
        let mut told = fact
            .subject
            .slots()
            .filter(|&slot| slot != "when" && slot != "place")
            .map(|slot| fact.slot(slot));
        let realms: Vec<_> = event.names.iter().filter_map(|page| page.realm()).map(Some).collect();
        told.all(|said| said.is_some_and(|said| record.contains(&said.to_lowercase())))
            && [("ours", 0), ("theirs", 1)]
                .into_iter()
                .all(|(mark, nth)| !fact.has(mark) || realms.get(nth) == Some(&own))
    })
}
