//! A close look at the selected thing: what it is, where it is, and what it holds.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_chunk::PlaceId;
use burgage_content::{
    Id,
    schema::{Detail, Nature, Purpose},
};
use burgage_grid::Spot;
use burgage_sim::{Chain, Changes, Character, ThingId, Ware};

use super::inspector::{side_panel, title};
use crate::{
    game::{Fresh, WalkTo, floor_name},
    map::{Selection, Shown, Visit, translated},
    play::Side,
    scene::picture_of,
    screen::{Phase, Screen},
    ui::{Canvas, Icons, Layer, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = on_message::<Fresh>.or_eager(resource_changed::<Selection>);
    app.init_resource::<Examined>()
        .add_systems(
            Update,
            examine.pipe(keep).after(Phase::Aim).run_if(in_state(Screen::Game).and_then(is_stale)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (show_thing.in_set(Layer::Sides), mark_thing.in_set(Layer::Overlay))
                .run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Default)]
struct Examined(Option<Look>);

struct Look {
    chain: Chain,
    kind: Id<Detail>,
    ware: Ware,
    at: Spot,
    is_locked: bool,
    parts: Vec<(ThingId, Ware, String)>,
}

fn examine(world: &World, shown: Shown, selection: Res<Selection>, changes: Res<Changes>) -> Option<Look> {
    let Selection::Thing(thing) = *selection else { return None };
    let (chain, interior) = (burgage_sim::chain(world, &shown, thing)?, shown.interior(thing.place)?);
    let (node, details) = (interior.node(thing.node), &shown.content.details);
    let ware = |node: &burgage_detail::Node| {
        node.good
            .filter(|_| details[node.kind].nature == Nature::Item)
            .map_or(Ware::Thing(node.kind), Ware::Good)
    };
    let is_locked = details[node.kind].nature == Nature::Furniture
        && interior.lock(node.at).is_some()
        && !burgage_sim::is_unlocked(world, node.at);
    let parts = (interior.children(thing.node).map(|(node, part)| (ThingId { node, ..thing }, part)))
        .filter(|&(id, part)| !changes.is_taken(id) && !is_lurking(&details[part.kind]))
        .map(|(id, part)| (id, ware(part), burgage_sim::caption(world, &shown.content, id, &interior)));
    Some(Look { chain, kind: node.kind, ware: ware(node), at: node.at, is_locked, parts: parts.collect() })
}

/// Traps and prowlers are for the character to find.
pub(crate) fn is_lurking(detail: &Detail) -> bool {
    detail.serves(Purpose::Trap) || detail.serves(Purpose::Prowler)
}

fn keep(In(look): In<Option<Look>>, mut examined: ResMut<Examined>) {
    examined.0 = look;
}

fn show_thing(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    examined: Res<Examined>,
    shown: Shown,
    library: Res<crate::library::Library>,
    icons: Res<Icons>,
    character: Option<Res<Character>>,
) {
    let Some(look) = &examined.0 else { return };
    let (detail, first) = (&shown.content.details[look.kind], &look.chain.links[0]);
    side_panel(&mut canvas, |ui| {
        title(ui, &mut commands, &widgets::sentence(&first.text));
        ui.horizontal(|ui| {
            picture_of(look.ware, &library.art).into_iter().for_each(|sprite| icons.sprite(ui, sprite, 64.0));
            ui.vertical(|ui| {
                ui.label(&detail.description);
                let worth = look.ware.worth(&shown.content);
                let worth = (detail.nature == Nature::Item && worth > 1)
                    .then(|| format!(" Worth about {worth} coin."));
                widgets::note(ui, format!("{}.{}", floor_name(look.at.floor), worth.unwrap_or_default()));
            });
        });
        widgets::inset(ui, |ui| show_chain(ui, &mut commands, &look.chain));
        ui.horizontal(|ui| {
            if character.is_some() && ui.button("Walk there").clicked() {
                commands.write_message(WalkTo(look.at));
            }
            if matches!(first.thing.place, PlaceId::Building(..)) && ui.button("Browse the town").clicked() {
                commands.insert_resource(Side::Tree);
            }
        });
        if look.is_locked && character.is_some() {
            return widgets::note(ui, "It is locked.");
        } else if !look.parts.is_empty() {
            widgets::section(ui, if detail.nature == Nature::Person { "Holding" } else { "Contents" });
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (part, ware, name) in &look.parts {
                ui.horizontal(|ui| {
                    icons.ware(ui, *ware);
                    if ui.link(widgets::sentence(name)).clicked() {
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
            ui.label(format!(", {}", street.meaning)).on_hover_text(translated(street));
        }
        if let Some((city, name)) = &chain.city {
            ui.label(", ");
            if ui.link(name).clicked() {
                commands.write_message(Visit::Town(*city));
            }
        }
    });
}

fn mark_thing(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    storey: Res<crate::view::Storey>,
    examined: Res<Examined>,
) {
    if let Some(look) = examined.0.as_ref().filter(|look| lens.shows_street() && look.at.floor == storey.0) {
        crate::map::ring(&canvas.painter(), lens.to_screen(look.at.tile.centre()), lens.zoom() * 0.75);
    }
}
