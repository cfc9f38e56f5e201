//! The orders that are given on the map: placing, drawing, zoning, pulling down and sending settlers.

use bevy::platform::collections::HashSet;
use burgage_content::{
    Id,
    schema::{BuildingKind, Zone},
};
use burgage_layout::{LotId, SettlementId, Town};
use burgage_sim::{CityOrder, Commission, WorkAim};

use super::{Plan, Tool, UseTool, aiming::Sighted, card};
use crate::{
    game::{Acted, Order, Refresh},
    map::{Pointer, Shown, ring},
    panels::inspector::{building_icon, purpose},
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Icons, kit, theme, widgets},
    view::Lens,
};

/// In tiles: about how far a ward spreads from its heart.
const WARD_RADIUS: f32 = 52.0;
/// In points: a click this near a lot is on it, and one this near the last corner ends a line.
const NEAR: f32 = 14.0;
/// The most tiles of one leg that are checked for obstacles.
const LONGEST_LEG: i32 = 300;

pub(super) fn plugin(app: &mut App) {
    let is_stale = in_state(Screen::Game).and_then(on_message::<Refresh>.or_eager(resource_changed::<Tool>));
    app.init_resource::<Placing>()
        .add_systems(
            Update,
            (clear_lines, read_placing.pipe(crate::panels::store).run_if(is_stale)).after(Phase::Camera),
        )
        .add_ui(UseTool, use_plan.before(super::aiming::aim_power));
}

/// The building in hand, and the lots that would take it.
#[derive(Resource, Default)]
pub(super) struct Placing(Option<(Commission, Vec<LotId>)>);

fn read_placing(world: &World) -> Placing {
    let Tool::Plan(city, Plan::Place(kind)) = *world.resource() else { return default() };
    let offer = burgage_sim::rule_report(world, city)
        .and_then(|report| report.offers.into_iter().find(|offer| offer.kind == kind));
    Placing(offer.map(|offer| (offer, burgage_sim::lots_for(world, city, kind))))
}

/// A line that was refused stays, so that it can be mended.
fn clear_lines(mut acts: MessageReader<Acted>, mut tool: ResMut<Tool>) {
    for Acted(action) in acts.read() {
        match (action, &mut *tool) {
            (Action::Order(_, CityOrder::Wall(_) | CityOrder::Settlers(_)), tool) => *tool = Tool::None,
            (
                Action::Order(_, CityOrder::Street(_) | CityOrder::Lane(_)),
                Tool::Plan(_, Plan::Street(line) | Plan::Lane(line)),
            ) => line.clear(),
            _ => {}
        }
    }
}

/// The map of the ruled town, and the pointer on it.
struct Board<'a> {
    canvas: &'a Canvas,
    painter: egui::Painter,
    lens: &'a Lens,
    town: &'a Town,
    content: &'a Content,
    at: Option<egui::Pos2>,
    is_clicked: bool,
}

pub(super) fn use_plan(
    mut commands: Commands,
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    icons: Res<Icons>,
    shown: Shown,
    placing: Res<Placing>,
    mut pointer: ResMut<Pointer>,
    mut sighted: ResMut<Sighted>,
    mut tool: ResMut<Tool>,
) {
    let Tool::Plan(city, mut plan) = tool.clone() else { return };
    let (Some(town), content, taken) = (shown.town(city), &*shown.content, pointer.take()) else { return };
    let board = Board {
        canvas: &canvas,
        painter: canvas.painter(),
        lens: &lens,
        town,
        content,
        at: taken.map(|it| it.0),
        is_clicked: taken.is_some_and(|it| it.1),
    };
    let clicked = board.at.filter(|_| board.is_clicked).map(|at| lens.tile_at(at));
    let (mut order, title, hint) = match &mut plan {
        Plan::Place(kind) => {
            let hint = match &placing.0 {
                Some((Commission { refusal: Some(refusal), .. }, lots)) if lots.is_empty() => refusal,
                _ => "Click any marked lot. The builders open the streets that lead to it.",
            };
            (board.place(*kind, &placing, &icons), content.buildings[*kind].name.as_str(), hint)
        }
        Plan::Street(line) => (
            board.draw_line(line, false).then(|| CityOrder::Street(line.clone())),
            "Street",
            "Click its corners, from a street out into the fields, and click the last again. It brings lots for homes and shops.",
        ),
        Plan::Lane(line) => (
            board.draw_line(line, false).then(|| CityOrder::Lane(line.clone())),
            "Lane",
            "Click its corners over open country, and click the last again. It brings lots for farms, woodcutters and mines.",
        ),
        Plan::Wall(line) => (
            board.draw_line(line, true).then(|| CityOrder::Wall(line.clone())),
            "Wall",
            "Click its corners all round the marked lots, and then the first again.",
        ),
        Plan::Ward(district) => {
            board.mark_free_lots();
            board.at.into_iter().for_each(|at| ring(&board.painter, at, WARD_RADIUS * lens.zoom()));
            board.tell(|ui| _ = ui.label(format!("{} coin", number(content.economy.ruling.ward_coin))));
            (
                clicked.map(|heart| CityOrder::Ward(heart, *district)),
                "Ward",
                "Click beyond the marked lots. It gets streets and lots of its own, and farms there make way.",
            )
        }
        Plan::PullDown => (
            board.pull_down(),
            "Pull down",
            "Click a building. Its lot is freed, and nothing is saved from it.",
        ),
        Plan::Settlers => {
            board.at.into_iter().for_each(|at| sighted.show(&canvas, &lens, at));
            (
                clicked.map(CityOrder::Settlers),
                "Send settlers",
                "Click good land, ten cells or more from any town. The new town has a steward of its own, and trades with yours.",
            )
        }
    };
    card(&canvas, &mut tool, title, hint, |ui| order = order.take().or(offer_buttons(ui, &mut plan)));
    if let Some(order) = order {
        commands.write_message(Order(Action::Order(city, order)));
    }
    if board.is_clicked {
        commands.write_message(RequestRedraw);
    }
    if *tool != Tool::None {
        tool.set_if_neq(Tool::Plan(city, plan));
    }
}

fn offer_buttons(ui: &mut egui::Ui, plan: &mut Plan) -> Option<CityOrder> {
    match plan {
        Plan::Place(kind) => widgets::button(ui, "Anywhere", "Let the steward choose the lot")
            .then_some(CityOrder::Begin(WorkAim::Build(*kind))),
        Plan::Wall(line) if line.is_empty() => {
            widgets::button(ui, "Round all the lots", "Let the steward choose the line")
                .then(|| CityOrder::Wall(Vec::new()))
        }
        Plan::Street(line) | Plan::Lane(line) | Plan::Wall(line) if !line.is_empty() => {
            if widgets::button(ui, "Back", "Take back the last corner") {
                line.pop();
            }
            let (corners, is_done) =
                (line.clone(), ui.add_enabled(line.len() > 1, egui::Button::new("Lay it out")).clicked());
            is_done.then_some(match plan {
                Plan::Street(_) => CityOrder::Street(corners),
                Plan::Lane(_) => CityOrder::Lane(corners),
                _ => CityOrder::Wall(corners),
            })
        }
        _ => None,
    }
}

impl Board<'_> {
    fn tell(&self, draw: impl FnOnce(&mut egui::Ui)) {
        if let Some(at) = self.at {
            kit::at_pointer(self.canvas, at, draw);
        }
    }

    fn frame_of(&self, lot: LotId) -> Option<egui::Rect> {
        Some(self.lens.tiles_to_screen(self.town.lots().get(lot.index())?.area).shrink(1.0))
            .filter(|frame| frame.intersects(self.canvas.free()))
    }

    fn mark(&self, frame: egui::Rect, strength: f32) {
        self.painter.rect(
            frame,
            1.0,
            Color32::WHITE.gamma_multiply(0.3 * strength),
            (1.5, Color32::WHITE.gamma_multiply(0.9 * strength)),
            egui::StrokeKind::Inside,
        );
    }

    /// Those in town, which no new wall may cross.
    fn mark_free_lots(&self) {
        let lots = self.town.free_lots_of(SettlementId::TOWN).filter(|(_, lot)| lot.zone != Zone::Country);
        lots.filter_map(|(id, _)| self.frame_of(id)).for_each(|frame| self.mark(frame, 0.6));
    }

    fn place(&self, id: Id<BuildingKind>, placing: &Placing, icons: &Icons) -> Option<CityOrder> {
        let (offer, lots) = placing.0.as_ref().filter(|(offer, _)| offer.kind == id)?;
        let frames: Vec<_> = lots.iter().filter_map(|&lot| Some((lot, self.frame_of(lot)?))).collect();
        frames.iter().for_each(|&(_, frame)| self.mark(frame, 1.0));
        let (at, kind) = (self.at?, &self.content.buildings[id]);
        let nearest = frames
            .iter()
            .min_by_key(|(_, frame)| (frame.distance_to_pos(at) as u32, frame.center().distance(at) as u32));
        let hovered = nearest.filter(|(_, frame)| frame.distance_to_pos(at) < NEAR);
        if let Some(&(_, frame)) = hovered {
            self.painter.rect(
                frame,
                2.0,
                theme::BRASS.gamma_multiply(0.6),
                (2.0, theme::BRASS),
                egui::StrokeKind::Outside,
            );
            let side = (0.7 * frame.size().min_elem()).clamp(12.0, 48.0);
            icons.paint_image(
                &self.painter,
                &building_icon(kind, icons),
                egui::Rect::from_center_size(frame.center(), egui::Vec2::splat(side)),
            );
        }
        self.tell(|ui| {
            ui.colored_label(theme::BRASS, &kind.name);
            ui.small(purpose(kind, self.content));
            widgets::note(ui, format!("Takes {}, as it rises.", offer.cost));
            offer.lack.iter().for_each(|lack| {
                _ = ui.label(RichText::new(format!("The town lacks {lack}.")).small().color(theme::SKY))
            });
            widgets::warning(ui, hovered.is_none().then_some("Point at a marked lot."));
        });
        let (lot, _) = hovered.filter(|_| self.is_clicked)?;
        Some(CityOrder::Place(id, self.town.lots()[lot.index()].area.centre()))
    }

    /// Adds a corner at a click. Returns whether the click ended the line.
    fn draw_line(&self, line: &mut Vec<Tile>, is_ring: bool) -> bool {
        self.mark_free_lots();
        let mut points: Vec<_> = line.iter().map(|tile| self.lens.to_screen(tile.centre())).collect();
        let end = if is_ring {
            points.first().filter(|_| line.len() > 2)
        } else {
            points.last().filter(|_| line.len() > 1)
        };
        let is_on_end = end.zip(self.at).is_some_and(|(end, at)| end.distance(at) < NEAR);
        points.iter().for_each(|&point| _ = self.painter.circle(point, 5.0, theme::BRASS, (1.5, theme::INK)));
        points.extend(self.at);
        let width = (3.0 * self.lens.zoom()).max(3.0);
        self.painter.line(points.clone(), (width + 2.0, theme::INK.gamma_multiply(0.6)));
        self.painter.line(points, (width, theme::BRASS.gamma_multiply(0.8)));
        let course: Vec<_> = line.iter().copied().chain(self.at.map(|at| self.lens.tile_at(at))).collect();
        let is_barred = !is_ring && self.mark_obstacles(&course);
        let Some(tile) = self.at.map(|at| self.lens.tile_at(at)) else { return false };
        if !line.is_empty() {
            let whole: Vec<_> = line.iter().copied().chain((!is_on_end).then_some(tile)).collect();
            let cost = if is_ring {
                "Stone and wages are paid as it rises.".to_owned()
            } else {
                format!("{} coin", number(burgage_sim::street_cost(&whole, self.content)))
            };
            self.tell(|ui| {
                ui.label(if is_on_end { format!("Click to lay it out. {cost}") } else { cost });
                widgets::warning(ui, is_barred.then_some("It must get round what is marked in red."));
            });
        }
        if self.is_clicked && !is_on_end && line.last() != Some(&tile) {
            line.push(tile);
        }
        self.is_clicked && is_on_end
    }

    /// The buildings and the walls, built or planned, that a line runs into. Returns whether there are any.
    fn mark_obstacles(&self, corners: &[Tile]) -> bool {
        let leg = |ends: &[Tile]| {
            let (from, to, steps) =
                (ends[0].centre(), ends[1].centre(), ends[0].steps_to(ends[1]).clamp(1, LONGEST_LEG));
            (0..=steps).map(move |step| Tile::containing(from.lerp(to, step as f32 / steps as f32)))
        };
        let course: HashSet<_> =
            corners.windows(2).flat_map(leg).flat_map(|tile| Area::around(tile, 1).iter()).collect();
        let Some(area) = Area::bounding(course.iter().copied()) else { return false };
        let lots = self
            .town
            .buildings_in(area)
            .map(|building| building.footprint.area())
            .filter(|lot| lot.grown(-1).iter().any(|tile| course.contains(&tile)));
        let walls =
            self.town.wall_tiles().filter(|tile| course.contains(tile)).map(|tile| Area::around(tile, 1));
        let obstacles: Vec<_> = lots.chain(walls).collect();
        for &obstacle in &obstacles {
            self.painter.rect_filled(
                self.lens.tiles_to_screen(obstacle),
                1.0,
                theme::EMBER.gamma_multiply(0.6),
            );
        }
        !obstacles.is_empty()
    }

    fn pull_down(&self) -> Option<CityOrder> {
        let tile = self.lens.tile_at(self.at?);
        let building =
            self.town.building_at(tile).or_else(|| self.town.buildings_in(Area::around(tile, 0)).next())?;
        let frame = self.lens.tiles_to_screen(building.footprint.area());
        self.painter.rect(
            frame,
            2.0,
            theme::EMBER.gamma_multiply(0.4),
            (2.0, theme::EMBER),
            egui::StrokeKind::Outside,
        );
        self.tell(|ui| {
            ui.colored_label(theme::BRASS, &self.content.buildings[building.kind].name);
            ui.small(purpose(&self.content.buildings[building.kind], self.content));
        });
        self.is_clicked.then_some(CityOrder::PullDown(building.id))
    }
}
