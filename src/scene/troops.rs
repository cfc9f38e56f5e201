//! Armies, fleets, outlaws and battles, as figures seen from near.

use burgage_grid::Seed;
use burgage_sim::{ArmyView, BattleView, Stance};

use super::{
    Armies, DrawOrder, SceneClock, SceneView,
    armies::{FIGURE_ZOOM, colour},
    draw,
};
use crate::{game::Replay, map::Census, prelude::*, screen::Phase};

/// One figure stands for so many soldiers, up to so many figures.
const FIGURES: (u32, u32) = (8, 90);
const ABREAST: u32 = 3;
/// A line of battle is so many figures wide.
const FRONT: u32 = 14;
/// The days after a battle begins at which it is over, and at which the dead are buried.
const AFTERMATH: (f64, f64) = (1.0, 8.0);
/// An army within so many tiles of its battle is drawn in it, and not in camp.
const REACH: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_figures.pipe(draw).in_set(Phase::DrawSprites));
}

fn figures_for(men: u32) -> u32 {
    men.div_ceil(FIGURES.0).clamp(ABREAST, FIGURES.1)
}

/// Up to half a tile each way.
fn jitter(seed: Seed, number: u32) -> Vec2 {
    let seed = seed.with(number.into());
    Vec2::new(seed.unit(), seed.with(1).unit()) - 0.5
}

/// Lays sprites out round a point, in rows across a heading.
struct Troop<'a, 'w> {
    view: &'a SceneView<'w>,
    sprites: &'a mut Vec<(Sprite, Transform)>,
    place: Vec2,
    heading: Vec2,
}

impl Troop<'_, '_> {
    fn at(&mut self, place: Vec2, heading: Vec2) -> &mut Self {
        (self.place, self.heading) = (place, heading);
        self
    }

    fn scale(&self) -> f32 {
        (FIGURE_ZOOM.1 / self.view.lens.zoom()).max(1.0)
    }

    /// `offset` is to the side and backwards, in tiles.
    fn put(&mut self, sprite: burgage_paint::Sprite, offset: Vec2) -> &mut (Sprite, Transform) {
        let scale = self.scale();
        let foot = self.place + (self.heading.perp() * offset.x - self.heading * offset.y) * scale;
        let middle = foot - Vec2::Y * scale * sprite.height as f32 / 32.0;
        let (sprite, transform) = self.view.sprite_at(sprite, middle, foot.y, DrawOrder::Person);
        self.sprites.push_mut((sprite, transform.with_scale(Vec3::splat(scale))))
    }

    fn pitch(&mut self, id: &str, offset: Vec2) -> &mut Sprite {
        &mut self.put(self.view.library.art.named(id).unwrap_or_default(), offset).0
    }

    fn banner(&mut self, colour: Color32, offset: Vec2) {
        self.pitch("war/banner", offset).color = Color::srgb_u8(colour.r(), colour.g(), colour.b());
    }

    fn soldier(
        &mut self,
        outfit: &str,
        number: u32,
        offset: Vec2,
        step: Option<u32>,
    ) -> &mut (Sprite, Transform) {
        let art = &self.view.library.art;
        self.put(
            art.person(art.outfit(outfit), number as u8, self.heading, step.map(|step| step + number)),
            offset,
        )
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
        let jitter = |number| jitter(seed, number);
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

    fn army(&mut self, army: &ArmyView, colour: Color32) {
        let figures = figures_for(army.men);
        match army.stance {
            Stance::Sailing => self.ships(1 + figures / 12, true),
            Stance::Marching => {
                let step = Some((2.0 * army.place.length()) as u32);
                self.soldier("captain", 0, -Vec2::Y * 1.2, step);
                for number in 0..figures {
                    let file = Vec2::new((number % ABREAST) as f32 - 1.0, (number / ABREAST) as f32);
                    self.soldier("guard", number, 0.8 * file, step);
                }
            }
            Stance::Camped | Stance::Besieging => {
                self.camp(figures, "guard", Seed::default().with(army.id.0.into()));
                self.pitch("war/pavilion", Vec2::new(0.0, 4.0));
                for side in [-3.0, 3.0].into_iter().filter(|_| army.stance == Stance::Besieging) {
                    self.pitch("war/catapult", Vec2::new(side, -3.0)).flip_x = army.heading.x < 0.0;
                }
            }
        }
        self.banner(colour, Vec2::new(0.6, -0.8));
    }

    /// One side of a battle, in ranks. The first rank lunges in time with `beat`.
    fn line(&mut self, figures: u32, colour: Color32, seed: Seed, beat: u32) {
        for number in 0..figures {
            let (rank, file) = (number / FRONT, (number * 5 % FRONT) as f32 - FRONT as f32 / 2.0);
            let lunge = if rank == 0 && (beat + number).is_multiple_of(3) { 0.35 } else { 0.0 };
            let offset = Vec2::new(0.85 * file, 0.55 + 0.9 * rank as f32 - lunge);
            self.soldier("guard", number, offset + 0.5 * jitter(seed, number), (rank == 0).then_some(beat));
        }
        let rear = 1.5 + 0.9 * figures.div_ceil(FRONT) as f32;
        self.soldier("captain", 0, Vec2::new(0.0, rear), None);
        [-4.0, 0.8, 4.0].into_iter().for_each(|side| self.banner(colour, Vec2::new(side, rear)));
    }

    fn fallen(&mut self, figures: u32, seed: Seed) {
        for number in 0..figures {
            let offset = jitter(seed, number) * Vec2::new(FRONT as f32, 7.0);
            let (sprite, transform) = self.soldier("guard", number, offset, None);
            sprite.color = Color::srgb(0.7, 0.68, 0.66);
            transform.rotate_z(std::f32::consts::FRAC_PI_2.copysign(offset.y));
        }
    }

    /// `days` have passed since it began, and the winner has `victors` soldiers left.
    fn battle(&mut self, battle: &BattleView, victors: u32, days: f64, beat: u32, census: &Census) {
        let (seed, dead) = (Seed::default().with(battle.event.turn.into()), figures_for(battle.dead));
        if days < AFTERMATH.0 {
            let (figures, middle) =
                ([victors, battle.engaged.saturating_sub(victors)].map(figures_for), self.place);
            for ((realm, figures), heading) in
                battle.sides.into_iter().zip(figures).zip([Vec2::X, Vec2::NEG_X])
            {
                self.at(middle, heading);
                if battle.is_afloat {
                    self.place -= heading * 2.0 * self.scale();
                    self.ships(1 + figures / 12, true);
                    self.banner(colour(realm, census), Vec2::new(0.6, -0.8));
                } else {
                    self.line(figures, colour(realm, census), seed.with(realm.0.into()), beat);
                }
            }
            self.at(middle, Vec2::X);
        }
        if battle.is_afloat {
            return;
        }
        if days < AFTERMATH.1 {
            self.fallen((f64::from(dead) * (days / AFTERMATH.0).min(1.0)).ceil() as u32, seed);
        } else if self.view.lens.zoom() >= FIGURE_ZOOM.1 {
            self.pitch("war/cairn", Vec2::ZERO);
        }
    }
}

fn list_figures(
    view: SceneView,
    kept: Res<Armies>,
    census: Res<Census>,
    scene: Res<SceneClock>,
    replay: Option<Res<Replay>>,
) -> Vec<(Sprite, Transform)> {
    let mut sprites = Vec::new();
    if view.lens.zoom() < FIGURE_ZOOM.0 || view.floor() != Floor::GROUND || replay.is_some() {
        return sprites;
    }
    let (span, beat) = (
        view.lens.span().inflate(200.0),
        (4.0 * scene.seconds_of_walking(&view.library.content) % 3600.0) as u32,
    );
    let age = |battle: &BattleView| scene.journeys - f64::from(battle.event.turn);
    let mut troop = Troop { view: &view, sprites: &mut sprites, place: Vec2::ZERO, heading: Vec2::X };
    let battles = || kept.battles.iter().filter(|battle| span.contains(battle.place));
    for battle in battles() {
        let victors =
            kept.armies.iter().find(|army| army.realm == battle.sides[0] && army.men < battle.engaged);
        let victors = victors.map_or(battle.engaged / 2, |army| army.men);
        troop.at(battle.place, Vec2::X).battle(battle, victors, age(battle), beat, &census);
    }
    for band in kept.bands.iter().filter(|band| span.contains(band.place)) {
        let (troop, seed) = (troop.at(band.place, Vec2::Y), Seed::default().with(band.rise.turn.into()));
        if band.is_afloat { troop.ships(1, false) } else { troop.camp(band.men / 2, "bruiser", seed) }
    }
    let is_fighting = |army: &ArmyView| {
        let mut own = battles().filter(|battle| battle.sides.contains(&army.realm));
        own.any(|battle| age(battle) < AFTERMATH.0 && battle.place.distance(army.place) < REACH)
    };
    for army in kept.armies.iter().filter(|army| span.contains(army.place) && !is_fighting(army)) {
        troop.at(army.place, army.heading).army(army, colour(army.realm, &census));
    }
    sprites
}
