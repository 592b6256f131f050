//! Bars and counts for a terminal.

use std::fmt;

use crate::text::plain::plain;

const BAR_CELLS: usize = 24;

/// A titled chart, which shows nothing when it has no rows.
pub(super) struct Bars {
    pub(super) title: &'static str,
    /// Label, value and a note.
    pub(super) rows: Vec<(String, i64, String)>,
}

impl fmt::Display for Bars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(top) = self.rows.iter().map(|(_, value, _)| *value).max() else { return Ok(()) };
        let width = self.rows.iter().map(|(label, ..)| label.chars().count()).max().unwrap_or(0);
        let digits = top.to_string().len();
        writeln!(f, "\n{}", self.title)?;
        for (label, value, note) in &self.rows {
            let cells = (*value as f64 / top.max(1) as f64 * BAR_CELLS as f64).ceil();
            let (label, bar) = (plain(label), "█".repeat(cells as usize));
            let line = format!("  {label:width$}  {value:digits$} {bar:BAR_CELLS$}  {note}");
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// "1 reação", "2 reações".
pub(super) fn counted(count: i64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
