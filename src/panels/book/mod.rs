//! The history book, in the side panel: its contents, a page, or one event with its causes.

mod pages;
mod reading;

use burgage_sim::Page;

pub(super) use self::reading::Entry;
use self::{
    pages::{Pages, icon_of},
    reading::{Bookmark, Reading, read},
};
use super::{Stars, star_button, store};
use crate::{
    controls::{Control, on_press},
    game::Refresh,
    map::{MovedByHand, Selection, Visit},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, widgets},
    view::Lens,
};

const WIDTH: f32 = 410.0;
/// The seconds between two readings of a page while the game runs, so that its lines stay put.
const REREADING: f32 = 1.5;
const TRAIL: usize = 100;
/// In points a tile: the whole of a town and the land round it.
const PLACE_ZOOM: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (follow_trail.run_if(resource_changed::<Selection>), read.pipe(store).run_if(is_stale)).chain();
    app.init_game_resource::<Reading>()
        .init_game_resource::<Bookmark>()
        .init_game_resource::<Trail>()
        .add_systems(
            Update,
            toggle.in_set(Phase::Input).run_if(in_state(Screen::Game).and_then(on_press(Control::Book))),
        )
        .add_systems(Update, systems.after(Phase::Camera).run_if(in_state(Screen::Game)))
        .add_ui(Layer::Sides, show_book.run_if(in_state(Screen::Game)));
}

/// What has been read since the book was opened, ending with what is open.
#[derive(Resource, Default)]
struct Trail(Vec<Selection>);

pub(super) fn toggle(mut selection: ResMut<Selection>) {
    *selection = if selection.is_in_the_book() { Selection::Nothing } else { Selection::Contents };
}

fn follow_trail(selection: Res<Selection>, mut trail: ResMut<Trail>, mut bookmark: ResMut<Bookmark>) {
    if trail.0.last() != Some(&selection) {
        bookmark.skipped = 0;
        let kept = if selection.is_in_the_book() { TRAIL } else { 0 };
        let spare = trail.0.len().saturating_sub(kept);
        trail.0.drain(..spare);
        trail.0.push(*selection);
    }
}

/// A search is not made again as the days pass, since it reads every event.
fn is_stale(
    selection: Res<Selection>,
    bookmark: Res<Bookmark>,
    time: Res<Time<Real>>,
    pace: Res<crate::game::Pace>,
    mut refreshes: MessageReader<Refresh>,
    mut last: Local<(f32, bool)>,
) -> bool {
    last.1 |=
        refreshes.read().count() > 0 && (*selection != Selection::Contents || bookmark.query.is_empty());
    let is_due =
        last.1 && selection.is_in_the_book() && (pace.is_paused || time.elapsed_secs() - last.0 > REREADING);
    let is_stale = is_due || selection.is_changed() || bookmark.is_changed();
    if is_stale {
        *last = (time.elapsed_secs(), false);
    }
    is_stale
}

fn show_book(
    commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    reading: Res<Reading>,
    icons: Res<Icons>,
    stars: Stars,
    mut bookmark: ResMut<Bookmark>,
    mut trail: ResMut<Trail>,
    mut lens: ResMut<Lens>,
) {
    if !selection.is_in_the_book() {
        return;
    }
    let mut pages = Pages { commands, icons: &icons, bookmark: bookmark.clone() };
    let panel = widgets::fixed_panel(egui::Panel::right("book"), WIDTH.min(canvas.free().width() * 0.45));
    canvas.panel("book", panel, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let can_go_back = trail.0.len() > 1 && trail.0[trail.0.len() - 2] != Selection::Nothing;
            if ui
                .add_enabled_ui(can_go_back, |ui| kit::icon_button(ui, &icons, ("back", ""), false, "Back"))
                .inner
            {
                trail.0.pop();
                pages.commands.insert_resource(trail.0[trail.0.len() - 1]);
                pages.bookmark.skipped = 0;
            }
            if kit::icon_button(
                ui,
                &icons,
                ("book", "Contents"),
                *selection == Selection::Contents,
                "The ages, the realms, and the search",
            ) {
                pages.commands.insert_resource(Selection::Contents);
            }
            tools(ui, &reading, &mut pages, &stars, &mut lens);
            if widgets::at_right(ui, |ui| ui.button("Close")).clicked() {
                pages.commands.insert_resource(Selection::Nothing);
            }
        });
        ui.add_space(4.0);
        head(ui, &reading, &mut pages);
        let scroll = egui::ScrollArea::vertical()
            .id_salt((format!("{:?}", *selection), bookmark.skipped))
            .auto_shrink(false);
        scroll.show(ui, |ui| {
            ui.set_width(ui.available_width() - 8.0);
            body(ui, &reading, &mut pages);
        });
    });
    bookmark.set_if_neq(pages.bookmark);
}

fn tools(ui: &mut egui::Ui, reading: &Reading, pages: &mut Pages, stars: &Stars, lens: &mut Lens) {
    let (page, place) = match reading {
        Reading::Page { page, article, .. } => (Some(*page), article.place),
        Reading::Event { entry, .. } => (None, Some((entry.id.city, entry.at))),
        _ => return,
    };
    if let Some((town, at)) =
        place.filter(|_| kit::icon_button(ui, pages.icons, ("pin", "Go there"), false, "Show it on the map"))
    {
        pages.commands.write_message(MovedByHand);
        match page {
            Some(Page::Town(_)) => _ = pages.commands.write_message(Visit::Town(town)),
            Some(Page::Person(_) | Page::Work(..)) => _ = pages.commands.write_message(Visit::Spot(town, at)),
            Some(Page::Realm(_) | Page::Faith(_) | Page::War(_)) => {
                lens.fly_to(at.centre(), PLACE_ZOOM / 12.0)
            }
            _ => lens.fly_to(at.centre(), PLACE_ZOOM),
        }
    }
    if let Some(page) = page.filter(|page| !matches!(page, Page::Work(..))) {
        star_button(ui, &mut pages.commands, pages.icons, page, stars.has(page));
        if kit::icon_button(ui, pages.icons, ("quill", ""), false, "Rename") {
            pages.commands.queue(move |world: &mut World| crate::map::Renaming::ask_for_page(world, page));
        }
    }
}

fn head(ui: &mut egui::Ui, reading: &Reading, pages: &mut Pages) {
    let icon = |name| pages.icons.image(name).fit_to_exact_size(egui::Vec2::splat(48.0));
    match reading {
        Reading::Page { page, article, arms, .. } => {
            let arms = arms
                .map(|seed| pages.icons.arms(ui.ctx(), seed))
                .map(|it| egui::Image::new(it).fit_to_exact_size(it.size * 2.0));
            kit::header(ui, arms.unwrap_or_else(|| icon(icon_of(*page))), &article.title, &article.subtitle);
        }
        Reading::Event { entry, .. } => kit::header(
            ui,
            icon(entry.category.icon()),
            entry.category.label(),
            &Date(entry.id.turn).to_string(),
        ),
        Reading::Forgotten => {
            kit::header(ui, icon("book"), "Forgotten", "It was a small thing, and long ago.")
        }
        Reading::Contents { .. } | Reading::Found { .. } | Reading::Shut => {
            widgets::heading(ui, "The history book");
            ui.horizontal(|ui| {
                ui.add(pages.icons.image("search"));
                let field = egui::TextEdit::singleline(&mut pages.bookmark.query)
                    .hint_text("Search for a name or an event")
                    .char_limit(100);
                if ui.add(field.desired_width(f32::INFINITY)).changed() {
                    pages.bookmark.skipped = 0;
                }
            });
        }
    }
}

fn body(ui: &mut egui::Ui, reading: &Reading, pages: &mut Pages) {
    match reading {
        Reading::Contents { starred, realms, wars, ages, entries } => {
            pages.headings(ui, "Starred", starred);
            pages.headings(ui, "Wars of today", wars);
            pages.ages(ui, ages, entries);
            pages.headings(ui, "Realms of today", realms);
        }
        Reading::Found { pages: found, entries } => {
            pages.headings(ui, "Pages", found);
            widgets::section(
                ui,
                if entries.0.is_empty() { "No event has those words" } else { "Events, the latest first" },
            );
            pages.entries(ui, entries);
        }
        Reading::Page { page, article, entries, .. } => pages.article(ui, *page, article, entries),
        Reading::Event { entry, causes, effects } => pages.event(ui, entry, causes, effects),
        Reading::Shut | Reading::Forgotten => {}
    }
}
