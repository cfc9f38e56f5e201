//! Armies, fleets, outlaws and old battlefields, as marks from afar and as figures from near.

use burgage_grid::Seed;
use burgage_sim::{ArmyView, BandView, EventId, History, Stance};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{
    game::{Refresh, Replay, shows_present},
    map::{Census, LabelObstacles, Pointer, Selection, ring},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, theme, widgets},
    view::Lens,
};

/// From this zoom soldiers are drawn, and never smaller than they would be at the second.
const FIGURE_ZOOM: (f32, f32) = (1.2, 7.0);
/// From these zooms a battlefield has its mark, and its name.
const FIELD_ZOOM: (f32, f32) = (0.3, 0.5);
/// One figure stands for so many soldiers, up to so many figures.
const FIGURES: (u32, u32) = (8, 90);
const ABREAST: u32 = 3;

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
        .add_systems(Update, list_figures.pipe(draw).in_set(Phase::DrawSprites))
        .add_ui(Layer::Figures, mark_battlefields.run_if(shows_present))
        .add_ui(Layer::Badges, mark_armies.run_if(shows_present));
}

#[derive(Resource, Default)]
pub(crate) struct Armies {
    pub(crate) armies: Vec<ArmyView>,
    bands: Vec<BandView>,
    battlefields: Vec<(EventId, Vec2, String)>,
}

fn read_armies(world: &World, scene: Res<SceneClock>) -> Vec<ArmyView> {
    burgage_sim::armies(world, scene.journeys)
}

fn read_places(world: &mut World) {
    let fields = burgage_sim::battlefields(world.resource::<History>());
    let (fields, bands) = (
        fields.map(|(event, name)| (event.id, event.at.centre(), name.to_owned())).collect(),
        burgage_sim::bands(world),
    );
    let mut kept = world.resource_mut::<Armies>();
    (kept.battlefields, kept.bands) = (fields, bands);
}

fn mark_battlefields(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    kept: Res<Armies>,
    icons: Res<Icons>,
    mut pointer: ResMut<Pointer>,
) {
    let (painter, mut taken) = (canvas.painter(), Vec::<egui::Rect>::new());
    for (battle, place, name) in kept.battlefields.iter().rev().filter(|_| lens.zoom() >= FIELD_ZOOM.0) {
        let at = lens.to_screen(*place);
        let room = egui::Rect::from_center_size(
            at,
            egui::vec2(if lens.zoom() >= FIELD_ZOOM.1 { 110.0 } else { 18.0 }, 30.0),
        );
        if !canvas.free().intersects(room) || taken.iter().any(|other| other.intersects(room)) {
            continue;
        }
        taken.push(room);
        if lens.zoom() < FIGURE_ZOOM.1 {
            icons.paint(&painter, "swords", at, Color32::WHITE.gamma_multiply(0.75));
        }
        if lens.zoom() >= FIELD_ZOOM.1 {
            let text = format!("{name}, {}", Date(battle.turn).year());
            widgets::map_text(&painter, at + egui::vec2(0.0, 9.0), egui::Align2::CENTER_TOP, &text, 11.0);
        }
        pointer.claim(egui::Rect::from_pos(at).expand(9.0), Selection::Event(*battle));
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
                at + egui::vec2(radius + 4.0, 0.0),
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
        mark(army.place, icon, colour(army, &census), Some(army.men), Selection::Army(army.id));
    }
}

fn colour(army: &ArmyView, census: &Census) -> Color32 {
    census.politics.banner(army.realm).map_or(theme::FADED, |banner| theme::rgb(banner.colour))
}

/// Lays sprites out round a point, in rows across a heading.
struct Troop<'a, 'w> {
    view: &'a SceneView<'w>,
    sprites: &'a mut Vec<(Sprite, Transform)>,
    place: Vec2,
    heading: Vec2,
}

impl Troop<'_, '_> {
    /// `offset` is to the side and backwards, in tiles.
    fn put(&mut self, sprite: burgage_paint::Sprite, offset: Vec2) -> &mut Sprite {
        let scale = (FIGURE_ZOOM.1 / self.view.lens.zoom()).max(1.0);
        let foot = self.place + (self.heading.perp() * offset.x - self.heading * offset.y) * scale;
        let middle = foot - Vec2::Y * scale * sprite.height as f32 / 32.0;
        let (sprite, transform) = self.view.sprite_at(sprite, middle, foot.y, DrawOrder::Person);
        &mut self.sprites.push_mut((sprite, transform.with_scale(Vec3::splat(scale)))).0
    }

    fn pitch(&mut self, id: &str, offset: Vec2) -> &mut Sprite {
        self.put(self.view.library.art.named(id).unwrap_or_default(), offset)
    }

    fn soldier(&mut self, outfit: &str, number: u32, offset: Vec2, step: Option<u32>) {
        let art = &self.view.library.art;
        self.put(
            art.person(art.outfit(outfit), number as u8, self.heading, step.map(|step| step + number)),
            offset,
        );
    }

    fn ships(&mut self, count: u32, is_great: bool) {
        for ship in 0..count {
            let offset = Vec2::new(
                if ship % 2 == 0 { 1.0 } else { -1.0 } * 3.0 * ship.div_ceil(2) as f32,
                2.5 * ship.div_ceil(2) as f32,
            );
            self.put(self.view.library.art.ship(self.heading, is_great), offset);
        }
    }

    fn camp(&mut self, figures: u32, outfit: &str, seed: Seed) {
        let jitter = |number: u32| {
            Vec2::new(seed.with(number.into()).unit(), seed.with(number.into()).with(1).unit()) - 0.5
        };
        self.pitch("war/campfire", Vec2::new(0.0, 1.5));
        for tent in 0..1 + figures / 6 {
            let (side, row) = ([-1.0, 1.0, -2.0, 2.0][tent as usize % 4], (tent / 4) as f32);
            self.pitch("war/tent", Vec2::new(2.4 * side, 2.5 + 2.4 * row) + 0.6 * jitter(tent));
        }
        for number in 0..figures / 2 {
            self.soldier(
                outfit,
                number,
                jitter(100 + number) * Vec2::new(5.0 + figures as f32 / 9.0, 2.4) - Vec2::Y * 0.6,
                None,
            );
        }
    }
}

fn list_figures(
    view: SceneView,
    kept: Res<Armies>,
    census: Res<Census>,
    replay: Option<Res<Replay>>,
) -> Vec<(Sprite, Transform)> {
    let mut sprites = Vec::new();
    if view.lens.zoom() < FIGURE_ZOOM.0 || view.floor() != Floor::GROUND || replay.is_some() {
        return sprites;
    }
    let span = view.lens.span().inflate(200.0);
    for (_, place, _) in
        kept.battlefields.iter().filter(|it| span.contains(it.1) && view.lens.zoom() >= FIGURE_ZOOM.1)
    {
        Troop { view: &view, sprites: &mut sprites, place: *place, heading: Vec2::Y }
            .pitch("war/cairn", Vec2::ZERO);
    }
    for band in kept.bands.iter().filter(|band| span.contains(band.place)) {
        let mut troop = Troop { view: &view, sprites: &mut sprites, place: band.place, heading: Vec2::Y };
        if band.is_afloat {
            troop.ships(1, false)
        } else {
            troop.camp(band.men / 2, "bruiser", Seed::default().with(band.rise.turn.into()))
        }
    }
    for army in kept.armies.iter().filter(|army| span.contains(army.place)) {
        let mut troop =
            Troop { view: &view, sprites: &mut sprites, place: army.place, heading: army.heading };
        let figures = army.men.div_ceil(FIGURES.0).clamp(ABREAST, FIGURES.1);
        match army.stance {
            Stance::Sailing => troop.ships(1 + figures / 12, true),
            Stance::Marching => {
                let step = Some((2.0 * army.place.length()) as u32);
                troop.soldier("captain", 0, -Vec2::Y * 1.2, step);
                for number in 0..figures {
                    troop.soldier(
                        "guard",
                        number,
                        0.8 * Vec2::new((number % ABREAST) as f32 - 1.0, (number / ABREAST) as f32),
                        step,
                    );
                }
            }
            Stance::Camped | Stance::Besieging => {
                troop.camp(figures, "guard", Seed::default().with(army.id.0.into()));
                troop.pitch("war/pavilion", Vec2::new(0.0, 4.0));
                for side in [-3.0, 3.0].into_iter().filter(|_| army.stance == Stance::Besieging) {
                    troop.pitch("war/catapult", Vec2::new(side, -3.0)).flip_x = army.heading.x < 0.0;
                }
            }
        }
        let [red, green, blue, _] = colour(army, &census).to_array();
        troop.pitch("war/banner", Vec2::new(0.6, -0.8)).color = Color::srgb_u8(red, green, blue);
    }
    sprites
}
