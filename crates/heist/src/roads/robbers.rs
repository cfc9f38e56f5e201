//! Being held up on the road.

use burgage_content::schema::Knack;
use burgage_economy::{Journey, Ledger};
use burgage_realms::{BandView, bands};

use crate::{character::Character, notices::tell, pack::Ware, prelude::*, story::with_knack};

/// The chance that a band stops somebody who uses its road.
const BAND: f32 = 0.6;
/// Robbers let a thief of this rank go by.
const RESPECTED: usize = 4;

pub(super) fn band_name(world: &World, band: &BandView) -> String {
    format!("{}'s band", world.cast()[band.leader].name())
}

/// Who lies in wait for a journey that ends today, if anybody does.
pub(super) fn robbers_on(world: &World, journey: &Journey, content: &Content) -> Option<String> {
    let luck = world.atlas().seed.branch("robbers").with(world.clock().seconds()).unit();
    match bands(world).iter().find(|band| journey.legs.iter().any(|leg| leg.route == band.route)) {
        Some(band) => (luck < BAND).then(|| band_name(world, band)),
        None => (!journey.by_sea && luck < journey.days * content.life.footpads.get())
            .then(|| "a pack of footpads".to_owned()),
    }
}

pub(super) fn ambush(world: &mut World, robbers: &str, content: &Content) {
    let (bruiser, smoke) = (with_knack(world, Knack::Tackle), Ware::Thing(content.stealth.tools.smoke.0));
    let Character { pack, career, .. } = world.resource_mut::<Character>().into_inner();
    let coin = (pack.purse as f64 * f64::from(content.life.robbers_take.get())) as u64;
    let outcome = if let Some(name) = bruiser {
        format!("{name} gets down, and they remember an appointment.")
    } else if career.rank(content) >= RESPECTED {
        "They have heard of you, and ask for nothing but advice.".to_owned()
    } else if coin == 0 {
        "They look in your purse, and wish you better luck.".to_owned()
    } else if let Some(pot) = pack.items.iter().position(|item| item.what == smoke) {
        pack.remove(pot, 1);
        "You break a smoke pot, and are gone.".to_owned()
    } else {
        pack.purse -= coin;
        world.resource_mut::<Ledger>().coin.spending += coin;
        format!("They take {} coin. A smoke pot or a strong friend would have saved it.", number(coin))
    };
    tell(world, format!("On the road you are stopped by {robbers}. {outcome}"));
}
