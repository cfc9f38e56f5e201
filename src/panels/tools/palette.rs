//! The side panel that lists the powers and the moments to go back to, or the charters.

use burgage_sim::{CharterOffer, Meddling, Power, PowerGroup};

use super::{Tool, charters};
use crate::{
    controls::{Control, on_press},
    game::{Moments, Refresh, shows_present},
    map::Census,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, widgets},
    viewpoint::{Viewpoint, reset},
};

const WIDTH: f32 = 232.0;
const GROUPS: [(PowerGroup, &str); 4] = [
    (PowerGroup::Towns, "Towns"),
    (PowerGroup::Land, "Land"),
    (PowerGroup::Calamities, "Calamities"),
    (PowerGroup::Realms, "Realms"),
];

pub(super) fn plugin(app: &mut App) {
    let toggle = |mut palette: ResMut<Palette>| palette.toggle(Palette::Powers);
    let is_stale = resource_equals(Palette::Charters)
        .and_then(on_message::<Refresh>.or_eager(resource_changed::<Palette>));
    let read = (|world: &World| Offers(burgage_sim::charter_offers(world))).pipe(crate::panels::store);
    app.init_resource::<Palette>()
        .init_resource::<Offers>()
        .add_systems(OnEnter(Viewpoint::Thief), reset::<Palette>)
        .add_systems(OnExit(Screen::Game), reset::<Palette>)
        .add_systems(
            Update,
            (
                toggle.in_set(Phase::Input).run_if(on_press(Control::Powers)),
                read.after(Phase::Camera).run_if(is_stale),
            )
                .run_if(in_state(Screen::Game)),
        )
        .add_ui(
            Layer::Sides,
            show_palette.run_if(shows_present.and_then(not(resource_equals(Palette::Shut)))),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Palette {
    #[default]
    Shut,
    Powers,
    Charters,
}

impl Palette {
    pub(crate) fn toggle(&mut self, page: Self) {
        *self = if *self == page { Self::Shut } else { page };
    }
}

#[derive(Resource, Default)]
struct Offers(Vec<CharterOffer>);

fn show_palette(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    icons: Res<Icons>,
    census: Res<Census>,
    offers: Res<Offers>,
    moments: Res<Moments>,
    mut palette: ResMut<Palette>,
    mut tool: ResMut<Tool>,
) {
    canvas.panel("palette", widgets::fixed_panel(egui::Panel::left("palette"), WIDTH), |ui| {
        let shows_powers = *palette == Palette::Powers;
        if widgets::title_bar(ui, if shows_powers { "Powers" } else { "Rule a town" }, "Close") {
            (*palette, *tool) = default();
        }
        if shows_powers {
            offer_moments(ui, &mut commands, &icons, &moments);
        }
        egui::ScrollArea::vertical().id_salt(shows_powers).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 8.0);
            if shows_powers {
                list_powers(ui, &icons, &mut tool);
            } else if charters::show(ui, &mut commands, &census, &offers.0) {
                *palette = Palette::Shut;
            }
        });
    });
}

fn offer_moments(ui: &mut egui::Ui, commands: &mut Commands, icons: &Icons, moments: &Moments) {
    let button = ui
        .add_enabled_ui(moments.list().next().is_some(), |ui| {
            kit::tool_button(ui, icons.image("undo"), "Go back…", ui.available_width(), false)
        })
        .inner;
    let button =
        button.on_disabled_hover_text("Once you have used a power, you can go back to the moment before it.");
    egui::Popup::menu(&button).show(|ui| {
        for (place, power, date) in moments.list() {
            let text = power.map_or(format!("Where you were: {date}"), |power| {
                format!("Before {}: {date}", power.entry().byname)
            });
            if ui.button(text).clicked() {
                commands.queue(move |world: &mut World| Moments::go_back(world, place));
            }
        }
    });
}

fn list_powers(ui: &mut egui::Ui, icons: &Icons, tool: &mut ResMut<Tool>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut offer = |ui: &mut egui::Ui,
                     (icon, name, hint): (&str, &str, &str),
                     is_on: &dyn Fn(&Tool) -> bool,
                     taken: Tool| {
        if kit::tool_button(ui, icons.image(icon), name, ui.available_width(), is_on(tool))
            .on_hover_text(hint)
            .clicked()
        {
            **tool = if is_on(tool) { Tool::None } else { taken };
        }
    };
    for (group, title) in GROUPS {
        widgets::section(ui, title);
        for &power in Power::ALL.iter().filter(|power| power.entry().group == group) {
            let (entry, meddling) = (power.entry(), Meddling { power, at: default(), to: None, ore: None });
            offer(
                ui,
                (entry.icon, entry.label, entry.effect),
                &|tool| matches!(tool, Tool::Power(it) if it.power == power),
                Tool::Power(meddling),
            );
        }
        if group == PowerGroup::Towns {
            offer(
                ui,
                ("quill", "Rename anything", crate::map::Renaming::HINT),
                &|tool| *tool == Tool::Rename,
                Tool::Rename,
            );
        }
    }
}
