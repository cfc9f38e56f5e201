//! The export dialog: writes the world, a town, a building, a dungeon or the view to a file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::tasks::IoTaskPool;
use burgage_chunk::{PlaceId, Sources};
use burgage_export::{Audience, Export, Format, Style, Subject};
use burgage_save::Game;
use burgage_sim::{Snapshot, ThingId};

use super::{DialogBox, add_dialog, confirm};
use crate::{
    game::CurrentGame,
    library::Library,
    map::{Selection, Shown},
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::{Dialog, Phase},
    ui::widgets,
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::Export), open)
        .add_systems(OnExit(Dialog::Export), |mut commands: Commands| commands.remove_resource::<Form>())
        .add_systems(Update, report_finished.in_set(Phase::Input));
    add_dialog(app, Dialog::Export, show_export.run_if(resource_exists::<Form>));
}

#[derive(Resource)]
struct Form {
    snapshot: Snapshot,
    game: Game,
    export: Export,
    has_every_floor: bool,
    is_asking: bool,
}

impl Form {
    /// Each with the file that it writes.
    fn exports(&self, sources: &Sources, folder: &Path) -> Vec<(Export, PathBuf)> {
        let floors = match self.has_every_floor {
            true => self.export.subject.floors(sources).into_iter().map(Some).collect(),
            false => vec![self.export.floor],
        };
        let exports = floors.into_iter().map(|floor| Export { floor, ..self.export });
        exports.map(|export| (export, folder.join(export.file_name(sources)))).collect()
    }
}

/// "a/b.png", or "a/b.png and 2 more".
fn named_files(exports: &[(Export, PathBuf)]) -> String {
    let more = if exports.len() > 1 { format!(" and {} more", exports.len() - 1) } else { String::new() };
    exports.first().map_or(String::new(), |(_, path)| format!("{}{more}", path.display()))
}

#[derive(Component)]
struct Exporting(Task<Notice>);

fn open(world: &mut World) {
    if let Some(game) = world.get_resource::<CurrentGame>().map(|current| current.game) {
        fill_form(world, game, burgage_sim::snapshot(world));
    }
}

/// Opens the dialog for a previewed world, of which this is a snapshot.
pub(crate) fn export_preview(world: &mut World, snapshot: Snapshot) {
    fill_form(world, Game::start(), snapshot);
    world.resource_mut::<NextState<Dialog>>().set(Dialog::Export);
}

fn fill_form(world: &mut World, game: Game, snapshot: Snapshot) {
    let selection = *world.resource::<Selection>();
    let subject = place_selected(selection).unwrap_or_else(|| match selection.city() {
        _ if selection.is_in_the_book() => Subject::History,
        city => city.map_or(Subject::World, Subject::Town),
    });
    let export = Export::new(subject, subject.formats()[0]);
    world.insert_resource(Form { snapshot, game, export, has_every_floor: false, is_asking: false });
}

fn place_selected(selection: Selection) -> Option<Subject> {
    match selection {
        Selection::Building(city, id)
        | Selection::Thing(ThingId { place: PlaceId::Building(city, id), .. }) => {
            Some(Subject::Building(city, id))
        }
        Selection::Dungeon(id) | Selection::Thing(ThingId { place: PlaceId::Dungeon(id), .. }) => {
            Some(Subject::Dungeon(id))
        }
        _ => None,
    }
}

fn show_export(
    mut commands: Commands,
    mut frame: DialogBox,
    folders: Res<UserFolders>,
    library: Res<Library>,

    selection: Res<Selection>,
    shown: Shown,
    lens: Res<Lens>,
    mut form: ResMut<Form>,
) {
    let on_screen = lens.visible().intersection(shown.atlas().cells().tiles());
    let (selected, middle) = (place_selected(*selection), Tile::containing(lens.centre()));
    let building = selected.filter(|it| matches!(it, Subject::Building(..)));
    let dungeon = selected
        .filter(|_| building.is_none())
        .or(shown.atlas().dungeon_nearest(middle).map(Subject::Dungeon));
    let town = selection.city().or(shown.town_at(middle).filter(|_| lens.shows_ground())).map(Subject::Town);
    let named = |subject: Option<Subject>, otherwise: &str| {
        subject.map_or(otherwise.to_owned(), |it| it.title(&shown))
    };
    let subjects = [
        (Some(Subject::World), "The world".to_owned(), ""),
        (Some(Subject::History), "Its history".to_owned(), ""),
        (town, named(town, "A town"), "Select a town first."),
        (building, named(building, "A building"), "Select a building first."),
        (dungeon, named(dungeon, "A dungeon"), "This world has none."),
        (
            lens.shows_ground().then_some(Subject::Region(on_screen)),
            "What is on screen".to_owned(),
            "Zoom in first.",
        ),
    ];
    let exports = form.exports(&shown, &folders.exports);
    let taken: Vec<_> = exports.iter().filter(|(_, path)| path.exists()).cloned().collect();
    let mut writes = false;
    frame.show("Export", 480.0, None, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (subject, name, lack) in subjects {
                let button = egui::Button::new(name).selected(subject == Some(form.export.subject));
                if ui.add_enabled(subject.is_some(), button).on_disabled_hover_text(lack).clicked() {
                    let subject = subject.unwrap_or(Subject::World);
                    form.export = Export {
                        audience: form.export.audience,
                        ..Export::new(subject, subject.formats()[0])
                    };
                }
            }
        });
        egui::Grid::new("export").spacing([18.0, 8.0]).show(ui, |ui| edit(ui, &mut form, &shown));
        let fault = form.export.check().err().map(|fault| format!("It cannot be made: {fault}."));
        widgets::note(ui, fault.clone().unwrap_or_else(|| format!("Writes {}", named_files(&exports))));
        if ui.add_enabled(fault.is_none(), widgets::main_button("Write the file")).clicked() {
            form.is_asking = !taken.is_empty();
            writes = !form.is_asking;
        }
        None
    });
    let question = format!("Replace {}?", named_files(&taken));
    if form.is_asking
        && let Some(agrees) = confirm(frame.canvas.ctx(), &question, Some("Replace"))
    {
        (form.is_asking, writes) = (false, agrees);
    }
    if writes {
        commands.spawn(start(&form, &library, folders.exports.clone(), exports));
        commands.write_message(Notice::Busy("Exporting…".to_owned()));
        frame.next.set(Dialog::None);
    }
}

fn edit(ui: &mut egui::Ui, Form { export, has_every_floor, .. }: &mut Form, sources: &Sources) {
    ui.label("Format");
    let formats = export.subject.formats().iter().copied();
    widgets::pick(ui, "format", &mut export.format, formats, |it| it.label().to_owned());
    ui.end_row();
    if export.format.is_scaled() && export.subject != Subject::History {
        let unit = if export.subject == Subject::World { "cell" } else { "tile" };
        let scales = [None].into_iter().chain(export.subject.scales().iter().copied().map(Some));
        ui.label("Scale");
        widgets::pick(ui, "scale", &mut export.scale, scales, |scale| {
            scale.map_or("To suit".to_owned(), |pixels| format!("{pixels} px a {unit}"))
        });
        ui.end_row();
    }
    let floors = export.subject.floors(sources);
    if export.format == Format::Json || floors.is_empty() {
        (export.floor, *has_every_floor) = (None, false);
    } else {
        let roofs = Export { floor: None, ..*export }.shown_floor().is_none().then_some(None);
        export.floor = export.shown_floor();
        ui.label("Floor");
        ui.horizontal(|ui| {
            let has_several = roofs.is_none() && floors.len() > 1;
            let choices = roofs.into_iter().chain(floors.into_iter().map(Some));
            ui.add_enabled_ui(!*has_every_floor, |ui| {
                widgets::pick(ui, "floor", &mut export.floor, choices, |floor| {
                    floor.map_or("Roofs on".to_owned(), Floor::name)
                })
            });
            *has_every_floor &= has_several;
            has_several.then(|| ui.checkbox(has_every_floor, "Every floor"));
        });
        ui.end_row();
    }
    edit_look(ui, export);
}

/// An option that the format does not take is hidden, and switched off.
fn edit_look(ui: &mut egui::Ui, export: &mut Export) {
    let mut style = export.shown_style();
    if export.takes_style() {
        ui.label("Style");
        widgets::pick(ui, "style", &mut style, Style::ALL, |it| burgage_text::capitalised(it.name()));
        ui.end_row();
    }
    export.style = if style == export.shown_style() { export.style } else { Some(style) }
        .filter(|_| export.takes_style());

    let mut is_for_players = export.audience == Audience::Players;
    let options = [
        (export.takes_key(), "Key", "Title, compass and legend"),
        (export.takes_grid(), "Grid", "Squares over the map"),
        (export.takes_players(), "Players' copy", "No traps, secret ways, vaults, treasure or hooks"),
    ];
    for ((is_taken, name, meaning), is_on) in
        options.into_iter().zip([&mut export.has_key, &mut export.has_grid, &mut is_for_players])
    {
        *is_on &= is_taken;
        if is_taken {
            ui.label(name);
            ui.checkbox(is_on, meaning);
            ui.end_row();
        }
    }
    export.audience = if is_for_players { Audience::Players } else { Audience::GameMaster };
}

fn start(form: &Form, library: &Library, folder: PathBuf, exports: Vec<(Export, PathBuf)>) -> Exporting {
    let (game, snapshot, content) = (form.game, form.snapshot.clone(), library.content.clone());
    Exporting(IoTaskPool::get().spawn(async move {
        if let Err(error) = fs::create_dir_all(&folder) {
            return Notice::Error(format!(
                "Nothing was exported: {} could not be made: {error}",
                folder.display()
            ));
        }
        let world = burgage_sim::new_world(snapshot, content);
        let failure = exports
            .iter()
            .find_map(|(export, path)| Some((path, export.write_from(&world, game, Some(path)).err()?)));
        match failure {
            None => Notice::Info(format!("Exported to {}", named_files(&exports))),
            Some((path, cause)) => Notice::Error(format!("{} was not exported: {cause}", path.display())),
        }
    }))
}

fn report_finished(mut commands: Commands, mut exports: Query<(Entity, &mut Exporting)>) {
    for (entity, mut export) in &mut exports {
        commands.write_message(RequestRedraw);
        if let Some(notice) = check_ready(&mut export.0) {
            commands.write_message(notice);
            commands.entity(entity).despawn();
        }
    }
}
