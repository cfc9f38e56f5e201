//! The character's attributes and inventory.

use burgage_content::schema::Attribute;
use burgage_sim::{Deal, Dress, Handling, Item};
use burgage_text::{counted, listed};

use super::{SideBox, SidePanel, surroundings::Surroundings};
use crate::{
    game::{Order, Playing},
    library::Library,
    prelude::*,
    screen::Phase,
    ui::{AddUi, Column, Icons, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_equals(SidePanel::Pack)
        .and_then(resource_changed::<SidePanel>.or_eager(resource_changed::<Surroundings>));
    app.init_resource::<Labels>()
        .add_systems(Update, read_labels.in_set(Phase::Camera).in_set(Playing).run_if(is_stale))
        .add_ui(SidePanel::Pack, show_pack);
}

/// For each item in the pack, its full name and any story that it has.
#[derive(Resource, Default)]
struct Labels(Vec<(String, Option<String>)>);

fn read_labels(world: &mut World) {
    let label = |item| (burgage_sim::label_of(world, item), burgage_sim::legend_of(world, item));
    let labels = world.resource::<Character>().pack.items.iter().map(label).collect();
    world.insert_resource(Labels(labels));
}

pub(crate) fn describe_attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Strength => "How much you can carry, and how well you force a lock or strike a blow.",
        Attribute::Deftness => "How quickly you pick a lock or a pocket.",
        Attribute::Quiet => "How little noise you make.",
        Attribute::Hearing => "How far off you can overhear talk.",
        Attribute::Charm => "How near to the true price a stallholder will come.",
    }
}

pub(super) fn describe_item(item: &Item, content: &Content) -> String {
    let description = match item.what {
        Ware::Thing(kind) => content.details[kind].description.as_str(),
        Ware::Good(_) => "Its price differs from city to city.",
    };
    match item.worth(content) {
        0 => description.to_owned(),
        worth => format!("{description} Worth about {worth} coin."),
    }
}

fn show_pack(
    mut commands: Commands,
    mut side: SideBox,
    character: Res<Character>,
    nearby: Res<Surroundings>,
    library: Res<Library>,
    icons: Res<Icons>,
    labels: Res<Labels>,
    mut picked: Local<Option<usize>>,
) {
    let (content, items) = (&*library.content, &character.pack.items);
    side.show(&character.name, |ui| {
        ui.horizontal(|ui| {
            icons.person(ui, &Dress::Character, character.persona.look, 76.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for attribute in Attribute::ALL {
                    let rank = character.persona.rank(attribute).to_string();
                    widgets::fact(ui, &format!("{attribute:?}"), rank, describe_attribute(attribute));
                }
            });
        });
        widgets::note(ui, &content.backgrounds[character.persona.background].description);
        let (load, most) = (character.load(content), character.capacity(content));
        widgets::gauge(ui, load as f32 / most as f32, &format!("Carrying {load} of {most}")).on_hover_text(
            "In bulk. Strength raises it. Bags of stolen coin take room until you are clear of the house.",
        );
        let (bags, prize) = (character.pack.bags, character.pack.prize);
        let swag = [
            (bags > 0).then(|| format!("{} of coin", counted(bags.into(), "bag"))),
            (prize > 0).then(|| "the prize".to_owned()),
        ];
        if swag.iter().any(Option::is_some) {
            widgets::note(ui, format!("That includes {}.", listed(swag.into_iter().flatten())));
        }
        if let (load, most @ 1..) = character.carted(content) {
            widgets::gauge(ui, load as f32 / most as f32, &format!("On your cart: {load} of {most}"));
        }
        if let Some((index, item)) = picked.and_then(|index| Some((index, items.get(index)?))) {
            widgets::footer("item").show(ui, |ui| {
                widgets::inset(ui, |ui| {
                    if let Some((name, legend)) = labels.0.get(index) {
                        ui.colored_label(theme::BRASS, capitalised(name));
                        legend.iter().for_each(|legend| drop(ui.small(legend)));
                    }
                    ui.small(describe_item(item, content));
                    widgets::warning(ui, item.owner.map(|_| "Stolen: only a fence will buy it."));
                    if let Some(action) = item_buttons(ui, index, item, &character, &nearby) {
                        commands.write_message(Order(action));
                    }
                });
            });
        }
        if items.is_empty() {
            return widgets::note(ui, "Your pack is empty.");
        }
        let name =
            Column::new("Item", |item: &Item| Value::text(item.what.name(content))).drawn(|ui, item| {
                icons.ware(ui, item.what);
                let colour = if item.owner.is_some() { theme::EMBER } else { theme::PARCHMENT };
                ui.colored_label(colour, capitalised(&item.what.name(content)));
            });
        let worth = Column::new("Worth", |item: &Item| Value::count(item.worth(content) as i64));
        let list = ListBox::new("pack", items)
            .column(name)
            .column(Column::new("Count", |item: &Item| Value::count(item.count)).width(48.0))
            .column(worth.width(52.0).explained("In coin, at the usual price."));
        *picked = Some(picked.unwrap_or(0).min(items.len() - 1));
        list.select(ui, &mut picked);
    });
}

fn item_buttons(
    ui: &mut egui::Ui,
    index: usize,
    item: &Item,
    character: &Character,
    nearby: &Surroundings,
) -> Option<Action> {
    let put = |at| Action::Handle(Handling::Put { item: index, count: item.count, at });
    let stores = nearby.stores.iter().filter(|store| store.is_furniture).take(3);
    let bid = nearby.stalls.as_ref().and_then(|stalls| *stalls.bids.get(index)?).filter(|&bid| bid > 0);
    let choices =
        (bid.map(|bid| (format!("Sell one for {bid}"), Action::Deal(Deal::SellItem(index, 1)))).into_iter())
            .chain([("Drop".to_owned(), put(character.at()))])
            .chain(stores.map(|store| (format!("Put {}", store.whereabouts), put(store.at))));
    ui.horizontal_wrapped(|ui| {
        choices.filter(|(text, _)| ui.button(text).clicked()).last().map(|(_, action)| action)
    })
    .inner
}
