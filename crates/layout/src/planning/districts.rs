//! Divides a town into districts, each with a kind and a street planner.

use burgage_content::schema::{Belt, DistrictKind, Planner};
use rand::seq::SliceRandom;

use super::{Quarter, draft::PlanDraft, outline::Outline};
use crate::{
    District, DistrictId, StreetKind,
    patch::Patch,
    plan::{COUNTRY, Plan},
    prelude::*,
};

/// The least distance between the centres of two districts.
const HEARTS_APART: f32 = 46.0;
/// How far a suburb spreads from its gate, at the least and at the most.
const SUBURB_LENGTH: std::ops::Range<f32> = 34.0..64.0;
/// How far it spreads from its road, at the gate and at its end.
const SUBURB_WIDTH: (f32, f32) = (30.0, 10.0);
/// Water this near a district's centre halves its chance of noise streets.
const WATERSIDE: i32 = 14;

pub(super) struct Districts {
    /// The plan's own, and then the new ones.
    list: Vec<(District, Belt)>,
    old: usize,
    /// Only the new ones are on it.
    map: Grid<Patch, DistrictId>,
}

impl Districts {
    pub(super) fn none(draft: &PlanDraft, plan: &Plan) -> Self {
        let list = plan.districts.iter().map(|it| (it.clone(), draft.content.districts[it.kind].belt));
        let map = Grid::filled(Patch::covering(draft.area()), COUNTRY);
        Self { list: list.collect(), old: plan.districts.len(), map }
    }

    /// One district on some patches. Its kind is drawn from a belt, unless one is given.
    pub(super) fn single(
        draft: &PlanDraft,
        plan: &Plan,
        belt: Belt,
        kind: Option<Id<DistrictKind>>,
        patches: impl IntoIterator<Item = Patch>,
    ) -> Self {
        let (mut districts, rng) = (Self::none(draft, plan), &mut draft.stream("districts"));
        let is_free = |kind: &Id<DistrictKind>| {
            !draft.content.districts[*kind].unique || plan.districts.iter().all(|old| old.kind != *kind)
        };
        let drawn = kinds(draft, belt, draft.content.districts.len(), rng);
        let kind = kind.or_else(|| drawn.iter().copied().find(is_free)).unwrap_or(drawn[0]);
        let id = districts.add(draft, belt, kind, draft.site.centre, rng);
        districts.annex(id, patches);
        districts
    }

    pub(super) fn annex(&mut self, id: DistrictId, patches: impl IntoIterator<Item = Patch>) {
        for patch in patches {
            self.map.get_mut(patch).into_iter().for_each(|district| *district = id);
        }
    }

    pub(super) fn newest(&self) -> DistrictId {
        DistrictId(self.list.len() as u8 - 1)
    }

    /// The districts inside the wall, with open country all round.
    pub(super) fn within(draft: &PlanDraft, plan: &Plan, outline: &Outline) -> Self {
        let (rng, centre) = (&mut draft.stream("districts"), draft.site.centre);
        let patches = Patch::covering(draft.area());
        let mut districts = Self::none(draft, plan);
        let is_well_inside = |tile: Tile| outline.encloses(tile) && outline.outwardness(tile) < 0.85;
        let mut places: Vec<_> = patches.iter().map(Patch::middle).collect();
        places.retain(|&tile| is_well_inside(tile) && !draft.water.has(tile));
        let is_waterside = |tile: Tile| !draft.water.is_clear(Area::around(tile, 6));
        let docks =
            (places.iter().copied().filter(|&tile| tile.distance(centre) > 28.0 && is_waterside(tile)))
                .min_by_key(|tile| tile.distance(centre) as i32);
        let mut hearts: Vec<_> = std::iter::once(centre).chain(docks).collect();
        let fixed = hearts.len();
        places.shuffle(rng);
        for place in places {
            if hearts.iter().all(|heart| heart.distance(place) >= HEARTS_APART) {
                hearts.push(place);
            }
        }

        let country = Tile::new(centre.x, draft.area().min.y + 8);
        if districts.list.is_empty() {
            districts.add(draft, Belt::Country, kinds(draft, Belt::Country, 1, rng)[0], country, rng);
        }
        let first = districts.list.len() as u8;
        for (&heart, belt) in hearts[..fixed].iter().zip([Belt::Centre, Belt::Waterside]) {
            districts.add(draft, belt, kinds(draft, belt, 1, rng)[0], heart, rng);
        }
        // Richer districts go on higher ground.
        let mut inner = kinds(draft, Belt::Inner, hearts.len() - fixed, rng);
        inner.sort_by_key(|&kind| draft.content.districts[kind].wealth.get());
        hearts[fixed..]
            .sort_by(|&a, &b| draft.site.relief.clamped(a).total_cmp(draft.site.relief.clamped(b)));
        for (&heart, kind) in hearts[fixed..].iter().zip(inner) {
            districts.add(draft, Belt::Inner, kind, heart, rng);
        }

        for patch in patches.iter().filter(|patch| outline.encloses(patch.middle())) {
            let nearest =
                (first..).zip(&hearts).min_by_key(|(_, heart)| heart.distance(patch.middle()) as i32);
            districts.map[patch] = nearest.map_or(COUNTRY, |(id, _)| DistrictId(id));
        }
        districts
    }

    /// Adds a suburb along the road outside each gate.
    pub(super) fn add_suburbs(&mut self, draft: &PlanDraft, outline: &Outline, gates: &[Tile]) {
        let rng = &mut draft.stream("suburbs");
        for (&gate, kind) in gates.iter().zip(kinds(draft, Belt::Suburb, gates.len(), rng)) {
            // Suburbs are shorter where land is scarce, to leave room for farms.
            let length = rng.random_range(SUBURB_LENGTH) * draft.dryness();
            let road: Vec<_> = (draft.stretches.iter().filter(|stretch| stretch.kind == StreetKind::Highway))
                .map(|stretch| stretch.to)
                .filter(|&tile| !outline.encloses(tile) && tile.distance(gate) < length)
                .collect();
            let halfway = road.iter().min_by_key(|tile| (tile.distance(gate) - length / 2.0).abs() as i32);
            let Some(&heart) = halfway else { continue };
            let id = self.add(draft, Belt::Suburb, kind, heart, rng);
            for tile in road {
                let width = SUBURB_WIDTH.0 + (SUBURB_WIDTH.1 - SUBURB_WIDTH.0) * tile.distance(gate) / length;
                let near = Patch::covering(Area::around(tile, width as i32));
                for patch in near.intersection(self.map.area()).iter() {
                    if self.map[patch] == COUNTRY && patch.middle().distance(tile) < width {
                        self.map[patch] = id;
                    }
                }
            }
        }
    }

    fn add(
        &mut self,
        draft: &PlanDraft,
        belt: Belt,
        kind: Id<DistrictKind>,
        heart: Tile,
        rng: &mut Stream,
    ) -> DistrictId {
        let (inside, outside) = draft.style.noise_streets;
        let chance = match belt {
            Belt::Country | Belt::Village => 0.0,
            Belt::Suburb => outside.get(),
            _ => inside.get(),
        };
        let is_dry = draft.water.is_clear(Area::around(heart, WATERSIDE));
        let is_noisy = rng.random::<f32>() < if is_dry { chance } else { chance * chance.max(0.5) };
        let planner = if is_noisy { Planner::Noise } else { Planner::Terrain };
        self.list.push((District { kind, planner, heart }, belt));
        self.newest()
    }

    #[inline]
    pub(super) fn at(&self, tile: Tile) -> DistrictId {
        *self.map.clamped(Patch::of(tile))
    }

    #[inline]
    pub(super) fn is_country(&self, tile: Tile) -> bool {
        self.at(tile) == COUNTRY
    }

    pub(super) fn kind(&self, id: DistrictId) -> Id<DistrictKind> {
        self.list[id.index()].0.kind
    }

    pub(super) fn kind_at<'a>(&self, content: &'a Content, tile: Tile) -> &'a DistrictKind {
        &content.districts[self.kind(self.at(tile))]
    }

    pub(super) fn hearts(&self, belt: Belt) -> impl Iterator<Item = Tile> {
        self.list[self.old..].iter().filter(move |entry| entry.1 == belt).map(|entry| entry.0.heart)
    }

    pub(super) fn finish(self) -> (Vec<District>, Grid<Patch, DistrictId>) {
        (self.list.into_iter().skip(self.old).map(|entry| entry.0).collect(), self.map)
    }
}

impl Quarter<'_> {
    #[inline]
    pub(super) fn has(self, tile: Tile) -> bool {
        let id = self.districts.at(tile);
        id != COUNTRY && self.districts.list[id.index()].0.planner == self.planner
    }
}

/// Picks `count` kinds for one belt, and repeats none until all are used.
fn kinds(draft: &PlanDraft, belt: Belt, count: usize, rng: &mut Stream) -> Vec<Id<DistrictKind>> {
    let mut kinds: Vec<_> =
        draft.content.districts.iter().filter(|(_, kind)| kind.belt == belt).map(|(id, _)| id).collect();
    kinds.shuffle(rng);
    let common = kinds.iter().filter(|&&kind| !draft.content.districts[kind].unique);
    kinds.iter().chain(common.cycle()).chain(kinds.iter().cycle()).take(count).copied().collect()
}
