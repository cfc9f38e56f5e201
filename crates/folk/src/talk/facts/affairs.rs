//! What townsfolk have heard of rulers, wars and faiths.

use burgage_history::{AffairKind as Kind, Event, RealmId};

use super::Locality;
use crate::{prelude::*, talk::fact::Fact};

/// The tiles that a ruler's messenger covers in a day.
const RIDER: f32 = 400.0;

/// War stops the carts, but a realm sends word of what concerns it to its own towns.
pub(super) fn is_proclaimed(event: &Event, local: &Locality) -> bool {
    let days = || (event.at.distance(local.atlas.site(local.city).centre) / RIDER).ceil() as u32;
    event.names.iter().any(|page| page.realm().is_some_and(|realm| Some(realm) == local.realm))
        && event.turn().saturating_add(days()) < local.today
}

pub(super) fn retell(event: &Event, local: &Locality) -> Option<Fact> {
    let kind = event.affair()?.kind;
    let subject = match kind {
        Kind::Crowned | Kind::ChildCrowned | Kind::Elected | Kind::Usurped => Subject::NewRuler,
        Kind::Wedding => Subject::Wedding,
        Kind::Feud => Subject::Feud,
        Kind::Duel | Kind::Murder => Subject::Killing,
        Kind::TaxRaised => Subject::RealmTax,
        Kind::TollSet => Subject::Toll,
        Kind::Embargo => Subject::Embargo,
        Kind::Revolt => Subject::Revolt,
        Kind::WarDeclared => Subject::War,
        Kind::Battle | Kind::SeaBattle => Subject::Battle,
        Kind::Siege => Subject::Siege,
        Kind::Surrendered | Kind::Stormed => Subject::Conquest,
        Kind::Sacked => Subject::Sack,
        Kind::Refugees => Subject::Refugees,
        Kind::Peace => Subject::Peace,
        Kind::Bandits | Kind::Pirates => Subject::Outlaws,
        Kind::FaithFounded | Kind::Converted | Kind::Schism => Subject::NewFaith,
        Kind::CharterStolen
        | Kind::Framed
        | Kind::TaxCartRobbed
        | Kind::TariffStolen
        | Kind::TreatyStolen
        | Kind::WarChestStolen
        | Kind::DebtsBurnt => Subject::Scandal,
        _ => return None,
    };
    let sources = [
        ("name", "person"),
        ("other", "person2"),
        ("title", "title"),
        ("house", "house"),
        ("rival", "house2"),
        ("realm", "realm"),
        ("enemy", "realm2"),
        ("faith", "faith"),
        ("field", "word"),
        ("origin", "town2"),
        ("count", "n"),
    ];
    let mut fact = local.event(subject, event.city(), event.turn());
    for (slot, source) in sources.into_iter().filter(|(slot, _)| subject.slots().any(|known| known == *slot))
    {
        let text = local.world.wording().slot(event, source);
        fact = fact.with_any(
            slot,
            text.map(
                |text| if matches!(slot, "realm" | "enemy" | "faith") { format!("the {text}") } else { text },
            ),
        );
    }
    let realms: Vec<RealmId> = event.names.iter().filter_map(|page| page.realm()).collect();
    let is_own = |nth: usize| realms.get(nth).is_some_and(|&realm| Some(realm) == local.realm);
    let marks = [("ours", is_own(0)), ("theirs", is_own(1)), ("sea", kind == Kind::Pirates)];
    let marks = marks.into_iter().filter(|(mark, _)| subject.marks().any(|known| known == *mark));
    Some(marks.fold(fact, |fact, (mark, holds)| fact.marked(mark, holds)))
}
