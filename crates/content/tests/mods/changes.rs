//! A mod can change one field or add to a list, and leave the rest alone.

use super::*;

#[test]
fn two_mods_that_add_to_one_list_work_together_and_keep_the_other_fields() {
    let (cider, perry) = (drink_mod("cider", None), drink_mod("perry", None));
    let content = load(&[cider.path(), perry.path(), cider.path()]).unwrap();
    assert_eq!(drinks(&content), ["ale", "wine", "cider", "perry"]);
    assert_eq!(content.clashes(), []);
    let drink = &content.needs[content.needs.require("drink").unwrap()];
    assert!(format!("{drink:?}").contains("have only water to drink"));
}

#[test]
fn a_change_outlasts_a_whole_entry_from_any_other_mod() {
    let whole =
        r#"[(id: "drink", name: "Drink", weight: 6, per_year: 45.0, goods: [("ale", 1.0), ("cider", 1.8)])]"#;
    let (cider, perry) = (drink_mod("cider", Some(whole)), drink_mod("perry", None));
    for order in [[cider.path(), perry.path()], [perry.path(), cider.path()]] {
        assert_eq!(drinks(&load(&order).unwrap()), ["ale", "cider", "perry"]);
    }
}

#[test]
fn a_change_sets_only_the_fields_that_it_names_at_any_depth() {
    let well = r#"[(change: "well", cost: (labour: 7777), add: (cost: (materials: [("iron", 3)])))]"#;
    let rules = "#![enable(implicit_some)]\n// Busier.\n(trade: (cart: (holds: 4321)), add: (founding: (stock: [(\"ale\", 9)])))";
    let folder = mod_of(&[("buildings.ron", well), ("rules/economy.ron", rules)]);
    let (before, after) = (Content::built_in(), load(&[folder.path()]).unwrap());
    let (well, iron) = (after.buildings.require("well").unwrap(), after.goods.require("iron").unwrap());
    let (old, new) = (&before.buildings[well], &after.buildings[well]);
    assert_eq!((new.cost.labour.get(), &new.name), (7777, &old.name));
    assert_eq!(new.cost.materials[..old.cost.materials.len()], old.cost.materials);
    assert_eq!(new.cost.materials.last().unwrap().0, iron);
    assert_eq!(after.economy.founding.stock.len(), before.economy.founding.stock.len() + 1);
    let trade = |content: &Content| format!("{:?}", content.economy.trade);
    assert_eq!(trade(&after), trade(&before).replace("holds: 420", "holds: 4321"));
}

#[test]
fn a_mistake_in_a_change_is_blamed_on_its_own_line() {
    let change = "[\n(\nchange: \"drink\",\nweight: 7,\nadd: (goods: [\n(\"fish\", 1.0),\n]),\n),\n]";
    load(&[mod_of(&[("needs.ron", change)]).path()]).unwrap();
    for (right, wrong, line, cause) in [
        ("drink", "drnik", 2, "there is no need \"drnik\"; the nearest is \"drink\""),
        ("change", "id", 5, "\"change\" in place of \"id\""),
        ("weight", "wieght", 4, "the nearest is \"weight\""),
        ("7", "\"seven\"", 4, "integer"),
        ("weight: 7,", "weight: 7, weight: 8,", 4, "given twice"),
        ("fish", "fsih", 6, "the nearest is \"fish\""),
        ("goods", "godos", 5, "the nearest is \"goods\""),
        ("goods", "name", 5, "only a list can be added to"),
        ("\n),\n]", "\n),\n(change: \"drink\")]", 9, "is already at"),
    ] {
        let folder = mod_of(&[("needs.ron", &change.replacen(right, wrong, 1))]);
        let problem = problem_in(folder.path());
        assert!(Path::new(&problem.origin.file).starts_with(folder.path()), "{problem}");
        assert!(problem.origin.line == line && problem.message.contains(cause), "{wrong}: {problem}");
    }
}
