use std::{io, path::Path};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The format, scale or size asked for is not allowed.
    #[error("{0}")]
    Invalid(String),
    /// The world has no such town, dungeon, floor or region.
    #[error("{0}")]
    NotFound(String),
    #[error("cannot write {place}: {cause}")]
    Write { place: String, cause: io::Error },
    #[error(transparent)]
    Replace(#[from] burgage_save::SaveError),
    #[error(transparent)]
    Art(#[from] burgage_content::Problems),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

impl Error {
    /// A failure to write a file or, without one, standard output.
    pub(crate) fn writing(file: Option<&Path>, cause: io::Error) -> Self {
        let place = file.map_or("to standard output".to_owned(), |file| file.display().to_string());
        Self::Write { place, cause }
    }
}
