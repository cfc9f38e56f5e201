//! The panel for a selected room, piece of furniture or item.

use burgage_chunk::PlaceId;
use burgage_content::{
    Id,
    schema::{Detail, Nature},
};
use burgage_sim::{Chain, Memory, Taken};

use super::{
    ReadSelection,
    inspector::{side_panel, title},
    store,
};
use crate::{
    game::WalkTo,
    library::{Library, ware_sprite},
    map::{Selection, Shown, Visit, ring, with_meaning},
    play::SidePanel,
    prelude::*,
    scene::Crowds,
    scene::is_trap_or_prowler,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, widgets},
    view::{Lens, ShownFloor},
    viewpoint::Played,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SelectedThing>()
        .add_systems(Update, read_thing.map(SelectedThing).pipe(store).in_set(ReadSelection))
        .add_ui(Layer::Sides, show_thing.run_if(in_state(Screen::Game)))
        .add_ui(Layer::Overlay, mark_thing.run_if(in_state(Screen::Game)));
}

#[derive(Resource, Default)]
struct SelectedThing(Option<ThingInfo>);

struct ThingInfo {
    chain: Chain,
    kind: Id<Detail>,
    ware: Ware,
    at: Spot,
    is_locked: bool,
    parts: Vec<(ThingId, Ware, String)>,
}

pub(super) fn ware_of(node: &burgage_detail::Node, content: &Content) -> Ware {
    let good = node.good.filter(|_| content.details[node.kind].nature == Nature::Item);
    good.map_or(Ware::Thing(node.kind), Ware::Good)
}

fn read_thing(
    world: &World,
    shown: Shown,
    played: Played,
    crowds: Res<Crowds>,
    selection: Res<Selection>,
) -> Option<ThingInfo> {
    let Selection::Thing(thing) = *selection else { return None };
    let stationed = |station| crowds.stationed(world, station);
    let (chain, interior) =
        (burgage_sim::chain(world, &shown, thing, stationed)?, shown.interior(thing.place)?);
    let (node, details) = (interior.node(thing.node), &shown.content.details);
    let taken = world.resource::<Taken>();
    let is_known = |at| !played.is_some() || world.resource::<Memory>().holds(at);
    let ware = |node| ware_of(node, &shown.content);
    let is_locked = details[node.kind].nature == Nature::Furniture
        && interior.lock(node.at).is_some()
        && !burgage_sim::is_unlocked(world, node.at);
    let parts = (interior.children(thing.node).map(|(node, part)| (ThingId { node, ..thing }, part)))
        .filter(|&(id, part)| {
            is_known(part.at) && !taken.contains(id) && !is_trap_or_prowler(&details[part.kind])
        })
        .map(|(id, part)| {
            (id, ware(part), burgage_sim::caption(world, &shown.content, id, &interior, stationed))
        })
        .collect();
    Some(ThingInfo { chain, kind: node.kind, ware: ware(node), at: node.at, is_locked, parts })
}

fn show_thing(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    selected: Res<SelectedThing>,
    shown: Shown,
    library: Res<Library>,
    icons: Res<Icons>,
    played: Played,
) {
    let Some(info) = &selected.0 else { return };
    let (detail, first) = (&shown.content.details[info.kind], &info.chain.links[0]);
    side_panel(&mut canvas, |ui| {
        title(ui, &mut commands, &capitalised(&first.text));
        ui.horizontal(|ui| {
            ware_sprite(info.ware, &library.art)
                .into_iter()
                .for_each(|sprite| icons.sprite(ui, sprite, 64.0));
            ui.vertical(|ui| {
                ui.label(&detail.description);
                let worth = info.ware.worth(&shown.content);
                let worth = (detail.nature == Nature::Item && worth > 1)
                    .then(|| format!(" Worth about {worth} coin."));
                widgets::note(ui, format!("{}.{}", info.at.floor.name(), worth.unwrap_or_default()));
            });
        });
        widgets::inset(ui, |ui| show_chain(ui, &mut commands, &info.chain));
        ui.horizontal(|ui| {
            if played.is_some() && ui.button("Walk there").clicked() {
                commands.write_message(WalkTo(info.at));
            }
            if !played.is_some()
                && matches!(first.thing.place, PlaceId::Building(..))
                && ui.button("Browse the town").clicked()
            {
                commands.insert_resource(SidePanel::Tree);
            }
        });
        if info.is_locked && played.is_some() {
            return widgets::note(ui, "It is locked.");
        } else if !info.parts.is_empty() {
            widgets::section(ui, if detail.nature == Nature::Person { "Holding" } else { "Contents" });
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (part, ware, name) in &info.parts {
                ui.horizontal(|ui| {
                    icons.ware(ui, *ware);
                    if ui.link(capitalised(name)).clicked() {
                        commands.write_message(Visit::Thing(*part));
                    }
                });
            }
        });
    });
}

fn show_chain(ui: &mut egui::Ui, commands: &mut Commands, chain: &Chain) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for link in &chain.links {
            ui.label(link.lead);
            if ui.link(&link.text).clicked() {
                commands.write_message(Visit::Thing(link.thing));
            }
        }
        if let Some(street) = &chain.street {
            ui.label(format!(", {}", street.meaning)).on_hover_text(with_meaning(street));
        }
        if let Some((city, name)) = &chain.city {
            ui.label(", ");
            if ui.link(name).clicked() {
                commands.write_message(Visit::Town(*city));
            }
        }
    });
}

fn mark_thing(canvas: Res<Canvas>, lens: Res<Lens>, storey: Res<ShownFloor>, selected: Res<SelectedThing>) {
    if let Some(info) = selected.0.as_ref().filter(|info| lens.shows_street() && info.at.floor == storey.0) {
        ring(&canvas.painter(), lens.to_screen(info.at.tile.centre()), lens.zoom() * 0.75);
    }
}
