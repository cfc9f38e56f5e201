//! The sentences for villages, wards, callings, great works and new routes.

use burgage_atlas::{VillageId, compass};
use burgage_content::{
    Id,
    schema::{Calling, GreatWork, Livelihood, NaturalResource},
};
use burgage_grid::Seed;
use burgage_text::{counted, listed, number};

use super::Wording;

const WONDERS: [&str; 4] = [
    "A lame child walked home from it.",
    "Its spring ran all through a drought.",
    "Its lamp burnt for nine days with no oil.",
    "A blind carter saw the way out.",
];

type Sentences = (String, String);

impl Wording<'_> {
    pub(super) fn new_village(self, town: &str, id: VillageId) -> Sentences {
        let village = self.atlas.village(id);
        let (kind, side) = (
            &self.content.villages[village.kind],
            compass(self.atlas.site(village.city).centre, village.centre),
        );
        (
            format!("{}, {}, is settled {side} of {town}.", village.name.text, counted(1, &kind.name)),
            format!("{}: {}", kind.name, kind.description.to_lowercase()),
        )
    }

    pub(super) fn lost_village(
        self,
        town: &str,
        id: VillageId,
        spent: Option<Id<NaturalResource>>,
    ) -> Sentences {
        let reason = match spent {
            Some(ore) => format!("Its {} has run out.", self.content.resources[ore].name.to_lowercase()),
            None => format!("{town} no longer has a use for what it sent."),
        };
        (format!("The last household leaves {}, near {town}.", self.atlas.village(id).name.text), reason)
    }

    pub(super) fn calling(self, town: &str, calling: &Calling) -> Sentences {
        let reason = match &calling.lives_by {
            Livelihood::Making(goods) => {
                let wares =
                    listed(goods.iter().take(3).map(|&good| self.content.goods[good].name.to_lowercase()));
                format!("Much of its living now comes from such wares as {wares}.")
            }
            Livelihood::Ships => "Much of its living now comes and goes by sea.".to_owned(),
            Livelihood::PassingTrade => {
                "Other towns' trade passes through it, and some of the coin stays.".to_owned()
            }
            Livelihood::Pilgrims => "Its streets are full of strangers who have come to pray.".to_owned(),
        };
        (format!("{town} becomes known as {}.", counted(1, &calling.name)), reason)
    }
}

pub(super) fn charter(town: &str, parent: &str, people: u32) -> Sentences {
    let reason =
        format!("It has grown to {} people, and its market is too far from {parent}'s.", number(people));
    (format!("The village of {town} wins a charter, and a steward of its own."), reason)
}

pub(super) fn resettling(town: &str, parent: &str, years: u32) -> Sentences {
    let reason = format!("It had lain empty for {}, and its land was still good.", counted(years, "year"));
    (format!("Settlers from {parent} light fires among the ruins of {town}."), reason)
}

pub(super) fn ward(town: &str, district: &str, people: u32, cleared: u32) -> Sentences {
    let farms = match cleared {
        0 => String::new(),
        _ => format!(", and {} had to make way", counted(cleared, "holding")),
    };
    let reason = format!("Its {} people had filled every good lot{farms}.", number(people));
    (format!("{town} adds a ward to its {}.", district.to_lowercase()), reason)
}

/// `years` is what it took, if it is finished.
pub(super) fn great_work(town: &str, work: &GreatWork, years: Option<u32>) -> Sentences {
    let text = match years {
        Some(years) => {
            format!("{town} finishes its {}, after {}.", work.name.to_lowercase(), counted(years, "year"))
        }
        None => format!("{town} lays the first stone of {}.", counted(1, &work.name)),
    };
    let reason = match years {
        Some(_) => work.description.clone(),
        None => format!("It will take {} at the least.", counted(work.years.get().into(), "year")),
    };
    (text, reason)
}

pub(super) fn wonder(town: &str, seed: Seed) -> Sentences {
    (
        format!("A wonder is told of the shrine at {town}, and pilgrims set out."),
        seed.pick(WONDERS).to_owned(),
    )
}

pub(super) fn new_route(town: &str, other: &str, by_sea: bool) -> Sentences {
    let text = match by_sea {
        true => format!("Ships begin to sail between {town} and {other}."),
        false => format!("A road is cut from {town} straight to {other}."),
    };
    (text, "Their trade had been going the long way round.".to_owned())
}
