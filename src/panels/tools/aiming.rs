//! Aims a power on the map, and shows it strike.

use burgage_grid::{CHUNK_SIZE, Seed};
use burgage_sim::{Intent, Meddling, Power, Target};

use super::{Tool, UseTool, card};
use crate::{
    game::{Acted, Order},
    map::{Pointer, Shown, ring},
    prelude::*,
    ui::{AddUi, Canvas, Icons, kit, theme, widgets},
    view::Lens,
};

const STRIKE_SECONDS: f32 = 1.6;
const SPARKS: u64 = 18;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sighted>()
        .add_ui(UseTool, ((aim_power, sight.pipe(crate::panels::store)).chain(), show_strikes));
}

/// Where the pointer was, and what the tool in hand would do there.
#[derive(Resource, Default)]
pub(super) struct Sighted {
    pub(super) at: Option<Tile>,
    /// The town that a power would act on, or the site of a new one.
    pub(super) mark: Option<Result<Tile, String>>,
}

fn sight(world: &World, mut last: Local<Option<(Cell, Tool, Option<Result<Tile, String>>)>>) -> Sighted {
    let (at, tool) = (world.resource::<Sighted>().at, world.resource::<Tool>());
    let Some(at) = at.filter(|_| *tool != Tool::None) else { return default() };
    let find = || match tool {
        Tool::Power(Meddling { power: Power::FoundTown, .. }) | Tool::Plan(_, super::Plan::Settlers) => Some(
            burgage_sim::site_for_a_town(world, at)
                .map(|cell| cell.tiles().centre())
                .map_err(|cause| cause.to_string()),
        ),
        Tool::Power(meddling) if meddling.power.entry().target != Target::Spot => {
            let town = Meddling { at, ..*meddling }.town(world).map_err(|cause| cause.to_string());
            Some(town.map(|town| burgage_sim::ReadEconomy::atlas(world).site(town).centre))
        }
        _ => None,
    };
    last.take_if(|last| (last.0, &last.1) != (at.cell(), tool));
    Sighted { at: None, mark: last.get_or_insert_with(|| (at.cell(), tool.clone(), find())).2.clone() }
}

impl Sighted {
    /// Rings what is aimed at, or says why nothing is.
    pub(super) fn show(&mut self, canvas: &Canvas, lens: &Lens, at: egui::Pos2) {
        self.at = Some(lens.tile_at(at));
        match &self.mark {
            Some(Ok(tile)) => {
                ring(&canvas.painter(), lens.to_screen(tile.centre()), 16.0_f32.max(lens.zoom() * 70.0))
            }
            Some(Err(refusal)) => kit::at_pointer(canvas, at, |ui| widgets::warning(ui, Some(refusal))),
            None => canvas.ctx().request_repaint_after_secs(0.05),
        }
    }
}

pub(super) fn aim_power(
    mut commands: Commands,
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    icons: Res<Icons>,
    shown: Shown,
    mut pointer: ResMut<Pointer>,
    mut sighted: ResMut<Sighted>,
    mut tool: ResMut<Tool>,
) {
    let Tool::Power(mut meddling) = *tool else { return };
    let (entry, painter) = (meddling.power.entry(), canvas.painter());
    if let Some((at, is_clicked)) = pointer.take() {
        let tile = lens.tile_at(at);
        if entry.target == Target::Spot && meddling.power != Power::FoundTown {
            let radius = (entry.reach * CHUNK_SIZE) as f32 * lens.zoom();
            painter.circle_filled(at, radius, colour_of(meddling.power).gamma_multiply(0.18));
            ring(&painter, at, radius);
        } else {
            sighted.show(&canvas, &lens, at);
        }
        icons.paint(&painter, entry.icon, at + egui::vec2(16.0, -10.0), Color32::WHITE);
        meddling.to.into_iter().for_each(|first| {
            _ = painter.line_segment([lens.to_screen(first.centre()), at], (2.5, theme::BRASS))
        });
        match meddling.to.take_if(|_| is_clicked) {
            _ if !is_clicked => {}
            None if entry.target == Target::TwoTowns => {
                meddling.to = sighted.mark.clone().and_then(Result::ok)
            }
            None => _ = commands.write_message(Order(Action::Meddle(Meddling { at: tile, ..meddling }))),
            Some(first) => {
                _ = commands.write_message(Order(Action::Meddle(Meddling {
                    at: first,
                    to: Some(tile),
                    ..meddling
                })))
            }
        }
        if is_clicked {
            commands.write_message(RequestRedraw);
        }
    }
    let aim = match (entry.target, meddling.to) {
        (Target::Spot, _) => "Click a place.",
        (Target::Town, _) => "Click a town.",
        (Target::TwoTowns, None) => "Click the first town.",
        (Target::TwoTowns, Some(_)) => "Click the second town.",
    };
    card(&canvas, &mut tool, entry.label, &format!("{aim} {}", entry.effect), |ui| {
        let seams = &shown.content.economy.land.seams;
        for &(ore, _) in seams.iter().rev().filter(|_| meddling.power == Power::RevealSeam) {
            if widgets::toggle(
                ui,
                &shown.content.resources[ore].name,
                meddling.ore.unwrap_or(seams[0].0) == ore,
                "The ore that it holds",
            ) {
                meddling.ore = Some(ore);
            }
        }
    });
    if *tool != Tool::None {
        tool.set_if_neq(Tool::Power(meddling));
    }
}

fn colour_of(power: Power) -> Color32 {
    if power.entry().intent == Intent::Boon { theme::SKY } else { theme::EMBER }
}

/// A wave runs out from where a power was used, with its icon scattered over it.
fn show_strikes(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    icons: Res<Icons>,
    time: Res<Time<Real>>,
    mut acts: MessageReader<Acted>,
    mut strikes: Local<Vec<(Meddling, f32)>>,
) {
    let (now, painter) = (time.elapsed_secs(), canvas.painter());
    strikes.extend(
        acts.read().filter_map(|act| {
            if let Action::Meddle(meddling) = act.0 { Some((meddling, now)) } else { None }
        }),
    );
    strikes.retain(|strike| now - strike.1 < STRIKE_SECONDS);
    for &(Meddling { power, at, .. }, began) in &*strikes {
        let (age, centre) = ((now - began) / STRIKE_SECONDS, lens.to_screen(at.centre()));
        let (radius, fade) = (
            ((power.entry().reach.max(3) * CHUNK_SIZE) as f32 * lens.zoom()).max(40.0) * age.sqrt(),
            1.0 - age * age,
        );
        painter.circle(
            centre,
            radius,
            colour_of(power).gamma_multiply(0.3 * fade),
            (3.0, colour_of(power).gamma_multiply(fade)),
        );
        for seed in (0..SPARKS).map(|spark| Seed::default().with(spark)) {
            let place = centre
                + egui::Vec2::angled(seed.unit() * std::f32::consts::TAU)
                    * radius
                    * seed.with(0).unit().sqrt();
            icons.paint(&painter, power.entry().icon, place, Color32::WHITE.gamma_multiply(fade));
        }
        canvas.ctx().request_repaint();
    }
}
