//! What the watcher has in hand to use on the map: an order for a town that they rule, or a power.

mod aiming;
mod charters;
mod palette;
mod planning;

use burgage_content::{
    Id,
    schema::{BuildingKind, DistrictKind},
};
use burgage_sim::Meddling;

pub(super) use self::palette::Palette;
use crate::{
    game::shows_present,
    map::{Census, Pointer, Renaming},
    prelude::*,
    screen::InitGameResource,
    ui::{AddUi, Canvas, Layer, kit},
    viewpoint::{Viewpoint, reset},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Tool>()
        .configure_sets(EguiPrimaryContextPass, UseTool.in_set(Layer::Badges).run_if(shows_present))
        .add_systems(OnEnter(Viewpoint::Thief), reset::<Tool>)
        .add_ui(UseTool, (put_down, rename).chain().before(planning::use_plan).before(aiming::aim_power))
        .add_plugins((palette::plugin, planning::plugin, aiming::plugin));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct UseTool;

#[derive(Resource, Clone, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    None,
    Plan(CityId, Plan),
    /// `to` holds the first town of a power that needs two, once it has been clicked.
    Power(Meddling),
    Rename,
}

/// A line holds the corners that have been clicked so far.
#[derive(Clone, PartialEq)]
pub(super) enum Plan {
    Place(Id<BuildingKind>),
    Street(Vec<Tile>),
    Lane(Vec<Tile>),
    Wall(Vec<Tile>),
    Ward(Option<Id<DistrictKind>>),
    PullDown,
    Settlers,
}

/// A right click puts any tool down, and so does the end of one's rule.
fn put_down(mut pointer: ResMut<Pointer>, census: Res<Census>, mut tool: ResMut<Tool>) {
    let is_deposed = matches!(*tool, Tool::Plan(city, _) if census.of(city).is_none_or(|it| !it.taken_over));
    if *tool != Tool::None && (pointer.right_clicked || is_deposed) {
        pointer.take();
        *tool = Tool::None;
    }
}

fn rename(mut commands: Commands, canvas: Res<Canvas>, mut pointer: ResMut<Pointer>, mut tool: ResMut<Tool>) {
    if *tool == Tool::Rename {
        Renaming::by_pointer(&mut pointer, &canvas, &mut commands);
        card(&canvas, &mut tool, "Rename", Renaming::HINT, |_| ());
    }
}

/// The tool's card, with a button that puts it down.
fn card(
    canvas: &Canvas,
    tool: &mut ResMut<Tool>,
    title: &str,
    hint: &str,
    buttons: impl FnOnce(&mut egui::Ui),
) {
    kit::tool_card(canvas, title, hint, |ui| {
        if ui.button("Cancel").on_hover_text("Or press Esc, or the right button").clicked() {
            **tool = Tool::None;
        }
        buttons(ui);
    });
}
