//! The kinds of fact that townsfolk talk about, and the slots and marks that each gives a line.

use serde::Deserialize;

/// Declares each subject with its slots, which hold text, and its marks, which are true or false.
macro_rules! subjects {
    ($($subject:ident: $slots:literal $marks:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        pub enum Subject {
            $($subject,)*
        }

        impl Subject {
            pub const ALL: &[Self] = &[$(Self::$subject,)*];

            pub fn slots(self) -> impl Iterator<Item = &'static str> {
                match self { $(Self::$subject => $slots,)* }.split_whitespace()
            }

            pub fn marks(self) -> impl Iterator<Item = &'static str> {
                match self { $(Self::$subject => $marks,)* }.split_whitespace()
            }
        }
    };
}

subjects! {
    // From the chronicle.
    Fire: "place when count kind" "here fresh great",
    GoodHarvest: "place when share" "here fresh",
    BadHarvest: "place when share" "here fresh",
    Famine: "place when" "here fresh",
    Plague: "place when other" "here fresh raging",
    Founding: "place when other" "here fresh",
    Rise: "place when rank count" "here fresh",
    Fall: "place when rank count" "here fresh",
    Decline: "place when count" "here fresh",
    Ruin: "place when count" "here fresh",
    Landmark: "place when kind" "here fresh",
    Walls: "place when count" "here fresh",
    Road: "place when other" "here fresh paved",
    NewSteward: "place when name" "here fresh",
    Strike: "place when ore" "here fresh",
    SpentMine: "place when ore" "here fresh",
    NewVillage: "place when name" "here fresh",
    LostVillage: "place when name" "here fresh",
    Ward: "place when" "here fresh",
    Invention: "place when name" "here fresh",
    GreatWork: "place when kind count" "here fresh finished",
    Wonder: "place when" "here fresh",
    Portent: "place when sign" "here fresh boon",

    // Realms, their wars and their faiths. `ours` is true if the speaker's realm is `realm`, and `theirs` if it is `enemy`.
    NewRuler: "place when name title realm" "here fresh ours",
    Wedding: "place when name other" "here fresh",
    Feud: "place when house rival" "here fresh",
    Killing: "place when name other" "here fresh",
    RealmTax: "place when name realm" "here fresh ours",
    Toll: "place when name realm" "here fresh ours",
    Embargo: "place when realm enemy" "here fresh ours theirs",
    Revolt: "place when name enemy" "here fresh ours theirs",
    War: "place when realm enemy" "here fresh ours theirs",
    Battle: "place when field realm enemy count" "here fresh ours theirs",
    Siege: "place when name realm" "here fresh ours theirs",
    Conquest: "place when realm enemy" "here fresh ours theirs",
    Sack: "place when name count" "here fresh",
    Refugees: "place when origin count" "here fresh",
    Peace: "place when realm enemy" "here fresh ours theirs",
    Outlaws: "place when name" "here fresh sea",
    NewFaith: "place when faith" "here fresh",

    // What the character and the villain have done.
    Robbery: "place when building street sum name" "here fresh great",
    Gift: "place when street sum" "here fresh",
    Arrest: "place when name" "here fresh",
    Patronage: "place when name kind" "here fresh",
    Grip: "place when name share" "here fresh",
    Relief: "place when name" "here fresh",
    Downfall: "place when name" "here fresh",
    Wanted: "place when name sum" "here fresh",
    Scandal: "place when name" "here fresh",

    // The market, and the roads to others.
    Dear: "good price usual" "double coming",
    Cheap: "good price usual" "homemade",
    SoldOut: "good" "coming",
    Reserved: "good" "building",
    FoodPrices: "share" "risen",
    DearAbroad: "place when good price ours days" "sea",
    CheapAbroad: "place when good price ours days" "sea",
    Export: "good sum" "",
    Import: "good sum" "",
    Partner: "place sum days" "sea selling",
    Arrival: "place when good count days" "sea",
    Departure: "place when good count days" "sea",
    LateLoad: "place good kind due" "sea",

    // Building.
    Site: "kind street share" "early late home",
    Stalled: "kind street good" "unpaid unmanned",
    NewBuilding: "kind street when good" "first home",
    WallRising: "share" "early late",
    Paving: "" "",
    Derelict: "kind street" "burnt ruined",
    Plan: "kind good" "home",

    // The town and its people.
    Tax: "share" "heavy light",
    Treasury: "sum" "full bare",
    Repute: "temper" "loved hated",
    Growth: "count people" "",
    Exodus: "count grievance" "",
    Lack: "lack" "vital",
    Idleness: "count" "",
    Vacancies: "count" "",
    Crowding: "count" "",
    Craft: "kind count good" "",
    Season: "kind good" "peak",
    TownName: "meaning" "",
    Inn: "building local street" "only",
    Courting: "name other street" "",
    Squabble: "name other street" "",
    Newborn: "name other street" "",
    Ruler: "name title realm temper" "woman child",
    Faith: "faith name" "",

    // What a thief would like to know.
    Riches: "name building street sum" "richest",
    Guards: "name building street count" "",
    Dungeon: "name kind direction days count" "below",
}

impl Subject {
    /// The slots that every line may use.
    pub(crate) const COMMON_SLOTS: [&str; 10] =
        ["you", "trade", "your_trade", "town", "steward", "season", "greeting", "farewell", "oath", "answer"];

    /// What may hold of any speaker, besides `at <building>` for where they work.
    #[rustfmt::skip]
    pub(crate) const COMMON_MARKS: [&str; 32] = [
        "glad", "glum", "cross", "worried",
        "old", "poor", "rich", "builder", "maker", "user",
        "spouse", "parent", "offspring", "kin", "housemate", "workmate", "neighbour", "stranger",
        "morning", "evening", "spring", "summer", "autumn", "winter",
        "blunt", "pious", "nosy", "grand", "wry", "friendly", "wary", "wronged",
    ];
}
