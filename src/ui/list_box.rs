//! A table that scrolls, sorts by any column, filters as you type and works from the keyboard.

use std::{cmp::Ordering, collections::HashMap};

use bevy_egui::egui::{Key, Modifiers};
use burgage_content::typed;
use burgage_text::{percent, rate, signed};
use egui_extras::TableBuilder;

use super::{theme, widgets};
use crate::prelude::*;

const FIGURE_MARGIN: f32 = 4.0;
const HEADING_HEIGHT: f32 = 26.0;

/// What one cell shows, and how it sorts.
pub(crate) enum Value {
    Text(String),
    /// Sorts by the number and shows the text.
    Number(f64, String),
}

impl Value {
    /// An empty cell in a column of numbers.
    pub(crate) const BLANK: Self = Self::Number(0.0, String::new());

    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn count(count: impl Into<i64>) -> Self {
        let count = count.into();
        Self::Number(count as f64, number(count))
    }

    pub(crate) fn signed(number: f32) -> Self {
        Self::Number(number.into(), signed(number))
    }

    pub(crate) fn rate(number: f32) -> Self {
        Self::Number(number.into(), rate(number))
    }

    pub(crate) fn share(share: f32) -> Self {
        Self::Number(share.into(), percent(share))
    }

    fn shown(&self) -> &str {
        let (Self::Text(text) | Self::Number(_, text)) = self;
        text
    }

    fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            // Numbers sort largest first.
            (Self::Number(a, _), Self::Number(b, _)) => b.total_cmp(a),
            _ => self.shown().cmp(other.shown()),
        }
    }
}

pub(crate) struct Column<'a, T> {
    title: &'a str,
    width: Option<f32>,
    value: Box<dyn Fn(&T) -> Value + 'a>,
    explanation: &'a str,
    tooltip: Option<Box<dyn Fn(&T) -> String + 'a>>,
    custom: Option<Box<dyn Fn(&mut egui::Ui, &T) + 'a>>,
    colour: Option<Box<dyn Fn(&T) -> Color32 + 'a>>,
}

impl<'a, T> Column<'a, T> {
    /// The column shares the spare width, unless it is given one.
    pub(crate) fn new(title: &'a str, value: impl Fn(&T) -> Value + 'a) -> Self {
        let value = Box::new(value);
        Self { title, width: None, value, explanation: "", tooltip: None, custom: None, colour: None }
    }

    /// A column with a set width, and a tooltip for its header and cells.
    pub(crate) fn fixed(title: &'a str, width: f32, hint: &'a str, value: impl Fn(&T) -> Value + 'a) -> Self {
        Self::new(title, value).width(width).explained(hint)
    }

    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width + FIGURE_MARGIN), ..self }
    }

    /// Sets the tooltip of the header and the cells.
    pub(crate) fn explained(self, explanation: &'a str) -> Self {
        Self { explanation, ..self }
    }

    /// A tooltip that differs from row to row.
    pub(crate) fn tooltip(self, tooltip: impl Fn(&T) -> String + 'a) -> Self {
        Self { tooltip: Some(Box::new(tooltip)), ..self }
    }

    pub(crate) fn coloured(self, colour: impl Fn(&T) -> Color32 + 'a) -> Self {
        Self { colour: Some(Box::new(colour)), ..self }
    }

    /// Draws the cells with `draw`. They still sort and filter by their value.
    pub(crate) fn drawn(self, draw: impl Fn(&mut egui::Ui, &T) + 'a) -> Self {
        Self { custom: Some(Box::new(draw)), ..self }
    }

    fn show_cell(&self, ui: &mut egui::Ui, row: &T) {
        ui.visuals_mut().override_text_color = self.colour.as_ref().map(|colour| colour(row));
        match (&self.custom, (self.value)(row)) {
            (Some(draw), _) => draw(ui, row),
            (None, Value::Text(text)) => drop(ui.add(widgets::one_line(text))),
            (None, Value::Number(_, text)) => show_number(ui, text),
        }
    }
}

#[derive(Clone, Default)]
struct ListState {
    filter: String,
    sort_column: usize,
    reversed: bool,
    /// The row under the keyboard cursor, in a list `without_stepping`.
    cursor: Option<usize>,
}

/// Rows with the same key are listed together, under the heading.
pub(crate) struct Group {
    pub(crate) key: usize,
    pub(crate) heading: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// The heading of the group that starts with this row.
    Heading(usize),
    Row(usize),
}

pub(crate) struct ListBox<'a, T> {
    name: &'a str,
    rows: &'a [T],
    columns: Vec<Column<'a, T>>,
    group: Option<fn(&T) -> &Group>,
    selected: Option<usize>,
    sort_column: usize,
    row_height: f32,
    picks_by_stepping: bool,
}

impl<'a, T> ListBox<'a, T> {
    /// `name` says what the rows are, in the plural.
    pub(crate) fn new(name: &'a str, rows: &'a [T]) -> Self {
        Self {
            name,
            rows,
            columns: Vec::new(),
            group: None,
            selected: None,
            sort_column: 0,
            row_height: 20.0,
            picks_by_stepping: true,
        }
    }

    pub(crate) fn column(mut self, column: Column<'a, T>) -> Self {
        self.columns.push(column);
        self
    }

    /// Adds the column that the list starts out sorted by.
    pub(crate) fn sorted_by(self, column: Column<'a, T>) -> Self {
        Self { sort_column: self.columns.len(), ..self }.column(column)
    }

    /// Groups are ordered by their first rows, and the filter also matches headings.
    pub(crate) fn grouped(self, group: fn(&T) -> &Group) -> Self {
        Self { group: Some(group), ..self }
    }

    pub(crate) fn selected(self, selected: Option<usize>) -> Self {
        Self { selected, ..self }
    }

    pub(crate) fn row_height(self, row_height: f32) -> Self {
        Self { row_height, ..self }
    }

    /// For rows that do something when they are picked: the arrows only move, and Enter picks.
    pub(crate) fn without_stepping(self) -> Self {
        Self { picks_by_stepping: false, ..self }
    }

    /// Fills the remaining space. Returns the index of the row that the player picked.
    pub(crate) fn show(self, ui: &mut egui::Ui) -> Option<usize> {
        self.show_listed(ui).0
    }

    /// Like `show`, but keeps `selected` on a row that passes the filter, for buttons that act on it.
    pub(crate) fn select(self, ui: &mut egui::Ui, selected: &mut Option<usize>) -> Option<usize> {
        let (picked, listed) = self.selected(*selected).show_listed(ui);
        let in_view =
            selected.and_then(|row| listed.iter().find(|&&other| other == row).or(listed.first()).copied());
        if picked.or(in_view) != *selected && !listed.is_empty() {
            ui.ctx().request_repaint();
        }
        *selected = picked.or(in_view);
        picked
    }

    /// Also returns the rows that pass the filter.
    fn show_listed(mut self, ui: &mut egui::Ui) -> (Option<usize>, Vec<usize>) {
        let id = ui.id().with(self.name);
        let fresh = ListState { sort_column: self.sort_column, ..ListState::default() };
        let mut memory = ui.data(|data| data.get_temp(id)).unwrap_or(fresh);

        let filter_id = id.with("filter");
        let has_keyboard = ui.memory(|memory| memory.has_focus(filter_id));
        let mut step = if has_keyboard { take_step(ui) } else { None };
        let field = egui::TextEdit::singleline(&mut memory.filter)
            .id(filter_id)
            .hint_text(RichText::new(format!("Filter {} ({})", self.name, self.rows.len())).italics())
            .desired_width(f32::INFINITY);
        let field = ui
            .add(field)
            .on_hover_text("Type to filter. Up and Down move through the list, and Enter picks.");
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            step = Some(0);
        }

        if !self.picks_by_stepping {
            self.selected = memory.cursor.filter(|_| has_keyboard || step.is_some());
        }

        let order = self.order(&memory);
        if order.is_empty() && !self.rows.is_empty() {
            widgets::note(ui, "Nothing matches the filter.");
            step.inspect(|_| field.request_focus());
        }
        let stepped_to = step.filter(|_| !order.is_empty()).map(|step| {
            let current = order.iter().position(|&index| Some(index) == self.selected);
            current.map_or(0, |line| line.saturating_add_signed(step).min(order.len() - 1))
        });
        let reached = stepped_to.map(|line| order[line]);
        let clicked = self.show_table(ui, &self.lines(&order), reached, &mut memory);
        memory.cursor = reached.or(memory.cursor);
        ui.data_mut(|data| data.insert_temp(id, memory));
        (clicked.or(reached.filter(|_| self.picks_by_stepping || step == Some(0))), order)
    }

    /// The indices of the rows that pass the filter, sorted.
    fn order(&self, memory: &ListState) -> Vec<usize> {
        let wanted = typed::folded(&memory.filter);
        let holds_it = |text: &str| typed::folded(text).contains(&wanted);
        let passes = |row: &T| {
            wanted.is_empty()
                || self.columns.iter().any(|column| holds_it((column.value)(row).shown()))
                || self.group.is_some_and(|group| holds_it(&group(row).heading))
        };
        // The sort column may be gone, if the list has become narrower.
        let key = &self.columns.get(memory.sort_column).unwrap_or(&self.columns[self.sort_column]).value;
        let rows = self.rows.iter().enumerate().filter(|(_, row)| passes(row));
        let mut keyed: Vec<_> = rows.map(|(index, row)| (key(row), index)).collect();
        keyed.sort_by(|(a, _), (b, _)| if memory.reversed { b.order(a) } else { a.order(b) });
        let mut order: Vec<_> = keyed.into_iter().map(|(_, index)| index).collect();
        if let Some(group) = self.group {
            let key = |index: usize| group(&self.rows[index]).key;
            let firsts: HashMap<_, _> =
                order.iter().enumerate().rev().map(|(place, &index)| (key(index), place)).collect();
            order.sort_by_key(|&index| firsts[&key(index)]);
        }
        order
    }

    fn lines(&self, order: &[usize]) -> Vec<Line> {
        let key = |index: usize| self.group.map(|group| group(&self.rows[index]).key);
        let mut lines = Vec::new();
        for rows in order.chunk_by(|&a, &b| key(a) == key(b)) {
            lines.extend(self.group.map(|_| Line::Heading(rows[0])));
            lines.extend(rows.iter().copied().map(Line::Row));
        }
        lines
    }

    fn show_table(
        &self,
        ui: &mut egui::Ui,
        lines: &[Line],
        reveal: Option<usize>,
        memory: &mut ListState,
    ) -> Option<usize> {
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 1.0);
            // Makes a hovered row look different from the selected one.
            ui.visuals_mut().widgets.hovered.bg_fill = theme::WALNUT;
            let fixed: f32 = self.columns.iter().map(|column| column.width.unwrap_or(0.0) + 6.0).sum();
            let flexible = self.columns.iter().filter(|column| column.width.is_none()).count().max(1);
            let share = ((ui.available_width() - fixed - 8.0) / flexible as f32).max(30.0);
            let height = (ui.available_height() - 24.0).max(0.0);
            let mut table = TableBuilder::new(ui)
                .id_salt(self.name)
                .striped(true)
                .sense(egui::Sense::CLICK)
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .max_scroll_height(height)
                .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
            for column in &self.columns {
                table = table.column(egui_extras::Column::exact(column.width.unwrap_or(share)).clip(true));
            }
            if let Some(line) = reveal.and_then(|row| lines.iter().position(|&line| line == Line::Row(row))) {
                table = table.scroll_to_row(line, None);
            }
            table.header(20.0, |header| self.show_header(header, memory)).body(|body| {
                let height =
                    |line: &Line| if matches!(line, Line::Row(_)) { self.row_height } else { HEADING_HEIGHT };
                body.heterogeneous_rows(lines.iter().map(height), |mut line| {
                    let index = match lines[line.index()] {
                        Line::Heading(first) => return self.show_heading(&mut line, &self.rows[first]),
                        Line::Row(index) => index,
                    };
                    line.set_selected(self.selected == Some(index));
                    self.show_row(&mut line, &self.rows[index]);
                    if line.response().clicked() {
                        clicked = Some(index);
                    }
                });
            });
        });
        clicked
    }

    fn show_header(&self, mut header: egui_extras::TableRow, memory: &mut ListState) {
        for (index, column) in self.columns.iter().enumerate() {
            let is_sorting = memory.sort_column == index;
            let title = RichText::new(column.title).small();
            let title = if is_sorting { title.color(theme::BRASS).underline() } else { title.weak() };
            let is_number =
                |row: &T| column.custom.is_none() && matches!((column.value)(row), Value::Number(..));
            let is_at_right = self.rows.first().is_some_and(is_number);
            let (_, cell) =
                header.col(|ui| if is_at_right { show_number(ui, title) } else { drop(ui.label(title)) });
            if cell.on_hover_text(format!("{} Click to sort.", column.explanation).trim()).clicked() {
                memory.reversed = is_sorting && !memory.reversed;
                memory.sort_column = index;
            }
        }
    }

    fn show_heading(&self, line: &mut egui_extras::TableRow, first: &T) {
        let Some(group) = self.group else { return };
        line.set_hovered(false);
        line.set_overline(true);
        let heading = RichText::new(&group(first).heading).size(15.0).color(theme::BRASS);
        line.col(|ui| _ = ui.add(widgets::one_line(heading)));
        self.columns[1..].iter().for_each(|_| _ = line.col(|_| {}));
    }

    fn show_row(&self, line: &mut egui_extras::TableRow, row: &T) {
        for column in &self.columns {
            let (_, cell) = line.col(|ui| column.show_cell(ui, row));
            if cell.hovered() {
                let tooltip =
                    column.tooltip.as_ref().map_or(column.explanation.to_owned(), |tooltip| tooltip(row));
                if !tooltip.is_empty() {
                    cell.on_hover_text(tooltip);
                }
            }
        }
    }
}

/// Right-aligns a number, with a gap before the next column.
fn show_number(ui: &mut egui::Ui, text: impl Into<egui::WidgetText>) {
    widgets::at_right(ui, |ui| {
        ui.add_space(FIGURE_MARGIN);
        ui.label(text);
    });
}

/// How many rows the keys ask to move by.
fn take_step(ui: &egui::Ui) -> Option<isize> {
    let steps = [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -10), (Key::PageDown, 10)];
    ui.input_mut(|input| steps.into_iter().find(|&(key, _)| input.consume_key(Modifiers::NONE, key)))
        .map(|(_, step)| step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(filter: &str, sort_column: usize, reversed: bool) -> Vec<usize> {
        let rows = [("Oskel", 90), ("Arn", 1200), ("Koska", 300)];
        ListBox::new("cities", &rows)
            .column(Column::new("Name", |row: &(&str, i32)| Value::text(row.0)))
            .column(Column::new("People", |row: &(&str, i32)| Value::count(row.1)))
            .order(&ListState { filter: filter.to_owned(), sort_column, reversed, cursor: None })
    }

    #[test]
    fn names_sort_forwards_and_figures_largest_first() {
        assert_eq!(listed("", 0, false), [1, 2, 0]);
        assert_eq!(listed("", 1, false), [1, 2, 0]);
        assert_eq!(listed("", 1, true), [0, 2, 1]);
    }

    #[test]
    fn a_list_that_has_lost_its_sort_column_goes_back_to_its_own() {
        assert_eq!(listed("", 5, false), [1, 2, 0]);
    }

    #[test]
    fn the_filter_ignores_case_accents_and_spaces_around_it() {
        assert_eq!(listed(" ÖSK ", 0, false), [2, 0]);
    }
}
