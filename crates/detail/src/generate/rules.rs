//! Evaluates rules into the children to place: conditions, tries, chances and picks.

use burgage_content::{
    Span,
    schema::{ChildRule, Good, Goods, Per, Quota, When},
};

use super::Maker;
use crate::prelude::*;

/// What a rule inherits from the detail that follows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub seed: Seed,
    /// The open tiles of the region.
    pub tiles: usize,
    pub good: Option<Id<Good>>,
    pub until: Option<Quota>,
}

/// A child that its rule has chosen. There may still be no room for it.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub kind: Id<Detail>,
    pub template: &'a Detail,
    pub rule: &'a ChildRule,
    pub scope: Scope,
}

impl<'a> Wanted<'a> {
    pub(super) fn size(&self) -> Extent {
        self.rule.size.unwrap_or(self.template.size)
    }

    pub(super) fn placings(&self) -> impl Iterator<Item = Placing> {
        self.rule.place.iter().copied()
    }

    pub(super) fn asks(&self, placing: Placing) -> bool {
        self.rule.place.contains(&placing)
    }

    pub(super) fn rules(&self) -> Vec<&'a [ChildRule]> {
        vec![&self.template.children, &self.rule.children]
    }
}

impl<'a> Maker<'a> {
    /// Each try has its own seed, so the result is repeatable and one rule never affects another.
    pub(super) fn roll(&mut self, lists: &[&'a [ChildRule]], scope: Scope) -> Vec<Wanted<'a>> {
        let mut wanted = Vec::new();
        for (rules, number) in lists.iter().zip(0..) {
            let own = Scope { seed: scope.seed.with(number), until: None, ..scope };
            self.roll_rules(rules, own, &mut wanted);
        }
        wanted
    }

    fn roll_rules(&mut self, rules: &'a [ChildRule], scope: Scope, wanted: &mut Vec<Wanted<'a>>) {
        for (rule, number) in rules.iter().zip(0..) {
            let rounds = rule.per.map_or(1, |Per::Tiles(each)| scope.tiles / each.get() as usize);
            let tries = rounds * rule.tries.map_or(1, |tries| tries.get() as usize);
            let goods = self.goods_of(rule, scope);
            for (good, attempt) in goods.iter().flat_map(|&good| std::iter::repeat_n(good, tries)).zip(0..) {
                let Some(left) = self.tries_left.checked_sub(1) else { return };
                self.tries_left = left;
                let seed = scope.seed.with(number).with(attempt);
                let good = self.draw_good(rule, seed.with(0)).or(good);
                self.roll_try(rule, Scope { seed, good, until: rule.until.or(scope.until), ..scope }, wanted);
            }
        }
    }

    fn roll_try(&mut self, rule: &'a ChildRule, scope: Scope, wanted: &mut Vec<Wanted<'a>>) {
        let details = &self.content.details;
        let inner = Scope { seed: scope.seed.with(1), ..scope };
        if rule.chance.is_some_and(|chance| scope.seed.with(2).unit() >= chance.get())
            || !self.setting.meets(&rule.when, scope)
            || rule.unless.as_ref().is_some_and(|unless| self.setting.meets(unless, scope))
        {
            return;
        }
        if let Some(kit) = rule.like.filter(|&kit| self.setting.meets(&details[kit].when, scope)) {
            return self.roll_rules(&details[kit].children, inner, wanted);
        }
        let variants = || rule.variants().filter(|&(kind, _)| self.setting.meets(&details[kind].when, scope));
        let mut draw =
            scope.seed.with(3).below(variants().map(|variant| usize::from(variant.1)).sum()) as i64;
        let drawn = variants().find(|&(_, weight)| {
            draw -= i64::from(weight);
            draw < 0
        });
        let drawn = drawn.map(|(kind, _)| Wanted { kind, template: &details[kind], rule, scope: inner });
        wanted.extend(drawn.filter(|drawn| self.remains(drawn.template, scope.seed.with(4))));
    }

    fn goods_of(&self, rule: &ChildRule, scope: Scope) -> Vec<Option<Id<Good>>> {
        let kind = self.setting.kind.map(|kind| &self.content.buildings[kind]).into_iter();
        match &rule.goods {
            Some(Goods::Made) => kind.flat_map(|kind| &kind.makes).map(|made| Some(made.0)).collect(),
            Some(Goods::Used) => kind.flat_map(|kind| &kind.uses).map(|used| Some(used.0)).collect(),
            Some(Goods::Named(goods)) => goods.iter().copied().map(Some).collect(),
            _ => vec![scope.good],
        }
    }

    fn draw_good(&self, rule: &ChildRule, seed: Seed) -> Option<Id<Good>> {
        match rule.goods.as_ref()? {
            Goods::OneOf(goods) => goods.get(seed.below(goods.len())).copied(),
            Goods::Any => self.content.goods.ids().nth(seed.below(self.content.goods.len())),
            _ => None,
        }
    }

    /// Whether a detail is kept. In an abandoned building, some are removed.
    fn remains(&self, template: &Detail, seed: Seed) -> bool {
        let (furniture, items) = self.content.interiors.left_behind;
        match template.nature {
            _ if !self.setting.is_abandoned || template.nature.is_region() => true,
            _ if [Purpose::Stock, Purpose::Coin, Purpose::Light].iter().any(|&of| template.serves(of)) => {
                false
            }
            Nature::Furniture => seed.unit() < furniture.get(),
            Nature::Item => seed.unit() < items.get(),
            _ => false,
        }
    }

    pub(super) fn is_met(&self, quota: Option<Quota>) -> bool {
        quota.is_some_and(|quota| match quota {
            Quota::Bedded => self.sleepers == 0,
            Quota::Staffed => self.workers == 0,
        })
    }
}

impl super::Setting {
    pub(super) fn meets(&self, when: &When, scope: Scope) -> bool {
        fn spans<T: Copy + PartialOrd>(span: Option<Span<T>>, value: T) -> bool {
            span.is_none_or(|span| span.range().contains(&value))
        }
        fn lists<T>(list: &[Id<T>], id: Option<Id<T>>) -> bool {
            list.is_empty() || id.is_some_and(|id| list.contains(&id))
        }
        spans(when.wealth, self.wealth)
            && spans(when.storeys, self.storeys)
            && spans(when.tiles, scope.tiles as u32)
            && lists(&when.styles, self.style)
            && lists(&when.buildings, self.kind)
            && lists(&when.goods, scope.good)
            && when.abandoned.is_none_or(|is| is == self.is_abandoned)
    }
}
