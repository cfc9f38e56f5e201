//! A game's recorded results in words, with all content by name. No rule or generator is asked.

use super::*;

/// Stands for a long list.
fn digest(items: impl IntoIterator<Item = String>) -> String {
    format!("{:08x}", crc32fast::hash(items.into_iter().collect::<Vec<_>>().join(",").as_bytes()))
}

pub(crate) fn portrait(snapshot: Snapshot, content: &Arc<Content>) -> String {
    let atlas = snapshot.atlas().clone();
    let deposits = atlas.deposits.iter().map(|it| content.resources[it.resource].id.clone());
    let mut lines = vec![
        format!("turn {}, second {}", snapshot.turn(), snapshot.clock().second_of_day()),
        format!("character {:?}", snapshot.character().map(|it| (&it.name, it.tile.x, it.tile.y))),
        format!("elevation {}", digest(atlas.elevation.values().iter().map(f32::to_string))),
        format!("biomes {}", digest(atlas.biomes.values().iter().map(|&id| content.biomes[id].id.clone()))),
        format!("deposits {}", digest(deposits)),
        format!("routes {}", digest(atlas.routes.iter().flat_map(|it| &it.line.0).map(ToString::to_string))),
    ];
    let world = sim::new_world(snapshot, content.clone());
    let amounts = |goods: &mut dyn Iterator<Item = (_, u32)>| {
        let named =
            goods.filter(|&(_, amount)| amount > 0).map(|(id, amount)| (&content.goods[id].id, amount));
        format!("{:?}", named.collect::<BTreeMap<_, _>>())
    };
    for city in atlas.city_ids() {
        let (report, town) = (sim::report(&world, city).unwrap(), sim::town(&world, city).unwrap());
        let (summary, steward) = (report.summary, report.steward);
        let districts = town.districts().iter().map(|it| content.districts[it.kind].id.clone());
        lines.extend([
            format!("{}: {} people, {} coin", summary.name, summary.population, summary.coin),
            format!("  style {}, {} lots", content.styles[town.style()].id, town.lots().len()),
            format!("  districts {}", digest(districts)),
            format!("  steward {}, {}", steward.name, content.temperaments[steward.temperament].id),
            format!("  stock {}", amounts(&mut report.goods.iter().map(|it| (it.good, it.stock)))),
        ]);
        lines.extend(town.buildings().map(|it| {
            let (kind, corner) = (&content.buildings[it.kind].id, it.bounds.min);
            format!("  {kind} at {} {}, {}% built", corner.x, corner.y, it.progress)
        }));
    }
    for shipment in world.resource::<sim::Shipments>().iter() {
        lines.push(format!("due on turn {}: {}", shipment.due, amounts(&mut shipment.cargo.iter().copied())));
    }
    let wording = sim::Wording { content, atlas: &atlas, cast: world.resource() };
    lines.extend(world.resource::<sim::History>().chronicle().map(|event| wording.tell(event).text));
    lines.join("\n") + "\n"
}
