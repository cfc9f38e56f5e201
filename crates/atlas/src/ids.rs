//! Typed indices into the lists of an atlas.

burgage_grid::index_ids! {
    #[serde(transparent)] CityId(u32);
    #[serde(transparent)] CultureId(u32);
    #[serde(transparent)] DungeonId(u32);
    #[serde(transparent)]
    FeatureId(u32);
    #[serde(transparent)] LandmassId(u32);
    #[serde(transparent)]
    RiverId(u32);
    #[serde(transparent)] RouteId(u32);
    #[serde(transparent)]
    SeaId(u32);
    #[serde(transparent)] VillageId(u32);
}
