//! Decides what the player can see at a spot, and positions sprites.

use burgage_paint::PIECE_PIXELS;
use burgage_sim::{Memory, Sight};

use crate::{
    library::Library,
    prelude::*,
    screen::Phase,
    view::{Appearance, Lens, OpenChunks, ShownFloor, depth, place, texture},
    viewpoint::Played,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, load_texture.in_set(Phase::Input).run_if(resource_changed::<Library>));
}

#[derive(Resource)]
struct FigureTexture(Handle<Image>);

fn load_texture(mut commands: Commands, library: Res<Library>, mut images: ResMut<Assets<Image>>) {
    let sheet = texture(library.art.figures().clone(), ImageSampler::nearest());
    commands.insert_resource(FigureTexture(images.add(sheet)));
}

/// The order of drawing within one row of tiles.
#[derive(Clone, Copy)]
pub(super) enum DrawOrder {
    /// Under every standing sprite, on any row.
    Flat,
    Furniture,
    Item,
    Person,
    Held,
}

#[derive(SystemParam)]
pub(super) struct SceneView<'w> {
    pub(super) lens: Res<'w, Lens>,
    pub(super) library: Res<'w, Library>,
    pub(super) open: Res<'w, OpenChunks>,
    texture: Res<'w, FigureTexture>,
    storey: Res<'w, ShownFloor>,
    appearance: Res<'w, Appearance>,
    played: Played<'w>,
    sight: Res<'w, Sight>,
    memory: Res<'w, Memory>,
}

impl SceneView<'_> {
    pub(super) fn floor(&self) -> Floor {
        if self.lens.shows_street() { self.storey.0 } else { Floor::GROUND }
    }

    pub(super) fn roofs(&self) -> burgage_paint::Roofs {
        self.appearance.0.roofs
    }

    /// Whether a spot is in a room or off the ground floor.
    pub(super) fn is_indoors(&self, spot: Spot) -> bool {
        spot.floor != Floor::GROUND || self.open.is_room(spot.tile)
    }

    pub(super) fn is_under_a_roof(&self, spot: Spot) -> bool {
        let chunk = self.open.chunk(spot.tile.cell());
        chunk.is_some_and(|chunk| burgage_paint::is_roofed_over(chunk, &self.appearance.0, spot.tile))
    }

    /// Whether visibility may have changed since this system last ran.
    pub(super) fn has_changed(&self) -> bool {
        self.played.is_switched()
            || self.open.is_changed()
            || self.appearance.is_changed()
            || self.storey.is_changed()
            || self.sight.is_changed()
            || self.memory.is_changed()
    }

    pub(super) fn has_character(&self) -> bool {
        self.played.is_some()
    }

    /// A watcher sees everything.
    pub(super) fn is_in_sight(&self, spot: Spot) -> bool {
        !self.played.is_some() || self.sight.sees(spot)
    }

    /// Outdoor spots are always known, and indoor ones once they have been seen.
    pub(super) fn is_known(&self, spot: Spot) -> bool {
        !self.played.is_some() || !self.is_indoors(spot) || self.memory.holds(spot)
    }

    /// Whether somebody at a spot is drawn.
    pub(super) fn shows(&self, spot: Spot) -> bool {
        spot.floor == self.floor()
            && !self.is_under_a_roof(spot)
            && (!self.is_indoors(spot) || self.is_in_sight(spot))
    }

    /// A sprite centred on `middle`. A larger `row` is drawn in front.
    pub(super) fn sprite_at(
        &self,
        sprite: burgage_paint::Sprite,
        middle: Vec2,
        row: f32,
        order: DrawOrder,
    ) -> (Sprite, Transform) {
        let span = self.lens.span();
        let nearness =
            ((row + 0.1 * order as u8 as f32 - span.min.y + 4.0) / (span.height() + 8.0)).clamp(0.0, 1.0);
        let height = if matches!(order, DrawOrder::Flat) { 0.1 * nearness - 0.2 } else { 0.4 * nearness };
        let [corner, size] =
            [UVec2::new(sprite.x, sprite.y), UVec2::new(sprite.width, sprite.height)].map(|it| it.as_vec2());
        let sprite = Sprite {
            image: self.texture.0.clone(),
            rect: Some(Rect::from_corners(corner, corner + size)),
            custom_size: Some(size / PIECE_PIXELS as f32),
            flip_x: sprite.flip_x,
            ..default()
        };
        (sprite, place(middle, depth::PEOPLE + height))
    }
}
