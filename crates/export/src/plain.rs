//! Escapes names for terminals and markup, and lays out plain text.

use std::io::{self, Write};

use crate::prelude::*;

/// Replaces control characters, which a terminal would act on, and the two others that XML forbids.
pub fn printable(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, "\u{fffd}")
}

/// Safe in an element or a quoted attribute, of HTML or XML.
pub(crate) fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// The things with a comma between each and the next.
pub(crate) fn joined(things: impl IntoIterator<Item = impl ToString>) -> String {
    things.into_iter().map(|thing| thing.to_string()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn rows<P: Coord>(letters: &Grid<P, char>) -> Vec<String> {
    letters.values().chunks(letters.area().width as usize).map(String::from_iter).collect()
}

/// Columns as wide as their contents. Those that hold only numbers are right-aligned.
pub fn write_table<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows = rows.into_iter().map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<_> = [headings.map(str::to_owned)].into_iter().chain(rows).collect();
    let columns: [_; N] = std::array::from_fn(|column| {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        (width, rows[1..].iter().all(|row| row[column].parse::<u64>().is_ok()))
    });
    for row in &rows {
        let cells = row.iter().zip(columns).map(|(cell, (width, is_number))| match is_number {
            true => format!("{cell:>width$}  "),
            false => format!("{cell:width$}  "),
        });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_lines_up_accented_names_and_numbers() {
        let mut out = Vec::new();
        let rows = [["Öl", "7"], ["Oskel\n", "1200"]].map(|row| row.map(str::to_owned));
        write_table(&mut out, ["City", "Men"], rows).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "City     Men\nÖl         7\nOskel\u{fffd}  1200\n");
    }
}
