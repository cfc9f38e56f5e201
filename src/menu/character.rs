//! The character form. Whatever the player has not chosen is derived from the starting city.

use burgage_atlas::{Atlas, CultureId};
use burgage_content::schema::{Attribute, Difficulty};
use burgage_paint::{Feature, Role};
use burgage_sim::Persona;

use crate::{
    game::NewCharacter,
    library::Library,
    map::{Shown, with_meaning},
    play::describe_attribute,
    prelude::*,
    ui::{Icons, theme, widgets},
};

#[derive(Default)]
struct Choices {
    is_open: bool,
    typed_name: Option<String>,
    roll: u32,
    culture: Option<CultureId>,
    persona: Option<Persona>,
    facing: usize,
}

#[derive(SystemParam)]
pub(super) struct CharacterForm<'w, 's> {
    commands: Commands<'w, 's>,
    library: Res<'w, Library>,
    icons: Res<'w, Icons>,
    shown: Option<Shown<'w>>,
    choices: Local<'s, Choices>,
}

impl Choices {
    fn character(&self, home: CityId, atlas: &Atlas, content: &Content) -> Option<NewCharacter> {
        let is_known = |culture: &CultureId| culture.index() < atlas.cultures.len();
        let local = atlas.sites.get(home.index()).map(|site| site.culture);
        let culture = self.culture.filter(is_known).or(local).filter(is_known)?;
        let persona =
            self.persona.clone().filter(|persona| persona.background.index() < content.backgrounds.len());
        let persona =
            Persona { culture, ..persona.unwrap_or_else(|| Persona::of(default(), culture, content)) };
        let typed = self.typed_name.clone().filter(|name| !name.trim().is_empty());
        let name = typed.unwrap_or_else(|| Persona::roll_name(culture, self.roll, atlas, content).text);
        Some(NewCharacter { name, persona })
    }
}

impl CharacterForm<'_, '_> {
    pub(super) fn is_open(&self) -> bool {
        self.choices.is_open
    }

    fn character(&self, home: CityId) -> Option<NewCharacter> {
        self.choices.character(home, self.shown.as_ref()?.atlas(), &self.library.content)
    }

    /// A row with the character's picture and name, and a button that toggles the form.
    pub(super) fn show_summary(&mut self, ui: &mut egui::Ui, home: CityId) {
        let character = self.character(home);
        ui.horizontal(|ui| {
            let look = character.as_ref().map_or(0, |character| character.persona.look);
            self.icons.sprite(ui, self.library.art.person(Role::Player, look, Vec2::Y, None), 24.0);
            widgets::at_right(ui, |ui| {
                let text = if self.choices.is_open { "Back to the world" } else { "Your character" };
                self.choices.is_open ^= ui.button(text).clicked();
                ui.add(widgets::one_line(character.as_ref().map_or("", |character| &character.name)));
            });
        });
        match character {
            Some(character) => self.commands.insert_resource(character),
            None => self.commands.remove_resource::<NewCharacter>(),
        }
    }

    pub(super) fn show_form(&mut self, ui: &mut egui::Ui, home: CityId) {
        let (Some(NewCharacter { name, mut persona }), Some(shown)) = (self.character(home), &self.shown)
        else {
            return widgets::note(ui, "The world has no peoples yet.");
        };
        let (atlas, content, choices) = (shown.atlas(), &*self.library.content, &mut *self.choices);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                let heading = IVec2::from(Dir::South.turned(2 * choices.facing as i32).offset()).as_vec2();
                let sprite = self.library.art.person(Role::Player, persona.look, heading, None);
                self.icons.sprite(ui, sprite, 76.0);
                if ui.add_sized([76.0, 18.0], egui::Button::new("Turn").small()).clicked() {
                    choices.facing = (choices.facing + 1) % 4;
                }
            });
            egui::Grid::new("look").min_col_width(0.0).show(ui, |ui| {
                for feature in Feature::ALL {
                    ui.label(feature.name());
                    let (choice, count) = (feature.of(persona.look), feature.count());
                    let change = stepper(ui, &format!("{} of {count}", choice + 1), true, true);
                    persona.look =
                        feature.with(persona.look, (choice + count).saturating_add_signed(change) % count);
                    ui.end_row();
                }
            });
        });
        egui::Grid::new("who").num_columns(2).show(ui, |ui| {
            ui.label("Name");
            ui.horizontal(|ui| {
                let mut text = choices.typed_name.clone().unwrap_or(name);
                let field = egui::TextEdit::singleline(&mut text)
                    .char_limit(Persona::LONGEST_NAME)
                    .desired_width(112.0);
                let field = widgets::select_all_on_focus(ui, field);
                if field.changed() {
                    choices.typed_name = Some(text.replace(char::is_control, ""));
                } else if choices.typed_name.is_none() {
                    let rolled = Persona::roll_name(persona.culture, choices.roll, atlas, content);
                    field.on_hover_text(with_meaning(&rolled));
                }
                if widgets::button(ui, "Roll", "Another name in your people's language") {
                    (choices.typed_name, choices.roll) = (None, choices.roll + 1);
                }
            });
            ui.end_row();
            ui.label("People");
            let mut culture = persona.culture;
            let cultures = (0..atlas.cultures.len() as u32).map(CultureId);
            widgets::pick(ui, "people", &mut culture, cultures, |id| {
                atlas.cultures[id.index()].name.text.clone()
            });
            choices.culture = Some(culture).filter(|&culture| culture != persona.culture).or(choices.culture);
            ui.end_row();
            ui.label("Past");
            let mut background = persona.background;
            widgets::pick(ui, "past", &mut background, content.backgrounds.ids(), |id| {
                content.backgrounds[id].name.clone()
            });
            if background != persona.background {
                persona = Persona {
                    look: persona.look,
                    difficulty: persona.difficulty,
                    ..Persona::of(background, culture, content)
                };
            }
            ui.end_row();
            ui.label("Difficulty");
            ui.horizontal(|ui| {
                for difficulty in Difficulty::ALL {
                    ui.selectable_value(&mut persona.difficulty, difficulty, format!("{difficulty:?}"))
                        .on_hover_text(&content.career.rigour(difficulty).description);
                }
            });
            ui.end_row();
        });
        let background = &content.backgrounds[persona.background];
        widgets::note(ui, format!("{} You start with {} coin.", background.description, background.purse));
        widgets::note(
            ui,
            format!("{:?}: {}", persona.difficulty, content.career.rigour(persona.difficulty).description),
        );
        show_attributes(ui, &mut persona);
        widgets::note(ui, "To start in another city, click it on the map.");
        choices.persona = Some(persona);
    }
}

fn show_attributes(ui: &mut egui::Ui, persona: &mut Persona) {
    let left = persona.points_left();
    widgets::section(ui, "Attributes");
    let advice =
        if left > 0 { format!("{left} to spend.") } else { "Lower one to raise another.".to_owned() };
    widgets::note(ui, advice);
    egui::Grid::new("attributes").min_col_width(0.0).show(ui, |ui| {
        for attribute in Attribute::ALL {
            ui.label(format!("{attribute:?}")).on_hover_text(describe_attribute(attribute));
            let rank = &mut persona.ranks[attribute as usize];
            let change = stepper(ui, &rank.to_string(), *rank > 1, *rank < Persona::HIGHEST_RANK && left > 0);
            *rank = rank.saturating_add_signed(change);
            ui.end_row();
        }
    });
}

/// A value between − and + buttons, in three grid cells. Returns -1, 0 or 1.
fn stepper(ui: &mut egui::Ui, text: &str, may_fall: bool, may_rise: bool) -> i8 {
    let falls = ui.add_enabled(may_fall, egui::Button::new("−").small()).clicked();
    ui.colored_label(theme::BRASS, text);
    i8::from(ui.add_enabled(may_rise, egui::Button::new("+").small()).clicked()) - i8::from(falls)
}
