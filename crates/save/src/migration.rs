//! Brings the body of an older save up to today's format, one version at a time.

use serde_json::Value;

use crate::{Cause, container::decode};

/// Rewrites a body as the next version has it, or gives `None` if the body is not as it expects.
///
/// It works on a plain tree rather than on the game's types, so that it stays true as they change.
type Migration = fn(&mut Value) -> Option<()>;

/// Each with the version that it takes, in order. `docs/saves.md` says how to add one.
const MIGRATIONS: &[(u32, Migration)] = &[];

pub(crate) fn upgrade(version: u32, body: Vec<u8>) -> Result<Vec<u8>, Cause> {
    let due = MIGRATIONS.iter().filter(|&&(from, _)| from >= version).map(|&(_, migration)| migration);
    apply(&due.collect::<Vec<_>>(), body)
}

fn apply(migrations: &[Migration], body: Vec<u8>) -> Result<Vec<u8>, Cause> {
    if migrations.is_empty() {
        return Ok(body);
    }
    let mut tree = decode(&body)?;
    migrations
        .iter()
        .try_for_each(|migrate| migrate(&mut tree))
        .and_then(|()| rmp_serde::to_vec(&tree).ok())
        .ok_or_else(|| Cause::Damaged("it is not laid out as its version says".to_owned()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn rename_purse(body: &mut Value) -> Option<()> {
        for city in body.get_mut("cities")?.as_array_mut()? {
            let coffers = city.get_mut("coffers")?.as_object_mut()?;
            let purse = coffers.remove("purse")?;
            coffers.insert("savings".to_owned(), purse);
        }
        Some(())
    }

    fn double_first_savings(body: &mut Value) -> Option<()> {
        let savings = body.pointer_mut("/cities/0/coffers/savings")?;
        *savings = (savings.as_u64()? * 2).into();
        Some(())
    }

    #[test]
    fn migrations_run_in_order_and_refuse_a_body_of_another_shape() {
        let body = |coffers| rmp_serde::to_vec(&json!({"cities": [{"coffers": coffers}]})).unwrap();
        let migrations = [rename_purse, double_first_savings];
        assert_eq!(apply(&migrations, body(json!({"purse": 4}))).unwrap(), body(json!({"savings": 8})));
        assert!(matches!(apply(&migrations, body(json!({}))), Err(Cause::Damaged(_))));
    }
}
