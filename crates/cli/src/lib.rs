//! Subcommands and exports.
