//! Versioned save files.
