//! The box in which a place, or a page of the book, is given a new name, in the preview and in a game.

use burgage_atlas::Place;
use burgage_language::Name;
use burgage_sim::Page;

use super::{Pointer, Shown};
use crate::{
    prelude::*,
    ui::{AddUi, Canvas, Layer, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Renamed>().add_ui(Layer::Floating, ask_for_name.run_if(resource_exists::<Renaming>));
}

#[derive(Clone, Copy)]
pub(crate) enum Bearer {
    Place(Place),
    Page(Page),
}

/// Insert it to ask for a new name.
#[derive(Resource)]
pub(crate) struct Renaming {
    bearer: Bearer,
    /// For a place, it is read when the box is first shown.
    old: Option<String>,
    /// `None` until then.
    text: Option<String>,
}

#[derive(Message)]
pub(crate) struct Renamed(pub(crate) Bearer, pub(crate) Name);

impl Renaming {
    pub(crate) const HINT: &str = "Click any name on the map to change it.";

    pub(crate) fn of(place: Place) -> Self {
        Self { bearer: Bearer::Place(place), old: None, text: None }
    }

    pub(crate) fn ask_for_page(world: &mut World, page: Page) {
        world.insert_resource(match page {
            Page::Town(town) => Self::of(Place::Town(town)),
            _ => Self { bearer: Bearer::Page(page), old: burgage_sim::own_name(world, page), text: None },
        });
    }

    /// Serves as a tool: a click on a label asks for its new name.
    pub(crate) fn by_pointer(pointer: &mut Pointer, canvas: &Canvas, commands: &mut Commands) {
        if let Some(((_, is_clicked), place)) = pointer.take().zip(pointer.named) {
            canvas.ctx().set_cursor_icon(egui::CursorIcon::Text);
            if is_clicked {
                commands.insert_resource(Self::of(place));
            }
        }
    }
}

fn ask_for_name(mut commands: Commands, canvas: Res<Canvas>, shown: Shown, mut renaming: ResMut<Renaming>) {
    let (bearer, is_new) = (renaming.bearer, renaming.text.is_none());
    let named = match bearer {
        Bearer::Place(place) => {
            shown.atlas().name_of(place).map(|name| (name.text.clone(), shown.atlas().sort_of(place)))
        }
        Bearer::Page(page) => renaming.old.clone().map(|old| {
            (
                old,
                match page {
                    Page::Person(_) => "person",
                    Page::House(_) => "house",
                    Page::War(_) => "war",
                    Page::Faith(_) => "faith",
                    _ => "realm",
                },
            )
        }),
    };
    let Some((old, sort)) = named else { return commands.remove_resource::<Renaming>() };
    let text = renaming.text.get_or_insert_with(|| old.clone());

    let modal = widgets::modal(canvas.ctx(), "renaming").show(canvas.ctx(), |ui| {
        ui.set_width(300.0);
        let is_cancelled = widgets::title_bar(ui, &format!("Rename the {}", sort.to_lowercase()), "Cancel");
        let mut field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
        if is_new {
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
        }
        field.response.request_focus();
        let name = Name::given(text);
        widgets::warning(ui, name.as_ref().err().map(ToString::to_string).as_deref());
        let is_agreed = ui.add_enabled(name.is_ok(), widgets::main_button("Rename")).clicked()
            || ui.input(|input| input.key_pressed(egui::Key::Enter));
        let name = name.ok().filter(|_| is_agreed);
        let is_done = is_cancelled || name.is_some();
        name.filter(|name| name.text != old)
            .into_iter()
            .for_each(|name| _ = commands.write_message(Renamed(bearer, name)));
        is_done
    });
    if modal.inner || modal.should_close() {
        commands.remove_resource::<Renaming>();
        commands.write_message(RequestRedraw);
    }
}
