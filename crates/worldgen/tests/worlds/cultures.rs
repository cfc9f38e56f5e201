use super::*;

#[test]
fn all_land_has_a_culture_and_every_culture_has_a_city() {
    for atlas in worlds() {
        let is_land = |cell: Cell| atlas.surface[cell] == Surface::Land;
        assert!(atlas.culture_at.iter().all(|(cell, id)| id.is_some() == is_land(cell)));
        assert!(atlas.sites.iter().all(|site| atlas.culture_at[site.cell] == Some(site.culture)));
        let with_cities: BTreeSet<_> = atlas.sites.iter().map(|site| site.culture.index()).collect();
        assert!(with_cities.into_iter().eq(0..atlas.cultures.len()));
    }
}

#[test]
fn a_default_world_has_several_ways_of_building() {
    for atlas in default_sized_worlds() {
        assert!(atlas.cultures.iter().map(|culture| culture.style).collect::<BTreeSet<_>>().len() >= 4);
    }
}

#[test]
fn everything_has_a_name_of_its_own() {
    for atlas in worlds() {
        let mut names: Vec<_> = atlas.sites.iter().map(|site| &site.name).collect();
        names.extend(atlas.cultures.iter().map(|culture| &culture.name));
        names.extend(atlas.rivers.iter().map(|river| &river.name));
        names.extend(atlas.landmasses.iter().map(|land| &land.name));
        names.extend(atlas.seas.iter().map(|sea| &sea.name));
        assert!(names.iter().all(|name| !name.meaning.is_empty() && !name.meaning.starts_with("Nameless")));
        assert_eq!(names.iter().map(|name| &name.text).collect::<BTreeSet<_>>().len(), names.len());
    }
}

#[test]
fn a_name_that_claims_water_or_riches_tells_the_truth() {
    let (content, mut claims) = (Content::built_in(), 0);
    for (atlas, site) in worlds().flat_map(|atlas| atlas.sites.iter().map(move |site| (atlas, site))) {
        // A town that was named at the usual sea level keeps its name while some of its riches remain.
        let rich = if atlas.settings == atlas.settings.at_its_usual(&content) { 50 } else { 20 };
        let holds = |fact: &String| match fact.as_str() {
            "coast" | "bay" | "mouth" => Some(site.is_port),
            "river" | "ford" | "lake" => Some(site.has_fresh_water),
            other => content.resources.find(other).map(|resource| site.riches[resource] >= rich),
        };
        for word in site.name.meaning.split(' ').filter_map(|word| content.words.find(word)) {
            let verdicts: Option<Vec<_>> = content.words[word].facts.iter().map(holds).collect();
            if let Some(verdicts) = verdicts.filter(|verdicts| !verdicts.is_empty()) {
                assert!(verdicts.contains(&true), "{site:?}");
                claims += 1;
            }
        }
    }
    assert!(claims > 100, "{claims}");
}
