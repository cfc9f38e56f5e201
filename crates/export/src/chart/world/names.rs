//! The markers and names on a map of the world.

use burgage_atlas::Headcounts;
use burgage_map::{Label, LabelKind, PlacedLabel, Window, declutter};

use super::{Day, pen};
use crate::{
    Audience, Style,
    chart::{Chart, Colour, INK, Lettering, disc},
    prelude::*,
};

/// The font is smaller than the one that labels are sized for.
const ENLARGEMENT: f32 = 1.08;
/// The sizes at which a realm's name is tried.
const REALM_SIZES: [f32; 4] = [22.0, 17.0, 13.0, 10.5];
/// In points: how far apart the places are at which it is tried.
const STRIDE: f32 = 6.0;

#[derive(Default)]
pub(super) struct Names {
    markers: String,
    text: String,
    of_realms: String,
    /// The rectangles that they take, by top left and bottom right.
    pub(super) covered: Vec<[Vec2; 2]>,
    /// Those that have a marker on the map.
    pub(super) marked: Vec<Label>,
}

/// Those that a map of some style shows.
pub(super) fn labels(
    atlas: &Atlas,
    content: &Content,
    people: &Headcounts,
    style: Style,
    audience: Audience,
) -> Vec<Label> {
    let mut labels = burgage_map::labels(atlas, content, people);
    labels.retain(|label| match label.kind {
        LabelKind::Dungeon(_) => audience == Audience::GameMaster,
        LabelKind::Continent => style == Style::Relief,
        LabelKind::Feature(_) => style != Style::Political,
        _ => true,
    });
    labels
}

impl Names {
    /// `realms` is the day whose realms are to be named, if any.
    pub(super) fn place(
        chart: &Chart,
        labels: &[Label],
        realms: Option<&Day>,
        style: Style,
        has_key: bool,
    ) -> Self {
        let mut names =
            Self { covered: Vec::from_iter((!has_key).then(|| chart.scale_corner())), ..Self::default() };
        if let Some(day) = realms {
            names.name_realms(chart, day, labels, style);
        }
        let [width, height] = chart.size().to_array().map(|side| side as u32);
        let window = Window { width, height, tiles_per_pixel: chart.tiles_per_point(), ..chart.window };
        let measure = |label: &Label| lettering(label, style).measure(&label.text);
        for PlacedLabel { label, anchor, text_at } in
            declutter(labels, window, &names.covered.clone(), measure)
        {
            if let Some(radius) = label.marker_radius() {
                names.markers += &marker(label, anchor);
                names.covered.push([anchor - radius, anchor + radius]);
                names.marked.push(label.clone());
            }
            if let Some(corner) = text_at {
                names.text +=
                    &lettering(label, style).centred(&label.text, corner + measure(label) / 2.0, label.tilt);
                names.cover(corner + measure(label) / 2.0, measure(label), label.tilt);
            }
        }
        names
    }

    /// A tilted name is covered by a row of squares.
    fn cover(&mut self, middle: Vec2, size: Vec2, tilt: f32) {
        let squares = (2.0 * size.x / size.y).ceil();
        let along = (0..=squares as u32).map(|n| (n as f32 / squares - 0.5) * (size.x - size.y).max(0.0));
        self.covered
            .extend(along.map(|along| {
                [-0.5, 0.5].map(|side| middle + along * Vec2::from_angle(tilt) + side * size.y)
            }));
    }

    pub(super) fn add_to(&self, chart: &mut Chart) {
        chart.layer("Realm names", &self.of_realms);
        chart.layer("Towns", &self.markers);
        chart.layer("Names", &self.text);
    }

    /// Each goes as near to the middle of its land as it can, clear of the towns and as large as fits.
    fn name_realms(&mut self, chart: &Chart, day: &Day, labels: &[Label], style: Style) {
        let towns =
            labels.iter().filter(|label| matches!(label.kind, LabelKind::City(_) | LabelKind::Dungeon(_)));
        let mut taken: Vec<_> = towns
            .map(|town| [-1.0, 1.0].map(|side| chart.place(town.at) + side * Vec2::new(12.0, 20.0)))
            .collect();
        taken.extend(&self.covered);
        let owner =
            |at: Vec2| day.owners.get(Cell::containing(at * chart.tiles_per_point())).copied().flatten();
        let mut lands = BTreeMap::<_, Vec<_>>::new();
        for step in Area::spanning(Tile::default(), Tile::containing(chart.size() / STRIDE)).iter() {
            let at = step.corner() * STRIDE;
            owner(at).into_iter().for_each(|realm| lands.entry(realm).or_default().push(at));
        }
        for realm in burgage_sim::realms(day.edition.world) {
            let Some(land) = lands.get_mut(&realm.id) else { continue };
            // Its name goes on the land where its capital is.
            let atlas = day.edition.atlas();
            land.retain(|&at| {
                *atlas.landmass_at.clamped(Cell::containing(at * chart.tiles_per_point()))
                    == Some(atlas.site(realm.capital).landmass)
            });
            let middle = land.iter().sum::<Vec2>() / land.len() as f32;
            land.sort_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
            let halo = Some(pen::tint(day, realm.id, style));
            let found = REALM_SIZES.into_iter().find_map(|size| {
                let lettering = Lettering {
                    halo,
                    spacing: size / 7.0,
                    ..Lettering::new(size, pen::tint(day, realm.id, Style::Political).towards(INK, 0.72))
                };
                let lines = lettering.wrap(&realm.name.to_uppercase(), 9.5 * size);
                let half = lettering.measure_block(&lines) / 2.0;
                let fits = |at: &&Vec2| {
                    let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y)];
                    corners.iter().all(|corner| owner(**at + 0.8 * *corner) == Some(realm.id))
                        && (**at - half).min(chart.size() - **at - half).min_element() > 0.0
                        && taken.iter().all(|&[min, max]| {
                            (**at + half).cmplt(min).any() || (**at - half).cmpgt(max).any()
                        })
                };
                land.iter().find(fits).map(|&at| (lettering.block(&lines, at), [at - half, at + half]))
            });
            if let Some((text, rectangle)) = found {
                self.of_realms += &text;
                self.covered.push(rectangle);
                taken.push(rectangle);
            }
        }
    }
}

fn lettering(label: &Label, style: Style) -> Lettering {
    let (ink, halo) = match style {
        Style::Relief => (Colour(label.colours().0), Colour(label.colours().1)),
        _ => pen::lettering_colours(label, style),
    };
    let size = ENLARGEMENT * label.font_size();
    Lettering { size, spacing: label.letter_spacing(), is_italic: label.is_italic(), ink, halo: Some(halo) }
}

pub(super) fn marker(label: &Label, at: Vec2) -> String {
    let (LabelKind::Dungeon(_), Some(radius)) = (label.kind, label.marker_radius()) else {
        return label
            .marker()
            .into_iter()
            .map(|(radius, colour)| disc(at, radius, Colour(colour)))
            .collect::<String>()
            + "\n";
    };
    // A doorway: round above, and square below.
    let ((dark, pale), Vec2 { x, y }) = (label.colours(), at);
    let arch = |(half, colour): (f32, _)| {
        format!(
            r#"<path d="M{:.1} {y:.1}a{half} {half} 0 0 1 {} 0v{radius}h-{1}Z" fill="{}"/>"#,
            x - half,
            2.0 * half,
            Colour(colour)
        )
    };
    [(radius + 0.6, dark), (radius - 0.5, pale), (radius - 1.7, dark)].map(arch).concat() + "\n"
}
