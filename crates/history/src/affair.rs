//! The events of people, realms, wars and faiths, each declared once with its rank, its icon and its sentences.
//!
//! A slot such as `{realm}` or `{person2}` is the first or second of that sort among the event's names, and `{town}` is
//! the event's own. `{he}`, `{his}`, `{him}`, `{title}` and `{traits}` are the first person's. `{n}`, `{n2}` and `{word}`
//! are the affair's.

use serde::{Deserialize, Serialize};

use crate::Importance;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Affair {
    pub kind: AffairKind,
    /// Takes the place of its kind's usual reason.
    pub motive: Option<Motive>,
    pub figures: [u32; 2],
    /// A battlefield, an ore or a building.
    pub word: Option<String>,
}

macro_rules! affairs {
    ($($kind:ident $rank:ident $label:literal $icon:literal $text:literal $reason:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum AffairKind {
            $($kind,)*
        }

        impl AffairKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Its label, its icon and its rank.
            pub(crate) fn entry(self) -> (&'static str, &'static str, Importance) {
                match self { $(Self::$kind => ($label, $icon, Importance::$rank),)* }
            }

            /// Its text, and its usual reason.
            pub(crate) fn templates(self) -> (&'static str, &'static str) {
                match self { $(Self::$kind => ($text, $reason),)* }
            }
        }
    };
}

affairs! {
    HeirBorn Minor "Birth of an heir" "cradle"
        "An heir, {person}, is born to {person2} of the {realm}." "[The bells of {town} ring all day.|The fountains of {town} run with wine, briefly.|A physician declares the child remarkable.]"
    RulerDied Notable "Death of a ruler" "skull"
        "{person}, who ruled the {realm}, dies aged {n}." "{he} was {title} for {years2}."
    Inherited Trifling "Inheritance" "shield"
        "{person} becomes head of {house}." "{person2} has died, aged {n}."
    HouseRose Minor "New house" "shield"
        "{house} rises in {town}." "Trade has made the {traits} {person} rich."
    HouseEnded Minor "End of a house" "shield"
        "{house} of {town} dies out." "{person} was the last of the name."
    Feud Minor "Feud" "dagger"
        "{house} and {house2} fall out in {town}." ""
    Duel Minor "Duel" "dagger"
        "{person} kills {person2} in a duel at {town}." "[It began with a remark about a hat.|Neither would give way on a narrow stair.|Both houses had been waiting for an excuse.|One had laughed during the other's toast.|The seconds tried to stop it, but not hard.|It was meant to end at first blood.|A glove was dropped, perhaps by accident.|They had been friends as children.|It is fought at dawn, behind the tannery.]"
    Murder Notable "Murder" "dagger"
        "{person} has {person2} murdered in {town}." "[It was the soup.|A stair rail had been sawn through.|It is called a hunting accident, though it was indoors.|The physician had been paid by both houses.|A boat that was sound at noon was not by dusk.|The groom has since bought a farm.|The door was locked, and the key is still missing.|{he} sends the largest wreath.|Three witnesses were all looking the other way.]"
    Reconciled Minor "Feud ended" "handshake"
        "{house} and {house2} end their feud." "[Nobody could remember how it began.|The lawyers had become richer than either.|Both are tired of funerals.|Their grandchildren have taken to playing together.]"
    Usurped Momentous "Usurpation" "broken_crown"
        "{person} kills {person2}, and seizes the {realm} as its {title}." "Their houses had been at feud, and the guards had been paid."
    PlotFoiled Notable "Foiled plot" "dagger"
        "{person} is beheaded for plotting against {person2}." "[A cook talked.|The letter went to the wrong cousin.|One of the plotters took fright.]"
    Pilgrimage Minor "Pilgrimage" "pilgrim"
        "{person} of the {realm} walks to the shrine at {town}." "{he} leaves {n} coin on its altar."
    BuilderNamed Minor "Master builder" "hammer"
        "{person} is made master builder of {town}." "The {word} needs one, and {he} is thought {traits}."

    RealmFounded Great "New realm" "flag"
        "The {realm} is founded, under {person}." "It holds {towns}."
    Crowned Great "Coronation" "crown"
        "The {realm} crowns {person} as its {title}, aged {n}." "{he} is said to be {traits}."
    ChildCrowned Great "Child ruler" "crown"
        "The {realm} has a child of {n} for its {title}: {person}." "Others will rule in {his} name, and the towns know it."
    Elected Notable "Election" "seal"
        "The {realm} elects {person} as its {title}." "{he} is said to be {traits}."
    Disputed Momentous "Disputed succession" "broken_crown"
        "{person} disputes the succession of {person2}, and is crowned at {town}." ""
    Partition Momentous "Partition" "broken_crown"
        "The {realm2} is divided, and {person} takes {towns} as the {realm}." "It was too large for one heir, and the other would not be passed over."
    Union Momentous "Union of crowns" "rings"
        "{person} of the {realm} inherits the {realm2}." "Its last ruler left no nearer heir."
    Swore Great "Fealty" "handshake"
        "The {realm2} gives itself up to the {realm}." "It is small, and would rather be ruled by a friend than taken by a stranger."
    LeagueFormed Great "League" "handshake"
        "{town} and the towns that follow it become the {realm}." "One city's council could no longer speak for them all."
    Proclaimed Momentous "New kingdom" "crown"
        "{person} proclaims the {realm}, and {him}self its {title}." "With {towns}, a duchy no longer seemed enough."
    Zenith Momentous "Great power" "rise"
        "The {realm} becomes the greatest power of its age." "It holds {towns}, and {n2} people."
    RealmFell Momentous "Fall of a realm" "broken_crown"
        "The {realm} is no more." "It stood for {years}, and at its height held {towns2}."
    CourtMoved Notable "New capital" "crown"
        "{person} moves {his} court to {town}." "The {realm} has lost {town2}, and will be known by its new capital."
    TaxRaised Minor "Tax raised" "coin"
        "{person} raises the tax of the {realm} to {n}%." ""
    TaxCut Minor "Tax cut" "coin"
        "{person} cuts the tax of the {realm} to {n}%." ""
    TollSet Notable "Toll" "gate"
        "{person} sets a toll of {n}% on strangers' goods in the {realm}." ""
    TollLifted Minor "Toll lifted" "gate"
        "{person} lifts the toll of the {realm}." "{he} would rather have the trade."
    Embargo Notable "Embargo" "chain"
        "The {realm} shuts its markets to the {realm2}." ""
    EmbargoLifted Minor "Embargo lifted" "chain"
        "The {realm} trades with the {realm2} again." "The quarrel had gone cold, and merchants on both sides had complained."
    Alliance Notable "Alliance" "handshake"
        "The {realm} and the {realm2} swear to defend each other." "Both fear the {realm3}."
    AllianceEnded Minor "Alliance ended" "handshake"
        "The {realm} ends its alliance with the {realm2}." "{person} did not swear to it, and sees no need of it."
    Wedding Notable "Royal wedding" "rings"
        "{person} of the {realm} marries {person2} of the {realm2}." "The match makes allies of them, and may one day make a claim."
    Fort Minor "Fort" "tower"
        "{person} pays for {a word} at {town}." "It faces the {realm2}, which the {realm} does not trust."
    Highway Notable "Royal road" "road"
        "{person} has a road cut from {town} straight to {town2}." "The {realm} was hard to hold together by the old one."
    Alms Minor "Alms" "wheat"
        "{person} sends {n} coin to {town}." "Its people are starving, and {he} has pity on them."
    Demand Notable "Quarrel" "seal"
        "{person} of the {realm} picks a quarrel with the {realm2}." ""
    Unrest Notable "Unrest" "fist"
        "{town} grows restless under the {realm}." ""
    Revolt Momentous "Revolt" "fist"
        "{town} rises against the {realm2}, and follows {person}." ""
    LetGo Notable "Independence" "dove"
        "{person} of the {realm} lets the {realm2} go in peace." "{he} has no stomach for a war over it."

    WarDeclared Momentous "War" "swords"
        "The {realm} goes to war with the {realm2}." ""
    JoinedWar Notable "Ally at war" "swords"
        "The {realm} enters the {war}, beside the {realm2}." "It had sworn to."
    Mustered Minor "Muster" "banner"
        "{person} marches out of {town} with {n} soldiers of the {realm}." "They have been called from {towns2}."
    Battle Momentous "Battle" "swords"
        "{person} of the {realm} routs the army of the {realm2} at {word}." "Of {n2} on the field, {n} are killed."
    SeaBattle Momentous "Sea battle" "ship"
        "{person} of the {realm} scatters the fleet of the {realm2} off {word}." "Of {n2} aboard the two, {n} are lost."
    Slain Great "Death in battle" "skull"
        "{person} of the {realm} falls at {word}, aged {n}." "[{his} horse comes back without {him}.|{he} would not leave the standard.|It was an arrow, and nobody claims it.]"
    Siege Notable "Siege" "siege"
        "{person} of the {realm} lays siege to {town}." "{n} soldiers close its roads, and its people shut the gates."
    SiegeLifted Great "Siege lifted" "wall"
        "{town} holds out against the {realm} for {days}." ""
    Surrendered Great "Surrender" "banner"
        "{town} yields, and passes from the {realm2} to the {realm}." ""
    Stormed Momentous "Storming" "siege"
        "{person} storms {town}, and wins it from the {realm2} for the {realm}." "The walls held for {days}, and {n2} died on the ladders."
    Sacked Momentous "Sack" "fire"
        "{person} gives {town} over to plunder, and {n} buildings burn." "{n2} of its people are killed. [Nobody thought {him} merciful.|The soldiers had been promised it.]"
    Refugees Notable "Refugees" "refugees"
        "{n} people from {town2} reach the gates of {town}." "They have what they could carry, and mean to stay."
    Rebuilt Notable "Rebuilding" "ward"
        "{town} has built again what was burnt." "It took {years}."
    Melted Notable "Army melts away" "banner"
        "The army of the {realm} melts away near {town}." ""
    Executed Great "Execution" "skull"
        "{person} has {person2} put to death." "{he} wants no beaten ruler left to plot."
    Peace Momentous "Peace" "dove"
        "The {realm} and the {realm2} end the {war}." ""
    Tribute Notable "Tribute" "coin"
        "The {realm} must pay tribute to the {realm2} for {years}." "That is the price of the peace."
    LongPeace Great "Long peace" "dove"
        "The {realm} has been at peace for {years}." "[Only the old remember an army.|Its armoury is let to a cheesemonger.|Swallows nest in the gatehouse.]"

    Bandits Minor "Bandits" "mask"
        "{person} and a band of {n} take to the road between {town} and {town2}." ""
    Pirates Minor "Pirates" "jolly"
        "{person} and a crew of {n} prey on the ships between {town} and {town2}." ""
    Hanged Minor "Outlaws hanged" "mask"
        "The {realm} hunts down {person} near {town}." "In {years}, the band had taken goods worth {n2} coin."

    FaithFounded Momentous "New faith" "candle"
        "{person}, a priest of {town}, begins to preach the {faith}." "{he} saw the wonder at the shrine, and has been told what it meant."
    Converted Minor "Conversion" "candle"
        "{town} takes up the {faith}." "It came with the carts from {town2}."
    CourtConverted Great "Conversion of a realm" "candle"
        "The {faith} becomes the faith of the {realm}." "Its capital has taken it up, and {person} will not be at odds with {town}."
    Schism Momentous "Schism" "schism"
        "{person} of {town} breaks with the {faith2}, and founds the {faith}." "[They differ over the date of a feast.|They differ over a word in the second prayer.|{town} is tired of sending its offerings abroad.]"
    FaithEnded Great "End of a faith" "candle"
        "The {faith} is no longer kept anywhere." "{town} was the last to hold to it."

    CharterStolen Notable "Stolen charter" "mask" "{person} loses the charter of {his} house, and {n} coin of trade goes to {person2}."
        "A thief called {word} was paid to take it."
    Framed Notable "Forged letter" "mask" "{person} is fined {n} coin for a treasonable letter found at {his} bedside."
        "{person2} had paid a thief called {word} to leave it there."
    PrisonerFreed Notable "Prisoner freed" "mask" "An agitator whom {person} had locked up is loose in {town}, and drawing crowds."
        "{person2} had paid a thief called {word} to open the cell."
    TaxCartRobbed Notable "Tax cart robbed" "mask" "{person} is robbed of {n} coin of tax, which finds its way back to {town}."
        "{person2} had told a thief called {word} where the cart would stand."
    GateOpened Great "Gate opened" "mask" "A gate of {town}, which holds for {person}, is unbarred in the night."
        "{person2} had paid a thief called {word}."
    TariffStolen Notable "Stolen tariff" "mask" "{person} can no longer say what {his} toll is, and has to lift it."
        "{person2} had paid a thief called {word} to take the only roll."
    TreatyStolen Notable "Stolen treaty" "mask" "What {person} had secretly promised an ally is read aloud, and the alliance ends."
        "{person2} had paid a thief called {word} to fetch the treaty."
    UltimatumSwapped Notable "Swapped letter" "mask" "{person} sends a surprisingly civil letter, and a quarrel ends in a truce."
        "{person2} had paid a thief called {word} to swap it for the one that {he} wrote."
    WarChestStolen Notable "Stolen war chest" "mask" "{person} loses a war chest of {n} coin to {person2}."
        "A thief called {word} carried it off."
    RelicEnshrined Notable "Relic enshrined" "wonder" "{person} sets a lost relic in the shrine of {town}, and pilgrims come."
        "A thief called {word} brought it up from the dark."
    TokenLeft Notable "Love token" "rings" "{person} finds a love token from {person2} in the house, and ends the feud."
        "A thief called {word} had left it."
    DebtsBurnt Notable "Debts burnt" "mask" "{person} loses {his} book of debts, and {town} is {n} coin the richer."
        "{person2} had paid a thief called {word} to take it."
    RelicFound Minor "Relic found" "wonder" "A treasure that was hidden in troubled times is found near {town}."
        "A thief called {word} brought it up from the dark."
    Bounty Trifling "Bounty" "mask" "{town} offers {n} coin for a thief called {word}."
        "There is a likeness on the gate, and it is not flattering."
}

macro_rules! motives {
    ($($motive:ident $text:literal)*) => {
        /// Why something was done. The first realm named is the one that acts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Motive {
            $($motive,)*
        }

        impl Motive {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$motive,)*];

            /// Those for which a town is restless have no slots.
            pub fn template(self) -> &'static str {
                match self { $(Self::$motive => $text,)* }
            }
        }
    };
}

motives! {
    Toll "[Its merchants pay a toll at {town}, and want it lifted.|Every load that it sends by {town} pays a stranger's toll.|Its guilds say that the toll at {town} is ruining them.|{town} takes a toll on its goods, and gives nothing for it.]"
    Mine "It wants the {word} of {town}."
    LostTown "It has not forgotten that {town} was once its own."
    Hunger "Its own fields have failed, and those of {town} have not."
    Heresy "The two keep different faiths, and {person} will not bear it."
    Marriage "A marriage between their houses gives {person} a claim to {town}."
    Throne "There are two crowns, and room for one."
    Rebellion "It means to have {town} back."
    Comet "{person} has read the comet, and thinks that it means {town}."
    Omen "Nobody dares to go against the sign."

    HeavyTax "The tax is heavy."
    Conquest "It was taken by force, and has not forgotten."
    Distance "The capital is far off, and sends nothing but collectors."
    Foreigners "Its rulers are of another people."
    OtherFaith "Its rulers keep another faith."
    ChildRuler "A child is on the throne, and nobody is feared."
    Cruelty "Its ruler is hated."
    Sprawl "The realm has more towns than its court can attend to."
    Vendetta "Its first house is at feud with the ruler's."

    Greed "{person} likes to see the treasury full."
    Custom "That is what most rulers take."
    WarCosts "The army must be paid."
    Thrift "{person} can do with less, and would like to be loved."
    Plague "It was the plague."

    ChildHeir "The heir is a child, and {he} is not."
    DistantHeir "The last ruler left no child, and one claim is as good as another."
    Ambition "{he} has always thought {him}self the better choice."
    Rivalry "[Each says that the other has been watering its wine.|Both wanted the same warehouse.|One has undercut the other three years running.]"
    Jilting "[A betrothal was broken on the temple steps.|A dowry turned out to be mostly promises.]"
    Precedence "[Both claimed the front bench at a feast.|One house's new roof is a yard higher than the other's.]"

    NoWalls "It has no wall, and too few to hold its streets."
    Starved "The walls held for {days}, but the stores did not."
    Despair "After {days}, it no longer believes that help is coming."
    StoutWalls "Its walls were too much for those who were left outside them."
    Militia "It has no wall, but far too many people."
    Treachery "Its gate was opened from within."
    Relieved "An army came to its aid."
    Unpaid "It has not been paid."
    Unfed "It has nothing to eat."
    Victory "The {realm} has what it fought for. In {years}, {n2} have died."
    Repulse "The {realm2} has beaten off the attack. In {years}, {n2} have died."
    Weariness "Neither can win. In {years}, {n2} have died."
    Extinction "One of the two realms is no more. In {years}, {n2} have died."

    Terms "It is one of the terms of the peace."

    Luckless "In {years}, the band had found nothing worth taking."
    Veterans "They were soldiers, and know no other trade."
    Wartime "The soldiers are all at the war."
    Lawless "Nobody there cares to enforce the ruler's law."
    Decree "{person} will have it so."
}

#[cfg(test)]
mod tests {
    use burgage_text::Template;

    use super::*;

    #[test]
    fn every_template_parses() {
        let kinds = AffairKind::ALL.iter().flat_map(|kind| <[_; 2]>::from(kind.templates()));
        for text in kinds.chain(Motive::ALL.iter().map(|motive| motive.template())) {
            assert!(Template::parse(text).is_ok(), "{text}");
        }
    }
}
