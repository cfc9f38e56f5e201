//! What is named on the map, and how each name is lettered.

use burgage_atlas::{
    CityId, DungeonId, Feature, FeatureId, FeatureKind, Headcounts, Landmass, LandmassId, LandmassKind,
    Place, River, RiverId, SeaId, VillageId,
};

use crate::prelude::*;

const CELL: f32 = CHUNK_SIZE as f32;
/// Each size of town: the least people, the size of its name, and the radius of its marker.
const SIZES: [(u32, f32, f32); 5] =
    [(0, 11.0, 2.4), (400, 12.0, 3.4), (1500, 14.0, 4.8), (4000, 16.0, 6.2), (9000, 18.0, 8.0)];
const INK: [u8; 3] = [0x2a, 0x20, 0x1a];
const PAPER: [u8; 3] = [0xf7, 0xef, 0xd8];
/// The centre of the marker of a town with no calling, and of a ruin.
const PLAIN: [u8; 3] = [0xa8, 0x3a, 0x2a];
const RUINED: [u8; 3] = [0x8c, 0x88, 0x80];

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Empty for a city that has no name yet, which still gets its marker.
    pub text: String,
    /// In tiles.
    pub at: Vec2,
    pub kind: LabelKind,
    pub place: Place,
    /// From 0 to 1. Where two labels want one place, the more important gets it.
    pub importance: f32,
    /// About how many tiles across the thing is. Its name is left out while that would be much longer.
    pub extent: f32,
    /// How far its text is turned about its middle, clockwise in radians.
    pub tilt: f32,
    /// For a town: its place in the list of sizes, and the colour of its marker.
    rank: usize,
    colour: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    City(CityId),
    Village(VillageId),
    Dungeon(DungeonId),
    Continent,
    Island,
    Sea,
    River,
    Feature(FeatureKind),
}

impl Label {
    /// The fewest people of a town whose marker is as large as that of one with so many.
    pub fn least_of_size(people: u32) -> u32 {
        SIZES.iter().map(|size| size.0).rfind(|&least| people >= least).unwrap_or_default()
    }

    pub fn without_calling(&self) -> Self {
        Self { colour: PLAIN, ..self.clone() }
    }

    pub fn font_size(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) => SIZES[self.rank].1,
            LabelKind::Village(_) => 10.0,
            LabelKind::Dungeon(_) => 11.0,
            LabelKind::Continent => 20.0,
            LabelKind::Sea => 17.0,
            LabelKind::Feature(FeatureKind::Range) => 12.0,
            LabelKind::Feature(_) => 11.0,
            LabelKind::Island | LabelKind::River => 12.0,
        }
    }

    pub fn letter_spacing(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) | LabelKind::Village(_) | LabelKind::Dungeon(_) => 0.3,
            LabelKind::Continent => 7.0,
            LabelKind::Sea => 4.0,
            LabelKind::Feature(FeatureKind::Range) => 2.0,
            LabelKind::Feature(_) => 1.0,
            LabelKind::Island | LabelKind::River => 1.0,
        }
    }

    pub fn is_italic(&self) -> bool {
        matches!(self.kind, LabelKind::Sea | LabelKind::River | LabelKind::Dungeon(_) | LabelKind::Feature(_))
    }

    pub fn colours(&self) -> ([u8; 3], [u8; 3]) {
        match self.kind {
            LabelKind::City(_) if self.colour == RUINED => ([0x5a, 0x56, 0x52], [0xe0, 0xdc, 0xd0]),
            LabelKind::City(_) => (INK, PAPER),
            LabelKind::Village(_) => ([0x4e, 0x38, 0x24], [0xee, 0xe4, 0xc4]),
            LabelKind::Continent | LabelKind::Island => ([0xfb, 0xf3, 0xdc], [0x45, 0x3a, 0x2c]),
            LabelKind::Dungeon(_) => ([0x4a, 0x26, 0x44], [0xee, 0xe4, 0xd4]),
            LabelKind::Feature(FeatureKind::Range | FeatureKind::Cape) => {
                ([0x4a, 0x34, 0x22], [0xf0, 0xe6, 0xd0])
            }
            LabelKind::Feature(FeatureKind::Forest) => ([0xe6, 0xf2, 0xd0], [0x27, 0x48, 0x2a]),
            LabelKind::Sea | LabelKind::Feature(FeatureKind::Bay) => ([0xd8, 0xea, 0xee], [0x3a, 0x63, 0x88]),
            LabelKind::River => ([0x1f, 0x4c, 0x74], [0xe4, 0xee, 0xe0]),
        }
    }

    /// The radius of its marker in pixels. Only towns, villages and dungeons have one.
    pub fn marker_radius(&self) -> Option<f32> {
        match self.kind {
            LabelKind::City(_) => Some(SIZES[self.rank].2),
            LabelKind::Village(_) => Some(1.4),
            LabelKind::Dungeon(_) => Some(4.0),
            _ => None,
        }
    }

    /// The discs of a town's or a village's marker, from the outermost. The two greatest sizes have a second ring.
    pub fn marker(&self) -> Vec<(f32, [u8; 3])> {
        let radius = self.marker_radius().unwrap_or_default();
        match (self.kind, self.rank) {
            (LabelKind::Village(_), _) => vec![(radius + 0.7, PAPER), (radius, INK)],
            (_, 0) => vec![(radius + 0.7, INK), (radius - 0.4, self.colour)],
            (_, 1 | 2) => vec![(radius + 0.7, INK), (radius - 0.4, PAPER), (radius - 1.4, self.colour)],
            _ => vec![
                (radius + 0.7, INK),
                (radius - 0.5, PAPER),
                (radius - 1.8, INK),
                (radius - 2.7, self.colour),
            ],
        }
    }
}

/// Everything that could be named, the most important first.
pub fn labels(atlas: &Atlas, content: &Content, people: &Headcounts) -> Vec<Label> {
    let cities = atlas.city_ids().map(|city| {
        let (site, known) = (atlas.site(city), people.cities.get(city.index()));
        let (count, calling) = known.copied().unwrap_or_default();
        let (size, rank) =
            ((count as f32).sqrt(), SIZES.iter().rposition(|size| count >= size.0).unwrap_or(0));
        let colour = match calling {
            _ if count == 0 && known.is_some() => RUINED,
            Some(calling) => content.callings[calling].colour.0,
            None => PLAIN,
        };
        let name =
            if rank + 1 == SIZES.len() { site.name.text.to_uppercase() } else { site.name.text.clone() };
        let importance = 0.36 + 0.64 * size / (size + 45.0);
        Label {
            rank,
            colour,
            ..Label::level(
                &name,
                site.centre.centre(),
                (LabelKind::City(city), Place::Town(city)),
                importance,
                f32::INFINITY,
            )
        }
    });
    let villages =
        atlas.village_ids().zip(&people.villages).filter(|&(_, &count)| count > 0).map(|(id, &count)| {
            let (site, size) = (atlas.village(id), count as f32 / (count as f32 + 60.0));
            Label::level(
                &site.name.text,
                site.centre.centre(),
                (LabelKind::Village(id), Place::Village(id)),
                0.09 * size,
                (1.4 + 2.0 * size) * CELL,
            )
        });
    let seas = (0..).map(SeaId).zip(atlas.seas.iter()).map(|(id, sea)| {
        Label::level(
            &sea.name.text,
            sea.heart.centre(),
            (LabelKind::Sea, Place::Sea(id)),
            0.32,
            1.5 * sea.reach as f32 * CELL,
        )
    });
    // A dungeon under a town has no room for a marker of its own.
    let dungeons = atlas.dungeon_ids().filter(|&id| !atlas.dungeon(id).is_under_town).map(|id| {
        let site = atlas.dungeon(id);
        Label::level(
            &site.name.text,
            site.entrance.centre(),
            (LabelKind::Dungeon(id), Place::Dungeon(id)),
            0.1,
            11.0 * CELL,
        )
    });
    let rivers = (0..).map(RiverId).zip(atlas.rivers.iter()).filter_map(Label::of_river);
    let parts = (0..).map(FeatureId).zip(atlas.features.iter()).map(Label::of_feature);
    let features = (0..)
        .map(LandmassId)
        .zip(atlas.landmasses.iter())
        .map(Label::of_land)
        .chain(seas)
        .chain(parts)
        .chain(dungeons)
        .chain(rivers)
        .chain(villages);
    let mut labels: Vec<_> = cities.chain(features.filter(|label| !label.text.is_empty())).collect();
    labels.sort_by(|a, b| b.importance.total_cmp(&a.importance));
    labels
}

impl Label {
    fn level(text: &str, at: Vec2, (kind, place): (LabelKind, Place), importance: f32, extent: f32) -> Self {
        Self { text: text.to_owned(), at, kind, place, importance, extent, tilt: 0.0, rank: 0, colour: PLAIN }
    }

    fn of_feature((id, feature): (FeatureId, &Feature)) -> Self {
        let (what, length) =
            ((LabelKind::Feature(feature.kind), Place::Feature(id)), 2.0 * feature.reach.length());
        let is_range = feature.kind == FeatureKind::Range;
        let (importance, extent) = if is_range { (0.26, 1.2) } else { (0.17, 0.7) };
        let label = Self::level(
            &feature.title(),
            feature.heart.centre(),
            what,
            importance * length / (length + 10.0),
            extent * length * CELL,
        );
        let tilt =
            if is_range { libm::atan2f(feature.reach.y, feature.reach.x).clamp(-0.9, 0.9) } else { 0.0 };
        Self { tilt, ..label }
    }

    fn of_land((id, land): (LandmassId, &Landmass)) -> Self {
        let (name, at, across) = (&land.name.text, land.heart.centre(), (land.cells as f32).sqrt());
        match land.kind {
            LandmassKind::Continent => Self::level(
                &name.to_uppercase(),
                at,
                (LabelKind::Continent, Place::Land(id)),
                0.35,
                across * CELL,
            ),
            LandmassKind::Island | LandmassKind::DesertIsland => Self::level(
                name,
                at,
                (LabelKind::Island, Place::Land(id)),
                0.3 * across / (across + 8.0),
                across * CELL,
            ),
        }
    }

    /// A river's name goes along the stretch that is straightest and nearest to horizontal.
    fn of_river((id, river): (RiverId, &River)) -> Option<Self> {
        let (points, length) = (&river.course.0, river.course.length());
        let reach = |tenth: usize| {
            let [from, middle, to] =
                [tenth - 1, tenth, tenth + 1].map(|n| points.get(points.len() * n / 10).copied());
            let (at, heading) = (from?.midpoint(to?), (to? - from?).try_normalize()?);
            Some((middle?.distance(at) + 12.0 * heading.y.abs(), at.midpoint(middle?), heading))
        };
        let (_, at, heading) = (3..=8).filter_map(reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let importance = 0.2 * length / (length + 20.0 * CELL);
        let label =
            Self::level(&river.name.text, at, (LabelKind::River, Place::River(id)), importance, length / 6.0);
        Some(Self { tilt: libm::atanf(heading.y / heading.x), ..label })
    }
}
