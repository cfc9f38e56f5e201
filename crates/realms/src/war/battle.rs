//! Enemies fight where they meet: at a town, or head on along a road or a sea lane.

use burgage_grid::{Area, Vec2};
use burgage_language::Named;

use super::{Army, Task, Wars};
use crate::{gentry::Gentry, prelude::*, realm::Realms};

/// The shares of the winners and of the losers who die, in an even fight.
const LOSSES: (f32, f32) = (0.12, 0.3);
/// The chance that the losing captain dies, and the winning one.
const PERIL: (f32, f32) = (0.28, 0.04);
/// How much more soldiers count at a town of their own.
const HOME_GROUND: f32 = 1.2;
/// How many tiles outside its edge a battle at a town is fought.
const OUTSKIRTS: f32 = 10.0;
/// The tiles that a camp reaches from its middle.
const CAMP: f32 = 9.0;
/// The places tried for one in each direction: at first, and if the town is hemmed in.
const SITES_TRIED: [usize; 2] = [12, 120];
/// From straight ahead to straight behind.
const TURNS: [(f32, f32); 8] =
    [(1.0, 0.0), (0.7, 0.7), (0.7, -0.7), (0.0, 1.0), (0.0, -1.0), (-0.7, 0.7), (-0.7, -0.7), (-1.0, 0.0)];

pub(crate) fn fight_battles(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    realms: Res<Realms>,
    mut gentry: ResMut<Gentry>,
    mut towns: Towns,
) {
    while let Some(pair) = meeting(&wars, scribe.turn()) {
        let might = |index: usize| {
            let army = &wars.armies[index];
            let is_at_home =
                !matches!(army.task, Task::March { .. }) && realms.owner(army.at) == Some(army.realm);
            army.strength(&scribe)
                * if is_at_home { HOME_GROUND } else { 1.0 }
                * (0.65 + 0.7 * scribe.seed("battle", army.id.0).unit())
        };
        let [winner, loser] = if might(pair[0]) >= might(pair[1]) { pair } else { [pair[1], pair[0]] };
        let evenness = might(loser) / might(winner);
        let cause = wars.get(wars.armies[winner].war).map(|war| war.latest);
        let Ok([winner, loser]) = wars.armies.get_disjoint_mut([winner, loser]) else { return };
        let (at, _, is_afloat) = winner
            .on_the_way(scribe.turn().into(), scribe.atlas())
            .unwrap_or_else(|| (outskirts(winner.at, winner.base, &towns, &scribe), Vec2::X, false));
        let (at, town, engaged) = (Tile::containing(at), winner.at, winner.men() + loser.men());
        let dead = winner.lose(LOSSES.0 * evenness, &mut scribe) + loser.lose(LOSSES.1, &mut scribe);
        let field = name_field(town, is_afloat, loser.id.0, &scribe);
        let note = Note::of(if is_afloat { Kind::SeaBattle } else { Kind::Battle })
            .naming([winner.captain, loser.captain]);
        let note = note.naming([winner.realm, loser.realm]).naming([winner.war]).counting(dead, engaged);
        let siege = [winner.task, loser.task]
            .into_iter()
            .find_map(|task| if let Task::Siege(siege) = task { Some(siege) } else { None });
        let battle = scribe.write(town, note.with_word(field.clone()).at(at).after(siege.or(cause)));
        for (army, peril) in [(&*loser, PERIL.0), (&*winner, PERIL.1)] {
            if gentry.is_alive(army.captain) && scribe.happens("peril", army.id.0, peril) {
                let note =
                    Note::of(Kind::Slain).naming([army.captain]).naming([army.realm]).naming([army.war]);
                let death = scribe.write(
                    town,
                    note.counting(scribe.age(army.captain), 0).with_word(field.clone()).at(at).after(battle),
                );
                gentry.kill(army.captain, Some(death), &mut scribe);
            }
        }
        if let Task::Siege(siege) = loser.task {
            let note = Note::of(Kind::SiegeLifted)
                .naming([loser.realm])
                .naming([loser.war])
                .counting(scribe.turn() - siege.turn, 0);
            scribe.write(town, note.because(Motive::Relieved).after(battle));
        }
        loser.send_home(1.0, &mut towns, &mut scribe);
        (loser.is_spent, loser.task) = (true, Task::Camp);
        let winner = winner.clone();
        wars.credit(&winner, winner.realm, battle);
    }
}

/// "Crow Heath".
fn name_field(near: CityId, is_afloat: bool, id: u32, scribe: &Scribe) -> String {
    let seed = scribe.seed("field", id);
    let meaning = scribe.coin_name(near, Named::City, seed).meaning;
    let ground = match is_afloat {
        true => seed.with(0).pick(["Point", "Sands", "Rock", "Shoals"]),
        false => seed.with(0).pick(["Field", "Heath", "Down", "Meadow", "Cross", "Moor", "Lea"]),
    };
    format!("{} {ground}", burgage_text::capitalised(meaning.split(' ').next().unwrap_or_default()))
}

/// The places in the list of two armies that must fight today.
fn meeting(wars: &Wars, turn: u32) -> Option<[usize; 2]> {
    let armies = || wars.armies.iter().enumerate().filter(|(_, army)| !army.is_spent && army.men() > 0);
    let have_met = |a: &Army, b: &Army| match (a.task, b.task) {
        (
            Task::March { leg: ours, left: a_left, due: a_due, .. },
            Task::March { leg: theirs, left: b_left, due: b_due, .. },
        ) => {
            let done = |left: u32, due: u32| {
                turn.saturating_sub(left) as f32 / due.saturating_sub(left).max(1) as f32
            };
            ours.route == theirs.route
                && ours.backwards != theirs.backwards
                && done(a_left, a_due) + done(b_left, b_due) >= 0.9
        }
        (Task::March { .. }, _) | (_, Task::March { .. }) => false,
        _ => a.at == b.at,
    };
    armies().find_map(|(first, a)| {
        let war = wars.get(a.war)?;
        armies()
            .find(|(_, b)| b.war == a.war && war.are_foes(a.realm, b.realm) && have_met(a, b))
            .map(|(second, _)| [first, second])
    })
}

/// Where an army that has come from one town camps outside another.
pub(crate) fn outskirts(town: CityId, from: CityId, towns: &Towns, scribe: &Scribe) -> Vec2 {
    camp_site(
        &towns.get(town).buildings.town,
        scribe.atlas().site(from).centre,
        scribe.today.geography().fields(),
    )
}

/// The first open, dry ground outside a town's walls, on the way from its centre towards a place, or as near to that
/// way as there is any. With none, it is an anchorage.
pub(crate) fn camp_site(town: &burgage_layout::Town, towards: Tile, fields: &burgage_atlas::Fields) -> Vec2 {
    let centre = town.centre().centre();
    let ahead = (towards.centre() - centre).normalize_or(Vec2::X);
    let is_clear = |site: &Vec2| {
        let camp = Area::around(Tile::containing(*site), CAMP as i32);
        fields.shore(*site) > OUTSKIRTS
            && town.buildings_in(camp).next().is_none()
            && camp.corners().iter().all(|&tile| !town.is_built_up(tile))
            && camp
                .iter()
                .step_by(3)
                .map(Tile::centre)
                .chain([*site])
                .all(|spot| fields.water(spot).is_none())
    };
    let sites = |turn, tried| {
        let heading = ahead.rotate(Vec2::from(turn));
        let wall = town.wall_tiles().map(|tile| tile.centre() - centre);
        let wall = wall
            .filter(|it| it.perp_dot(heading).abs() < 2.0 * CAMP)
            .map(|it| it.dot(heading))
            .fold(0.0, f32::max);
        let steps = (3..120).map(move |step| wall + 6.0 * step as f32);
        let open = steps.skip_while(move |&far| town.is_built_up(Tile::containing(centre + heading * far)));
        open.take(tried).map(move |far| centre + heading * (far + OUTSKIRTS))
    };
    let sites = || {
        SITES_TRIED.into_iter().flat_map(|tried| TURNS.into_iter().flat_map(move |turn| sites(turn, tried)))
    };
    sites().find(is_clear).or_else(|| sites().find(|&site| fields.shore(site) < -CAMP)).unwrap_or(centre)
}
