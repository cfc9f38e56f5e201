//! Checks that every template can be built, and that none is infinitely recursive.

use super::*;
use crate::limits::MAX_DETAIL_DEPTH;

/// Moves each rule under `joins` to the parent that it names.
pub(crate) fn adopt(content: &mut Content) {
    for id in content.details.ids() {
        for (parent, mut rule) in std::mem::take(&mut content.details.entries[id.index()].joins) {
            if rule.variants().next().is_none() && rule.like.is_none() {
                *if content.details[id].nature == Nature::Kit { &mut rule.like } else { &mut rule.one } =
                    Some(id);
            }
            content.details.entries[parent.index()].children.push(rule);
        }
    }
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, detail) in content.details.with_origins() {
        let mut faults = Vec::new();
        rule_faults(content, &detail.children, detail.nature, &mut faults);
        if !detail.fills.is_empty() && detail.nature != Nature::Place {
            faults.push("only a Place can have \"fills\"".to_owned());
        }
        faults.iter().for_each(|fault| problems.report(origin, format!("in \"{}\": {fault}", detail.id)));
    }
    let mut nesting = Nesting { content, path: Vec::new(), known: IdMap::filled(&content.details, None) };
    problems.0.extend(content.details.ids().find_map(|id| nesting.depth(id).err()));
    let is_filled = content.details.iter().any(|(_, detail)| detail.fills.contains(&Fills::AnyBuilding));
    problems.insist(is_filled, content.details.origin(Id::default()), "no template fills AnyBuilding");
    check_parts(content, problems);
}

fn rule_faults(content: &Content, rules: &[ChildRule], parent: Nature, faults: &mut Vec<String>) {
    for rule in rules {
        let given = [rule.one.is_some(), !rule.pick.is_empty(), rule.like.is_some()];
        if given.iter().filter(|&&is| is).count() != 1 {
            faults.push("a rule needs exactly one of \"one\", \"pick\" and \"like\"".to_owned());
        }
        if !rule.pick.is_empty() && rule.pick.iter().all(|variant| variant.1 == 0) {
            faults.push("a pick needs a weight above 0".to_owned());
        }
        if rule.hold.is_some() && !rule.place.is_empty() {
            faults.push("a rule has a \"hold\" or a \"place\", but not both".to_owned());
        }
        for (id, _) in rule.variants() {
            let child = &content.details[id];
            let fault = variant_fault(rule, child, parent);
            faults.extend(fault.map(|fault| format!("\"{}\" {fault}", child.id)));
        }
        if let Some((first, _)) = rule.variants().next() {
            rule_faults(content, &rule.children, content.details[first].nature, faults);
        }
    }
}

fn variant_fault(rule: &ChildRule, child: &Detail, parent: Nature) -> Option<&'static str> {
    let is_shapeless = matches!(rule.size.unwrap_or(child.size), Extent::Full | Extent::Stringy);
    match child.nature {
        Nature::Kit => Some("is a Kit, which only \"like\" can name"),
        Nature::Place | Nature::Room if !parent.is_region() && parent != Nature::Kit => {
            Some("is a place or a room, so it cannot be part of a thing")
        }
        Nature::Place | Nature::Room if rule.hold.is_some() => {
            Some("is a place or a room, so nothing can hold it")
        }
        Nature::Place | Nature::Room => None,
        _ if is_shapeless => Some("is a thing, so it cannot be Full or Stringy"),
        _ if rule.hold.is_some() && parent == Nature::Room => {
            Some("needs a \"place\" in a room, not a \"hold\"")
        }
        _ if rule.lock.is_some() && !child.serves(Purpose::Container) => {
            Some("is no Container, so it cannot have a lock")
        }
        _ => None,
    }
}

/// Measures how deeply templates nest.
struct Nesting<'a> {
    content: &'a Content,
    /// The templates that lead to the one being measured.
    path: Vec<Id<Detail>>,
    known: IdMap<Detail, Option<usize>>,
}

impl Nesting<'_> {
    /// The levels of a template, itself included.
    fn depth(&mut self, id: Id<Detail>) -> Result<usize, Problem> {
        let content = self.content;
        let refuse = |path: &[Id<Detail>], fault: &str| {
            let names: Vec<_> = path.iter().chain([&id]).map(|&id| content.details[id].id.as_str()).collect();
            let origin = content.details.origin(path.first().copied().unwrap_or(id));
            origin.problem(format!("\"{}\" {fault}: {}", names[0], names.join(" > ")))
        };
        if let Some(start) = self.path.iter().position(|&outer| outer == id) {
            return Err(refuse(&self.path[start..], "contains itself"));
        }
        if self.known[id].is_none() && self.path.len() < MAX_DETAIL_DEPTH {
            self.path.push(id);
            self.known[id] = Some(1 + self.depth_of_rules(&content.details[id].children)?);
            self.path.pop();
        }
        let depth = self.known[id].filter(|depth| self.path.len() + depth <= MAX_DETAIL_DEPTH);
        depth.ok_or_else(|| refuse(&self.path, &format!("nests more than {MAX_DETAIL_DEPTH} deep")))
    }

    fn depth_of_rules(&mut self, rules: &[ChildRule]) -> Result<usize, Problem> {
        let mut deepest = 0;
        for rule in rules {
            for id in rule.variants().map(|variant| variant.0).chain(rule.like) {
                deepest = deepest.max(self.depth(id)?);
            }
            deepest = deepest.max(1 + self.depth_of_rules(&rule.children)?);
        }
        Ok(deepest)
    }
}

/// The tiles that the generator itself puts in.
fn check_parts(content: &Content, problems: &mut Problems) {
    let (rules, tiles) = (&content.interiors, &content.tiles);
    let mut require = |holds: bool, field, what| {
        let origin = content.files().rule_origin("interiors", field);
        problems.insist(holds, &origin, format!("{field} must {what}"));
    };
    let stairs =
        <[_; 3]>::from(rules.stairs).map(|id| tiles[id].passage.filter(|_| !tiles[id].blocks_movement));
    let is_stairs = stairs == [Passage::Up, Passage::Down, Passage::Both].map(Some);
    require(is_stairs, "stairs", "be open tiles with the passages Up, Down and Both");
    require(!tiles[rules.upper_floor].blocks_movement, "upper_floor", "not block movement");
    require(!tiles[rules.cellar_floor].blocks_movement, "cellar_floor", "not block movement");
    require(tiles[rules.cellar_wall].blocks_movement, "cellar_wall", "block movement");
    require(tiles[rules.railing].blocks_movement, "railing", "block movement");
    for (origin, detail) in content.details.with_origins() {
        let is_open = detail.ground.is_none_or(|ground| !tiles[ground].blocks_movement);
        problems.insist(is_open, origin, "a template's ground must not block movement");
    }
}
