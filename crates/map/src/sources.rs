//! Everything that a map is painted from.

use std::sync::Arc;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct MapSources<'a> {
    pub content: &'a Content,
    pub fields: &'a Fields,
    /// By `CityId`. Sites past its end have no town yet.
    pub towns: &'a [Arc<Town>],
}
