//! The card of what the character can do and take here, with buttons for the pack and the market.

use burgage_sim::{CharacterAction, Handling, Item, Offer, Store};

use super::{
    SidePanel,
    choices::{next_mark, show_key},
    counters,
    log::Log,
    surroundings::Surroundings,
    talk,
};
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
const MOST_STORES: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, act_by_keys.in_set(Phase::Input).in_set(Playing))
        .add_ui(Layer::Marks, mark_target.in_set(Playing))
        .add_ui(Layer::Floating, show_card.in_set(Playing));
}

fn act_by_keys(
    controls: Res<Controls>,
    side: Res<SidePanel>,
    mut nearby: ResMut<Surroundings>,
    mut commands: Commands,
) {
    if side.takes_the_keys() {
        return;
    }
    if controls.just_pressed(Control::NextUse) {
        nearby.marked = next_mark(nearby.marked, nearby.rows.len());
    }
    let store = nearby.stores.iter().find(|store| !store.finds.is_empty());
    if let Some(offer) = nearby.marked_offer().filter(|_| controls.just_pressed(Control::Use)) {
        take_up(offer, &mut commands);
    } else if let Some(store) = store.filter(|_| controls.just_pressed(Control::Take)) {
        commands.write_message(Order(Action::Handle(Handling::TakeAll(store.at))));
    }
}

fn take_up(offer: &Offer, commands: &mut Commands) {
    match offer.counter() {
        Some(counter) => return counters::open(counter, commands),
        None if matches!(offer.action, CharacterAction::Ask(..)) => talk::open(offer.at, commands),
        None => {}
    }
    commands.write_message(Order(offer.action.clone().into()));
}

fn mark_target(canvas: Res<Canvas>, lens: Res<Lens>, character: Res<Character>, nearby: Res<Surroundings>) {
    let target = nearby.marked_offer().map(|offer| offer.at);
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
    nearby: Res<Surroundings>,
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
            let stores = nearby
                .stores
                .iter()
                .filter(|store| !store.finds.is_empty() && !side.takes_the_keys())
                .take(MOST_STORES);
            for (index, store) in stores.enumerate() {
                let key = (index == 0).then(|| preferences.key_name(Control::Take));
                chosen = chosen.take().or(show_store(ui, store, key, &icons, &library.content));
            }
            if let Some(action) = chosen {
                commands.write_message(Order(action));
            }
            let use_key = preferences.key_name(Control::Use);
            for (row, &index) in nearby.rows.iter().enumerate().filter(|_| !side.takes_the_keys()) {
                let offer = &nearby.offers[index];
                if show_offer(ui, offer, (Some(row) == nearby.marked).then_some(&use_key)).clicked() {
                    take_up(offer, &mut commands);
                }
            }
            ui.horizontal(|ui| {
                ui.colored_label(theme::BRASS, format!("{} coin", number(character.pack.purse)))
                    .on_hover_text(
                        "Trade, treasure and theft fill your purse. Fares, beds, tools and gifts empty it.",
                    );
                if nearby.rows.len() > usize::from(nearby.marked.is_some()) && !side.takes_the_keys() {
                    widgets::note(ui, format!("{}: next action", preferences.key_name(Control::NextUse)));
                }
                widgets::at_right(ui, |ui| {
                    let market = if nearby.stalls.is_some() { "Market" } else { "Travel" };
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
            if store.finds[..index].iter().any(|earlier| earlier.item.what == find.item.what) {
                continue;
            }
            let alike = store.finds.iter().filter(|other| other.item.what == find.item.what);
            let count = alike.map(|other| other.item.count).sum();
            icons.ware(ui, find.item.what);
            let hint = format!("{}\nClick to take.", super::pack::describe_item(&find.item, content));
            if ui.link(Item { count, ..find.item }.label(content)).on_hover_text(hint).clicked() {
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

/// `key` is given for the marked row.
fn show_offer(ui: &mut egui::Ui, offer: &Offer, key: Option<&str>) -> egui::Response {
    let (label, note) = offer
        .counter()
        .map_or((offer.label.as_str(), offer.note.as_str()), |it| (counters::words(it).opener, ""));
    ui.horizontal(|ui| {
        show_key(ui, key);
        let button = ui.add(egui::Button::new(label).selected(key.is_some()));
        ui.add(egui::Label::new(RichText::new(note).small().weak()).wrap());
        button
    })
    .inner
}
