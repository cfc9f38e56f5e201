//! The planning screen, where the player gives each crew member posts, tasks and signals.

use burgage_content::schema::{Knack, Sidekick};
use burgage_sim::{Assignment, Companion, Cue, Duty, Hitch, Scheme, Sketch};

use super::{StoryState, crew_colour, plan_map};
use crate::{
    controls::{Control, on_press},
    dialogs::{DialogBox, add_dialog},
    game::{Order, Playing},
    library::Library,
    preferences::Preferences,
    prelude::*,
    screen::{Dialog, Phase},
    ui::{Icons, theme, widgets},
};

const SIZE: egui::Vec2 = egui::vec2(1040.0, 760.0);
const SIDE_WIDTH: f32 = 384.0;

pub(super) fn plugin(app: &mut App) {
    let open = |mut next: ResMut<NextState<Dialog>>| next.set(Dialog::Plan);
    let is_stale = |editor: Option<Res<PlanEditor>>| editor.is_some_and(|it| it.is_stale);
    app.add_systems(OnEnter(Dialog::Plan), open_editor)
        .add_systems(OnExit(Dialog::Plan), |mut commands: Commands| commands.remove_resource::<PlanEditor>())
        .add_systems(Update, open.in_set(Phase::Input).in_set(Playing).run_if(on_press(Control::Plan)))
        .add_systems(Update, check_plans.in_set(Phase::Read).in_set(Playing).run_if(is_stale));
    add_dialog(app, Dialog::Plan, show_editor.run_if(resource_exists::<PlanEditor>));
}

/// The plan being edited. Nothing changes in the game until it is confirmed.
#[derive(Resource)]
pub(super) struct PlanEditor {
    pub(super) sketch: Sketch,
    pub(super) plans: Vec<MemberPlan>,
    pub(super) character: Spot,
    /// The indices of the crew member and of the post that a click on the map places.
    pub(super) picked: (usize, usize),
    floor: Floor,
    is_stale: bool,
}

pub(super) struct MemberPlan {
    pub(super) companion: Companion,
    pub(super) orders: Vec<Assignment>,
    pub(super) way: Result<Vec<Spot>, Hitch>,
}

fn open_editor(world: &mut World) {
    let Some(sketch) = burgage_sim::sketch(world, Floor::GROUND) else { return };
    let plan =
        |it: &Companion| MemberPlan { companion: it.clone(), orders: it.orders.clone(), way: Ok(Vec::new()) };
    let (plans, character) =
        (world.resource::<StoryState>().crew().map(plan).collect(), world.resource::<Character>().at());
    let editor =
        PlanEditor { sketch, plans, character, picked: (0, 0), floor: Floor::GROUND, is_stale: true };
    world.insert_resource(editor);
}

fn check_plans(world: &mut World) {
    world.resource_scope(|world, mut editor: Mut<PlanEditor>| {
        if editor.floor != editor.sketch.floor
            && let Some(sketch) = burgage_sim::sketch(world, editor.floor)
        {
            editor.sketch = sketch;
        }
        for plan in &mut editor.plans {
            plan.way = burgage_sim::check_plan(world, plan.companion.who, &plan.orders);
        }
        editor.is_stale = false;
    });
    world.write_message(RequestRedraw);
}

impl PlanEditor {
    /// Moves the picked post, or adds it with a default cue and duty.
    fn place(&mut self, post: Spot, library: &Library) {
        let Some(plan) = self.plans.get_mut(self.picked.0) else { return };
        let cue = match library.content.sidekicks[plan.companion.who].knack {
            Knack::Watch | Knack::Rope | Knack::Unbolt => Cue::AtOnce,
            Knack::Distract | Knack::Snuff => Cue::Owl,
            Knack::Carry => Cue::Cat,
            Knack::Tackle => Cue::Alarm,
        };
        let is_first = plan.orders.is_empty();
        match plan.orders.get_mut(self.picked.1) {
            Some(order) => order.post = post,
            None if is_first => plan.orders.push(Assignment { post, cue, duty: Duty::Knack }),
            None => plan.orders.push(Assignment { post, cue: Cue::Cat, duty: Duty::Clatter }),
        }
        self.is_stale = true;
    }
}

fn show_editor(
    mut commands: Commands,
    mut frame: DialogBox,
    mut editor: ResMut<PlanEditor>,
    icons: Res<Icons>,
    library: Res<Library>,
    preferences: Res<Preferences>,
) {
    frame.show(&format!("A plan for {}", editor.sketch.name), SIZE.x, Some(SIZE.y), |ui| {
        let room = ui.available_rect_before_wrap();
        let (map, side) = room.split_left_right_at_x(room.max.x - SIDE_WIDTH);
        let (side, foot) = side.split_top_bottom_at_y(side.max.y - 76.0);
        let mut part = |name, room| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(room));
        show_map(&mut part("map", map.with_max_x(map.max.x - 12.0)), &mut editor, &library);
        egui::ScrollArea::vertical().show(&mut part("crew", side), |ui| {
            if editor.plans.is_empty() {
                ui.label("You are working alone. Sidekicks can be hired in taverns, once a job has made you a name.");
            }
            (0..editor.plans.len()).for_each(|place| show_member(ui, &mut editor, place, &icons, &library));
        });
        let is_confirmed = show_foot(&mut part("foot", foot), &editor, &preferences);
        ui.take_available_space();
        if editor.is_stale {
            ui.ctx().request_repaint();
        }
        is_confirmed.then(|| {
            for plan in editor.plans.iter().filter(|plan| plan.orders != plan.companion.orders) {
                commands.write_message(Order(Action::Scheme(Scheme::Plan(plan.companion.who, plan.orders.clone()))));
            }
            Dialog::None
        })
    });
}

fn show_map(ui: &mut egui::Ui, editor: &mut PlanEditor, library: &Library) {
    ui.horizontal(|ui| {
        for floor in editor.sketch.floors.clone() {
            let button = egui::Button::new(floor.name());
            if ui.add(button.selected(floor == editor.floor)).clicked() {
                (editor.floor, editor.is_stale) = (floor, true);
            }
        }
        widgets::note(ui, "It shows only what you have seen.");
    });
    if let Some(post) = plan_map::show(ui, editor, &library.content) {
        editor.place(post, library);
    }
}

fn show_member(ui: &mut egui::Ui, editor: &mut PlanEditor, place: usize, icons: &Icons, library: &Library) {
    let PlanEditor { plans, picked, is_stale, .. } = editor;
    let (MemberPlan { companion, orders, way }, is_picked) = (&mut plans[place], picked.0 == place);
    let (sidekick, before) = (&library.content.sidekicks[companion.who], orders.clone());
    let rim = (1.5, if is_picked { crew_colour(place) } else { theme::INK });
    egui::Frame::new().fill(theme::INK).stroke(rim).corner_radius(3).inner_margin(7).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            icons.person(ui, &companion.portrait.dress, companion.portrait.look, 38.0);
            let name = RichText::new(&companion.portrait.name).color(crew_colour(place));
            if widgets::button(ui, name, "Choose them, and then click the map.") {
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
        let mut removed = None;
        for (nth, order) in orders.iter_mut().enumerate() {
            ui.push_id((place, nth), |ui| {
                ui.horizontal(|ui| {
                    let hint = "Choose this post, and click the map to move it.";
                    if widgets::toggle(ui, &(nth + 1).to_string(), *picked == (place, nth), hint) {
                        *picked = (place, nth);
                    }
                    edit_order(ui, order, sidekick);
                    removed = removed.or(widgets::button(ui, "×", "Strike it out").then_some(nth));
                })
            });
        }
        if let Some(nth) = removed {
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
        widgets::warning(ui, way.as_ref().err().map(Hitch::to_string).as_deref());
    });
    *is_stale |= *orders != before;
}

fn edit_order(ui: &mut egui::Ui, order: &mut Assignment, sidekick: &Sidekick) {
    let duty = |duty| match duty {
        Duty::Knack => sidekick.task.as_str(),
        Duty::Clatter => "Make a noise",
        Duty::MoveOn => "Move on",
    };
    let menu = |name: &str, text: &str| {
        egui::ComboBox::from_id_salt(name).width(140.0).truncate().selected_text(text)
    };
    menu("duty", duty(order.duty))
        .show_ui(ui, |ui| Duty::ALL.map(|it| ui.selectable_value(&mut order.duty, it, duty(it))));
    menu("cue", order.cue.label())
        .show_ui(ui, |ui| Cue::ALL.map(|it| ui.selectable_value(&mut order.cue, it, it.label())));
}

/// Returns whether the plan was confirmed.
fn show_foot(ui: &mut egui::Ui, editor: &PlanEditor, preferences: &Preferences) -> bool {
    let [owl, cat, scatter] =
        [Control::Owl, Control::Cat, Control::Scatter].map(|it| preferences.key_name(it));
    let advice = format!(
        "They go to their posts now. Press {owl} to hoot like an owl, {cat} to mew like a cat, or {scatter} to call it off."
    );
    ui.add_space(4.0);
    widgets::note(ui, advice);
    let is_valid = !editor.plans.is_empty() && editor.plans.iter().all(|plan| plan.way.is_ok());
    let (size, button) = ([ui.available_width(), 30.0], widgets::main_button("Take your places"));
    ui.add_enabled_ui(is_valid, |ui| ui.add_sized(size, button)).inner.clicked()
}
