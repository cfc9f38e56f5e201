//! Chooses the season that the map is drawn in, and which roofs are lifted.

use burgage_content::schema::Season;
use burgage_paint::Roofs;
use burgage_sim::Sight;

use super::Crowds;
use crate::{
    controls::{Control, on_press},
    game::{Pace, ReadWorld, Replay, Speed, Stealth},
    map::{Selection, Shown},
    prelude::*,
    screen::{Phase, Screen},
    view::{Appearance, Lens, OpenChunks},
    viewpoint::{Played, Viewpoint, reset},
};

pub(super) fn plugin(app: &mut App) {
    let is_close = |lens: Res<Lens>| lens.shows_ground();
    let lift = lift_roofs.in_set(Phase::Input).run_if(on_press(Control::LiftRoofs).and_then(is_close));
    let choose = choose_appearance.in_set(Phase::Read).after(ReadWorld);
    app.init_resource::<LiftedRoofs>()
        .add_systems(OnEnter(Viewpoint::Thief), reset::<LiftedRoofs>)
        .add_systems(Update, (lift, choose).run_if(in_state(Screen::Game)));
}

/// Whether the player has lifted every roof.
#[derive(Resource, Default)]
pub(crate) struct LiftedRoofs(pub(crate) bool);

fn lift_roofs(mut lifted: ResMut<LiftedRoofs>) {
    lifted.0 = !lifted.0;
}

fn choose_appearance(
    clock: Res<Clock>,
    pace: Res<Pace>,
    lifted: Res<LiftedRoofs>,
    selection: Res<Selection>,
    crowds: Res<Crowds>,
    shown: Shown,
    played: Played,
    sight: Res<Sight>,
    open: Res<OpenChunks>,
    stealth: Option<Res<Stealth>>,
    replay: Option<Res<Replay>>,
    mut appearance: ResMut<Appearance>,
) {
    // At high speed it is always summer, since flickering seasons would hide the town's growth.
    let is_hurried = pace.is_running_faster_than(Speed::Days) || replay.is_some();
    let season = if is_hurried { Season::Summer } else { clock.season() };
    let eye = stealth
        .and_then(|stealth| stealth.exposure.peeking)
        .or(played.get().map(Character::at))
        .filter(|_| played.is_some());
    let entered = eye.and_then(|eye| {
        let town = shown.town(shown.town_at(eye.tile)?)?;
        // Also lifts the roof of a room that is seen through an open door.
        let is_seen_room = |tile: &Tile| sight.sees(tile.on(eye.floor)) && open.is_room(*tile);
        let beyond = Dir::CARDINAL.into_iter().map(|dir| eye.tile.step(dir).step(dir));
        [eye.tile].into_iter().chain(beyond.filter(is_seen_room)).find_map(|tile| town.building_at(tile))
    });
    let visited = selection.person().and_then(|id| Some((id.city, crowds.selected.as_ref()?.within?)));
    let selected =
        selection.enclosing_building().or(visited).and_then(|(city, id)| shown.town(city)?.building(id));
    let roofs = match entered.or(selected.filter(|_| !played.is_some())) {
        _ if lifted.0 => Roofs::Off,
        Some(building) => Roofs::OffOne(building.seed),
        None => Roofs::On,
    };
    appearance.set_if_neq(Appearance(burgage_paint::View { season, roofs }));
}
