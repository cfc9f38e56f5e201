//! Streets, lots and building shapes.
