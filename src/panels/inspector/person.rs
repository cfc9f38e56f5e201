//! The page for a selected person, and the people of a selected building.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use burgage_content::schema::Doing;
use burgage_language::Name;
use burgage_layout::BuildingId;
use burgage_sim::{Engagement, Job, Person, PersonId, Pose, Sex, Temper, Tie, Whereabouts};

use super::{scrolling, side_panel, title};
use crate::{
    controls::Control,
    map::{Following, Selection, Shown, Visit, with_meaning},
    panels::{ReadSelection, days_rush, place_link, store},
    preferences::Preferences,
    prelude::*,
    scene::Crowds,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, theme, widgets},
    view::Lens,
    viewpoint::Played,
};

/// While days rush by, people are read again only this often, since each day's roll takes a great city several frames.
const HURRIED_INTERVAL: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SelectedPeople>()
        .add_systems(
            Update,
            read_people.pipe(store).in_set(ReadSelection).run_if(not(is_recent.and_then(days_rush))),
        )
        .add_ui(Layer::Sides, show_person.run_if(in_state(Screen::Game)));
}

/// The selected person and their household, or the occupants of the selected building.
#[derive(Resource, Default)]
pub(super) struct SelectedPeople {
    person: Option<Person>,
    story: Option<String>,
    /// Each with their relation to the selected person.
    residents: Vec<(Person, Tie)>,
    workers: Vec<Person>,
    /// The title and address of each building that the selected person uses.
    places: BTreeMap<BuildingId, (String, String)>,
    read_at: Option<Instant>,
}

fn is_recent(selected: Res<SelectedPeople>, selection: Res<Selection>) -> bool {
    !selection.is_changed() && selected.read_at.is_some_and(|then| then.elapsed() < HURRIED_INTERVAL)
}

fn read_people(world: &World, selection: Res<Selection>, crowds: Res<Crowds>) -> SelectedPeople {
    let all = |ids: Vec<PersonId>| ids.into_iter().filter_map(|id| burgage_sim::person(world, id));
    if let Some((city, building)) = selection.building() {
        let residents = all(burgage_sim::residents(world, city, building)).map(|it| (it, Tie::Stranger));
        let workers = all(burgage_sim::workers(world, city, building)).collect();
        return SelectedPeople {
            residents: residents.collect(),
            workers,
            read_at: Some(Instant::now()),
            ..default()
        };
    }
    let Some(person) = selection.person().and_then(|id| burgage_sim::person(world, id)) else {
        return default();
    };
    let (id, day) = (person.id, crowds.selected.iter().flat_map(|selected| &selected.day));
    let buildings = day.map(|engagement| engagement.building).chain([person.home, person.job.workplace()]);
    let place = |building| {
        let address = burgage_sim::address(world, id.city, building)?;
        Some((building, (address.title.clone(), address.to_string())))
    };
    let household = person.home.map_or_else(Vec::new, |home| burgage_sim::residents(world, id.city, home));
    let tied =
        |other: Person| (other.id != id).then(|| (other.clone(), burgage_sim::tie(world, id, other.id)));
    SelectedPeople {
        residents: all(household).filter_map(tied).collect(),
        workers: Vec::new(),
        places: buildings.flatten().filter_map(place).collect(),
        story: burgage_sim::life_story(world, id),
        person: Some(person),
        read_at: Some(Instant::now()),
    }
}

/// Lines for a building's card.
pub(super) fn show_occupants(ui: &mut egui::Ui, commands: &mut Commands, selected: &SelectedPeople) {
    let residents: Vec<_> = selected.residents.iter().map(|(person, _)| person).collect();
    for (heading, people) in [("Home of", residents), ("Worked by", selected.workers.iter().collect())] {
        let Some(last) = people.last().map(|person| person.id) else { continue };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 1.0);
            widgets::note(ui, format!("{heading} "));
            for person in people {
                person_link(ui, commands, person, RichText::new(&person.name.text).small());
                widgets::note(ui, if person.id == last { "." } else { ", " });
            }
        });
    }
}

fn person_link(ui: &mut egui::Ui, commands: &mut Commands, person: &Person, text: RichText) {
    let about = format!("{}\n{}, aged {}", person.full_name(), capitalised(&person.trade), person.age);
    if ui.link(text).on_hover_text(about).clicked() {
        commands.insert_resource(Selection::Person(person.id));
    }
}

/// The data that the person's page is drawn from.
struct Page<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    city: CityId,
    selected: &'a SelectedPeople,
    shown: &'a Shown<'w>,
}

fn show_person(
    commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    selected: Res<SelectedPeople>,
    crowds: Res<Crowds>,
    shown: Shown,
    icons: Res<Icons>,
    played: Played,
    preferences: Res<Preferences>,
    mut following: ResMut<Following>,
    mut lens: ResMut<Lens>,
) {
    let Some(id) = selection.person() else { return };
    let mut page = Page { commands, city: id.city, selected: &selected, shown: &shown };
    side_panel(&mut canvas, |ui| {
        let Some((person, now)) = selected.person.as_ref().zip(crowds.selected.as_ref()) else {
            title(ui, &mut page.commands, "Gone");
            return widgets::note(ui, "They have died or moved away.");
        };
        title(ui, &mut page.commands, &person.full_name());
        ui.horizontal(|ui| {
            icons.person(ui, &now.walker.figure.dress, now.walker.figure.look, 64.0);
            ui.vertical(|ui| {
                ui.label(format!("{}, aged {}", capitalised(&person.trade), person.age));
                match person.notable {
                    Some(id) if ui.link("Read about them in the history book").clicked() => {
                        page.commands.insert_resource(Selection::Page(id.into()))
                    }
                    Some(_) => {}
                    None => drop(ui.horizontal_wrapped(|ui| {
                        [&person.name, &person.family]
                            .into_iter()
                            .filter(|it| !it.meaning.is_empty())
                            .for_each(|name| meaning(ui, name))
                    })),
                }
                let is_following = *following == Following::Person(id);
                let hint = preferences.hint("Keep the camera on them", Control::Follow);
                if widgets::toggle(ui, "Follow", is_following, &hint) {
                    let zoom = lens.zoom().max(Lens::STREET);
                    lens.fly_to(now.walker.point, zoom);
                    *following = if is_following { Following::Nothing } else { Following::Person(id) };
                }
            });
        });
        widgets::inset(ui, |ui| {
            ui.label(page.activity(now));
            let colour = match person.mood.temper {
                Temper::Cheerful | Temper::Content => theme::BRASS,
                Temper::Worried | Temper::Bitter => theme::EMBER,
            };
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.small(RichText::new(format!("{}.", person.mood.temper.name())).color(colour));
                ui.small(&person.mood.reason);
            });
        });
        if played.is_some() {
            return widgets::note(ui, "To learn more, walk up and talk to them, or follow them home.");
        }
        scrolling(ui, |ui| {
            selected.story.iter().for_each(|story| drop(ui.label(story)));
            page.show_life(ui, person, now);
            page.show_day(ui, person, now);
        });
    });
}

fn meaning(ui: &mut egui::Ui, name: &Name) {
    ui.label(RichText::new(format!("“{}”", name.meaning)).small().weak()).on_hover_text(with_meaning(name));
}

impl Page<'_, '_, '_> {
    fn show_life(&mut self, ui: &mut egui::Ui, person: &Person, now: &Whereabouts) {
        let site = now.day.iter().find(|it| it.doing == Doing::Work).and_then(|it| it.building);
        let without = match person.job {
            Job::Post(..) | Job::Builder(_) => "On the town's works",
            Job::Seeking => "Looking for some",
            Job::Housekeeping => "Keeps house",
            Job::Child => "Too young",
            Job::Retired => "Past working",
            Job::Owner => "Has no need of any",
        };
        ui.add_space(4.0);
        egui::Grid::new("life").num_columns(2).show(ui, |ui| {
            let rows =
                [("Home", person.home, "None yet"), ("Work", person.job.workplace().or(site), without)];
            for (name, building, without) in rows {
                ui.weak(name);
                match building.and_then(|id| Some((id, &self.selected.places.get(&id)?.1))) {
                    Some((id, address)) => self.building_link(ui, id, capitalised(address)),
                    None => drop(ui.label(without)),
                }
                ui.end_row();
            }
        });
        if !self.selected.residents.is_empty() {
            widgets::section(ui, "Household");
        }
        for (other, tie) in &self.selected.residents {
            ui.horizontal(|ui| {
                let name =
                    if other.family == person.family { other.name.text.clone() } else { other.full_name() };
                person_link(ui, &mut self.commands, other, name.into());
                widgets::at_right(ui, |ui| {
                    widgets::note(ui, format!("{}, {}", person.relation(other, *tie), other.age))
                });
            });
        }
    }

    fn show_day(&mut self, ui: &mut egui::Ui, person: &Person, now: &Whereabouts) {
        widgets::section(ui, if person.sex == Sex::Female { "Her day" } else { "His day" });
        // Skips the first entry, which is always sleep.
        for (index, engagement) in now.day.iter().enumerate().skip(1) {
            let colour = match index.cmp(&now.current) {
                std::cmp::Ordering::Less => theme::FADED,
                std::cmp::Ordering::Equal => theme::BRASS,
                std::cmp::Ordering::Greater => theme::PARCHMENT,
            };
            let minutes = engagement.second_of_day / 60;
            ui.horizontal(|ui| {
                ui.weak(format!("{:02}:{:02}", minutes / 60, minutes % 60));
                let text = RichText::new(self.phrases(engagement)[0].clone()).color(colour);
                place_link(ui, &mut self.commands, text, Visit::Spot(self.city, engagement.at));
            });
        }
    }

    fn building_link(&mut self, ui: &mut egui::Ui, id: BuildingId, text: String) {
        if let Some(building) = self.shown.town(self.city).and_then(|town| town.building(id)) {
            place_link(ui, &mut self.commands, text, Visit::Spot(self.city, building.bounds.centre()));
        }
    }

    fn activity(&self, now: &Whereabouts) -> String {
        let Some(engagement) = now.day.get(now.current) else { return String::new() };
        let [there, going] = self.phrases(engagement);
        match now.walker.figure.pose {
            _ if now.is_out_cold => "Lying senseless.".to_owned(),
            Pose::Abed | Pose::Lying => "Asleep.".to_owned(),
            _ if !now.has_arrived => format!("On the way {going}."),
            _ if engagement.doing == Doing::Sleep => "Going to bed, or getting up.".to_owned(),
            _ => format!("{there}."),
        }
    }

    /// Describes being at an engagement, and going to it.
    fn phrases(&self, Engagement { doing, building, .. }: &Engagement) -> [String; 2] {
        let place = building.and_then(|id| self.selected.places.get(&id)).map(|(title, _)| title.as_str());
        let (there, going) = match (doing, place) {
            (Doing::Sleep, _) => ("To bed", "home to bed"),
            (Doing::Home, _) => ("At home", "home"),
            (Doing::Work, Some(place)) => return [format!("At work in {place}"), "to work".to_owned()],
            (_, Some(place)) => return [format!("At {place}"), format!("to {place}")],
            (Doing::Work, None) => ("At work", "to work"),
            (Doing::Market, None) => ("At market", "to market"),
            (Doing::Tavern, None) => ("At the tavern", "to the tavern"),
            (Doing::Temple, None) => ("At prayer", "to pray"),
            (Doing::Chat, None) => ("Out in the street", "to see the neighbours"),
            (Doing::Unload, None) => ("Unloading a merchant's goods", "to meet a merchant"),
        };
        [there.to_owned(), going.to_owned()]
    }
}
