//! Surveying and planning the towns of the default world.

#[path = "../../../layout/tests/towns/reference.rs"]
mod reference;

use burgage_chunk::survey;
use burgage_content::Content;
use burgage_layout::{Site, Slope, Town};

use crate::{
    fixtures::default_fields,
    row::{Target::*, row},
    timing::{Samples, time},
};

const WET_SITES: usize = 5;

pub(crate) fn measure() {
    let (content, fields) = (Content::built_in(), default_fields());
    let site = |city| survey(&fields, &content, city);
    row("surveying a town's site", Samples::of(fields.atlas().city_ids(), site).median(), "ms", AtMost(5.0));
    let sites: Vec<_> = fields.atlas().city_ids().map(site).collect();
    let planning = Samples::of(&sites, |site| Town::plan(site, &content));
    row("planning the town", planning.median(), "ms", AtMost(30.0));
    row("the slowest of 40", planning.greatest(), "ms", Open);

    let is_wet = |site: &&Site| site.ground.values().iter().any(|ground| ground.is_wet());
    let wet = || sites.iter().filter(is_wet).take(WET_SITES);
    let speed = |site| time(|| reference::plain_blur(site)) / Samples::of([site; 9], Slope::of).median();
    let speed = wet().map(speed).collect::<Samples>().median();
    row("its slope pyramid, against 2,000 plain passes", speed, "times", AtLeast(50.0));
    let error = |site| reference::median_error(site, &Slope::of(site), &reference::plain_blur(site)).into();
    let error = wet().map(error).collect::<Samples>().greatest();
    row("its gradient's median error near water, on the worst of 5 sites", error, "degrees", AtMost(10.0));
}
