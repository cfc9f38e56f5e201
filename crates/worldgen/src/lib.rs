//! The world stages and chunk stages, as systems.
