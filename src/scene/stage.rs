//! What may be drawn at a spot, and how a sprite of the figures sheet is put there.

use bevy::{ecs::system::SystemParam, image::ImageSampler, prelude::*};
use burgage_grid::{Floor, Spot};
use burgage_layout::Use;
use burgage_paint::PIECE_PIXELS;
use burgage_sim::{Character, Memory, Sight};

use crate::{
    library::Library,
    screen::Phase,
    view::{Appearance, Lens, OpenChunks, Storey, depth, place, texture},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, load_sheet.in_set(Phase::Input).run_if(resource_changed::<Library>));
}

#[derive(Resource)]
struct Sheet(Handle<Image>);

fn load_sheet(mut commands: Commands, library: Res<Library>, mut images: ResMut<Assets<Image>>) {
    commands
        .insert_resource(Sheet(images.add(texture(library.art.figures().clone(), ImageSampler::nearest()))));
}

/// Which of the things on one row of tiles is drawn over which.
#[derive(Clone, Copy)]
pub(super) enum Rank {
    /// Under everything that stands, on any row.
    Flat,
    Furniture,
    Item,
    Person,
    Held,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w> {
    pub(super) lens: Res<'w, Lens>,
    pub(super) library: Res<'w, Library>,
    pub(super) open: Res<'w, OpenChunks>,
    sheet: Res<'w, Sheet>,
    storey: Res<'w, Storey>,
    appearance: Res<'w, Appearance>,
    character: Option<Res<'w, Character>>,
    sight: Option<Res<'w, Sight>>,
    memory: Option<Res<'w, Memory>>,
}

impl Stage<'_> {
    pub(crate) fn floor(&self) -> Floor {
        if self.lens.shows_street() { self.storey.0 } else { Floor::GROUND }
    }

    pub(super) fn roofs(&self) -> burgage_paint::Roofs {
        self.appearance.0.roofs
    }

    /// Whether a spot is inside walls or off the ground, and so known only to someone who looks.
    pub(crate) fn is_indoors(&self, spot: Spot) -> bool {
        spot.floor != Floor::GROUND
            || self
                .open
                .tile(spot.tile)
                .and_then(|tile| tile.town)
                .is_some_and(|town| town.usage == Use::Room)
    }

    pub(crate) fn is_under_a_roof(&self, spot: Spot) -> bool {
        let chunk = self.open.chunk(spot.tile.cell());
        chunk.is_some_and(|chunk| burgage_paint::is_roofed_over(chunk, &self.appearance.0, spot.tile))
    }

    /// Whether what is seen, known or roofed over may differ from when this system last ran.
    pub(super) fn has_changed(&self) -> bool {
        self.open.is_changed()
            || self.appearance.is_changed()
            || self.storey.is_changed()
            || self.sight.as_ref().is_some_and(DetectChanges::is_changed)
            || self.memory.as_ref().is_some_and(DetectChanges::is_changed)
    }

    pub(super) fn has_character(&self) -> bool {
        self.character.is_some()
    }

    /// With no character, the player sees everything.
    pub(crate) fn is_in_sight(&self, spot: Spot) -> bool {
        self.character.is_none() || self.sight.as_ref().is_some_and(|sight| sight.sees(spot))
    }

    /// Whether what stays put at a spot is known: out of doors always, and indoors once it has been seen.
    pub(crate) fn is_known(&self, spot: Spot) -> bool {
        self.character.is_none()
            || !self.is_indoors(spot)
            || self.memory.as_ref().is_some_and(|memory| memory.holds(spot))
    }

    /// Whether somebody at a spot is drawn.
    pub(crate) fn shows(&self, spot: Spot) -> bool {
        spot.floor == self.floor()
            && !self.is_under_a_roof(spot)
            && (!self.is_indoors(spot) || self.is_in_sight(spot))
    }

    /// A sprite whose middle is at a point. Those that stand further south are drawn in front.
    pub(super) fn put(
        &self,
        sprite: burgage_paint::Sprite,
        middle: Vec2,
        row: f32,
        rank: Rank,
    ) -> (Sprite, Transform) {
        let span = self.lens.span();
        let nearness =
            ((row + 0.1 * rank as u8 as f32 - span.min.y + 4.0) / (span.height() + 8.0)).clamp(0.0, 1.0);
        let height = if matches!(rank, Rank::Flat) { 0.1 * nearness - 0.2 } else { 0.4 * nearness };
        let [corner, size] =
            [UVec2::new(sprite.x, sprite.y), UVec2::new(sprite.width, sprite.height)].map(|it| it.as_vec2());
        let sprite = Sprite {
            image: self.sheet.0.clone(),
            rect: Some(Rect::from_corners(corner, corner + size)),
            custom_size: Some(size / PIECE_PIXELS as f32),
            flip_x: sprite.flip_x,
            ..default()
        };
        (sprite, place(middle, depth::PEOPLE + height))
    }
}
