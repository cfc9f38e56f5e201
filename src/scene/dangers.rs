//! Draws a dungeon's known dangers: spotted traps, prowlers and what they see, and the character's wounds.

use burgage_sim::{KnownProwler, Perils, Vigilance};

use super::{DrawOrder, SceneView, draw};
use crate::{
    game::{Acted, Avatar, StopWalking},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme},
};

const BLOOD: Color32 = Color32::from_rgb(0xd8, 0x44, 0x38);
/// How far above a tile's centre a prowler's icon is, in tiles.
const OVERHEAD: f32 = 1.15;
const UNDERFOOT: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    let has_changed = on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>);
    let has_avatar = in_state(Screen::Game).and_then(resource_exists::<Avatar>);
    app.init_game_resource::<KnownDangers>()
        .add_systems(Update, read.in_set(Phase::Read).run_if(in_state(Screen::Game).and_then(has_changed)))
        .add_systems(Update, list_traps.pipe(draw).in_set(Phase::DrawSprites))
        .add_ui(Layer::Overlay, draw_marks.run_if(has_avatar));
}

#[derive(Resource, Default, Deref)]
pub(super) struct KnownDangers(Perils);

impl KnownDangers {
    /// The most urgent status in a dungeon: its text, colour and tooltip. `None` elsewhere.
    pub(super) fn status(&self, is_hidden: bool) -> Option<(&'static str, Color32, &'static str)> {
        let any_is = |vigilance| self.prowlers.iter().any(|it| it.vigilance == vigilance);
        self.dungeon.map(|_| match () {
            _ if self.is_held => ("Caught in a trap", theme::EMBER, "Keep moving to struggle free."),
            _ if is_hidden => {
                ("Hidden", theme::SKY, "Only a prowler that saw you hide from close by will find you.")
            }
            _ if any_is(Vigilance::Chasing) => {
                ("Chased", theme::EMBER, "Shut a door, hide, or take the stairs.")
            }
            _ if any_is(Vigilance::Wary) => {
                ("Something stirs", theme::BRASS, "Sneak away from where it sensed you.")
            }
            _ => ("Unnoticed", theme::FADED, "Prowlers need no light. Keep off the tiles that they watch."),
        })
    }
}

/// Also stops the current walk when a new danger appears.
fn read(world: &mut World) {
    let (now, before) = (burgage_sim::perils(world), &world.resource::<KnownDangers>().0);
    let alarms = |perils: &Perils| {
        let count = |is_so: fn(&&KnownProwler) -> bool| perils.prowlers.iter().filter(is_so).count();
        let is_calm = perils.prowlers.iter().all(|it| it.vigilance != Vigilance::Chasing);
        // During a chase, only traps stop the walk.
        let sightings = count(|it| it.is_in_sight) + count(|it| it.vigilance == Vigilance::Wary);
        [perils.traps.len(), if is_calm { sightings } else { 0 }, perils.is_held.into()]
    };
    if alarms(&now).into_iter().zip(alarms(before)).any(|(now, before)| now > before) {
        world.write_message(StopWalking);
    }
    world.insert_resource(KnownDangers(now));
}

fn list_traps(view: SceneView, known: Res<KnownDangers>) -> Vec<(Sprite, Transform)> {
    let traps = known.traps.iter().filter(|trap| trap.at.floor == view.floor());
    let sprites = traps.filter_map(|trap| {
        Some((trap.at.tile.centre(), view.library.art.detail(trap.detail, !trap.is_set)?))
    });
    sprites.map(|(at, sprite)| view.sprite_at(sprite, at + sprite.offset(), at.y, DrawOrder::Flat)).collect()
}

fn draw_marks(
    canvas: Res<Canvas>,
    view: SceneView,
    known: Res<KnownDangers>,
    character: Res<Character>,
    avatar: Res<Avatar>,
) {
    if !view.lens.shows_street() || character.floor != view.floor() {
        return;
    }
    let (painter, lens) = (canvas.painter(), &view.lens);

    for prowler in &known.prowlers {
        let (sign, colour) = match prowler.vigilance {
            Vigilance::Asleep | Vigilance::Stunned => ("z", theme::SKY),
            Vigilance::Calm => ("", theme::BRASS),
            Vigilance::Wary => ("?", theme::EMBER),
            Vigilance::Chasing => ("!", BLOOD),
        };
        // A chasing prowler sees in every direction, so no tiles are marked.
        let watched = prowler.gaze.iter().filter(|_| prowler.vigilance != Vigilance::Chasing);
        for &tile in watched.filter(|tile| view.is_known(tile.on(character.floor))) {
            painter.rect_filled(lens.tile_to_screen(tile), 0.0, colour.gamma_multiply(0.2));
        }
        let middle = prowler.at.tile.centre();
        if !prowler.is_in_sight {
            for (radius, opacity) in [(0.14, 0.8), (0.34, 0.4)] {
                let stroke = (1.5, colour.gamma_multiply(opacity));
                painter.circle_stroke(lens.to_screen(middle), radius * lens.zoom(), stroke);
            }
        }
        if !sign.is_empty() {
            let (at, font) = (lens.to_screen(middle - Vec2::Y * OVERHEAD), egui::FontId::proportional(15.0));
            painter.circle(at, 9.0, theme::INK, (2.0, colour));
            painter.text(at, egui::Align2::CENTER_CENTER, sign, font, theme::PARCHMENT);
        }
    }
    for trap in known.traps.iter().filter(|trap| trap.is_set) {
        let square = lens.tile_to_screen(trap.at.tile).shrink(1.0);
        painter.rect_stroke(square, 3.0, (1.5, BLOOD), egui::StrokeKind::Inside);
    }
    draw_wounds(&painter, lens.to_screen(avatar.at + Vec2::Y * UNDERFOOT), &known);
}

/// A dot for each wound that the character can take, dark once it is taken.
fn draw_wounds(painter: &egui::Painter, middle: egui::Pos2, perils: &Perils) {
    const SPACING: f32 = 9.0;
    for pip in (0..perils.most_wounds).filter(|_| perils.wounds > 0) {
        let at =
            middle + egui::Vec2::X * SPACING * (f32::from(pip) - f32::from(perils.most_wounds - 1) / 2.0);
        let is_whole = pip + perils.wounds < perils.most_wounds;
        painter.circle(at, 3.5, if is_whole { BLOOD } else { theme::INK }, (1.0, theme::PARCHMENT));
    }
}
