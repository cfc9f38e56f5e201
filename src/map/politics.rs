//! Which realm and which faith each town has, and each realm's arms and name on the map.

use burgage_grid::Seed;
use burgage_sim::{FaithId, Page, ReadEconomy, RealmId};

use super::{Census, LabelObstacles, Overlay, Pointer, Selection, Shown};
use crate::{
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, theme, widgets},
    view::Lens,
};

/// Above this zoom a realm is not marked.
const CLOSEST_ZOOM: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(
        Layer::Badges,
        mark_realms.run_if(resource_exists::<ChunkSources>.and_then(not(in_state(Screen::Title)))),
    );
}

/// All that the map needs, so that it also serves a preview and a past year.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Politics {
    /// By town.
    pub(crate) realms: Vec<Option<RealmId>>,
    pub(crate) faiths: Vec<FaithId>,
    /// In order of id.
    pub(crate) banners: Vec<Banner>,
    pub(crate) faith_names: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Banner {
    pub(crate) realm: RealmId,
    pub(crate) name: String,
    pub(crate) capital: CityId,
    pub(crate) colour: [u8; 3],
    pub(crate) arms: Option<Seed>,
}

impl Politics {
    pub(crate) fn read(world: &World, turn: u32, towns: usize) -> Self {
        let (cast, wording) = (world.cast(), world.wording());
        let realms = cast.realms_on(turn, towns);
        let rulers = cast.rulers_on(turn);
        let standing: std::collections::BTreeSet<_> = realms.iter().flatten().copied().collect();
        let banners = standing.into_iter().map(|realm| Banner {
            realm,
            name: wording.name(realm.into(), turn),
            capital: cast[realm].style(turn).1,
            colour: burgage_map::realm_colour(cast[realm].colour.into()),
            arms: rulers.get(&realm).and_then(|&ruler| cast[ruler].house).map(|house| wording.arms(house)),
        });
        let faith_names = cast.faiths.iter().map(|faith| faith.name.clone()).collect();
        Self { banners: banners.collect(), realms, faiths: burgage_sim::faiths(world, turn), faith_names }
    }

    pub(crate) fn banner(&self, realm: RealmId) -> Option<&Banner> {
        self.banners.iter().find(|banner| banner.realm == realm)
    }

    pub(crate) fn banner_of(&self, town: CityId) -> Option<&Banner> {
        self.banner((*self.realms.get(town.index())?)?)
    }
}

/// A shield stands over each capital. On the political map it has the realm's name with it.
fn mark_realms(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    census: Res<Census>,
    icons: Res<Icons>,
    overlay: Res<Overlay>,
    screen: Res<State<Screen>>,
    mut obstacles: ResMut<LabelObstacles>,
    mut pointer: ResMut<Pointer>,
) {
    if lens.zoom() >= CLOSEST_ZOOM || !matches!(*overlay, Overlay::None | Overlay::Realms) {
        return;
    }
    let (painter, politics, is_named) = (canvas.painter(), &census.politics, *overlay == Overlay::Realms);
    let size_of = |banner: &Banner| politics.realms.iter().filter(|&&it| it == Some(banner.realm)).count();
    let mut banners: Vec<_> = politics.banners.iter().collect();
    banners.sort_by_cached_key(|banner| std::cmp::Reverse(size_of(banner)));
    let (mut taken, mut shields) = (Vec::<egui::Rect>::new(), Vec::new());
    for banner in banners {
        let Some((site, seed)) = shown.atlas().sites.get(banner.capital.index()).zip(banner.arms) else {
            continue;
        };
        let (foot, arms) =
            (lens.to_screen(site.centre.centre()) - egui::vec2(0.0, 8.0), icons.arms(canvas.ctx(), seed));
        let size = arms.size * if is_named || lens.zoom() > 0.2 { 1.0 } else { 0.62 };
        let mut place = egui::Align2::CENTER_BOTTOM.anchor_size(foot.round(), size);
        if !canvas.free().intersects(place) || taken.iter().any(|other| other.intersects(place)) {
            continue;
        }
        painter.image(
            arms.id,
            place,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        shields.push((banner, place));
        place = place.shrink(1.0);
        obstacles.add(&lens, place);
        taken.push(place);
        if **screen == Screen::Game && pointer.target.is_none() {
            pointer.claim(place, Selection::Page(Page::Realm(banner.realm)));
        }
    }
    for (banner, shield) in shields.into_iter().filter(|_| is_named) {
        let font = theme::display(12.0 + (size_of(banner) as f32).sqrt().min(4.0) * 1.5);
        let name = painter.layout_no_wrap(banner.name.clone(), font, theme::PARCHMENT);
        let sides = [
            egui::Align2::CENTER_TOP,
            egui::Align2::RIGHT_CENTER,
            egui::Align2::LEFT_CENTER,
            egui::Align2::CENTER_BOTTOM,
        ];
        let mut places =
            sides.into_iter().map(|side| side.flip().anchor_size(side.pos_in_rect(&shield), name.size()));
        if let Some(text) = places.find(|&text| taken.iter().all(|other| !other.intersects(text))) {
            widgets::outlined(&painter, text.min.round(), &name, 0.0, [theme::PARCHMENT, theme::INK]);
            obstacles.add(&lens, text);
            taken.push(text);
        }
    }
}
