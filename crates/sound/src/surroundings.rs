//! What is round the listener, and the rule for how much of each ambient sound that makes.

use crate::{
    Ambient,
    dsp::{ease, lerp, unit},
};

/// Every share is from 0 to 1. The default is a bare place at midnight, with only a breath of wind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// The camera's, from 0 in the street to 1 over the atlas. Small sounds are gone at a half.
    pub height: f32,
    /// From 0 to 24.
    pub hour: f32,
    pub is_winter: bool,
    /// The share of the view that is sea.
    pub sea: f32,
    pub river: f32,
    pub wood: f32,
    pub field: f32,
    /// How many are out of doors nearby, or in the same room.
    pub townsfolk: u32,
    /// A market or a feast is on.
    pub is_festive: bool,
    pub building_sites: u32,
    /// From about 0.2 for a hearth to 1 for a burning street.
    pub fire: f32,
    pub rain: f32,
    pub snow: f32,
    pub storm: f32,
    pub is_indoors: bool,
    pub is_underground: bool,
    /// A town with a bell is in earshot.
    pub has_bell: bool,
}

impl Surroundings {
    /// How strongly a part of the ambience is heard here, from 0 to 1.
    pub fn level(&self, ambient: Ambient) -> f32 {
        let shelter = match ambient.is_out_of_doors() {
            true if self.is_underground => 0.0,
            true if self.is_indoors => 0.45,
            _ => 1.0,
        };
        unit(self.level_in_the_open(ambient)) * shelter
    }

    pub(crate) fn muffle(&self, ambient: Ambient) -> f32 {
        if self.is_indoors && ambient.is_out_of_doors() {
            0.75
        } else {
            0.55 * unit(self.height) + 0.2 * unit(self.snow)
        }
    }

    /// The share of the world's sounds that comes back from the walls.
    pub(crate) fn echo(&self) -> f32 {
        match (self.is_underground, self.is_indoors) {
            (true, _) => 0.45,
            (_, true) => 0.1,
            _ => 0.03,
        }
    }

    fn level_in_the_open(&self, ambient: Ambient) -> f32 {
        let (near, within_sight) = (ease(0.5, 0.1, self.height), ease(0.85, 0.3, self.height));
        let day = self.between(4.5, 20.5);
        let night = 1.0 - day;
        let fair = 1.0 - unit(1.5 * self.rain + self.snow + 2.0 * self.storm);
        let in_winter = |share: f32| if self.is_winter { share } else { 1.0 };
        // A little water in view is already well heard.
        let (sea, river) = (unit(self.sea).sqrt(), unit(4.0 * self.river).sqrt());
        match ambient {
            Ambient::Wind => {
                let exposure = 0.1 + 0.05 * unit(self.field + self.wood + self.sea) + 0.2 * unit(self.height);
                exposure / in_winter(0.75) + 0.15 * self.snow + 0.6 * self.storm
            }
            Ambient::Sea => sea * lerp(0.6, 0.8, within_sight) * (1.0 + 0.3 * self.storm),
            // Without their swell, the sea from afar would be only more wind.
            Ambient::Waves => sea * lerp(0.8, 1.0, within_sight),
            Ambient::Gulls => sea * near * day * fair,
            Ambient::River => river * near,
            Ambient::Rain => self.rain * within_sight,
            Ambient::Thunder => self.storm,
            Ambient::Fire => self.fire * near,
            Ambient::Birds => {
                let chorus = 0.55 + 0.45 * self.between(4.0, 8.5);
                unit(1.4 * self.wood + 0.3 * self.field) * chorus * day * near * fair * in_winter(0.2)
            }
            Ambient::Crickets => unit(self.field + 0.5 * self.wood) * night * near * fair * in_winter(0.0),
            Ambient::Owls => self.wood * night * near * fair,
            Ambient::Crowd => {
                // Two people make no murmur.
                let throng = unit(self.townsfolk.saturating_sub(2) as f32 / 60.0).sqrt();
                throng * if self.is_festive { 1.0 } else { 0.55 } * lerp(0.5, 1.0, day) * near
            }
            Ambient::Hammers => {
                unit(self.building_sites as f32 / 4.0).sqrt() * self.between(6.0, 19.0) * near
            }
            Ambient::Bell => f32::from(self.has_bell) * within_sight,
            Ambient::Drips => f32::from(self.is_underground),
        }
    }

    /// 0 outside these hours, and 1 from an hour inside them.
    fn between(&self, from: f32, to: f32) -> f32 {
        ease(from, from + 1.0, self.hour) * ease(to, to - 1.0, self.hour)
    }
}
