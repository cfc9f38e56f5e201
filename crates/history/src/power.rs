//! The watcher's powers, each declared once with its aim, its icon and its sentences.
//!
//! `{town}` is the event's own. `{n}` and `{buildings}` are its count, `{dead}` its toll and `{word}` its word.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerGroup {
    Towns,
    Land,
    Calamities,
    Realms,
}

/// What a power is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Spot,
    Town,
    TwoTowns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Boon,
    Bane,
}

#[derive(Clone, Copy, Debug)]
pub struct PowerEntry {
    pub group: PowerGroup,
    pub target: Target,
    /// In cells, for one that is pointed at a spot.
    pub reach: i32,
    pub intent: Intent,
    pub label: &'static str,
    pub icon: &'static str,
    /// What people call it afterwards.
    pub byname: &'static str,
    pub effect: &'static str,
    pub(crate) text: &'static str,
    pub(crate) reason: &'static str,
}

macro_rules! powers {
    ($($power:ident $group:ident $target:ident $reach:literal $intent:ident $label:literal $icon:literal $byname:literal
        $effect:literal $text:literal $reason:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Power {
            $($power,)*
        }

        impl Power {
            pub const ALL: &[Self] = &[$(Self::$power,)*];

            pub fn entry(self) -> PowerEntry {
                match self {
                    $(Self::$power => PowerEntry {
                        group: PowerGroup::$group, target: Target::$target, reach: $reach, intent: Intent::$intent,
                        label: $label, icon: $icon, byname: $byname, effect: $effect, text: $text, reason: $reason,
                    },)*
                }
            }
        }
    };
}

powers! {
    FoundTown Towns Spot 5 Boon "Found a town" "flag" "the white hind"
        "Settlers build a new town here, with a road or a sea lane to the nearest."
        "Strangers follow a white hind to the place that becomes {town}." "Where it lay down, they stopped."
    Newcomers Towns Town 0 Boon "Send newcomers" "refugees" "the coming of the dreamers"
        "A crowd arrives, and must be housed and fed."
        "{n} strangers come to {town}, each after the same dream." "None of them can say who told them the way."
    Hoard Towns Town 0 Boon "Unearth a hoard" "coin" "the hoard under the plough"
        "The treasury gains a fortune."
        "A plough turns up {n} coin outside {town}." "The heads on it are of nobody that anyone has heard of."
    Inspire Towns Town 0 Boon "Inspire an invention" "idea" "the drawing on the wall"
        "The town thinks of the next thing that it does not know. Trade spreads it."
        "Somebody in {town} wakes in the night, and understands {word}." "By morning it is drawn all over the wall."
    Wonder Towns Town 0 Boon "Work a wonder" "wonder" "the light in the sky"
        "Pilgrims bring coin for years."
        "A light stands over {town} for three nights." "It is seen from every town on the road."
    LayRoad Towns TwoTowns 0 Boon "Lay a road" "road" "the new way"
        "Joins two towns by road or, across water, by a sea lane."
        "A way opens between {town} and {word}." "Those who try it find every mile of it easy."
    Pave Towns Town 0 Boon "Pave its roads" "cart" "the night of the paving"
        "Every road from the town becomes a highway."
        "The roads from {town} are found paved." "Nobody heard a hammer."
    RevealSeam Land Town 0 Boon "Reveal a seam" "pick" "the shining hillside"
        "A rich seam draws miners, until it is dug out."
        "The hillside opens at {town}, and shines with {word}." "There had been no rain to loosen it."
    ExhaustSeam Land Town 0 Bane "Exhaust its seams" "fall" "the day that the ore failed"
        "Its mines close. A town that lives by them may not outlast them."
        "The picks of {town} ring on dead rock." "Yesterday the face was all ore."
    PlantForest Land Spot 7 Boon "Plant a forest" "tree" "the forest that came in a night"
        "More timber and game for the towns nearby, and less soil."
        "A forest springs up near {town}." "There was grass there at dusk."
    FellForest Land Spot 7 Bane "Fell a forest" "stump" "the fall of the woods"
        "More soil and grazing for the towns nearby, and less timber."
        "The woods near {town} fall in a night." "Every trunk lies the same way."
    Enrich Land Spot 7 Boon "Enrich the soil" "sprout" "the black earth"
        "Fields yield more for ever, and people come for them."
        "The earth round {town} turns black and rich." "A stick pushed into it takes root."
    Wither Land Spot 7 Bane "Wither the land" "dust" "the coming of the dust"
        "It turns to desert for ever. A town that lived by its fields loses its people."
        "The land round {town} turns to dust." "The wells are sweet, but nothing will grow."
    Bless Land Spot 14 Boon "Bless the harvest" "wheat" "the gentle weather"
        "Heavy crops for three years, in every town within reach."
        "Gentle weather settles over the fields of {town}." "It will hold for three harvests."
    Blight Land Spot 14 Bane "Blight the harvest" "blight" "the grey mould"
        "Crops fail for three years, in every town within reach."
        "A grey mould creeps over the fields of {town}." "It will be three harvests in going."
    Fire Calamities Spot 2 Bane "Send fire" "fire" "the fire from a clear sky"
        "Burns the buildings round a place, and their stores."
        "Lightning from a clear sky burns {buildings} in {town}." "The wind rose as it struck."
    Flood Calamities Spot 4 Bane "Send a flood" "flood" "the great flood"
        "Wrecks whatever stands near the water, and spoils the stores and the crops."
        "A flood wrecks {buildings} in {town}." "The water rose for a day and a night, and drowned {dead}."
    Storm Calamities Spot 14 Bane "Send a storm" "storm" "the great storm"
        "Takes roofs, flattens crops, and wrecks the loads on their way."
        "A storm breaks over {town}, and wrecks {buildings}." "No cart or ship that was out in it has come in."
    Earthquake Calamities Spot 8 Bane "Send an earthquake" "quake" "the earthquake"
        "Brings down houses and walls, most of all at its heart."
        "An earthquake throws down {buildings} in {town}." "It lasted as long as a short prayer, and killed {dead}."
    Plague Calamities Town 0 Bane "Send plague" "plague" "the dying of the rats"
        "Kills many, and travels with the town's trade."
        "The rats of {town} come out, and die in the streets." "The old people have seen it before, and shut their doors."
    Heal Calamities Town 0 Boon "Ward off plague" "herb" "the healing spring"
        "Ends a plague, and keeps it away for thirty years."
        "A spring rises in {town}, and whoever drinks of it is well." "No plague will come there for a generation."
    Pretender Realms Town 0 Bane "Raise a pretender" "broken_crown" "the birthmark"
        "A rival is crowned here, takes the nearer towns, and fights for the rest."
        "A birthmark in the shape of a crown is noticed in {town}." "Its bearer had never thought of ruling until now."
    Revolt Realms Town 0 Bane "Stir up a revolt" "fist" "the ringing of the bells"
        "The town throws off its realm."
        "Every bell in {town} rings by itself." "The people take it for a call to arms."
    Feud Realms Town 0 Bane "Start a feud" "dagger" "the golden apple"
        "Its first house falls out with another. Duels and murders may follow."
        "A golden apple is found at a wedding in {town}." "It is marked for the better house."
    War Realms TwoTowns 0 Bane "Start a war" "swords" "the red comet"
        "The realm of the first town goes to war for the second."
        "A red comet hangs over {town}." "Its tail points at {word}."
    Peace Realms Town 0 Boon "Impose a peace" "dove" "the white birds"
        "Ends every war of its realm."
        "White birds settle on every roof in {town}." "No soldier who sees them will fight."
}

/// One use of a power, as people saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portent {
    pub power: Power,
    /// Buildings, people or coin.
    pub count: u32,
    pub dead: u32,
    /// An ore, an invention or a second town.
    pub word: String,
}

impl Portent {
    pub fn of(power: Power) -> Self {
        Self { power, count: 0, dead: 0, word: String::new() }
    }

    pub(crate) fn sentences(&self, town: &str) -> (String, String) {
        let fill = |template| {
            burgage_text::fill_blanks(template, |slot| match slot {
                "town" => town.to_owned(),
                "n" => burgage_text::number(self.count),
                "buildings" => burgage_text::counted(self.count, "building"),
                "dead" if self.dead == 0 => "nobody".to_owned(),
                "dead" => burgage_text::number(self.dead),
                _ => self.word.clone(),
            })
        };
        (fill(self.power.entry().text), fill(self.power.entry().reason))
    }
}
