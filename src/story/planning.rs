//! The planning screen: who goes where on the scouted map, and does what on which signal.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::egui::{self, RichText};
use burgage_content::schema::{Knack, Sidekick};
use burgage_grid::{Floor, Spot};
use burgage_sim::{Action, Assignment, Character, Companion, Cue, Duty, Hitch, Scheme, Sketch};

use super::{Tale, Telling, chart, colour_of, figure, floor_name};
use crate::{
    controls::{Control, on_press},
    dialogs::{Dialog, Frame, add_dialog},
    game::Order,
    library::Library,
    preferences::Preferences,
    screen::Phase,
    ui::{Icons, theme, widgets},
};

const SIZE: egui::Vec2 = egui::vec2(1040.0, 760.0);
const SIDE_WIDTH: f32 = 384.0;

pub(super) fn plugin(app: &mut App) {
    let open = |mut next: ResMut<NextState<Dialog>>| next.set(Dialog::Plan);
    app.add_systems(OnEnter(Dialog::Plan), lay_out_board)
        .add_systems(OnExit(Dialog::Plan), |mut commands: Commands| commands.remove_resource::<Board>())
        .add_systems(
            Update,
            (
                open.in_set(Phase::Input).run_if(on_press(Control::Plan)),
                check_drafts
                    .in_set(Phase::Read)
                    .run_if(|board: Option<Res<Board>>| board.is_some_and(|it| it.is_stale)),
            )
                .in_set(Telling),
        );
    add_dialog(app, Dialog::Plan, show_board.run_if(resource_exists::<Board>));
}

/// The plan as it is being drawn up. Nothing changes in the game until it is agreed.
#[derive(Resource)]
pub(super) struct Board {
    pub(super) sketch: Sketch,
    pub(super) drafts: Vec<Draft>,
    pub(super) character: Spot,
    /// The sidekick, and which of their posts a click on the map places.
    pub(super) picked: (usize, usize),
    floor: Floor,
    is_stale: bool,
}

pub(super) struct Draft {
    pub(super) companion: Companion,
    pub(super) orders: Vec<Assignment>,
    pub(super) way: Result<Vec<Spot>, Hitch>,
}

fn lay_out_board(world: &mut World) {
    let Some(sketch) = burgage_sim::sketch(world, Floor::GROUND) else { return };
    let draft =
        |it: &Companion| Draft { companion: it.clone(), orders: it.orders.clone(), way: Ok(Vec::new()) };
    let (drafts, character) =
        (world.resource::<Tale>().crew().map(draft).collect(), world.resource::<Character>().at());
    world.insert_resource(Board {
        sketch,
        drafts,
        character,
        picked: (0, 0),
        floor: Floor::GROUND,
        is_stale: true,
    });
}

fn check_drafts(world: &mut World) {
    world.resource_scope(|world, mut board: Mut<Board>| {
        if board.floor != board.sketch.floor
            && let Some(sketch) = burgage_sim::sketch(world, board.floor)
        {
            board.sketch = sketch;
        }
        for draft in &mut board.drafts {
            draft.way = burgage_sim::check_plan(world, draft.companion.who, &draft.orders);
        }
        board.is_stale = false;
    });
    world.write_message(RequestRedraw);
}

impl Board {
    /// Moves the picked post, or adds it with what that sidekick is most often wanted for.
    fn place(&mut self, post: Spot, library: &Library) {
        let Some(draft) = self.drafts.get_mut(self.picked.0) else { return };
        let cue = match library.content.sidekicks[draft.companion.who].knack {
            Knack::Watch | Knack::Rope | Knack::Unbolt => Cue::AtOnce,
            Knack::Distract | Knack::Snuff => Cue::Owl,
            Knack::Carry => Cue::Cat,
            Knack::Tackle => Cue::Alarm,
        };
        let is_first = draft.orders.is_empty();
        match draft.orders.get_mut(self.picked.1) {
            Some(order) => order.post = post,
            None if is_first => draft.orders.push(Assignment { post, cue, duty: Duty::Knack }),
            None => draft.orders.push(Assignment { post, cue: Cue::Cat, duty: Duty::Clatter }),
        }
        self.is_stale = true;
    }
}

fn show_board(
    mut commands: Commands,
    mut frame: Frame,
    mut board: ResMut<Board>,
    icons: Res<Icons>,
    library: Res<Library>,
    preferences: Res<Preferences>,
) {
    frame.show(&format!("A plan for {}", board.sketch.name), SIZE.x, Some(SIZE.y), |ui| {
        let room = ui.available_rect_before_wrap();
        let (map, side) = room.split_left_right_at_x(room.max.x - SIDE_WIDTH);
        let (side, foot) = side.split_top_bottom_at_y(side.max.y - 76.0);
        let mut part = |name, room| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(room));
        show_map(&mut part("map", map.with_max_x(map.max.x - 12.0)), &mut board, &library);
        egui::ScrollArea::vertical().show(&mut part("crew", side), |ui| {
            if board.drafts.is_empty() {
                ui.label("You are working alone. Sidekicks can be hired in taverns, once a job has made you a name.");
            }
            (0..board.drafts.len()).for_each(|place| show_draft(ui, &mut board, place, &icons, &library));
        });
        let is_agreed = show_foot(&mut part("foot", foot), &board, &preferences);
        ui.take_available_space();
        if board.is_stale {
            ui.ctx().request_repaint();
        }
        is_agreed.then(|| {
            for draft in board.drafts.iter().filter(|draft| draft.orders != draft.companion.orders) {
                commands.write_message(Order(Action::Scheme(Scheme::Plan(draft.companion.who, draft.orders.clone()))));
            }
            Dialog::None
        })
    });
}

fn show_map(ui: &mut egui::Ui, board: &mut Board, library: &Library) {
    ui.horizontal(|ui| {
        for floor in board.sketch.floors.clone() {
            let button = egui::Button::new(floor_name(floor));
            if ui.add(button.selected(floor == board.floor)).clicked() {
                (board.floor, board.is_stale) = (floor, true);
            }
        }
        widgets::note(ui, "It shows only what you have seen.");
    });
    if let Some(post) = chart::show(ui, board, &library.content) {
        board.place(post, library);
    }
}

fn show_draft(ui: &mut egui::Ui, board: &mut Board, place: usize, icons: &Icons, library: &Library) {
    let Board { drafts, picked, is_stale, .. } = board;
    let (Draft { companion, orders, way }, is_picked) = (&mut drafts[place], picked.0 == place);
    let (sidekick, before) = (&library.content.sidekicks[companion.who], orders.clone());
    let rim = (1.5, if is_picked { colour_of(place) } else { theme::INK });
    egui::Frame::new().fill(theme::INK).stroke(rim).corner_radius(3).inner_margin(7).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            figure(ui, &companion.portrait, 38.0, icons, &library.art);
            let name = RichText::new(&companion.portrait.name).color(colour_of(place));
            if ui.button(name).on_hover_text("Choose them, and then click the map.").clicked() {
                *picked = (place, 0);
            }
            if companion.uses_left == 0 {
                ui.colored_label(theme::EMBER, "Needs a rest")
                    .on_hover_text("Their knack comes back after some hours.");
            }
        });
        if is_picked {
            widgets::note(ui, &sidekick.description);
        }
        let mut struck = None;
        for (nth, order) in orders.iter_mut().enumerate() {
            ui.push_id((place, nth), |ui| {
                ui.horizontal(|ui| {
                    let number = egui::Button::new((nth + 1).to_string()).selected(*picked == (place, nth));
                    if ui
                        .add(number)
                        .on_hover_text("Choose this post, and click the map to move it.")
                        .clicked()
                    {
                        *picked = (place, nth);
                    }
                    edit_order(ui, order, sidekick);
                    struck =
                        struck.or(ui.button("×").on_hover_text("Strike it out").clicked().then_some(nth));
                })
            });
        }
        if let Some(nth) = struck {
            orders.remove(nth);
            *picked = (place, nth.saturating_sub(1));
        }
        if *picked == (place, orders.len()) {
            ui.colored_label(theme::BRASS, "Click the map to place a post.");
        } else if orders.len() < library.content.story.most_orders.into()
            && ui.link(if orders.is_empty() { "Give a post" } else { "Add a post after this" }).clicked()
        {
            *picked = (place, orders.len());
        }
        widgets::trouble(ui, way.as_ref().err().map(Hitch::to_string).as_deref());
    });
    *is_stale |= *orders != before;
}

fn edit_order(ui: &mut egui::Ui, order: &mut Assignment, sidekick: &Sidekick) {
    let duty = |duty| match duty {
        Duty::Knack => sidekick.task.as_str(),
        Duty::Clatter => "Make a noise",
        Duty::MoveOn => "Move on",
    };
    egui::ComboBox::from_id_salt("duty").width(140.0).truncate().selected_text(duty(order.duty)).show_ui(
        ui,
        |ui| {
            Duty::ALL.into_iter().for_each(|it| drop(ui.selectable_value(&mut order.duty, it, duty(it))));
        },
    );
    egui::ComboBox::from_id_salt("cue").width(140.0).truncate().selected_text(order.cue.label()).show_ui(
        ui,
        |ui| {
            Cue::ALL.into_iter().for_each(|it| drop(ui.selectable_value(&mut order.cue, it, it.label())));
        },
    );
}

/// Says whether the plan was agreed.
fn show_foot(ui: &mut egui::Ui, board: &Board, preferences: &Preferences) -> bool {
    let [owl, cat, scatter] =
        [Control::Owl, Control::Cat, Control::Scatter].map(|it| preferences.key_name(it));
    let advice = format!(
        "They go to their posts now. Then {owl} gives the owl, {cat} the cat, and {scatter} calls it all off."
    );
    ui.add_space(4.0);
    widgets::note(ui, advice);
    let is_sound = !board.drafts.is_empty() && board.drafts.iter().all(|draft| draft.way.is_ok());
    let (size, button) = ([ui.available_width(), 30.0], widgets::main_button("Take your places"));
    ui.add_enabled_ui(is_sound, |ui| ui.add_sized(size, button)).inner.clicked()
}
