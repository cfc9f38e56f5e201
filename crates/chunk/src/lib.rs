//! The tiles of one cell, derived from the atlas and the towns.
