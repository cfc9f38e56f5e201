//! Draws the pages of the book.

use burgage_sim::{Age, Article, Branch, Page};

use super::reading::{Bookmark, Entries, Entry, Heading, LISTED};
use crate::{
    map::Selection,
    panels::linked,
    prelude::*,
    ui::{Icons, kit, theme, widgets},
};

const INDENT: f32 = 14.0;

pub(super) struct Pages<'a, 'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    pub(super) icons: &'a Icons,
    pub(super) bookmark: Bookmark,
}

pub(super) fn icon_of(page: Page) -> &'static str {
    match page {
        Page::Town(_) => "towns",
        Page::Person(_) => "person",
        Page::House(_) => "shield",
        Page::Realm(_) => "crown",
        Page::War(_) => "swords",
        Page::Faith(_) => "candle",
        Page::Work(..) => "great_work",
    }
}

impl Pages<'_, '_, '_> {
    pub(super) fn headings(&mut self, ui: &mut egui::Ui, title: &str, headings: &[Heading]) {
        if !headings.is_empty() {
            widgets::section(ui, title);
        }
        for heading in headings {
            ui.horizontal(|ui| {
                ui.add(self.icons.image(icon_of(heading.page)));
                if ui.link(&heading.title).clicked() {
                    self.commands.insert_resource(Selection::Page(heading.page));
                }
                ui.add(widgets::one_line(kit::aside((&heading.gloss).into())));
            });
        }
    }

    pub(super) fn ages(&mut self, ui: &mut egui::Ui, ages: &[Age], entries: &Entries) {
        widgets::section(ui, "The ages");
        for (index, age) in ages.iter().enumerate() {
            let is_open = self.bookmark.age == Some(index);
            ui.horizontal(|ui| {
                ui.add_sized(
                    [30.0, 18.0],
                    egui::Label::new(kit::aside(Date(age.life.from).year().to_string().into())),
                );
                let name = RichText::new(format!("The {}", age.name)).font(theme::display(15.0));
                if ui
                    .add(egui::Button::selectable(is_open, name).wrap())
                    .on_hover_text("Read its great events")
                    .clicked()
                {
                    (self.bookmark.age, self.bookmark.skipped) = ((!is_open).then_some(index), 0);
                }
            });
            if is_open {
                self.small_things(ui);
                self.entries(ui, entries);
                ui.separator();
            }
        }
    }

    pub(super) fn small_things(&mut self, ui: &mut egui::Ui) {
        if ui.checkbox(&mut self.bookmark.with_small_things, "Lesser events too").changed() {
            self.bookmark.skipped = 0;
        }
    }

    pub(super) fn article(&mut self, ui: &mut egui::Ui, page: Page, article: &Article, entries: &Entries) {
        widgets::inset(ui, |ui| linked(ui, &mut self.commands, &article.summary, |text| text));
        for section in &article.sections {
            widgets::section(ui, section.heading);
            section.lines.iter().for_each(|line| linked(ui, &mut self.commands, line, |text| text));
        }
        if !article.tree.is_empty() {
            widgets::section(ui, "Family tree");
            self.tree(ui, &article.tree, page);
        }
        let is_long = matches!(page, Page::Town(_) | Page::Realm(_));
        if is_long || !entries.0.is_empty() {
            widgets::section(ui, "What happened");
        }
        if is_long {
            self.small_things(ui);
        }
        self.entries(ui, entries);
    }

    /// Each person hangs by a line from their parent.
    fn tree(&mut self, ui: &mut egui::Ui, tree: &[Branch], page: Page) {
        let mut parents = Vec::<egui::Pos2>::new();
        for branch in tree {
            let row = ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.add_space(INDENT * branch.depth as f32);
                let icon = ui.add(self.icons.image(if branch.has_ruled { "crown" } else { "person" })).rect;
                let is_subject = page == Page::Person(branch.person);
                ui.vertical(|ui| {
                    linked(ui, &mut self.commands, &branch.line, |text| {
                        if is_subject { text } else { kit::aside(text) }
                    })
                });
                icon
            });
            parents.truncate(branch.depth);
            if let Some(&parent) = parents.last() {
                let end = row.inner.left_center();
                ui.painter().line(vec![parent, egui::pos2(parent.x, end.y), end], (1.0, theme::LEATHER));
            }
            parents.push(row.inner.center_bottom());
        }
    }

    pub(super) fn entries(&mut self, ui: &mut egui::Ui, Entries(entries, has_more): &Entries) {
        entries.iter().for_each(|entry| self.entry(ui, entry));
        ui.horizontal(|ui| {
            if self.bookmark.skipped > 0 && ui.button("Previous").clicked() {
                self.bookmark.skipped = self.bookmark.skipped.saturating_sub(LISTED);
            }
            if *has_more && ui.button("More").clicked() {
                self.bookmark.skipped += LISTED;
            }
        });
    }

    /// Its icon and its year lead to the event's own page.
    pub(super) fn entry(&mut self, ui: &mut egui::Ui, entry: &Entry) {
        ui.horizontal_top(|ui| {
            let year = Date(entry.id.turn).year().to_string();
            let button = egui::Button::image_and_text(
                self.icons.image(entry.category.icon()),
                RichText::new(year).small(),
            );
            let hint =
                if entry.has_cause { "Why it happened, and what came of it" } else { "What came of it" };
            if ui
                .add(button.min_size(egui::vec2(62.0, 0.0)))
                .on_hover_text(format!("{}. {hint}.", Date(entry.id.turn)))
                .clicked()
            {
                self.commands.insert_resource(Selection::Event(entry.id));
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                linked(ui, &mut self.commands, &entry.text, |text| text);
                linked(ui, &mut self.commands, &entry.reason, kit::aside);
            });
        });
    }

    pub(super) fn event(&mut self, ui: &mut egui::Ui, entry: &Entry, causes: &[Entry], effects: &[Entry]) {
        widgets::inset(ui, |ui| {
            linked(ui, &mut self.commands, &entry.text, |text| text);
            linked(ui, &mut self.commands, &entry.reason, |text| text.color(theme::FADED));
        });
        for (title, entries) in
            [("What came of it", effects), ("What led to it, the nearest cause first", causes)]
        {
            if !entries.is_empty() {
                widgets::section(ui, title);
            }
            entries.iter().for_each(|entry| self.entry(ui, entry));
        }
    }
}
