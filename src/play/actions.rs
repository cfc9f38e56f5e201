//! The card of what the character can do and take here, with buttons for the pack and the market.

use burgage_sim::{Handling, Offer, Store};

use super::{SidePanel, log::Log, surroundings::Surroundings};
use crate::{
    controls::{Control, Controls},
    game::{Order, Playing},
    library::Library,
    preferences::Preferences,
    prelude::*,
    screen::Phase,
    ui::{AddUi, Canvas, Icons, Layer, theme, widgets},
    view::Lens,
};

const WIDTH: f32 = 400.0;
/// The height of a row, and the share of the map's height that the rows may take.
const ROW: f32 = 26.0;
const ROOM: f32 = 0.25;
const MOST_STORES: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, act_by_keys.in_set(Phase::Input).in_set(Playing))
        .add_ui(Layer::Marks, mark_target.in_set(Playing))
        .add_ui(Layer::Floating, show_card.in_set(Playing));
}

fn act_by_keys(controls: Res<Controls>, mut nearby: ResMut<Surroundings>, mut orders: MessageWriter<Order>) {
    if controls.just_pressed(Control::NextUse) {
        nearby.marked = (nearby.marked + 1) % nearby.offers.len().max(1);
    }
    let marked = nearby.offers.get(nearby.marked).filter(|_| controls.just_pressed(Control::Use));
    let store = nearby.stores.iter().find(|store| !store.finds.is_empty());
    let store = store.filter(|_| controls.just_pressed(Control::Take));
    let take = store.map(|store| Action::Handle(Handling::TakeAll(store.at)));
    orders.write_batch(marked.map(|offer| offer.action.clone().into()).or(take).map(Order));
}

fn mark_target(canvas: Res<Canvas>, lens: Res<Lens>, character: Res<Character>, nearby: Res<Surroundings>) {
    let target = nearby.offers.get(nearby.marked).map(|offer| offer.at);
    if let Some(Spot { tile, .. }) = target.filter(|&at| at != character.at() && lens.shows_street()) {
        let frame = lens.tile_to_screen(tile);
        canvas.painter().rect_stroke(frame, 4.0, (1.5, theme::BRASS), egui::StrokeKind::Inside);
    }
}

/// The card stands beside the stealth card, or above it where the map is too narrow for both.
fn foot_of_card(canvas: &Canvas) -> egui::Pos2 {
    let (centred, half) = (canvas.free().shrink(10.0).center_bottom(), WIDTH / 2.0 + 16.0);
    match canvas.card_rect("exposure") {
        Some(other) if other.right() + 2.0 * half > canvas.free().right() => {
            egui::pos2(centred.x, other.top() - 6.0)
        }
        Some(other) => egui::pos2(centred.x.max(other.right() + half), centred.y),
        None => centred,
    }
}

fn show_card(
    mut commands: Commands,
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    library: Res<Library>,
    icons: Res<Icons>,
    preferences: Res<Preferences>,
    character: Res<Character>,
    log: Res<Log>,
    mut nearby: ResMut<Surroundings>,
    mut side: ResMut<SidePanel>,
) {
    if !lens.shows_ground() {
        return;
    }
    let area = egui::Area::new("hands".into()).pivot(egui::Align2::CENTER_BOTTOM).fade_in(false);
    let card = canvas.pin(area.fixed_pos(foot_of_card(&canvas)), |ui| {
        egui::Frame::popup(ui.style()).fill(theme::OAK.gamma_multiply(0.94)).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = egui::vec2(5.0, 3.0);
            let mut chosen = None;
            let stores = nearby.stores.iter().filter(|store| !store.finds.is_empty()).take(MOST_STORES);
            for (index, store) in stores.enumerate() {
                let key = (index == 0).then(|| preferences.key_name(Control::Take));
                chosen = chosen.take().or(show_store(ui, store, key, &icons, &library.content));
            }
            let Surroundings { offers, marked, stalls, .. } = &mut *nearby;
            let rows = ((canvas.free().height() * ROOM - ui.min_rect().height()) / ROW).max(3.0) as usize;
            let first = (*marked + 2).min(offers.len()).saturating_sub(rows);
            for (index, offer) in offers.iter().enumerate().skip(first).take(rows) {
                let next = (*marked + 1) % offers.len();
                let keys = [(*marked, Control::Use), (next, Control::NextUse)];
                let key = keys.into_iter().find(|&(row, _)| row == index);
                let key = key.map(|(_, control)| preferences.key_name(control));
                if show_offer(ui, offer, index == *marked, key).clicked() {
                    chosen = Some(offer.action.clone().into());
                }
            }
            if let Some(action) = chosen {
                commands.write_message(Order(action));
            }
            ui.horizontal(|ui| {
                ui.colored_label(theme::BRASS, format!("{} coin", number(character.pack.purse)))
                    .on_hover_text(
                        "Trade, treasure and theft fill your purse. Fares, beds, tools and gifts empty it.",
                    );
                widgets::at_right(ui, |ui| {
                    let market = if stalls.is_some() { "Market" } else { "Travel" };
                    for (page, name, control) in [
                        (SidePanel::Pack, "Pack", Control::Pack),
                        (SidePanel::Market, market, Control::Trade),
                    ] {
                        let button = egui::Button::new(format!("{name} ({})", preferences.key_name(control)));
                        if ui.add(button.selected(*side == page)).clicked() {
                            side.toggle(page);
                        }
                    }
                });
            });
        });
    });
    log.show(&canvas, card.response.rect.center_top());
}

fn show_store(
    ui: &mut egui::Ui,
    store: &Store,
    key: Option<String>,
    icons: &Icons,
    content: &Content,
) -> Option<Action> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.weak(capitalised(&store.whereabouts));
        for (index, find) in store.finds.iter().enumerate() {
            icons.ware(ui, find.item.what);
            let hint = format!("{}\nClick to take.", super::pack::describe_item(&find.item, content));
            if ui.link(find.item.label(content)).on_hover_text(hint).clicked() {
                chosen = Some(Handling::Take(store.at, index));
            }
        }
        let verb = if store.finds.iter().any(|find| find.item.owner.is_some()) { "Steal" } else { "Take" };
        let key = key.map_or(String::new(), |key| format!(" ({key})"));
        if ui.small_button(format!("{verb} all{key}")).clicked() {
            chosen = Some(Handling::TakeAll(store.at));
        }
    });
    chosen.map(Action::Handle)
}

/// `key` is the key that does this row's action, or moves the mark to it.
fn show_offer(ui: &mut egui::Ui, offer: &Offer, is_marked: bool, key: Option<String>) -> egui::Response {
    ui.horizontal(|ui| {
        let (colour, effect) =
            if is_marked { (theme::BRASS, "does this") } else { (theme::FADED, "marks this") };
        let name = RichText::new(key.as_deref().unwrap_or_default()).color(colour);
        let label = ui.add_sized([22.0, 20.0], egui::Label::new(name));
        if let Some(key) = key {
            label.on_hover_text(format!("{key} {effect}."));
        }
        let button = ui.add(egui::Button::new(&offer.label).selected(is_marked));
        ui.add(egui::Label::new(RichText::new(&offer.note).small().weak()).truncate());
        button
    })
    .inner
}
