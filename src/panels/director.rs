//! The director's camera, which tours the news unattended: great events first, then armies, then the towns.

use burgage_sim::EventId;

use super::news::{GatherNews, News};
use crate::{
    game::shows_present,
    map::{Census, Following, MovedByHand, Shown},
    prelude::*,
    scene::Armies,
    screen::{InitGameResource, Phase},
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
    viewpoint::{Viewpoint, reset},
};

/// In seconds: the least that a shot lasts, and the most.
const SHOT: (f32, f32) = (6.0, 12.0);
/// In points a tile.
const EVENT_ZOOM: f32 = 4.0;
const ARMY_ZOOM: f32 = 0.7;
const TOWN_ZOOM: f32 = 2.0;
/// The largest so many towns are visited in turn.
const TOURED: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let is_on = |director: Res<Director>| director.is_on;
    let stop = |mut director: ResMut<Director>| director.is_on = false;
    let systems = (stop.run_if(on_message::<MovedByHand>), direct.run_if(shows_present.and_then(is_on)));
    app.init_game_resource::<Director>()
        .add_systems(OnEnter(Viewpoint::Thief), reset::<Director>)
        .add_systems(Update, systems.chain().after(GatherNews).before(Phase::Camera))
        .add_ui(Layer::Floating, show_caption.run_if(shows_present.and_then(is_on)));
}

#[derive(Resource, Default)]
pub(super) struct Director {
    pub(super) is_on: bool,
    /// How long this shot has left, how many there have been, and the last event shown.
    left: f32,
    shots: usize,
    event: Option<EventId>,
    /// What this shot shows, unless a card tells of it.
    caption: Option<String>,
}

fn direct(
    news: Res<News>,
    armies: Res<Armies>,
    census: Res<Census>,
    shown: Shown,
    time: Res<Time>,
    mut director: ResMut<Director>,
    mut following: ResMut<Following>,
    mut lens: ResMut<Lens>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    redraw.write(RequestRedraw);
    director.left -= time.delta_secs();
    let fresh = news.cards.first().map(|card| &card.entry).filter(|entry| Some(entry.id) != director.event);
    if director.left > if fresh.is_some() { SHOT.1 - SHOT.0 } else { 0.0 } {
        return;
    }
    (director.left, director.shots, *following) = (SHOT.1, director.shots + 1, Following::Nothing);
    let mut towns: Vec<_> = census.iter().collect();
    towns.sort_by_key(|town| std::cmp::Reverse(town.population));
    let army = armies.armies.iter().max_by_key(|army| army.men).filter(|_| !director.shots.is_multiple_of(3));
    let town = towns
        .get(director.shots / 2 % TOURED.min(towns.len()).max(1))
        .filter(|_| director.shots.is_multiple_of(2));
    director.caption = None;
    match (fresh, army, town) {
        (Some(entry), ..) => {
            director.event = Some(entry.id);
            lens.fly_to(entry.at.centre(), EVENT_ZOOM);
        }
        (_, Some(army), _) => {
            lens.fly_to(army.place, ARMY_ZOOM);
            *following = Following::Army(army.id);
            director.caption = Some(army.doing.0.iter().map(|span| &*span.text).collect());
        }
        (.., Some(town)) => {
            lens.fly_to(shown.atlas().site(town.id).centre.centre(), TOWN_ZOOM);
            let realm = census.politics.banner_of(town.id).map(|it| format!(", in the {}", it.name));
            director.caption = Some(format!(
                "{}{}, has {} people.",
                town.name,
                realm.unwrap_or_default(),
                number(town.population)
            ));
        }
        _ => lens.show_whole_world(),
    }
}

fn show_caption(canvas: Res<Canvas>, director: Res<Director>) {
    let Some(caption) = &director.caption else { return };
    canvas.card("caption", egui::Align2::CENTER_BOTTOM, |ui| {
        ui.set_width((canvas.free().width() * 0.35).min(440.0));
        ui.label(RichText::new(caption).font(theme::display(15.0)));
    });
}
