//! Everything that the game knows from data, loaded and checked.

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use crate::{
    Entry, Files, Problems, Table,
    clash::{self, Clash},
    load::{self, Findings, Noted, UnparsedTable},
    names::{self, Directory},
    schema::*,
};

/// Declares each table (its file name, its type, and what messages call an entry) and each rules file.
macro_rules! catalog {
    (tables { $($table:ident: $entry:ty = $noun:literal,)* } rules { $($rule:ident: $rules:ty,)* }) => {
        pub struct Content {
            $(pub $table: Table<$entry>,)*
            $(pub $rule: $rules,)*
            files: Files,
            directory: Directory,
            clashes: Vec<Clash>,
        }

        /// Shows every entry and rule, but not the files that they came from.
        impl fmt::Debug for Content {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_struct("Content")
                    $(.field(stringify!($table), &self.$table.entries))*
                    $(.field(stringify!($rule), &self.$rule))*
                    .finish()
            }
        }

        $(impl Entry for $entry {
            const TABLE: &'static str = stringify!($table);
            const NOUN: &'static str = $noun;
        })*

        pub(crate) const TABLES: &[&str] = &[$(<$entry>::TABLE,)*];

        impl Content {
            fn parse(files: Files) -> Result<Self, Problems> {
                let problems = load::strays(&files, TABLES, &[$(stringify!($rule),)*]);
                let mut findings = Findings { problems, clashes: [clash::in_names(&files), clash::in_media(&files)].concat() };
                $(let mut $table = Noted::default();)*
                load::share_out(&files, vec![$((<$entry>::TABLE, Box::new(|| {
                    $table.run(|it| UnparsedTable::read::<$entry>(&files, it));
                })),)*]);
                $(let $table = $table.report(&mut findings);)*
                let directory = Directory::from([$((<$entry>::TABLE, $table.names.clone()),)*]);
                $(let mut $table = ($table, Noted::default());)*
                $(let mut $rule = Noted::default();)*
                load::share_out(&files, vec![
                    $((<$entry>::TABLE, Box::new(|| $table.1.run(|it| names::scoped(&directory, || $table.0.parse(it))))),)*
                    $((concat!("rules/", stringify!($rule)), Box::new(|| {
                        $rule.run(|it| names::scoped(&directory, || load::rules(&files, stringify!($rule), it)));
                    })),)*
                ]);
                $(let $table = $table.1.report(&mut findings);)*
                $(let $rule = $rule.report(&mut findings);)*
                let Findings { problems, clashes } = findings;
                match ($($rule,)*) {
                    ($(Some($rule),)*) if problems.is_empty() => Ok(Self { $($table,)* $($rule,)* files, directory, clashes }),
                    _ => Err(Problems(problems)),
                }
            }
        }
    };
}

catalog! {
    tables {
        tiles: TileKind = "tile",
        covers: Cover = "cover",
        signs: Sign = "sign",
        landmarks: Landmark = "landmark",

        biomes: Biome = "biome",
        resources: NaturalResource = "resource",
        world_types: WorldType = "world type",

        dungeons: DungeonKind = "kind of dungeon",
        prowlers: Prowler = "prowler",
        traps: Trap = "trap",

        sounds: SoundPalette = "sound palette",
        words: Word = "word",
        phrases: Phrase = "phrase",
        topics: Topic = "topic",

        rounds: Round = "round",
        trades: Trade = "trade",

        districts: DistrictKind = "district",
        forms: Form = "form",
        styles: TownStyle = "town style",

        goods: Good = "good",
        buildings: BuildingKind = "building",
        needs: Need = "need",
        temperaments: Temperament = "temperament",
        traits: Trait = "trait",
        villages: VillageKind = "kind of village",
        land_uses: LandUse = "land use",
        inventions: Invention = "invention",
        great_works: GreatWork = "great work",
        callings: Calling = "calling",

        details: Detail = "detail",
        backgrounds: Background = "background",
        sidekicks: Sidekick = "sidekick",
        threads: Thread = "thread",
        jobs: Job = "job",
        skills: Skill = "skill",
        improvements: Improvement = "improvement",
    }
    rules {
        career: CareerRules,
        delving: DelvingRules,
        economy: EconomyRules,
        interiors: InteriorRules,
        gold: GoldRules,
        language: LanguageRules,
        talk: TalkRules,
        land: LandRules,
        life: LifeRules,
        story: StoryRules,
        people: FolkRules,
        realms: RealmRules,
        stealth: StealthRules,
        time: TimeRules,
        towns: TownRules,
        world: WorldRules,
    }
}

impl Content {
    pub fn load(files: Files) -> Result<Self, Problems> {
        let mut content = Self::parse(files)?;
        detail_checks::adopt(&mut content);
        let mut problems = Problems::default();
        economy_checks::check(&content, &mut problems);
        ages::check(&content, &mut problems);
        country::check(&content, &mut problems);
        gold::check(&content, &mut problems);
        town::check(&content, &mut problems);
        check_languages(&content, &mut problems);
        talk::check(&content, &mut problems);
        cover::check(&content, &mut problems);
        dungeon::check(&content, &mut problems);
        landmark::check(&content, &mut problems);
        story_checks::check(&content, &mut problems);
        people::check(&content, &mut problems);
        check_realms(&content, &mut problems);
        tile::check(&content, &mut problems);
        detail_checks::check(&content, &mut problems);
        time::check(&content, &mut problems);
        problems.or_ok(content)
    }

    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(|| {
            let content = Content::load(Files::built_in());
            Arc::new(content.unwrap_or_else(|problems| panic!("built-in content:\n{problems}")))
        });
        BUILT_IN.clone()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// Runs work that writes or reads [`Id`](crate::Id)s by name.
    pub fn with_names<R>(&self, work: impl FnOnce() -> R) -> R {
        names::scoped(&self.directory, work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_tile_is_void_and_blocks_movement_and_sight() {
        let tile = &Content::built_in().tiles[Default::default()];
        assert_eq!(tile.terrain, Terrain::Void);
        assert!(tile.blocks_movement && tile.blocks_sight);
    }
}
