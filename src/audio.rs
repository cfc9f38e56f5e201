//! Keeps the speaker, and plays the sounds that other modules ask for.

use burgage_sound::{Cue, Placement, Speaker};

use crate::{
    library::Library,
    notice::Notice,
    preferences::Preferences,
    prelude::*,
    ui::{Canvas, Layer},
};

pub(crate) fn plugin(app: &mut App) {
    let follow_settings = (
        open_speaker.run_if(resource_changed::<Library>),
        set_volumes.run_if(resource_changed::<Preferences>),
    );
    app.add_message::<Play>()
        .add_systems(First, follow_settings.chain())
        .add_systems(EguiPrimaryContextPass, hear_interface.after(Layer::Floating))
        .add_systems(Last, play);
}

#[derive(Resource, Deref)]
pub(crate) struct Audio(Speaker);

#[derive(Message, Clone, Copy)]
pub(crate) struct Play(pub(crate) Cue, pub(crate) Placement);

impl Play {
    pub(crate) fn here(cue: Cue) -> Self {
        Self(cue, Placement::HERE)
    }
}

fn open_speaker(mut commands: Commands, library: Res<Library>, preferences: Res<Preferences>) {
    commands.insert_resource(Audio(Speaker::open(library.sounds.clone(), preferences.volumes)));
}

fn set_volumes(audio: Res<Audio>, preferences: Res<Preferences>) {
    audio.set_volumes(preferences.volumes);
}

fn hear_interface(canvas: Res<Canvas>, mut notices: MessageReader<Notice>, mut sounds: MessageWriter<Play>) {
    let is_click = |event: &egui::output::OutputEvent| matches!(event, egui::output::OutputEvent::Clicked(_));
    if notices.read().filter(|notice| matches!(notice, Notice::Error(_))).count() > 0 {
        sounds.write(Play::here(Cue::Refuse));
    } else if canvas.ctx().output(|output| output.events.iter().any(is_click)) {
        sounds.write(Play::here(Cue::Click));
    }
}

fn play(audio: Res<Audio>, mut sounds: MessageReader<Play>) {
    sounds.read().for_each(|&Play(cue, placement)| audio.play(cue, placement));
}
