//! Brings the body of an older save up to today's format, one version at a time.

mod format_2;
mod packed;

use self::packed::Packed;
use crate::Cause;

/// Rewrites a body as the next version has it, or gives `None` if the body is not as it expects.
///
/// It works on plain data rather than on the game's types, so that it stays true as they change.
type Migration = fn(Packed) -> Option<Packed>;

/// Each with the version that it takes, in order. `docs/contributing/saves.md` says how to add one.
const MIGRATIONS: &[(u32, Migration)] = &[(2, format_2::into_layers)];

pub(crate) fn upgrade(version: u32, body: Vec<u8>) -> Result<Vec<u8>, Cause> {
    apply(MIGRATIONS, version, body)
}

fn apply(migrations: &[(u32, Migration)], version: u32, body: Vec<u8>) -> Result<Vec<u8>, Cause> {
    let mut due = migrations.iter().filter(|&&(from, _)| from >= version);
    let body = due.try_fold(Packed(body), |body, (_, migrate)| migrate(body));
    body.map(|body| body.0).ok_or_else(|| Cause::Damaged("it is not laid out as its version says".to_owned()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn migrations_run_in_order_from_the_version_of_the_save() {
        let migrations: [(u32, Migration); 2] = [
            (2, |body| Packed::of(&json!({ "savings": body.tree()?.get("purse")? }))),
            (3, |body| Packed::of(&json!({ "savings": body.tree()?.get("savings")?.as_u64()? * 2 }))),
        ];
        let packed = |tree| Packed::of(&tree).unwrap().0;
        let old = [(2, json!({ "purse": 4 })), (3, json!({ "savings": 4 })), (4, json!({ "savings": 8 }))];
        for (version, body) in old {
            assert_eq!(apply(&migrations, version, packed(body)).unwrap(), packed(json!({ "savings": 8 })));
        }
    }

    #[test]
    fn a_body_of_another_shape_is_refused() {
        let body = Packed::of(&json!({ "cities": [{ "works": 4 }] })).unwrap().0;
        for body in [&body[..], &body[..body.len() - 1], &[0xdf, 0xff, 0xff, 0xff, 0xff], &[]] {
            assert!(matches!(upgrade(2, body.to_vec()), Err(Cause::Damaged(_))));
        }
    }
}
