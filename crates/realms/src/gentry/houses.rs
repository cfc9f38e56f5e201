//! Each rich family of a town is a house, whose head is followed by an heir.

use burgage_history::HouseRecord;
use burgage_language::{Name, Named};

use super::{Gentry, House, Outline, RENAMINGS, is_ruler};
use crate::{character::COMING_OF_AGE, prelude::*};

/// The chance that a cousin is found for a house with no nearer heir.
const COUSIN: f32 = 0.6;

/// Gives every rich family that lacks one a house, and takes the gentry out of ruins.
pub(crate) fn raise_houses(mut scribe: Scribe, mut gentry: ResMut<Gentry>, mut towns: Towns) {
    let is_first_day = gentry.posts.is_empty();
    gentry.posts.resize_with(towns.ids().count(), Default::default);
    for town in towns.ids() {
        if towns.people(town) == 0 {
            gentry.flee(town, &towns, &mut scribe);
            continue;
        }
        for family in 0..towns.get(town).estates.0.len() {
            let earlier = gentry.posts[town.index()].houses.get(family).copied();
            if earlier
                .and_then(|id| gentry.houses.get(&id))
                .is_some_and(|it| it.town == town && it.family.is_some())
            {
                continue;
            }
            // A family that has had no house keeps the names that its town knows it by.
            let known = &towns.get(town).estates.0[family];
            let names = earlier.is_none().then(|| [known.head.text.clone(), known.surname.text.clone()]);
            let id = gentry.found_house(town, Some(family as u8), names, &mut scribe);
            let houses = &mut gentry.posts[town.index()].houses;
            houses.splice(family..houses.len().min(family + 1), [id]);
            gentry.tell_town(id, &mut towns, &scribe);
            if !is_first_day && (family > 0 || earlier.is_some()) {
                scribe.write(town, Note::of(Kind::HouseRose).naming([id]).naming([gentry.houses[&id].head]));
            }
        }
    }
}

pub(crate) fn inherit_houses(mut scribe: Scribe, mut gentry: ResMut<Gentry>, mut towns: Towns) {
    for (dead, death) in gentry.deaths.clone() {
        let Some(id) = scribe.cast[dead].house else { continue };
        let Some(House { town, family, .. }) =
            gentry.houses.get(&id).filter(|house| house.head == dead).cloned()
        else {
            continue;
        };
        let was_crowned = scribe.cast[dead].terms.iter().any(|term| {
            matches!(term.office, Office::Ruler(realm) if term.to == Some(scribe.turn()) && scribe.cast[realm].style(scribe.turn()).0.is_hereditary())
        });
        let heir = gentry
            .heir(dead, &scribe.cast)
            .filter(|&heir| family.is_some() || was_crowned || is_ruler(heir, &scribe.cast));
        let heir = heir.or_else(|| {
            let cousin = Outline { house: Some(id), ..Outline::aged(20..40) };
            (family.is_some() && scribe.happens("cousin", id.0, COUSIN))
                .then(|| gentry.add(town, cousin, &mut scribe))
        });
        let Some(heir) = heir else {
            gentry.houses.remove(&id);
            scribe.cast[id].life.to = Some(scribe.turn());
            if gentry.heir(dead, &scribe.cast).is_none() {
                scribe.write(town, Note::of(Kind::HouseEnded).naming([id]).naming([dead]).after(death));
            }
            continue;
        };
        gentry.houses.entry(id).and_modify(|house| house.head = heir);
        // An heir who rules stays at court, and the house goes there.
        let seat = if is_ruler(heir, &scribe.cast) { gentry.lives[&heir].town } else { town };
        gentry.move_to(seat, heir, &scribe.cast);
        scribe.appoint(heir, Office::Head(id));
        gentry.tell_town(id, &mut towns, &scribe);
        if !was_crowned {
            let note =
                Note::of(Kind::Inherited).naming([heir, dead]).naming([id]).counting(scribe.age(dead), 0);
            scribe.write(town, note.after(death));
        }
    }
}

impl Gentry {
    /// `names` are its head's and its own.
    fn found_house(
        &mut self,
        town: CityId,
        family: Option<u8>,
        names: Option<[String; 2]>,
        scribe: &mut Scribe,
    ) -> HouseId {
        let id = HouseId(scribe.cast.houses.len() as u32);
        let (given, surname) = names.map(<(_, _)>::from).unzip();
        let draw = |draw| scribe.coin_name(town, Named::Family, scribe.seed("house", id.0).with(draw)).text;
        let is_new =
            |name: &String| scribe.cast.houses.iter().all(|it| it.town != town || it.surname != *name);
        let surname = surname.or_else(|| (0..RENAMINGS).map(draw).find(is_new)).unwrap_or_else(|| draw(0));
        let life = Lifetime::since(scribe.turn());
        scribe.cast.houses.push(HouseRecord { surname, town, life });
        let head = self.add(town, Outline { given, house: Some(id), ..Outline::aged(26..52) }, scribe);
        self.fill_in_family(head, town, scribe);
        scribe.appoint(head, Office::Head(id));
        self.houses.insert(id, House { town, family, head, feud: None });
        id
    }

    /// Somebody whom a town would follow: the head of one of its houses if any will do, and otherwise a new one.
    pub(crate) fn leader_of(&mut self, town: CityId, scribe: &mut Scribe) -> NotableId {
        let is_fit = |&head: &NotableId| {
            self.is_alive(head) && !is_ruler(head, &scribe.cast) && scribe.age(head) >= COMING_OF_AGE
        };
        let heads = self.houses_of(town).map(|(_, house)| house.head).filter(is_fit);
        heads.min_by_key(|head| scribe.seed("leader", head.0).bits()).unwrap_or_else(|| {
            let house = self.found_house(town, None, None, scribe);
            self.houses[&house].head
        })
    }

    /// Gives a house's family the names of its head.
    fn tell_town(&self, id: HouseId, towns: &mut Towns, scribe: &Scribe) {
        let (house, mut town) = (&self.houses[&id], towns.get_mut(self.houses[&id].town));
        if let Some(family) = house.family.and_then(|family| town.estates.0.get_mut(usize::from(family))) {
            let head = &scribe.cast[house.head];
            for (name, text) in [(&mut family.head, &head.given), (&mut family.surname, &head.surname)] {
                if name.text != *text {
                    *name = Name { text: text.clone(), meaning: String::new() };
                }
            }
        }
    }

    fn flee(&mut self, ruin: CityId, towns: &Towns, scribe: &mut Scribe) {
        let posts = &mut self.posts[ruin.index()];
        let Some(steward) = posts.steward.take() else { return };
        let held = [
            (Some(steward), Office::Steward(ruin)),
            (posts.priest.take(), Office::Priest(ruin)),
            (posts.builder.take(), Office::Builder(ruin)),
        ];
        for (person, office) in held {
            person.into_iter().for_each(|person| scribe.dismiss(person, office));
        }
        let living = towns.ids().filter(|&town| towns.people(town) > 0);
        let refuge = living.min_by_key(|&town| scribe.distance(town, ruin) as u32).unwrap_or(ruin);
        for life in self.lives.values_mut().filter(|life| life.town == ruin) {
            (life.town, life.home) = (refuge, None);
        }
        for house in self.houses.values_mut().filter(|house| house.town == ruin) {
            (house.town, house.family) = (refuge, None);
        }
    }
}
