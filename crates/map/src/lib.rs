//! The atlas as a picture.
