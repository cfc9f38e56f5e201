//! Brings the great events to the player, as cards with a picture of the place. Lesser ones get a line.

use burgage_map::{MapSources, Window};
use burgage_sim::{Economy, Event, EventId, History, Importance};

use super::{Stars, book::Entry, drawer::Drawer, linked};
use crate::{
    game::{Pace, shows_present},
    map::{MovedByHand, Selection, Shown},
    prelude::*,
    screen::{InitGameResource, Phase},
    ui::{AddUi, Canvas, Icons, Layer, kit, theme, widgets},
    view::Lens,
    viewpoint::Played,
};

/// In seconds of play: how long a card stays, and the least before another pushes it down.
const CARD: (f32, f32) = (14.0, 3.0);
const MOST_CARDS: usize = 2;
const MOST_LINES: usize = 2;
/// How many days an event may wait for a card, or keep its line.
const FRESH: u32 = 45;
const WIDTH: f32 = 330.0;
/// A card's picture, in points, and the tiles in each.
const PICTURE: (u32, u32, f32) = (84, 84, 2.2);
const PLACE_ZOOM: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let has_room = shows_present.and_then(not(resource_equals(Drawer::Chronicle)));
    app.init_game_resource::<News>()
        .add_systems(
            Update,
            gather_news.in_set(GatherNews).after(Phase::Read).before(Phase::Camera).run_if(shows_present),
        )
        .add_ui(Layer::Floating, show_news.run_if(has_room));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct GatherNews;

#[derive(Resource, Default)]
pub(super) struct News {
    /// The last turn that has been looked through.
    read_to: Option<u32>,
    /// The best that has not had a card yet, with its claim to one.
    waiting: Option<(u8, EventId)>,
    /// The latest first.
    pub(super) cards: Vec<Card>,
    lines: Vec<Entry>,
}

pub(super) struct Card {
    pub(super) entry: Entry,
    picture: egui::TextureHandle,
    seconds: f32,
}

fn gather_news(
    canvas: Res<Canvas>,
    history: Res<History>,
    economy: Economy,
    shown: Shown,
    stars: Stars,
    played: Played,
    clock: Res<Clock>,
    pace: Res<Pace>,
    time: Res<Time>,
    mut news: ResMut<News>,
    mut sounds: MessageWriter<crate::audio::Play>,
) {
    let (today, alerts, game) = (clock.turn(), &stars.preferences.alerts, stars.current.game.id);
    // A character knows only what happens in the town that they are in.
    let is_known = |event: &&Event| {
        event.category().is_chronicled()
            && played.get().is_none_or(|it| shown.town_at(it.tile) == Some(event.city()))
    };
    let read_to = news.read_to.replace(today).unwrap_or(today);
    if read_to != today {
        let claim = |event: &Event| match () {
            () if alerts.pauses(game, event) => Some((3, event.id)),
            () if alerts.is_starred(game, event) => Some((2, event.id)),
            () => (event.importance() == Importance::Momentous).then_some((1, event.id)),
        };
        news.waiting =
            history.from(read_to + 1).iter().filter(is_known).filter_map(claim).chain(news.waiting).max();
    }
    news.cards.iter_mut().for_each(|card| {
        card.seconds += if pace.is_paused && !played.is_some() { 0.0 } else { time.delta_secs() }
    });
    news.cards.retain(|card| card.seconds < CARD.0);
    let is_free = pace.is_paused || news.cards.first().is_none_or(|card| card.seconds >= CARD.1);
    let next = news.waiting.take_if(|_| is_free).and_then(|(_, id)| history.get(id));
    if let Some(event) = next {
        let (width, height, tiles_per_pixel) = PICTURE;
        let min = event.at.centre() - UVec2::new(width, height).as_vec2() * tiles_per_pixel / 2.0;
        let sources = MapSources { content: &shown.content, fields: &shown.fields, towns: &shown.towns };
        let picture = burgage_map::paint(&sources, Window { min, tiles_per_pixel, width, height });
        news.cards.insert(
            0,
            Card {
                entry: Entry::of(event, &economy),
                picture: canvas.texture(&picture, egui::TextureOptions::LINEAR),
                seconds: 0.0,
            },
        );
        news.cards.truncate(MOST_CARDS);
        // Faster than this, news would chime without a rest.
        if !pace.is_running_faster_than(crate::game::Speed::Days) {
            sounds.write(crate::audio::Play::here(burgage_sound::Cue::News));
        }
    }
    if read_to != today || next.is_some() || played.is_switched() {
        // A character hears the small news from people, and has no lines of it.
        let fresh =
            history.from(today.saturating_sub(FRESH).max(2)).iter().rev().filter(|_| !played.is_some());
        let mut fresh: Vec<_> = fresh
            .filter(|it| {
                it.category().is_chronicled()
                    && it.importance() >= Importance::Notable
                    && news.cards.iter().all(|card| card.entry.id != it.id)
            })
            .collect();
        fresh.sort_by_key(|event| std::cmp::Reverse(event.importance()));
        news.lines = fresh.into_iter().take(MOST_LINES).map(|event| Entry::of(event, &economy)).collect();
    }
}

fn show_news(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    icons: Res<Icons>,
    mut news: ResMut<News>,
    mut lens: ResMut<Lens>,
    tool: Res<super::tools::Tool>,
) {
    let tools = canvas.card_rect("view tools").map_or(0.0, |tools| tools.width());
    // A click that is meant for the map must not land on a link.
    let is_in_the_way = matches!(*tool, super::tools::Tool::Plan(..));
    if is_in_the_way
        || (news.cards.is_empty() && news.lines.is_empty())
        || canvas.free().width() < 1.6 * WIDTH
    {
        return;
    }
    if canvas.free().width() < WIDTH + tools + 40.0 {
        canvas.keep_below("view tools");
    }
    let room = (((canvas.room_for_cards() - 120.0) / 150.0) as usize).max(1);
    canvas.card("news", egui::Align2::LEFT_TOP, |ui| {
        ui.set_width(WIDTH);
        let mut dismissed = None;
        for (index, card) in news.cards.iter().enumerate().take(room) {
            ui.horizontal_top(|ui| {
                let picture =
                    ui.add(egui::Image::new(&card.picture).corner_radius(3).sense(egui::Sense::CLICK));
                let badge = picture.rect.left_top() + egui::Vec2::splat(13.0);
                ui.painter().circle(badge, 11.0, theme::INK, (1.0, theme::BRASS));
                icons.paint(ui.painter(), card.entry.category.icon(), badge, Color32::WHITE);
                if picture.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text("Go there").clicked()
                {
                    lens.fly_to(card.entry.at.centre(), PLACE_ZOOM);
                    commands.write_message(MovedByHand);
                }
                ui.vertical(|ui| {
                    dismissed = dismissed.or(show_card(ui, &mut commands, &card.entry).then_some(index))
                });
            });
        }
        dismissed.into_iter().for_each(|index| drop(news.cards.remove(index)));
        for entry in news.lines.iter().take(MOST_LINES.saturating_sub(news.cards.len().min(room))) {
            ui.horizontal_top(|ui| {
                let icon = ui.add(icons.image(entry.category.icon()).sense(egui::Sense::CLICK));
                if icon
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .on_hover_text("Read about it")
                    .clicked()
                {
                    commands.insert_resource(Selection::Event(entry.id));
                }
                ui.vertical(|ui| linked(ui, &mut commands, &entry.text, |text| text.small()));
            });
        }
    });
}

/// Returns whether it was dismissed.
fn show_card(ui: &mut egui::Ui, commands: &mut Commands, entry: &Entry) -> bool {
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = ui.horizontal(|ui| {
        ui.label(RichText::new(entry.category.label()).font(theme::display(17.0)).color(theme::PARCHMENT));
        widgets::at_right(ui, |ui| {
            let is_dismissed = ui.small_button("×").on_hover_text("Dismiss").clicked();
            if ui
                .small_button("Why?")
                .on_hover_text(format!("{}. Read what led to it.", Date(entry.id.turn)))
                .clicked()
            {
                commands.insert_resource(Selection::Event(entry.id));
            }
            is_dismissed
        })
    });
    linked(ui, commands, &entry.text, |text| text.small());
    linked(ui, commands, &entry.reason, kit::aside);
    title.inner
}
