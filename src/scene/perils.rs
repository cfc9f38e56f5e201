//! What the character knows of a dungeon's dangers: spotted traps, what prowlers watch and are doing, and wounds.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32},
};
use burgage_grid::Area;
use burgage_sim::{Character, Clock, KnownProwler, Perils, Vigilance};

use super::{
    props,
    stage::{Rank, Stage},
};
use crate::{
    game::{Acted, Avatar, Halt},
    screen::{Phase, Screen},
    ui::{Canvas, Layer, theme},
};

const BLOOD: Color32 = Color32::from_rgb(0xd8, 0x44, 0x38);
/// In tiles: how far above the middle of a figure's tile its mark is.
const OVERHEAD: f32 = 1.15;
const UNDERFOOT: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    let has_changed = on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>);
    app.init_resource::<Known>()
        .add_systems(OnExit(Screen::Game), |mut known: ResMut<Known>| *known = default())
        .add_systems(Update, read.in_set(Phase::Read).run_if(in_state(Screen::Game).and_then(has_changed)))
        .add_systems(Update, list_traps.pipe(props::draw).in_set(Phase::Stage))
        .add_systems(
            EguiPrimaryContextPass,
            draw_marks
                .in_set(Layer::Overlay)
                .run_if(in_state(Screen::Game).and_then(resource_exists::<Avatar>)),
        );
}

#[derive(Resource, Default, Deref)]
pub(super) struct Known(Perils);

impl Known {
    /// In a dungeon, the most pressing thing about the character's standing, and what it means.
    pub(super) fn standing(&self, is_hidden: bool) -> Option<(&'static str, Color32, &'static str)> {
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

/// A walk that was ordered by a click stops at anything new.
fn read(world: &mut World) {
    let (now, before) = (burgage_sim::perils(world), &world.resource::<Known>().0);
    let alarms = |perils: &Perils| {
        let count = |is_so: fn(&&KnownProwler) -> bool| perils.prowlers.iter().filter(is_so).count();
        let is_calm = perils.prowlers.iter().all(|it| it.vigilance != Vigilance::Chasing);
        // Nothing but a trap stops one who is running away.
        let sightings = if is_calm {
            count(|it| it.is_in_sight) + count(|it| it.vigilance == Vigilance::Wary)
        } else {
            0
        };
        [perils.traps.len(), sightings, perils.is_held.into()]
    };
    if alarms(&now).into_iter().zip(alarms(before)).any(|(now, before)| now > before) {
        world.write_message(Halt);
    }
    world.insert_resource(Known(now));
}

fn list_traps(stage: Stage, known: Res<Known>) -> Vec<(Sprite, Transform)> {
    let traps = known.traps.iter().filter(|trap| trap.at.floor == stage.floor());
    let sprites = traps.filter_map(|trap| {
        Some((trap.at.tile.centre(), stage.library.art.detail(trap.detail, !trap.is_set)?))
    });
    sprites.map(|(at, sprite)| stage.put(sprite, at + sprite.offset(), at.y, Rank::Flat)).collect()
}

fn draw_marks(
    canvas: Res<Canvas>,
    stage: Stage,
    known: Res<Known>,
    character: Res<Character>,
    avatar: Res<Avatar>,
) {
    if !stage.lens.shows_street() || character.floor != stage.floor() {
        return;
    }
    let (painter, lens) = (canvas.painter(), &stage.lens);
    let square = |tile| lens.tiles_to_screen(Area::around(tile, 0));
    for prowler in &known.prowlers {
        let (sign, colour) = match prowler.vigilance {
            Vigilance::Asleep | Vigilance::Stunned => ("z", theme::SKY),
            Vigilance::Calm => ("", theme::BRASS),
            Vigilance::Wary => ("?", theme::EMBER),
            Vigilance::Chasing => ("!", BLOOD),
        };
        // In a chase it sees all round, so there is nothing to keep out of.
        let watched = prowler.gaze.iter().filter(|_| prowler.vigilance != Vigilance::Chasing);
        for &tile in watched.filter(|tile| stage.is_known(tile.on(character.floor))) {
            painter.rect_filled(square(tile), 0.0, colour.gamma_multiply(0.2));
        }
        let middle = prowler.at.tile.centre();
        if !prowler.is_in_sight {
            for (radius, opacity) in [(0.14, 0.8), (0.34, 0.4)] {
                painter.circle_stroke(
                    lens.to_screen(middle),
                    radius * lens.zoom(),
                    (1.5, colour.gamma_multiply(opacity)),
                );
            }
        }
        if !sign.is_empty() {
            let (at, font) = (lens.to_screen(middle - Vec2::Y * OVERHEAD), egui::FontId::proportional(15.0));
            painter.circle(at, 9.0, theme::INK, (2.0, colour));
            painter.text(at, egui::Align2::CENTER_CENTER, sign, font, theme::PARCHMENT);
        }
    }
    for trap in known.traps.iter().filter(|trap| trap.is_set) {
        painter.rect_stroke(square(trap.at.tile).shrink(1.0), 3.0, (1.5, BLOOD), egui::StrokeKind::Inside);
    }
    draw_wounds(&painter, lens.to_screen(avatar.at + Vec2::Y * UNDERFOOT), &known);
}

/// A pip for each wound that the character can take, which goes dark when they take it.
fn draw_wounds(painter: &egui::Painter, middle: egui::Pos2, perils: &Perils) {
    const SPACING: f32 = 9.0;
    for pip in (0..perils.most_wounds).filter(|_| perils.wounds > 0) {
        let at =
            middle + egui::Vec2::X * SPACING * (f32::from(pip) - f32::from(perils.most_wounds - 1) / 2.0);
        let is_whole = pip + perils.wounds < perils.most_wounds;
        painter.circle(at, 3.5, if is_whole { BLOOD } else { theme::INK }, (1.0, theme::PARCHMENT));
    }
}
