//! Faiths begin at shrines, travel with trade, draw pilgrims and split.

use burgage_history::FaithRecord;

use crate::{gentry::Gentry, prelude::*, realm::Realms};

/// The chance that a wonder makes a prophet of a priest with no leaning.
const PROPHECY: f32 = 0.6;
/// A world has room for one young faith, and another for each so many towns.
const TOWNS_PER_FAITH: usize = 32;
/// The chance in a year that a town converts, if all of its trade is with towns of one young faith.
const CONVERSION: f32 = 0.3;
/// A faith's zeal halves in so many years.
const COOLING: f32 = 45.0;
/// The chance in a year that a devout ruler converts one town, or goes on pilgrimage.
const DECREE: f32 = 0.03;
const PILGRIMAGE: f32 = 0.04;
/// A faith of so many towns and so many years splits, with this chance in a year.
const SCHISM: (usize, u32, f32) = (10, 40, 0.015);

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Faiths {
    /// By [`CityId`]: each town's faith, and the event that brought it.
    pub(crate) kept: Vec<(FaithId, Option<EventId>)>,
    /// Each turn on which a town was converted, with the faith that it left. The oldest first.
    #[serde(default)]
    pub(crate) forsaken: Vec<(u32, CityId, FaithId)>,
}

impl Faiths {
    pub(crate) fn of(&self, town: CityId) -> Option<FaithId> {
        self.kept.get(town.index()).map(|kept| kept.0)
    }

    pub(crate) fn conversion(&self, town: CityId) -> Option<EventId> {
        self.kept.get(town.index())?.1
    }

    /// Whether two towns differ in faith and mind it. The old gods of different peoples get on.
    pub(crate) fn divide(&self, a: CityId, b: CityId, cast: &Cast) -> bool {
        self.of(a) != self.of(b)
            && [a, b].into_iter().filter_map(|it| self.of(it)).any(|faith| cast[faith].origin.is_some())
    }

    fn followers(&self, faith: FaithId, towns: &Towns) -> Vec<CityId> {
        towns.ids().filter(|&town| self.of(town) == Some(faith) && towns.people(town) > 0).collect()
    }

    /// `note` tells of it, and is given the new faith as its first.
    fn found(
        &mut self,
        name: String,
        town: CityId,
        note: impl FnOnce(FaithId) -> Note,
        realms: &Realms,
        scribe: &mut Scribe,
    ) {
        let (id, life) = (FaithId(scribe.cast.faiths.len() as u32), Lifetime::since(scribe.turn()));
        let event = scribe.write(town, note(id));
        scribe.cast.faiths.push(FaithRecord { name, life, origin: Some((town, event)) });
        self.convert(town, id, event, realms, scribe);
    }

    fn convert(
        &mut self,
        town: CityId,
        faith: FaithId,
        event: EventId,
        realms: &Realms,
        scribe: &mut Scribe,
    ) {
        let (old, _) = std::mem::replace(&mut self.kept[town.index()], (faith, Some(event)));
        self.forsaken.push((scribe.turn(), town, old));
        if let Some(realm) = realms.of(town).filter(|realm| realm.capital == town) {
            scribe.write(town, realm.note(Kind::CourtConverted).naming([faith]).after(event));
        }
        if self.kept.iter().all(|kept| kept.0 != old) {
            scribe.cast[old].life.to = Some(scribe.turn());
            scribe.write(town, Note::of(Kind::FaithEnded).naming([old]).after(event));
        }
    }
}

/// A new town keeps its parent's faith, and a first one its people's old gods.
pub(crate) fn give_faiths(mut scribe: Scribe, mut faiths: ResMut<Faiths>, towns: Towns) {
    for town in towns.ids().skip(faiths.kept.len()) {
        let inherited =
            towns.get(town).city.parent.and_then(|parent| faiths.kept.get(parent.index()).copied());
        let kept = inherited.unwrap_or_else(|| {
            let name = format!(
                "Old Gods of the {}",
                scribe.atlas().cultures[scribe.atlas().site(town).culture.index()].name.text
            );
            let known = scribe.cast.faiths.iter().position(|faith| faith.name == name).unwrap_or_else(|| {
                let life = Lifetime::since(scribe.turn());
                scribe.cast.faiths.push(FaithRecord { name, life, origin: None });
                scribe.cast.faiths.len() - 1
            });
            (FaithId(known as u32), None)
        });
        faiths.kept.push(kept);
    }
}

pub(crate) fn raise_prophets(
    mut scribe: Scribe,
    mut faiths: ResMut<Faiths>,
    realms: Res<Realms>,
    gentry: Res<Gentry>,
) {
    let recent = scribe.history.from(scribe.turn().saturating_sub(MONTH)).iter();
    for wonder in
        recent.filter(|event| event.category() == Category::Wonder).map(|event| event.id).collect::<Vec<_>>()
    {
        let Some(priest) =
            gentry.posts.get(wonder.city.index()).and_then(|it| it.priest).filter(|&it| gentry.is_alive(it))
        else {
            continue;
        };
        let young = scribe.cast.faiths.iter().filter(|it| {
            it.origin.is_some()
                && it.life.to.is_none()
                && scribe.years_since(it.life.from) < 2 * COOLING as u32
        });
        let unused = scribe
            .rules()
            .faiths
            .iter()
            .filter(|&name| scribe.cast.faiths.iter().all(|faith| faith.name != *name));
        let name = unused.min_by_key(|name| scribe.seed(name, 0).bits()).cloned();
        let name = name.unwrap_or_else(|| format!("Way of {}", scribe.cast[priest].given));
        let chance = PROPHECY * (1.0 + 0.5 * scribe.lean(priest, Leaning::Piety));
        if young.count() <= faiths.kept.len() / TOWNS_PER_FAITH
            && scribe.happens("prophecy", wonder.city.0, chance)
        {
            faiths.found(
                name,
                wonder.city,
                |id| Note::of(Kind::FaithFounded).naming([priest]).naming([id]).after(wonder),
                &realms,
                &mut scribe,
            );
        }
    }
}

fn zeal(faith: FaithId, scribe: &Scribe) -> f32 {
    let record = &scribe.cast[faith];
    record.origin.map_or(0.0, |_| libm::exp2f(-(scribe.years_since(record.life.from) as f32) / COOLING))
}

/// A town takes up a more zealous faith from those that it trades with, or that of a devout ruler.
pub(crate) fn spread_faiths(
    mut scribe: Scribe,
    mut faiths: ResMut<Faiths>,
    realms: Res<Realms>,
    gentry: Res<Gentry>,
    towns: Towns,
) {
    for town in towns.ids().take(faiths.kept.len()).filter(|&town| towns.people(town) > 0) {
        let (own, dealings) = (faiths.kept[town.index()].0, &towns.get(town).dealings.0);
        if !scribe.is_month_of(town.0)
            || scribe.cast[own].origin.is_some_and(|(shrine, _)| shrine == town && zeal(own, &scribe) > 0.1)
        {
            continue;
        }
        let worths = || dealings.iter().map(|it| (it.city, it.sold as f32 + it.bought as f32));
        let mut left = scribe.seed("carter", town.0).unit() * worths().map(|it| it.1).sum::<f32>();
        let partner = worths().find(|&(_, worth)| {
            left -= worth;
            left < 0.0
        });
        let priest =
            gentry.posts[town.index()].priest.map_or(0.0, |priest| scribe.lean(priest, Leaning::Piety));
        let carried = partner.and_then(|(source, _)| {
            let faith = faiths.of(source)?;
            let chance = CONVERSION * (zeal(faith, &scribe) - zeal(own, &scribe)) * (1.0 - 0.3 * priest);
            scribe
                .happens("conversion", town.0, chance)
                .then(|| (source, Note::of(Kind::Converted).naming([source])))
        });
        let decreed = realms
            .of(town)
            .filter(|realm| faiths.divide(town, realm.capital, &scribe.cast))
            .and_then(|realm| {
                let is_decreed =
                    scribe.happens("decree", town.0, DECREE * scribe.lean(realm.ruler, Leaning::Piety));
                is_decreed.then(|| (realm.capital, realm.note(Kind::Converted).because(Motive::Decree)))
            });
        if let Some((source, note)) = carried.or(decreed) {
            let (faith, cause) = faiths.kept[source.index()];
            let event = scribe.write(town, note.naming([faith]).after(cause));
            faiths.convert(town, faith, event, &realms, &mut scribe);
        }
    }
}

/// A holy town is as famous as its faith is widely kept. A great old faith may split.
pub(crate) fn tend_shrines(
    mut scribe: Scribe,
    mut faiths: ResMut<Faiths>,
    mut realms: ResMut<Realms>,
    gentry: Res<Gentry>,
    mut towns: Towns,
) {
    for id in (0..scribe.cast.faiths.len() as u32).map(FaithId) {
        let Some((shrine, founding)) =
            scribe.cast[id].origin.filter(|_| scribe.is_month_of(id.0) && scribe.cast[id].life.to.is_none())
        else {
            continue;
        };
        let followers = faiths.followers(id, &towns);
        if followers.contains(&shrine) {
            let fame = &mut towns.get_mut(shrine).visitors.into_inner().fame;
            *fame = fame.max((followers.len() as f32 / (2 * SCHISM.0) as f32).min(1.0));
            for realm in realms
                .iter_mut()
                .filter(|realm| followers.contains(&realm.capital) && realm.capital != shrine)
            {
                let gift = (realm.treasury / 20).min(u32::MAX.into());
                if gift > 0
                    && scribe.happens(
                        "pilgrimage",
                        realm.id.0,
                        PILGRIMAGE * scribe.lean(realm.ruler, Leaning::Piety),
                    )
                {
                    realm.treasury -= gift;
                    towns.get_mut(shrine).coffers.purse += gift;
                    scribe.write(
                        shrine,
                        realm
                            .note(Kind::Pilgrimage)
                            .naming([id])
                            .counting(gift as u32, 0)
                            .after(faiths.conversion(realm.capital)),
                    );
                }
            }
        }
        if followers.len() < SCHISM.0
            || scribe.years_since(founding.turn) < SCHISM.1
            || !scribe.happens("schism", id.0, SCHISM.2)
        {
            continue;
        }
        let abroad = followers.into_iter().filter(|&town| realms.owner(town) != realms.owner(shrine));
        let seats = abroad.filter_map(|town| {
            Some((town, gentry.posts[town.index()].priest.filter(|&it| gentry.is_alive(it))?))
        });
        if let Some((town, priest)) =
            seats.max_by_key(|&(town, _)| (towns.people(town) as f32 * scribe.distance(town, shrine)) as u32)
        {
            let (name, cause) = (format!("Rite of {}", scribe.cast[priest].given), faiths.conversion(town));
            faiths.found(
                name,
                town,
                |new| Note::of(Kind::Schism).naming([priest]).naming([new, id]).after(cause),
                &realms,
                &mut scribe,
            );
        }
    }
}
