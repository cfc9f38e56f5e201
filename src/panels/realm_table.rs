//! A sortable table of the realms that stand today. A click on one opens its page.

use burgage_sim::{Page, ReadEconomy, RealmSummary};

use super::{
    drawer::{self, Drawer},
    store,
};
use crate::{
    game::Refresh,
    map::{Census, Selection},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Column, ListBox, Value, theme},
};

pub(super) fn plugin(app: &mut App) {
    let is_stale =
        resource_equals(Drawer::Realms).and_then(on_message::<Refresh>.or_eager(resource_changed::<Drawer>));
    app.init_game_resource::<Rows>()
        .add_systems(
            Update,
            read_rows.pipe(store).after(Phase::Read).run_if(in_state(Screen::Game).and_then(is_stale)),
        )
        .add_ui(Drawer::Realms, show_realm_table);
}

#[derive(Resource, Default)]
struct Rows(Vec<Row>);

struct Row {
    realm: RealmSummary,
    ruler: String,
    war: Option<String>,
}

fn read_rows(world: &World) -> Rows {
    let (wording, today) = (world.wording(), world.clock().turn());
    let rows = burgage_sim::realms(world).into_iter().map(|realm| Row {
        ruler: format!("{}, {}", wording.name(realm.ruler.into(), today), wording.traits(realm.ruler)),
        war: realm.war.map(|war| wording.name(war.into(), today)),
        realm,
    });
    Rows(rows.collect())
}

fn show_realm_table(
    mut canvas: ResMut<Canvas>,
    rows: Res<Rows>,
    census: Res<Census>,
    mut selection: ResMut<Selection>,
) {
    drawer::show(&mut canvas, |ui| {
        let name = Column::new("Realm", |row: &Row| Value::text(&row.realm.name)).drawn(|ui, row| {
            let (_, key) = ui.allocate_space(egui::Vec2::splat(11.0));
            ui.painter().rect_filled(
                key,
                2.0,
                census.politics.banner(row.realm.id).map_or(theme::INK, |it| theme::rgb(it.colour)),
            );
            ui.colored_label(theme::BRASS, &row.realm.name);
        });
        let state = Column::new("Now", |row: &Row| Value::text(row.war.as_deref().unwrap_or("At peace")));
        let picked = ListBox::new("realms", &rows.0)
            .column(name.width(170.0))
            .column(Column::fixed(
                "Towns",
                44.0,
                "Won by settling, fealty, inheritance and war.",
                |row: &Row| Value::count(row.realm.towns.len() as u32),
            ))
            .sorted_by(Column::fixed(
                "People",
                56.0,
                "Those of its towns, less any who are under arms.",
                |row: &Row| Value::count(row.realm.people),
            ))
            .column(
                Column::new("Ruler", |row: &Row| Value::text(&row.ruler)).tooltip(|row| row.ruler.clone()),
            )
            .column(
                state
                    .width(if ui.available_width() < 800.0 { 90.0 } else { 200.0 })
                    .tooltip(|row| row.war.clone().unwrap_or("At peace".to_owned()))
                    .coloured(|row| if row.war.is_some() { theme::EMBER } else { theme::FADED }),
            )
            .selected(rows.0.iter().position(|row| *selection == Selection::Page(Page::Realm(row.realm.id))))
            .show(ui);
        if let Some(row) = picked {
            *selection = Selection::Page(rows.0[row].realm.id.into());
        }
    });
}
