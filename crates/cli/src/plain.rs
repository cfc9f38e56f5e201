//! Keeps names as plain text, whatever they hold, and lays text out in tables.

use std::io::{self, Write};

/// Replaces what a terminal would obey and XML forbids.
pub(crate) fn printable(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, "\u{fffd}")
}

/// Safe in an element or a quoted attribute, of HTML or XML.
pub(crate) fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// Marks text that a spreadsheet would run as a formula.
pub(crate) fn spreadsheet_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

/// "1 river" or "3 rivers".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Columns as wide as their contents. Those that hold only numbers are set to the right.
pub(crate) fn write_table<const N: usize>(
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

    #[test]
    fn no_cell_begins_as_a_formula() {
        for text in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1"] {
            assert!(spreadsheet_cell(text).starts_with('\''), "{text:?}");
        }
        assert_eq!(spreadsheet_cell("Mor-Onda"), "Mor-Onda");
    }
}
