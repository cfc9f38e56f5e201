//! The tools that shape a previewed world: their palette, and what they do on the map.

use std::{collections::VecDeque, sync::Arc};

use burgage_atlas::{Base, Brush, Place, Stroke};
use burgage_grid::CHUNK_SIZE;
use burgage_worldgen::{Edit, edited, town_site};

use super::{
    WorldRequest,
    preview::{MakePreview, Preview},
    revisions::Revisions,
};
use crate::{
    library::Library,
    map::{Bearer, Pointer, Renamed, Renaming, Shown, ring},
    notice::Notice,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, theme, widgets},
    view::Lens,
};

/// A town is under the pointer within so many points of its marker.
const GRASP: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::NewGame).and_then(resource_exists::<ChunkSources>);
    app.init_resource::<Shaping>()
        .add_systems(Update, apply_edits.in_set(Phase::Input).before(MakePreview).run_if(is_open()))
        .add_ui(Layer::Badges, (draw_unfinished, use_tool).chain().run_if(is_open()));
}

#[derive(Clone, PartialEq)]
enum Tool {
    Look,
    Brush(Brush),
    AddTown,
    MoveTown,
    RemoveTown,
    Pin,
    Rename,
}

#[derive(Resource)]
pub(super) struct Shaping {
    pub(super) is_open: bool,
    tool: Tool,
    /// In cells.
    radius: u16,
    ore: String,
    /// The stroke that is being drawn.
    path: Vec<Cell>,
    /// The town that is being dragged.
    carried: Option<CityId>,
    waiting: VecDeque<Edit>,
}

impl Default for Shaping {
    fn default() -> Self {
        let (path, carried, waiting) = default();
        Self {
            is_open: false,
            tool: Tool::Brush(Brush::Raise),
            radius: 12,
            ore: "iron".to_owned(),
            path,
            carried,
            waiting,
        }
    }
}

impl Shaping {
    fn tools(&self) -> [(Tool, &'static str, &'static str, &'static str); 14] {
        [
            (Tool::Brush(Brush::Raise), "raise", "Raise", "Drag to make sea into land, and land higher."),
            (
                Tool::Brush(Brush::Lower),
                "lower",
                "Lower",
                "Drag to lower hills. Low land becomes sea, or a lake.",
            ),
            (Tool::Brush(Brush::Smooth), "smooth", "Smooth", "Drag to ease slopes and round off coasts."),
            (
                Tool::Brush(Brush::Range),
                "mountain",
                "Range",
                "Drag along the crest of a range. It casts a rain shadow.",
            ),
            (Tool::Brush(Brush::Wet), "rain", "Wet", "Drag to bring rain, and with it rivers and woods."),
            (Tool::Brush(Brush::Dry), "sun", "Dry", "Drag to take the rain away, down to desert."),
            (Tool::Brush(Brush::Wood), "tree", "Wood", "Drag to plant whatever forest suits the climate."),
            (
                Tool::Brush(Brush::Ore(self.ore.clone())),
                "pick",
                "Ore",
                "Click or drag to lay deposits. Towns within six cells will work them.",
            ),
            (
                Tool::AddTown,
                "flag",
                "Add",
                "Click to add a town. It is pinned, and a near neighbour makes way.",
            ),
            (Tool::MoveTown, "move", "Move", "Drag a town to its new place. Its roads follow."),
            (
                Tool::Pin,
                "pin",
                "Pin",
                "Click a town to pin or free it. A pinned town outlasts edits and rerolls.",
            ),
            (Tool::RemoveTown, "cross", "Remove", "Click a town to remove it."),
            (Tool::Rename, "quill", "Rename", Renaming::HINT),
            (Tool::Look, "hand", "Look", "Drag to pan, and click to select."),
        ]
    }

    /// Takes up the brush that makes land.
    pub(super) fn start_drawing(&mut self) {
        (self.is_open, self.tool) = (true, Tool::Brush(Brush::Raise));
    }

    pub(super) fn show_palette(
        &mut self,
        ui: &mut egui::Ui,
        icons: &Icons,
        content: &Content,
        longest_side: u32,
    ) {
        let (tools, width) = (self.tools(), (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 2.0);
        for (title, group) in [("Land", &tools[..8]), ("Towns and names", &tools[8..])] {
            widgets::section(ui, title);
            ui.horizontal_wrapped(|ui| {
                for (tool, icon, name, hint) in group {
                    if kit::tool_button(ui, icons.image(icon), name, width, self.tool == *tool)
                        .on_hover_text(*hint)
                        .clicked()
                    {
                        self.tool = tool.clone();
                    }
                }
            });
            if title == "Land" {
                self.edit_brush(ui, content, longest_side);
            }
        }
    }

    fn edit_brush(&mut self, ui: &mut egui::Ui, content: &Content, longest_side: u32) {
        let widest = (longest_side as u16 / 6).clamp(4, Stroke::WIDEST);
        self.radius = self.radius.min(widest);
        ui.horizontal(|ui| {
            ui.label("Size");
            ui.spacing_mut().slider_width = 130.0;
            widgets::edit_number(ui, &mut self.radius, 1..=widest, "", "The brush's radius, in cells.");
        });
        let ores = content.resources.iter().filter(|(_, kind)| kind.deposits.is_some()).map(|(id, _)| id);
        let Some(mut chosen) = content.resources.find(&self.ore).or(ores.clone().next()) else { return };
        let picker = ui.horizontal(|ui| {
            ui.label("Ore");
            let first = chosen;
            widgets::pick(ui, "ore", &mut chosen, ores, |id| content.resources[id].name.clone());
            chosen != first
        });
        self.ore.clone_from(&content.resources[chosen].id);
        if picker.inner || matches!(self.tool, Tool::Brush(Brush::Ore(_))) {
            self.tool = Tool::Brush(Brush::Ore(self.ore.clone()));
        }
    }
}

/// A stroke is taken at once. Any other edit names a place, so it waits for the world that it was made in.
fn apply_edits(
    mut commands: Commands,
    mut renamings: MessageReader<Renamed>,
    preview: Res<Preview>,
    library: Res<Library>,
    mut shaping: ResMut<Shaping>,
    mut request: ResMut<WorldRequest>,
    mut revisions: ResMut<Revisions>,
) {
    shaping.waiting.extend(renamings.read().filter_map(|Renamed(bearer, name)| match *bearer {
        Bearer::Place(place) => Some(Edit::Rename(place, name.clone())),
        Bearer::Page(_) => None,
    }));
    let Some(land) = &preview.land else { return };
    let is_ready = |edit: &mut Edit| matches!(edit, Edit::Stroke(_)) || land.settings == request.settings;
    let Some(edit) = shaping.waiting.pop_front_if(is_ready) else { return };
    match edited(&request.settings, land, &library.content, edit) {
        Ok(settings) => {
            request.settings = settings;
            revisions.adopt(&request);
        }
        Err(refusal) => _ = commands.write_message(Notice::Info(capitalised(&refusal.to_string()))),
    }
    commands.write_message(RequestRedraw);
}

fn use_tool(
    mut commands: Commands,
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    icons: Res<Icons>,
    request: Res<WorldRequest>,
    mut pointer: ResMut<Pointer>,
    mut shaping: ResMut<Shaping>,
) {
    if !shaping.is_open {
        return;
    }
    let (atlas, painter, tool) = (shown.atlas(), canvas.painter(), shaping.tool.clone());
    for city in atlas.city_ids().filter(|&city| atlas.is_pinned(city)) {
        icons.paint(
            &painter,
            "pin",
            lens.to_screen(atlas.site(city).centre.centre()) - egui::vec2(0.0, 12.0),
            Color32::WHITE,
        );
    }
    if let Some((.., name, hint)) = shaping.tools().into_iter().find(|it| it.0 == tool && tool != Tool::Look)
    {
        let is_blank =
            request.settings.edits.base == Base::OpenSea && request.settings.edits.strokes.is_empty();
        let hint = if is_blank { "Drag on the sea to raise your first land." } else { hint };
        kit::tool_card(&canvas, name, hint, |ui| widgets::note(ui, "The right button pans."));
    }
    let cell_at = |at: egui::Pos2| request.settings.cells().clamp(lens.tile_at(at).cell());
    let town_at = |at: egui::Pos2, named: Option<Place>| {
        let is_near = |&city: &CityId| {
            lens.to_screen(atlas.site(city).centre.centre()).distance(at) < GRASP.max(lens.zoom() * 60.0)
        };
        if let Some(Place::Town(city)) = named { Some(city) } else { atlas.city_ids().find(is_near) }
    };
    let mark = |cell: Cell| ring(&painter, lens.to_screen(cell.centre()), 12.0);
    let show_site = |at: egui::Pos2, moving| match town_site(atlas, &shown.content, cell_at(at), moving) {
        Ok(cell) => mark(cell),
        Err(refusal) => kit::at_pointer(&canvas, at, |ui| widgets::warning(ui, Some(&refusal.to_string()))),
    };
    let (pressed_at, named) = (pointer.pressed_at, pointer.named);
    let edit = match tool {
        Tool::Look => None,
        Tool::Rename => return Renaming::by_pointer(&mut pointer, &canvas, &mut commands),
        Tool::Brush(brush) => {
            pointer.pull = default();
            if let Some(at) = pressed_at.or(pointer.take().map(|taken| taken.0)) {
                ring(&painter, at, f32::from(shaping.radius) * CHUNK_SIZE as f32 * lens.zoom());
            }
            shaping.path.extend(pressed_at.map(cell_at));
            let is_finished = pressed_at.is_none() && !shaping.path.is_empty();
            is_finished.then(|| {
                Edit::Stroke(Stroke::through(brush, shaping.radius, std::mem::take(&mut shaping.path)))
            })
        }
        Tool::AddTown => pointer
            .take()
            .inspect(|&(at, _)| show_site(at, None))
            .filter(|taken| taken.1)
            .map(|(at, _)| Edit::AddTown(cell_at(at))),
        Tool::MoveTown => {
            let hovered = pointer.take().and_then(|(at, _)| town_at(at, named));
            hovered.into_iter().for_each(|city| mark(atlas.site(city).cell));
            let origin =
                canvas.ctx().input(|input| input.pointer.press_origin()).filter(|_| pressed_at.is_some());
            shaping.carried = shaping.carried.or(origin.and_then(|at| town_at(at, named)));
            if let Some((city, at)) =
                shaping.carried.filter(|city| city.index() < atlas.sites.len()).zip(pressed_at)
            {
                painter.line_segment(
                    [lens.to_screen(atlas.site(city).centre.centre()), at],
                    (2.0, theme::BRASS),
                );
                show_site(at, Some(city));
                (pointer.pull, shaping.path) = (default(), vec![cell_at(at)]);
                None
            } else {
                let moved = shaping.carried.take().zip(shaping.path.pop());
                moved
                    .filter(|&(city, cell)| atlas.sites.get(city.index()).is_some_and(|it| it.cell != cell))
                    .map(|(city, cell)| Edit::MoveTown(city, cell))
            }
        }
        Tool::Pin | Tool::RemoveTown => {
            let hovered = pointer.take().and_then(|(at, is_clicked)| Some((town_at(at, named)?, is_clicked)));
            let clicked =
                hovered.inspect(|&(city, _)| mark(atlas.site(city).cell)).filter(|hovered| hovered.1);
            clicked.map(|(city, _)| {
                if tool == Tool::Pin {
                    Edit::Pin(city, !atlas.is_pinned(city))
                } else {
                    Edit::RemoveTown(city)
                }
            })
        }
    };
    if edit.is_some() || !shaping.path.is_empty() {
        commands.write_message(RequestRedraw);
    }
    shaping.waiting.extend(edit);
}

/// Shows each stroke as plain paint, from when it is begun until the world has followed it.
fn draw_unfinished(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    request: Res<WorldRequest>,
    shaping: Res<Shaping>,
) {
    let (asked, made) = (&request.settings.edits.strokes, &shown.atlas().settings.edits.strokes);
    let unmade = asked.strip_prefix(&made[..]).unwrap_or_default().iter().map(Arc::as_ref);
    let waiting = shaping
        .waiting
        .iter()
        .filter_map(|edit| if let Edit::Stroke(stroke) = edit { Some(stroke) } else { None });
    let in_hand = if let Tool::Brush(brush) = &shaping.tool {
        Some(Stroke::through(brush.clone(), shaping.radius, shaping.path.iter().copied()))
    } else {
        None
    };
    let painter = canvas.painter();
    for stroke in unmade.chain(waiting).chain(&in_hand) {
        let (radius, colour) =
            (f32::from(stroke.radius) * CHUNK_SIZE as f32 * lens.zoom(), colour_of(&stroke.brush));
        let points: Vec<_> = stroke.path.iter().map(|cell| lens.to_screen(cell.centre())).collect();
        points.windows(2).for_each(|leg| _ = painter.line_segment([leg[0], leg[1]], (2.0 * radius, colour)));
        points.iter().for_each(|&point| _ = painter.circle_filled(point, radius, colour));
    }
}

fn colour_of(brush: &Brush) -> Color32 {
    theme::rgb(match brush {
        Brush::Raise => [0x9c, 0xb4, 0x66],
        Brush::Lower => [0x5a, 0x8c, 0xb0],
        Brush::Smooth => [0xc8, 0xc4, 0xa0],
        Brush::Range => [0xa0, 0x8f, 0x78],
        Brush::Wet => [0x4f, 0x94, 0x80],
        Brush::Dry => [0xe2, 0xcc, 0x92],
        Brush::Wood => [0x43, 0x7f, 0x45],
        Brush::Ore(_) => [0x8a, 0x70, 0x6c],
    })
}
