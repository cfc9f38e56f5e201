use std::{cmp::Reverse, fmt};

use burgage_content::{Id, schema::Good};

use super::{Gazetteer, glossed, image};
use crate::{
    plain::{joined, markup},
    prelude::*,
    town::rank_and_size,
};

/// A picture shows the middle of a town: this many tiles across and down, at this many pixels a tile.
const VIEW: (i32, i32) = (96, 72);
const SCALE: u32 = 4;
const MOST_GOODS: usize = 4;

impl Gazetteer<'_> {
    pub(super) fn write_city(
        &self,
        page: &mut fmt::Formatter,
        city: &CityReport,
        is_pictured: bool,
    ) -> fmt::Result {
        let (id, content) = (city.summary.id, &*self.sources.content);
        let site = self.atlas.site(id);
        writeln!(page, "<article id=\"city-{}\">", id.0)?;
        if is_pictured {
            let area = Area::new(site.centre.offset(-VIEW.0 / 2, -VIEW.1 / 2), VIEW.0, VIEW.1);
            let picture = self.painter.paint(self.sources, area, SCALE);
            writeln!(page, "{}", image(&picture, &format!("The middle of {}", site.name.text)))?;
        }
        writeln!(page, "<div>\n<h3>{}</h3>", glossed(&site.name))?;
        let (size, setting) =
            (rank_and_size(city), if site.is_port { "on the coast of" } else { "inland in" });
        let land = markup(&self.atlas.landmasses[site.landmass.index()].name.text);
        let people = markup(&self.atlas.cultures[site.culture.index()].name.text);
        writeln!(page, "<p>{size}, {setting} {land}. Its people are the {people}.</p>")?;
        if city.summary.population == 0 {
            city.account.iter().try_for_each(|chapter| writeln!(page, "<p>{}</p>", markup(chapter)))?;
            return writeln!(page, "</div>\n</article>");
        }
        writeln!(page, "<p>{}</p>\n<dl>", self.chapters.prose(&Book::of(self.world).standing(id)))?;
        let calling = city.summary.calling.map_or("", |it| &content.callings[it].name);
        let works =
            city.achievements.great_works.iter().map(|&(it, _)| markup(&content.great_works[it].name));
        let villages = city.villages.iter().filter(|it| it.people > 0).map(|it| markup(&it.name));
        let settlers = city.parent.map(|parent| format!(", by settlers from {}", self.link(parent)));
        let temperament = content.temperaments[city.steward.temperament].name.to_lowercase();
        let facts = [
            ("Country", markup(&content.biomes[self.atlas.biomes[site.cell]].name)),
            ("Founded", format!("Year {}{}", city.founded.year(), settlers.unwrap_or_default())),
            ("Steward", markup(&format!("{} ({temperament})", city.steward.name))),
            ("Known as", markup(&burgage_text::capitalised(calling))),
            ("Great works", joined(works)),
            ("Villages", joined(villages)),
            ("Sells", self.goods(&city.summary.specialities)),
            ("Buys", self.imports(city)),
            ("Roads to", self.neighbours(id, RouteKind::Road)),
            ("Ships to", self.neighbours(id, RouteKind::Sea)),
            ("Buildings", self.buildings(city)),
            ("Now", markup(&city.summary.plan)),
            ("Trouble", markup(city.summary.blocker.as_deref().unwrap_or_default())),
        ];
        for (heading, fact) in facts.iter().filter(|(_, fact)| !fact.is_empty()) {
            writeln!(page, "<dt>{heading}<dd>{fact}")?;
        }
        writeln!(page, "</dl>\n</div>\n</article>")
    }

    pub(super) fn goods(&self, goods: &[Id<Good>]) -> String {
        joined(goods.iter().map(|&good| markup(&self.sources.content.goods[good].name)))
    }

    /// The most valuable first.
    fn imports(&self, city: &CityReport) -> String {
        let mut bought: Vec<_> =
            city.goods.iter().map(|good| (good.imported * good.price, good.good)).collect();
        bought.retain(|&(worth, good)| worth >= 1.0 && !city.summary.specialities.contains(&good));
        bought.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.goods(&bought.iter().take(MOST_GOODS).map(|&(_, good)| good).collect::<Vec<_>>())
    }

    fn neighbours(&self, city: CityId, kind: RouteKind) -> String {
        let routes = self.atlas.routes.iter().filter(|route| route.kind == kind);
        let ends = routes.flat_map(|route| [(route.from, route.to), (route.to, route.from)]);
        joined(ends.filter(|&(here, _)| here == city).map(|(_, there)| self.link(there)))
    }

    /// The commonest first.
    fn buildings(&self, city: &CityReport) -> String {
        let mut kinds: Vec<_> = city.buildings.iter().collect();
        kinds.sort_by_key(|kind| Reverse(kind.count));
        joined(kinds.iter().map(|kind| {
            let name = markup(&self.sources.content.buildings[kind.kind].name);
            if kind.count == 1 { name } else { format!("{name}&nbsp;×{}", kind.count) }
        }))
    }
}
