//! Tells the speaker what is round the camera, and how tense the music should be.

use burgage_atlas::Water;
use burgage_content::schema::Season;
use burgage_sim::{Alert, Economy, ReadEconomy};
use burgage_sound::{Mood, Surroundings};

use super::{SceneClock, SceneView, VisibleFigures, gatherings::Gatherings, weather::Weather};
use crate::{
    audio::Audio,
    game::Stealth,
    map::Shown,
    prelude::*,
    screen::{Phase, Screen},
    viewpoint::Played,
};

/// The zooms at which the ear is in the street, and as high as it gets.
const HEIGHTS: (f32, f32) = (24.0, 0.5);
/// The view is sampled at so many points each way from its middle.
const SAMPLES: i32 = 2;
/// In tiles from the middle of the view.
const EARSHOT: f32 = 30.0;
/// So many flames are the loudest fire.
const FLAMES: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    let fall_silent = |audio: Res<Audio>| {
        audio.set_surroundings(None);
        audio.set_mood(None);
    };
    let is_heard = in_state(Screen::Game).and_then(|audio: Res<Audio>| audio.is_playing());
    app.add_systems(OnExit(Screen::Game), fall_silent)
        .add_systems(Update, (set_surroundings, set_mood).in_set(Phase::DrawSprites).run_if(is_heard));
}

fn set_surroundings(
    audio: Res<Audio>,
    view: SceneView,
    shown: Shown,
    economy: Economy,
    played: Played,
    scene: Res<SceneClock>,
    weather: Res<Weather>,
    figures: Res<VisibleFigures>,
    gatherings: Res<Gatherings>,
) {
    let (centre, clock) = (view.lens.centre(), economy.clock());
    let is_near = |point: Vec2| point.distance(centre) < EARSHOT;
    let town = shown
        .town_at(Tile::containing(centre))
        .and_then(|town| economy.city(town))
        .filter(|it| it.people.count > 0);
    let sites =
        town.iter().flat_map(|it| it.works.sites.iter().map(|work| work.project.place(&it.buildings.town)));
    let flames = view.open.life().filter(|life| life.is_aflame(clock.turn()) && is_near(life.foot));
    audio.set_surroundings(Some(Surroundings {
        height: f32::inverse_lerp(HEIGHTS.0.ln(), HEIGHTS.1.ln(), view.lens.zoom().ln()).clamp(0.0, 1.0),
        hour: 24.0 * if scene.shows_hour { scene.journeys } else { scene.streets }.fract() as f32,
        is_winter: clock.season() == Season::Winter,
        townsfolk: figures.walkers.iter().filter(|walker| is_near(walker.point)).count() as u32,
        is_festive: gatherings.0.iter().any(|it| is_near(it.centre.centre())),
        building_sites: sites.filter(|site| is_near(site.centre())).count() as u32,
        fire: (flames.count() as f32 / FLAMES).min(1.0),
        rain: weather.sky.rain,
        snow: weather.sky.snow,
        storm: weather.sky.storm,
        is_indoors: played.get().is_some_and(|it| view.is_indoors(it.at())),
        is_underground: view.floor() < Floor::GROUND,
        has_bell: town.is_some() && scene.shows_hour,
        ..landscape(&shown, view.lens.span())
    }));
}

/// The shares of a view that are sea, river, wood and open land.
fn landscape(shown: &Shown, span: Rect) -> Surroundings {
    let (lattice, atlas, mut shares) =
        (Area::around(Tile::default(), SAMPLES), shown.atlas(), Surroundings::default());
    let part = 1.0 / lattice.len() as f32;
    for step in lattice.iter() {
        let tile = Tile::containing(span.center() + span.half_size() * step.corner() / SAMPLES as f32);
        match shown.fields.water(tile.centre()) {
            Some(Water::Sea) => shares.sea += part,
            Some(Water::River) => shares.river += part,
            None if shown.town_at(tile).is_none() => {
                let wood = shown
                    .content
                    .covers
                    .of_biome(atlas.biomes[atlas.cells().clamp(tile.cell())])
                    .woods
                    .share
                    .get();
                (shares.wood, shares.field) = (shares.wood + part * wood, shares.field + part * (1.0 - wood));
            }
            _ => {}
        }
    }
    // A river is too narrow for the samples to be sure of.
    if shown
        .fields
        .rivers_in(Area::around(Tile::containing(span.center()), EARSHOT as i32 / 2))
        .next()
        .is_some()
    {
        shares.river += 2.0 * part;
    }
    shares
}

/// The music is that of the nearest town's people.
fn set_mood(audio: Res<Audio>, view: SceneView, shown: Shown, played: Played, stealth: Option<Res<Stealth>>) {
    let (atlas, centre) = (shown.atlas(), Tile::containing(view.lens.centre()));
    let nearest = atlas.sites.iter().min_by_key(|site| site.centre.steps_to(centre));
    let tension = stealth.filter(|_| played.is_some()).map_or(0.0, |stealth| {
        let of_guards = stealth.guards.iter().map(|it| match it.guard.alert {
            Alert::Chasing => 1.0,
            Alert::Searching => 0.7,
            Alert::Suspicious | Alert::Investigating => 0.45,
            Alert::Stunned | Alert::Calm => 0.0,
        });
        of_guards.fold(if stealth.exposure.is_trespassing { 0.25 } else { 0.0 }, f32::max)
    });
    audio.set_mood(
        nearest.map(|site| Mood { style: Some(atlas.cultures[site.culture.index()].style), tension }),
    );
}
