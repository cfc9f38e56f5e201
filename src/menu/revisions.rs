//! Undo and redo for the preview. Every change of settings, edit and reroll is one step.

use burgage_atlas::Edits;

use super::{WorldRequest, preview::MakePreview};
use crate::{
    prelude::*,
    screen::{Dialog, Phase, Screen},
    ui::Canvas,
};

const MOST_STEPS: usize = 500;

pub(super) fn plugin(app: &mut App) {
    let by_keys = step_by_keys.run_if(in_state(Dialog::None));
    let systems = (record, by_keys).chain().in_set(Phase::Input).before(MakePreview);
    app.init_resource::<Revisions>().add_systems(Update, systems.run_if(in_state(Screen::NewGame)));
}

#[derive(Resource, Default)]
pub(super) struct Revisions {
    /// The last is the world as it was when the player last let go of a control.
    done: Vec<WorldRequest>,
    undone: Vec<WorldRequest>,
    /// The edits as they were last fitted to the settings.
    fitted: Edits,
}

impl Revisions {
    pub(super) fn can_undo(&self) -> bool {
        self.done.len() > 1
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self, request: &mut WorldRequest) {
        if self.can_undo() {
            self.undone.extend(self.done.pop());
            self.restore(request);
        }
    }

    pub(super) fn redo(&mut self, request: &mut WorldRequest) {
        self.done.extend(self.undone.pop());
        self.restore(request);
    }

    fn restore(&mut self, request: &mut WorldRequest) {
        if let Some(last) = self.done.last() {
            (*request, self.fitted) = (last.clone(), last.settings.edits.clone());
        }
    }

    /// A change that is not `finished`, such as a slider that is still held, is not yet a step.
    pub(super) fn note(&mut self, request: &mut WorldRequest, is_finished: bool) {
        let last = self.done.last();
        if let Some(last) = last.filter(|_| request.settings.edits == self.fitted) {
            request.settings.edits = last.settings.edits.clone();
            request.settings.fit_edits(&last.settings);
        }
        self.fitted = request.settings.edits.clone();
        if last.is_none_or(|last| is_finished && last != request) {
            self.done.push(request.clone());
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
            self.undone.clear();
        }
    }

    /// Takes settings whose edits belong with them, as a file's do.
    pub(super) fn adopt(&mut self, request: &WorldRequest) {
        self.done.push(request.clone());
        (self.undone, self.fitted) = (Vec::new(), request.settings.edits.clone());
    }
}

fn record(canvas: Res<Canvas>, mut request: ResMut<WorldRequest>, mut revisions: ResMut<Revisions>) {
    if revisions.done.last() != Some(&request) {
        let is_busy =
            canvas.ctx().text_edit_focused() || canvas.ctx().input(|input| input.pointer.any_down());
        revisions.note(&mut request, !is_busy);
    }
}

fn step_by_keys(
    canvas: Res<Canvas>,
    mut request: ResMut<WorldRequest>,
    mut revisions: ResMut<Revisions>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    use egui::{Key, Modifiers};
    let is_free = !canvas.ctx().text_edit_focused();
    let takes = |modifiers, key| is_free && canvas.ctx().input_mut(|input| input.consume_key(modifiers, key));
    if takes(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || takes(Modifiers::COMMAND, Key::Y) {
        revisions.redo(&mut request);
    } else if takes(Modifiers::COMMAND, Key::Z) {
        revisions.undo(&mut request);
    } else {
        return;
    }
    redraw.write(RequestRedraw);
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use burgage_atlas::{Brush, Stroke, WorldSettings};
    use burgage_worldgen::{Edit, edited, generate};

    use super::*;

    #[test]
    fn undoing_everything_gives_the_first_world_exactly_and_redoing_the_last() {
        let content = Content::built_in();
        let world = |request: &WorldRequest| {
            generate(&request.settings, &content, |_| ControlFlow::Continue(())).unwrap()
        };
        let settings = WorldSettings { width: 96, height: 96, cities: 6, ..WorldSettings::new("oak") };
        let (mut request, mut revisions) = (WorldRequest { settings, turns: None }, Revisions::default());
        revisions.note(&mut request, true);
        let first = world(&request);
        let stroke = Stroke::through(Brush::Range, 6, [Cell::new(20, 20), Cell::new(70, 60)]);
        for edit in [Edit::Stroke(stroke), Edit::Pin(CityId(1), true), Edit::RemoveTown(CityId(2))] {
            request.settings = edited(&request.settings, &world(&request), &content, edit).unwrap();
            revisions.note(&mut request, true);
        }
        for (width, is_finished) in [(40, false), (96, false), (120, true)] {
            request.settings.width = width;
            revisions.note(&mut request, is_finished);
        }
        assert_eq!(request.settings.edits.strokes[0].path.last(), Some(&Cell::new(88, 60)));
        request.settings.seed = "elm".to_owned();
        revisions.note(&mut request, true);
        assert!(request.settings.edits.strokes.is_empty());

        let last = world(&request);
        assert_eq!(
            std::iter::from_fn(|| revisions.can_undo().then(|| revisions.undo(&mut request))).count(),
            5
        );
        assert!(world(&request) == first);
        (0..5).for_each(|_| revisions.redo(&mut request));
        assert!(world(&request) == last && last != first);
    }
}
