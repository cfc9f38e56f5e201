//! How somebody feels, and the fact of the simulation that makes them so.

use burgage_content::schema::Need;
use burgage_economy::{Holdup, Pace};

use super::{
    Job,
    acquaintance::Acquaintance,
    roll::{Member, Roll},
};
use crate::prelude::*;

/// The days for which a wrong is resented.
const GRUDGE: u32 = 20;
/// The tax that the first people resent, and that all of them do, in percent.
const HEAVY_TAX: (f32, f32) = (14.0, 30.0);
/// A poor harvest and a rich one, against an ordinary year.
const HARVESTS: (f32, f32) = (0.85, 1.15);
/// A glut and a dearth, against the usual price.
const PRICES: (f32, f32) = (0.7, 1.25);
/// The share of those who lack a comfort whose mood it spoils.
const GRUMBLERS: f32 = 0.1;
/// The days that somebody counts as new to a house.
const NEW_HOME: u32 = 180;
/// The comfort at which a town thrives.
const THRIVING: f32 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Mood {
    pub temper: Temper,
    pub cause: Cause,
    /// The cause as a sentence.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Cheerful,
    Content,
    Worried,
    Bitter,
}

impl Temper {
    pub fn name(self) -> &'static str {
        ["Cheerful", "Content", "Worried", "Bitter"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Struck,
    Robbed,
    Plague,
    /// They are among those for whom a need is not met.
    Lack(Id<Need>),
    /// Their own house is gone or unfinished.
    Unhoused,
    NoWork,
    /// Their workplace or site waits for a good.
    ShortOf(Id<Good>),
    PoorHarvest,
    RichHarvest,
    /// What they make is dear.
    GoodTrade(Id<Good>),
    PoorTrade(Id<Good>),
    Tax,
    Crowded,
    NewHome,
    Thriving,
    Nothing,
}

/// The most pressing cause wins.
pub(super) fn of(
    economy: &dyn ReadEconomy,
    member: &Member,
    known: Option<&Acquaintance>,
    roll: &Roll,
    view: &CityView,
) -> Mood {
    let (content, turn) = (economy.content(), economy.clock().turn());
    let is_within = |days, then: Option<u32>| then.is_some_and(|then| turn.saturating_sub(then) < days);
    let (people, luck) = (view.people, |what: &str| member.seed.branch(what).unit());
    // The gentry go short of nothing, whatever the town lacks.
    let is_common = member.notable.is_none();
    let lack = |is_vital: bool| {
        let minded = if is_vital { 1.0 } else { GRUMBLERS };
        let mut needs =
            content.needs.iter().filter(|(_, need)| need.is_vital() == is_vital && !need.refinement);
        needs
            .find(|&(id, need)| is_common && luck(&need.id) < minded * (view.feels(need) - people.met[id]))
            .map(|(id, _)| Cause::Lack(id))
    };
    let home = member.home.and_then(|home| view.buildings.town.building(home));
    let beds = home.map_or(0, |home| content.buildings[home.kind].beds.into());
    let bearable_tax = HEAVY_TAX.0 + luck("tax") * (HEAVY_TAX.1 - HEAVY_TAX.0);
    let causes = [
        is_within(GRUDGE, known.and_then(|known| known.struck)).then_some(Cause::Struck),
        is_within(GRUDGE, known.and_then(|known| known.robbed)).then_some(Cause::Robbed),
        view.fortune.plague.map(|_| Cause::Plague),
        lack(true),
        (is_common && home.is_none_or(|home| home.lot != member.id.lot)).then_some(Cause::Unhoused),
        at_work(member.job, view, content),
        (member.job != Job::Child && f32::from(view.coffers.tax) > bearable_tax).then_some(Cause::Tax),
        (roll.residents(member.home).len() > beds).then_some(Cause::Crowded),
        is_within(NEW_HOME, home.and_then(|home| home.finished)).then_some(Cause::NewHome),
        lack(false),
        (people.comfort() > THRIVING && luck("cheer") < 0.5).then_some(Cause::Thriving),
    ];
    causes.into_iter().flatten().next().unwrap_or(Cause::Nothing).mood(view, content)
}

fn at_work(job: Job, view: &CityView, content: &Content) -> Option<Cause> {
    let id = match job {
        Job::Seeking => return Some(Cause::NoWork),
        Job::Builder(id) => {
            let holdup = view.works.sites.iter().find(|work| work.id == id)?.holdup?;
            return if let Holdup::Material(good) = holdup { Some(Cause::ShortOf(good)) } else { None };
        }
        _ => view.buildings.town.building(job.workplace()?)?.kind,
    };
    let workplaces = view.census.workplaces.iter().find(|workplaces| workplaces.kind == id)?;
    let pace = Pace::of(workplaces, view.market, view.people, view.steward.favoured, content);
    let (kind, harvest) = (&content.buildings[id], view.fortune.harvest);
    let &(product, _) = kind.makes.first()?;
    let causes = [
        pace.short_of.map(Cause::ShortOf),
        (kind.crop && harvest < HARVESTS.0).then_some(Cause::PoorHarvest),
        (kind.crop && harvest > HARVESTS.1).then_some(Cause::RichHarvest),
        (view.market[product].dearness < PRICES.0).then_some(Cause::PoorTrade(product)),
        (view.market[product].dearness > PRICES.1).then_some(Cause::GoodTrade(product)),
    ];
    causes.into_iter().flatten().next()
}

impl Cause {
    fn mood(self, view: &CityView, content: &Content) -> Mood {
        use Temper::{Bitter, Cheerful, Worried};
        let name = |good: Id<Good>| content.goods[good].name.to_lowercase();
        let (temper, reason) = match self {
            Self::Struck => (Bitter, "Was lately knocked senseless.".to_owned()),
            Self::Robbed => (Bitter, "Lately lost a purse to a pickpocket.".to_owned()),
            Self::Plague => (Worried, "Plague is in the town.".to_owned()),
            Self::Lack(need) => {
                let need = &content.needs[need];
                let temper = if need.is_vital() { Bitter } else { Worried };
                (temper, format!("Is one of those who {}.", need.lack()))
            }
            Self::Unhoused => (Worried, "Has no house to go home to.".to_owned()),
            Self::NoWork => (Bitter, "The town has more hands than work.".to_owned()),
            Self::ShortOf(good) => (Worried, format!("The work is held up for want of {}.", name(good))),
            Self::PoorHarvest => (Worried, "The harvest is poor.".to_owned()),
            Self::RichHarvest => (Cheerful, "The harvest is rich.".to_owned()),
            Self::GoodTrade(good) => (Cheerful, format!("The price of {} is high.", name(good))),
            Self::PoorTrade(good) => (Worried, format!("The price of {} is too low to pay.", name(good))),
            Self::Tax => (Bitter, format!("The tax stands at {}%.", view.coffers.tax)),
            Self::Crowded => (Worried, "The house has more people than beds.".to_owned()),
            Self::NewHome => (Cheerful, "The house is newly built.".to_owned()),
            Self::Thriving => (Cheerful, "The town has most of what people want.".to_owned()),
            Self::Nothing => (Temper::Content, "Has nothing pressing to complain of.".to_owned()),
        };
        Mood { temper, cause: self, reason }
    }
}
