//! A household minds a stranger within its walls.

use super::*;

/// A compound with no guards, where the character stands before somebody who is up and about.
fn face_to_face() -> (World, Mark) {
    let mut world = played();
    let mark = marks(&world, largest(&world)).into_iter().find(|mark| mark.is_compound).unwrap();
    put(&mut world, mark.gate);
    for _ in 0..1500 {
        wait(&mut world, 1);
        let about = townsfolk(&world).into_iter().filter(|it| it.pose.is_awake() && !it.person.is_walking());
        let views: Vec<(Spot, _)> = about.map(|it| (it.position.at, it.position.facing)).collect();
        for (eye, facing) in views {
            let before = eye.step(facing);
            if [eye, before].iter().all(|&spot| is_private(&world, spot))
                && tile_map(&world).is_open(before)
                && Lighting::of(&world).can_see((eye, facing).into(), before)
            {
                put(&mut world, before);
                return (world, mark);
            }
        }
    }
    panic!("nobody is ever at home");
}

fn wait(world: &mut World, steps: u32) {
    for _ in 0..steps {
        keep_guards(world, |_| false);
        act(world, Action::Wait).unwrap();
    }
}

#[test]
fn a_stranger_is_warned_and_then_cried_out_against() {
    let (mut world, mark) = face_to_face();
    wait(&mut world, 2);
    assert!(!is_wanted(&world, mark.city));

    let mut heeded = resume(&snapshot(&world));
    put(&mut heeded, mark.gate);
    wait(&mut heeded, 8);
    assert!(!is_wanted(&heeded, mark.city));

    wait(&mut world, 4);
    assert!(is_wanted(&world, mark.city));
}
