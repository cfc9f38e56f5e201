//! Sprites, and which of them each tile gets.
