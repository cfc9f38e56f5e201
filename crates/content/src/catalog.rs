//! Everything that the game knows from data, loaded and checked.

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use crate::{
    Entry, Files, Problems, Table,
    clash::{self, Clash},
    load::{self, Draft, Findings},
    names::{self, Directory},
    schema::*,
};

/// Declares each table and rule file once, for both the struct and its loader.
macro_rules! catalog {
    (tables { $($table:ident: $entry:ty,)* } rules { $($rule:ident: $rules:ty,)* }) => {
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

        pub(crate) const TABLES: &[&str] = &[$(<$entry>::TABLE,)*];

        impl Content {
            fn parse(files: Files) -> Result<Self, Problems> {
                let problems = load::strays(&files, TABLES, &[$(stringify!($rule),)*]);
                let mut findings = Findings { problems, clashes: [clash::in_names(&files), clash::in_art(&files)].concat() };
                $(let $table = Draft::read::<$entry>(&files, &mut findings);)*
                let directory = Directory::from([$((<$entry>::TABLE, $table.names.clone()),)*]);
                let ($($table,)* $($rule,)*) = names::scoped(&directory, || (
                    $($table.parse(&mut findings),)*
                    $(load::rules(&files, stringify!($rule), &mut findings),)*
                ));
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
        tiles: TileKind,
        covers: Cover,
        signs: Sign,
        landmarks: Landmark,

        biomes: Biome,
        resources: NaturalResource,
        world_types: WorldType,

        dungeons: DungeonKind,
        prowlers: Prowler,
        traps: Trap,

        sounds: SoundPalette,
        words: Word,
        phrases: Phrase,
        topics: Topic,

        rounds: Round,
        trades: Trade,

        districts: DistrictKind,
        forms: Form,
        styles: TownStyle,

        goods: Good,
        buildings: BuildingKind,
        needs: Need,
        temperaments: Temperament,

        details: Detail,
        backgrounds: Background,
        sidekicks: Sidekick,
        threads: Thread,
        jobs: Job,
    }
    rules {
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
        let mut problems = Vec::new();
        economy_checks::check(&content, &mut problems);
        gold::check(&content, &mut problems);
        town::check(&content, &mut problems);
        check_languages(&content, &mut problems);
        talk::check(&content, &mut problems);
        cover::check(&content, &mut problems);
        dungeon::check(&content, &mut problems);
        landmark::check(&content, &mut problems);
        story_checks::check(&content, &mut problems);
        people::check(&content, &mut problems);
        tile_checks::check(&content, &mut problems);
        detail_checks::check(&content, &mut problems);
        time::check(&content, &mut problems);
        Problems(problems).or_ok(content)
    }

    /// The embedded content, with no mods.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(|| {
            Arc::new(
                Content::load(Files::built_in())
                    .unwrap_or_else(|problems| panic!("built-in content:\n{problems}")),
            )
        });
        BUILT_IN.clone()
    }

    /// The files that this was loaded from, art included.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Where one mod undoes what another has changed.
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
