//! The export dialog: writes the world, a town, a dungeon or the view to a file.

use std::{fs, path::PathBuf};

use bevy::tasks::IoTaskPool;
use burgage_atlas::DungeonSite;
use burgage_export::{Export, Format, Subject};
use burgage_save::Game;
use burgage_sim::Snapshot;

use super::{DialogBox, add_dialog, confirm};
use crate::{
    game::CurrentGame,
    library::Library,
    map::{Census, Selection, Shown},
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::{Dialog, Phase},
    ui::widgets,
    view::{Lens, floor_name},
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
    is_asking: bool,
}

#[derive(Component)]
struct Exporting(Task<Notice>);

fn open(world: &mut World) {
    let Some(game) = world.get_resource::<CurrentGame>().map(|current| current.game) else { return };
    let subject = match *world.resource::<Selection>() {
        Selection::Dungeon(id) => Subject::Dungeon(id),
        other if other.is_in_the_book() => Subject::History,
        other => other.city().map_or(Subject::World, Subject::Town),
    };
    let export = Export::new(subject, Format::Png);
    world.insert_resource(Form { snapshot: burgage_sim::snapshot(world), game, export, is_asking: false });
}

fn show_export(
    mut commands: Commands,
    mut frame: DialogBox,
    folders: Res<UserFolders>,
    library: Res<Library>,
    census: Res<Census>,
    selection: Res<Selection>,
    shown: Shown,
    lens: Res<Lens>,
    mut form: ResMut<Form>,
) {
    let on_screen = lens.visible().intersection(shown.atlas().cells().tiles());
    let dungeon = match *selection {
        Selection::Dungeon(id) => Some(id),
        _ => shown.atlas().dungeon_nearest(Tile::containing(lens.centre())),
    };
    let site = dungeon.map(|id| shown.atlas().dungeon(id));
    let in_view = shown.town_at(Tile::containing(lens.centre())).filter(|_| lens.shows_ground());
    let city = selection.city().or(in_view);
    let town = city.map_or("A town", |city| census.name(city));
    let dungeon_name = site.map_or("A dungeon", |site| &site.name.text);
    let subjects = [
        (Some(Subject::World), "The world", ""),
        (Some(Subject::History), "Its history", ""),
        (city.map(Subject::Town), town, "Select a town first."),
        (dungeon.map(Subject::Dungeon), dungeon_name, "This world has none."),
        (lens.shows_ground().then_some(Subject::Region(on_screen)), "What is on screen", "Zoom in first."),
    ];
    let path = folders.exports.join(form.export.file_name(&form.snapshot));
    let mut writes = false;
    frame.show("Export", 440.0, None, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (subject, name, lack) in subjects {
                let button = egui::Button::new(name).selected(subject == Some(form.export.subject));
                if ui.add_enabled(subject.is_some(), button).on_disabled_hover_text(lack).clicked() {
                    let subject = subject.unwrap_or(Subject::World);
                    form.export = Export::new(subject, subject.formats()[0]);
                }
            }
        });
        egui::Grid::new("export").spacing([18.0, 8.0]).show(ui, |ui| edit(ui, &mut form.export, site));
        widgets::note(ui, format!("Writes {}", path.display()));
        if ui.add(widgets::main_button("Export")).clicked() {
            form.is_asking = path.exists();
            writes = !form.is_asking;
        }
        None
    });
    let question = format!("{} is already there. Replace it?", path.display());
    if form.is_asking
        && let Some(agrees) = confirm(frame.canvas.ctx(), &question, Some("Replace"))
    {
        (form.is_asking, writes) = (false, agrees);
    }
    if writes {
        commands.spawn(start(&form, &library, folders.exports.clone(), path));
        commands.write_message(Notice::Busy("Exporting…".to_owned()));
        frame.next.set(Dialog::None);
    }
}

fn edit(ui: &mut egui::Ui, export: &mut Export, site: Option<&DungeonSite>) {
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
    if let (Subject::Dungeon(_), Format::Png | Format::Tmx, Some(site)) =
        (export.subject, export.format, site)
    {
        ui.label("Floor");
        widgets::pick(ui, "floor", &mut export.floor, site.floors(), floor_name);
        ui.end_row();
    } else if export.subject != Subject::World && matches!(export.format, Format::Png | Format::Gif) {
        ui.label("Roofs");
        ui.checkbox(&mut export.roofs, "On");
        ui.end_row();
    }
}

fn start(form: &Form, library: &Library, folder: PathBuf, path: PathBuf) -> Exporting {
    let (export, game, snapshot, content) =
        (form.export, form.game, form.snapshot.clone(), library.content.clone());
    Exporting(IoTaskPool::get().spawn(async move {
        let made = fs::create_dir_all(&folder)
            .map_err(|error| format!("{} could not be made: {error}", folder.display()));
        let write = |()| export.write(&snapshot, game, &content, &path).map_err(|error| error.to_string());
        match made.and_then(write) {
            Ok(()) => Notice::Info(format!("Exported to {}", path.display())),
            Err(cause) => Notice::Error(format!("Nothing was exported: {cause}")),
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
