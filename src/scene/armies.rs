//! Armies, fleets, outlaws and old battlefields, as marks on the map.

use burgage_sim::{ArmyView, BandView, BattleView, History, RealmId, Stance};

use super::SceneClock;
use crate::{
    game::{Refresh, shows_present},
    map::{Census, LabelObstacles, Pointer, Selection, Shown, ring},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, theme, widgets},
    view::Lens,
};

/// From this zoom soldiers are drawn, and never smaller than they would be at the second.
pub(super) const FIGURE_ZOOM: (f32, f32) = (1.2, 7.0);
/// From these zooms a battlefield has its mark, and its name.
const FIELD_ZOOM: (f32, f32) = (0.3, 0.5);

pub(super) fn plugin(app: &mut App) {
    let read =
        read_armies.pipe(|In(armies): In<Vec<ArmyView>>, mut kept: ResMut<Armies>| kept.armies = armies);
    app.init_game_resource::<Armies>()
        .add_systems(
            Update,
            (read, read_places.run_if(on_message::<Refresh>))
                .after(Phase::Read)
                .before(Phase::Camera)
                .run_if(in_state(Screen::Game)),
        )
        .add_ui(Layer::Figures, mark_battlefields.run_if(shows_present))
        .add_ui(Layer::Badges, mark_armies.run_if(shows_present));
}

#[derive(Resource, Default)]
pub(crate) struct Armies {
    pub(crate) armies: Vec<ArmyView>,
    pub(super) bands: Vec<BandView>,
    pub(super) battles: Vec<BattleView>,
}

fn read_armies(world: &World, scene: Res<SceneClock>) -> Vec<ArmyView> {
    burgage_sim::armies(world, scene.journeys)
}

fn read_places(world: &mut World) {
    let (battles, bands) = (burgage_sim::battles(world.resource::<History>()), burgage_sim::bands(world));
    let mut kept = world.resource_mut::<Armies>();
    (kept.battles, kept.bands) = (battles, bands);
}

fn mark_battlefields(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    kept: Res<Armies>,
    icons: Res<Icons>,
    shown: Shown,
    mut pointer: ResMut<Pointer>,
) {
    let (painter, mut taken) = (canvas.painter(), Vec::<egui::Rect>::new());
    for battle in kept.battles.iter().rev().filter(|it| !it.is_afloat && lens.zoom() >= FIELD_ZOOM.0) {
        let at = lens.to_screen(battle.place);
        let room = egui::Rect::from_center_size(
            at,
            egui::vec2(if lens.zoom() >= FIELD_ZOOM.1 { 140.0 } else { 18.0 }, 30.0),
        );
        if !canvas.free().intersects(room) || taken.iter().any(|other| other.intersects(room)) {
            continue;
        }
        taken.push(room);
        if lens.zoom() < FIGURE_ZOOM.1 {
            icons.paint(&painter, "swords", at, Color32::WHITE.gamma_multiply(0.75));
        }
        // The name of a town or a village matters more.
        let (atlas, near) = (shown.atlas(), room.expand2(egui::vec2(50.0, 16.0)));
        let mut places =
            atlas.sites.iter().map(|it| it.centre).chain(atlas.villages.iter().map(|it| it.centre));
        if lens.zoom() >= FIELD_ZOOM.1 && !places.any(|place| near.contains(lens.to_screen(place.centre()))) {
            let text = format!("{}, year {}", battle.field, Date(battle.event.turn).year());
            widgets::map_text(&painter, at + egui::vec2(0.0, 9.0), egui::Align2::CENTER_TOP, &text, 11.0);
        }
        pointer.claim(egui::Rect::from_pos(at).expand(9.0), Selection::Event(battle.event));
    }
}

fn mark_armies(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    kept: Res<Armies>,
    census: Res<Census>,
    icons: Res<Icons>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
    mut obstacles: ResMut<LabelObstacles>,
) {
    let painter = canvas.painter();
    // Near the ground a mark floats above the figures.
    let lift = egui::vec2(
        0.0,
        if lens.zoom() >= FIGURE_ZOOM.0 { -2.6 * lens.zoom().max(FIGURE_ZOOM.1) - 24.0 } else { 0.0 },
    );
    let mut mark = |place: Vec2, icon, colour, men: Option<u32>, this| {
        let (at, radius) = (lens.to_screen(place) + lift, if men.is_some() { 13.0 } else { 9.0 });
        painter.circle(at, radius, theme::INK, (if men.is_some() { 3.5 } else { 1.0 }, colour));
        icons.paint(&painter, icon, at, Color32::WHITE);
        men.into_iter().for_each(|men| {
            widgets::map_text(
                &painter,
                at + egui::vec2(radius + if *selection == this { 11.0 } else { 4.0 }, 0.0),
                egui::Align2::LEFT_CENTER,
                &number(men),
                13.0,
            )
        });
        if *selection == this {
            ring(&painter, at, radius + 6.0);
        }
        obstacles.add(&lens, egui::Rect::from_pos(at).expand(radius));
        pointer.claim(egui::Rect::from_pos(at).expand(radius), this);
    };
    for band in &kept.bands {
        mark(
            band.place,
            if band.is_afloat { "jolly" } else { "mask" },
            theme::EMBER,
            None,
            Selection::Event(band.rise),
        );
    }
    for army in &kept.armies {
        let icon = match army.stance {
            Stance::Marching | Stance::Camped => "banner",
            Stance::Sailing => "ship",
            Stance::Besieging => "siege",
        };
        mark(army.place, icon, colour(army.realm, &census), Some(army.men), Selection::Army(army.id));
    }
}

pub(super) fn colour(realm: RealmId, census: &Census) -> Color32 {
    census.politics.banner(realm).map_or(theme::FADED, |banner| theme::rgb(banner.colour))
}
