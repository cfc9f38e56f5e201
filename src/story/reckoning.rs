//! The reckoning after an outing: the take, the aims that were met, and any skill that it has earned.

use burgage_sim::{Aim, Career, Scheme};

use super::{ReadStory, StoryState};
use crate::{
    dialogs::add_dialog,
    game::{Order, Playing},
    library::Library,
    prelude::*,
    screen::{Dialog, Phase},
    ui::{Canvas, theme, widgets},
};

const WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_or_shut.in_set(Phase::Read).after(ReadStory).in_set(Playing));
    add_dialog(app, Dialog::Reckoning, show_reckoning);
}

fn open_or_shut(story: Res<StoryState>, dialog: Res<State<Dialog>>, mut commands: Commands) {
    match (**dialog, story.reckoning.is_some()) {
        (Dialog::None, true) => commands.set_state(Dialog::Reckoning),
        (Dialog::Reckoning, false) => commands.set_state(Dialog::None),
        _ => return,
    }
    commands.write_message(RequestRedraw);
}

fn show_reckoning(
    mut commands: Commands,
    canvas: Res<Canvas>,
    story: Res<StoryState>,
    character: If<Res<Character>>,
    library: Res<Library>,
) {
    let Some(reckoning) = &story.reckoning else { return };
    let (ctx, content, career) = (canvas.ctx(), &*library.content, &character.career);
    let modal = widgets::modal(ctx, "reckoning").show(ctx, |ui| {
        ui.set_width(WIDTH);
        widgets::heading(ui, &reckoning.title);
        ui.separator();
        widgets::fact(
            ui,
            "The take",
            format!("{} coin's worth", number(reckoning.worth)),
            "Coin, and things at their usual price. A fence pays less.",
        );
        if reckoning.fee > 0 {
            widgets::fact(
                ui,
                "Your fee",
                format!("{} coin", number(reckoning.fee)),
                "From whoever wanted it done.",
            );
        }
        for (name, cut) in &reckoning.cuts {
            widgets::fact(
                ui,
                &format!("{name}'s cut"),
                format!("{} coin", number(*cut)),
                "Paid out of the take.",
            );
        }
        widgets::section(ui, "How it was done");
        reckoning.aims.iter().for_each(|aim| show_aim(ui, aim));
        widgets::section(ui, &format!("{} renown won", reckoning.renown));
        show_renown(ui, career, content);
        if reckoning.has_risen {
            widgets::section(ui, "Choose a skill");
            show_skills(ui, &mut commands, career, content, career.rank(content));
        }
        ui.separator();
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| ui.add(widgets::main_button("Close (Enter)"))).clicked()
        })
        .inner
    });
    if modal.inner
        || [egui::Key::Enter, egui::Key::Escape]
            .into_iter()
            .any(|key| ctx.input(|input| input.key_pressed(key)))
    {
        commands.write_message(Order(Action::Scheme(Scheme::Reckon)));
        ctx.request_repaint();
    }
}

pub(super) fn show_aim(ui: &mut egui::Ui, aim: &Aim) {
    let (sign, colour) = if aim.is_met { ("★", theme::BRASS) } else { ("☆", theme::FADED) };
    ui.small(RichText::new(format!("{sign} {}", aim.text)).color(colour));
}

pub(crate) fn show_renown(ui: &mut egui::Ui, career: &Career, content: &Content) {
    let (title, renown) = (career.title(content), career.renown);
    let (share, text) = match content.career.ranks.1.get(career.rank(content)) {
        Some((next, needed)) => (
            renown as f32 / *needed as f32,
            format!("Rank: {title}. Renown: {renown}. {next} comes at {needed}."),
        ),
        None => (1.0, format!("Rank: {title}. Renown: {renown}.")),
    };
    widgets::gauge(ui, share, &text)
        .on_hover_text("Jobs win renown, and more for each aim that is met. Each rank brings a skill.");
}

/// The skills of one rank, of which one can be learnt.
pub(crate) fn show_skills(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    career: &Career,
    content: &Content,
    rank: usize,
) {
    for (id, skill) in content.skills.iter().filter(|(_, skill)| usize::from(skill.rank) == rank) {
        ui.horizontal_top(|ui| {
            let is_known = career.skills.contains(&id);
            let button = egui::Button::new(&skill.name).selected(is_known).min_size(egui::vec2(130.0, 0.0));
            let can_learn = career.can_learn(id, content);
            if ui.add_enabled(can_learn || is_known, button).clicked() && can_learn {
                commands.write_message(Order(Action::Scheme(Scheme::Learn(id))));
            }
            ui.add(egui::Label::new(RichText::new(&skill.description).small().weak()).wrap());
        });
    }
}
