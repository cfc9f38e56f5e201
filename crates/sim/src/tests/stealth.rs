//! The compound by night in which stealth is tested.

mod guards;
mod light;
mod tricks;

use burgage_grid::{Coord, Dir, Spot};

use super::*;
use crate::{
    character::put,
    ground::Ground,
    stealth::{self, Watch, arrest, is_wanted},
};

/// Night has fallen on a town with a compound.
static NIGHT: LazyLock<Snapshot> = LazyLock::new(|| {
    let mut world = played();
    thieve(&mut world, Thieving::WaitForDark).unwrap();
    snapshot(&world)
});

/// A compound by night, whose guard of the grounds stands still on a straight stretch of his walk.
struct Stage {
    world: World,
    mark: Mark,
    guard: GuardView,
}

impl Stage {
    fn new() -> Self {
        let mut world = resume(&NIGHT);
        let mark = marks(&world, largest(&world)).into_iter().find(|mark| mark.is_compound).unwrap();
        let id = guards(&world).iter().filter(|guard| guard.post == Some(mark.place)).nth(1).unwrap().id;
        let others = guards(&world).into_iter().filter(|other| other.id != id);
        others.for_each(|other| world.resource_mut::<Watch>().guards[usize::from(other.id.0)].post = None);
        world.resource_mut::<Watch>().guards.retain(|guard| guard.post.is_some());
        for _ in 0..400 {
            let guard = guards(&world).remove(0);
            let line = (-1..=7).map(|tiles| along(guard.at, guard.facing, tiles)).collect::<Vec<_>>();
            let is_clear = |spot: Spot| is_open(&mut world, spot) && stealth::is_private(&world, spot);
            if !guard.facing.is_diagonal()
                && guard.at.steps_to(mark.gate) > 14
                && line.into_iter().all(is_clear)
            {
                assert!(stealth::detain(&mut world, guard.id, guard.at.step(guard.facing), 60));
                return Self { world, mark, guard };
            }
            wait(&mut world, 1);
        }
        panic!("the guard never walks in a straight line");
    }

    /// So many tiles before the guard, or behind him.
    fn ahead(&self, tiles: i32) -> Spot {
        along(self.guard.at, self.guard.facing, tiles)
    }

    fn stand(&mut self, tiles_ahead: i32) {
        let spot = self.ahead(tiles_ahead);
        put(&mut self.world, spot);
        crate::sight::survey(&mut self.world);
    }

    fn now(&self) -> GuardView {
        guards(&self.world).remove(0)
    }

    /// Waits until he is calm or has his thief, and gives the states that he went through.
    fn follow(&mut self) -> Vec<Alert> {
        let mut alerts = vec![self.now().alert];
        for _ in 0..600 {
            wait(&mut self.world, 1);
            alerts.push(self.now().alert);
            alerts.dedup();
            if arrest(&self.world).is_some() || alerts.len() > 1 && self.now().doing == "On his round" {
                break;
            }
        }
        alerts
    }

    fn slip_away(&mut self) {
        let centre = self.world.resource::<Geography>().atlas().site(self.mark.city).centre;
        put(&mut self.world, centre.into());
    }

    fn is_wanted(&self) -> bool {
        is_wanted(&self.world, self.mark.city)
    }
}

fn along(from: Spot, dir: Dir, tiles: i32) -> Spot {
    from.tile.offset(dir.offset().0 * tiles, dir.offset().1 * tiles).on(from.floor)
}

fn is_open(world: &mut World, spot: Spot) -> bool {
    Ground::with(world, |ground, _| ground.is_open(spot) && !ground.blocks_sight(spot))
}

fn thieve(world: &mut World, trick: Thieving) -> Result<(), Refusal> {
    act(world, Action::Thieve(trick))
}
