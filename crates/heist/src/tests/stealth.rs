//! The compound by night in which stealth is tested.

mod guards;
mod light;
mod tricks;

use super::*;
use crate::guards::{Guard, Task};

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
        keep_guards(&mut world, |other| other == id);
        for _ in 0..400 {
            let guard = guards(&world).remove(0);
            let is_clear = |spot: Spot| is_open(&world, spot) && is_private(&world, spot);
            let is_straight = (-1..=7).map(|tiles| along(guard.at, guard.facing, tiles)).all(is_clear);
            if !guard.facing.is_diagonal() && guard.at.steps_to(mark.gate) > 14 && is_straight {
                hold_in_talk(&mut world, &guard, 60);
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
        survey(&mut self.world);
    }

    fn now(&self) -> GuardView {
        guards(&self.world).remove(0)
    }

    /// Waits until he is calm or has his thief, and gives the states that he went through.
    fn follow(&mut self) -> Vec<Alert> {
        let mut alerts = vec![self.now().alert];
        // A search of every hiding place by one guard is a long one.
        for _ in 0..3000 {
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
        let centre = square(&self.world, self.mark.city);
        put(&mut self.world, centre);
    }

    fn is_wanted(&self) -> bool {
        is_wanted(&self.world, self.mark.city)
    }
}

fn hold_in_talk(world: &mut World, guard: &GuardView, steps: u16) {
    let entity = on_duty(world).into_iter().find(|it| *it.id == guard.id).unwrap().entity;
    world.trigger(Detain { entity, towards: guard.at.step(guard.facing), steps });
    assert_eq!(world.get::<Guard>(entity).unwrap().task, Task::Talk);
}

fn along(from: Spot, dir: Dir, tiles: i32) -> Spot {
    from.tile.offset(dir.offset().0 * tiles, dir.offset().1 * tiles).on(from.floor)
}

fn is_open(world: &World, spot: Spot) -> bool {
    let tiles = tile_map(world);
    tiles.is_open(spot) && !tiles.blocks_sight(spot)
}
