//! Worlds that have been edited by hand.

use burgage_atlas::{Base, Brush, CityId, Edits, Place, Stroke};
use burgage_grid::Seed;
use burgage_language::Name;
use burgage_worldgen::{Edit, EditError, GenerateError, edited};

use super::*;

fn try_to_generate(settings: &WorldSettings) -> Result<Atlas, GenerateError> {
    burgage_worldgen::generate(settings, &Content::built_in(), |_| ControlFlow::Continue(()))
}

fn after(atlas: &Atlas, edit: Edit) -> Atlas {
    generate(&edited(&atlas.settings, atlas, &Content::built_in(), edit).unwrap())
}

fn stroke(brush: Brush, radius: u16, path: &[Cell]) -> Edit {
    Edit::Stroke(Stroke::through(brush, radius, path.iter().copied()))
}

fn random_edit(atlas: &Atlas, seed: Seed) -> Edit {
    let cell = |draw| atlas.cells().position_of(seed.with(draw).below(atlas.cells().len()));
    let city = CityId(seed.with(9).below(atlas.sites.len()) as u32);
    let brushes = [
        Brush::Raise,
        Brush::Raise,
        Brush::Lower,
        Brush::Lower,
        Brush::Smooth,
        Brush::Range,
        Brush::Wet,
        Brush::Dry,
        Brush::Wood,
        Brush::Ore("iron".to_owned()),
    ];
    match seed.below(10) {
        0 => Edit::AddTown(cell(1)),
        1 => Edit::MoveTown(city, cell(1)),
        2 => Edit::RemoveTown(city),
        3 => Edit::Pin(city, true),
        _ => stroke(
            seed.with(4).pick(brushes),
            1 + seed.with(5).below(14) as u16,
            &[cell(1), cell(2), cell(3)][..=seed.with(6).below(3)],
        ),
    }
}

#[test]
fn the_rules_hold_after_random_edits() {
    let seeds = std::env::var("BURGAGE_SEEDS").map_or(1, |count| count.parse().expect("a number of seeds"));
    let starts = (0..seeds).flat_map(|seed: u64| types().into_iter().map(move |kind| (kind, seed)));
    let made = starts.collect::<Vec<_>>().into_par_iter().map(|(kind, seed)| {
        let mut atlas = generate(&settings(&kind, [96, 80, 0, 10], &seed.to_string()));
        (0..20)
            .filter(|&step| {
                let edit = random_edit(&atlas, Seed::from_text(&kind).with(seed).with(step));
                let next = edited(&atlas.settings, &atlas, &Content::built_in(), edit)
                    .ok()
                    .and_then(|next| try_to_generate(&next).ok());
                next.map(|next| atlas = next).inspect(|()| assert_sound(&atlas)).is_some()
            })
            .count()
    });
    assert!(made.sum::<usize>() > 12 * types().len() * seeds as usize);
}

#[test]
fn each_brush_does_what_it_says_and_leaves_distant_towns_alone() {
    let content = Content::built_in();
    for seed in ["a", "b", "c"] {
        let before = generate(&settings("great_land", [192, 192, 0, 24], seed));
        let is_plain = |cell: Cell| {
            Area::around(cell, 12).iter().all(|near| before.elevation.get(near) > Some(&0.0))
                && Area::around(cell, 4)
                    .iter()
                    .all(|near| before.surface[near] == Surface::Land && before.elevation[near] < 0.1)
        };
        let at = before
            .cells()
            .iter()
            .find(|&cell| {
                is_plain(cell)
                    && !content.is_wooded(before.biomes[cell])
                    && (0.1..0.6).contains(&before.climate[cell].rainfall)
                    && before.climate[cell].temperature > 5.0
            })
            .unwrap();
        let with = |brush| after(&before, stroke(brush, 7, &[at, at.offset(2, 0)]));
        let height =
            |atlas: &Atlas| Area::around(at, 2).iter().map(|cell| atlas.elevation[cell]).sum::<f32>() / 25.0;
        let (raised, ranged, sunk) = (
            with(Brush::Raise),
            with(Brush::Range),
            after(&with(Brush::Lower), stroke(Brush::Lower, 7, &[at])),
        );
        assert!(height(&raised) > height(&before) + 0.015 && height(&ranged) > 0.3);
        assert_eq!(sunk.surface[at], Surface::Lake);
        let peak =
            |atlas: &Atlas| Area::around(at, 4).iter().map(|cell| atlas.elevation[cell]).fold(0.0, f32::max);
        assert!(peak(&after(&ranged, stroke(Brush::Smooth, 12, &[at]))) < 0.8 * peak(&ranged));
        assert!(with(Brush::Wet).climate[at].rainfall > before.climate[at].rainfall + 0.2);
        assert!(with(Brush::Dry).climate[at].rainfall < before.climate[at].rainfall);
        assert!(content.is_wooded(with(Brush::Wood).biomes[at]));
        let silver = content.resources.find("silver").unwrap();
        assert!(
            with(Brush::Ore("silver".to_owned()))
                .deposits
                .iter()
                .any(|it| (it.cell, it.resource) == (at, silver))
        );
        for atlas in [&raised, &ranged, &sunk] {
            assert!(steadiness::kept(&before, atlas) >= 21, "{seed}");
        }
    }
}

#[test]
fn towns_can_be_added_moved_removed_renamed_and_pinned() {
    let (content, first) =
        (Content::built_in(), generate(&settings("great_land", [160, 160, 0, 10], "towns")));
    let is_free = |atlas: &Atlas, cell: Cell| {
        atlas.sites.iter().all(|site| site.cell.steps_to(cell) > 14)
            && burgage_worldgen::town_site(atlas, &content, cell, None) == Ok(cell)
            && atlas.landmass_at[cell] == Some(Default::default())
    };
    let free = |atlas: &Atlas| atlas.cells().iter().step_by(7).find(|&cell| is_free(atlas, cell)).unwrap();
    let added = after(&first, Edit::AddTown(free(&first)));
    assert_eq!((added.sites.len(), steadiness::kept(&first, &added)), (11, 10));
    assert!(
        added.sites[10].cell == free(&first)
            && !added.sites[10].name.text.is_empty()
            && added.is_pinned(CityId(10))
    );

    let moved = after(&added, Edit::MoveTown(CityId(3), free(&added)));
    assert_eq!((moved.sites[3].cell, &moved.sites[3].name), (free(&added), &first.sites[3].name));

    let removed = after(&moved, Edit::RemoveTown(CityId(5)));
    assert_eq!((removed.sites.len(), steadiness::kept(&moved, &removed)), (10, 10));

    let name = Name::given("Nether <Wallop>").unwrap();
    for place in [
        Place::Town(CityId(1)),
        Place::Land(Default::default()),
        Place::River(Default::default()),
        Place::Feature(Default::default()),
        Place::People(Default::default()),
        Place::Sea(Default::default()),
    ] {
        let renamed = after(&removed, Edit::Rename(place, name.clone()));
        assert_eq!(
            after(&renamed, stroke(Brush::Wet, 2, &[Cell::new(1, 1)])).name_of(place),
            Some(&name),
            "{place:?}"
        );
    }

    let mut rerolled = WorldSettings { seed: "another".to_owned(), ..moved.settings.clone() };
    rerolled.fit_edits(&moved.settings);
    let rerolled = generate(&rerolled);
    assert!([3, 10].iter().all(|&pin| rerolled.sites.iter().any(|site| site.name == moved.sites[pin].name)));
    assert_eq!(
        edited(&first.settings, &first, &content, Edit::AddTown(Cell::new(1, 1))),
        Err(EditError::UnfitGround)
    );
}

#[test]
fn a_world_drawn_on_open_sea_gains_towns_as_it_grows_and_keeps_the_first() {
    let mut blank = WorldSettings {
        edits: Edits { base: Base::OpenSea, ..Default::default() },
        ..WorldSettings::new("blank")
    };
    assert_eq!(try_to_generate(&blank).err(), Some(GenerateError::NothingDrawn));
    blank
        .edits
        .strokes
        .push(Stroke::through(Brush::Raise, 20, [Cell::new(60, 80), Cell::new(90, 150)]).into());
    let island = generate(&blank);
    let two = after(&island, stroke(Brush::Raise, 24, &[Cell::new(180, 60), Cell::new(190, 190)]));
    assert!(island.sites.len() >= 4 && two.sites.len() > island.sites.len() + 4);
    assert!(steadiness::kept(&island, &two) + 1 >= island.sites.len());
    assert_sound(&two);
}
