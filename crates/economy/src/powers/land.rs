//! The powers that change what the land gives.

use burgage_atlas::{Deposit, Surface};
use burgage_content::schema::Crop;
use burgage_history::{EventId, Portent, Power};
use burgage_worldgen::{Cover, change_cover, riches_at};

use super::{Meddling, PowerRefusal, follow, towns_within};
use crate::{
    city::{Buildings, Cities, City, Fortune, LEAN, People, Today, Villages, Works, close_seam, edit, lure},
    geography::Geography,
    prelude::*,
    read::ReadEconomy,
};

const FATED_YEARS: u32 = 3;
/// How many cells from its centre a town works the land, and how far its villages may be.
const WORKED: (f32, f32) = (9.0, 17.0);
/// A revealed seam shows this many cells from the town's centre.
const SEAM_DISTANCE: i32 = 3;

type Outcome = Result<(), PowerRefusal>;

pub(super) fn reveal_seam(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let (content, seed, mut atlas) =
        (world.content().clone(), meddling.seed(world), Atlas::clone(world.atlas()));
    let mut ores = content.economy.land.seams.iter().map(|seam| seam.0);
    let ore = ores
        .find(|&ore| meddling.ore.is_none_or(|it| it == ore))
        .ok_or(PowerRefusal::Idle("That is not found in seams."))?;
    let home = atlas.site(town).cell;
    let ring = Area::around(home, SEAM_DISTANCE)
        .iter()
        .filter(|&cell| cell.steps_to(home) == SEAM_DISTANCE && atlas.surface[cell] == Surface::Land);
    let seam = ring.min_by_key(|&cell| seed.at(cell).bits());
    atlas.add_deposits(seam.map(|cell| Deposit { cell, resource: ore }));
    world.insert_resource(Geography::new(Arc::new(atlas), &content));
    edit::<City>(world, town).riches[ore] = 100;
    edit::<Fortune>(world, town).open_seam(ore);
    edit::<Buildings>(world, town).count_again();
    let word = content.resources[ore].name.to_lowercase();
    let portent = meddling.record(world, town, Portent { word, ..Portent::of(meddling.power) });
    follow(world, portent, town, EventKind::Strike { ore });
    Ok(())
}

pub(super) fn exhaust_seams(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    if rich_seams(&world.city(town).ok_or(PowerRefusal::NoTown)?.city.riches, world.content())
        .next()
        .is_none()
    {
        return Err(PowerRefusal::Idle("It has no seam to lose."));
    }
    let portent = meddling.record(world, town, Portent::of(meddling.power));
    close_seams(world, town, Some(portent));
    Ok(())
}

pub(crate) fn rich_seams<'a>(
    riches: &'a IdMap<NaturalResource, u8>,
    content: &'a Content,
) -> impl Iterator<Item = Id<NaturalResource>> + 'a {
    content.economy.land.seams.iter().map(|seam| seam.0).filter(|&ore| riches[ore] > LEAN)
}

pub(crate) fn close_seams(world: &mut World, town: CityId, cause: Option<EventId>) {
    let close = |In((town, cause)): In<(CityId, Option<EventId>)>,
                 today: Today,
                 index: Res<Cities>,
                 mut history: ResMut<History>,
                 mut cities: Query<(&mut City, &mut Works, &mut Buildings)>| {
        let Ok((mut city, mut works, mut buildings)) = cities.get_mut(index.of(town)) else { return };
        for ore in rich_seams(&city.riches.clone(), today.content()) {
            let event = close_seam(&mut city, ore, &mut works, &mut buildings, &mut history, &today);
            event.cause = cause.or(event.cause);
        }
    };
    world.run_system_cached_with(close, (town, cause)).expect("a game is installed");
}

/// Towns and villages gain or lose what the land round them does. Seams stay as they were.
pub(super) fn cover(world: &mut World, meddling: Meddling, nearest: CityId, cover: Cover) -> Outcome {
    let (content, old, reach) =
        (world.content().clone(), world.atlas().clone(), meddling.power.entry().reach);
    let mut atlas = Atlas::clone(&old);
    let changed = change_cover(&mut atlas, &content, meddling.at.cell(), reach as u16, cover);
    if changed.is_empty() {
        return Err(PowerRefusal::Idle(match cover {
            Cover::Wood => "No more trees will grow there.",
            Cover::Clearing => "There is no forest there.",
            Cover::Farmland | Cover::Waste => "There is no land there that it would change.",
        }));
    }
    let is_seam = |land| content.economy.land.seams.iter().any(|seam| seam.0 == land);
    for town in towns_within(world, meddling.at, reach as f32 + WORKED.1) {
        let cell = atlas.site(town).cell;
        if changed.iter().any(|near| near.distance(cell) <= WORKED.0) {
            let (before, after) = (riches_at(&old, &content, cell), riches_at(&atlas, &content, cell));
            let old_lure = lure(&edit::<City>(world, town).riches, &content);
            for (land, richness) in
                edit::<City>(world, town).riches.iter_mut().filter(|(land, _)| !is_seam(*land))
            {
                *richness = (*richness + after[land]).saturating_sub(before[land]).min(100);
            }
            let change = lure(&edit::<City>(world, town).riches, &content) - old_lure;
            edit::<People>(world, town).appeal.change_land(change, cover == Cover::Waste);
        }
        for village in &mut edit::<Villages>(world, town).list {
            let (cell, land) = (atlas.village(village.id).centre.cell(), content.villages[village.kind].land);
            let yields = |atlas: &Atlas| {
                land.and_then(|land| content.biomes[atlas.biomes[cell]].yields.get(&land))
                    .map_or(0.0, |it| it.get())
            };
            village.richness = (village.richness + yields(&atlas) - yields(&old)).clamp(0.0, 1.0);
        }
        edit::<Buildings>(world, town).count_again();
    }
    world.insert_resource(Geography::new(Arc::new(atlas), &content));
    meddling.record(world, nearest, Portent::of(meddling.power));
    Ok(())
}

pub(super) fn fate_harvests(world: &mut World, meddling: Meddling) -> Outcome {
    let (content, towns, is_good) =
        (world.content().clone(), meddling.towns_reached(world), meddling.power == Power::Bless);
    let portent = meddling.record(
        world,
        *towns.first().ok_or(PowerRefusal::Idle("No town has its fields there."))?,
        Portent::of(meddling.power),
    );
    let (bounds, until) = (content.economy.fortune.harvest, portent.turn + FATED_YEARS * DAYS_PER_YEAR);
    for town in towns {
        let mut fortune = edit::<Fortune>(world, town);
        (fortune.harvest, fortune.fate) =
            (if is_good { bounds.most } else { bounds.least }.get(), Some((portent, until, is_good)));
        edit::<Buildings>(world, town).show_crops(if is_good { Crop::Heavy } else { Crop::Failed }, &content);
    }
    Ok(())
}
