//! A sign of life during a long download or replay.

use indicatif::{ProgressBar, ProgressStyle};

/// Fewer rows than this are over before anyone wonders.
const QUIET_ROWS: u64 = 2000;
/// Where there is no terminal to draw on, a line is logged this often.
const ROWS_A_LINE: u64 = 25_000;

/// A bar on standard error, which is cleared when it is dropped.
pub(crate) struct Progress {
    doing: &'static str,
    total: Option<u64>,
    done: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(doing: &'static str, total: Option<u64>) -> Self {
        Self { doing, total, done: 0, bar: None }
    }

    pub(crate) fn advance(&mut self, rows: usize) {
        let before = self.done;
        self.done += rows as u64;
        if self.done < QUIET_ROWS {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| bar(self.doing, self.total));
        bar.set_position(self.done);
        if bar.is_hidden()
            && (before < QUIET_ROWS || before / ROWS_A_LINE < self.done / ROWS_A_LINE)
        {
            let total = self.total.map(|total| format!(" de {total}")).unwrap_or_default();
            tracing::info!("{}: {}{total} comandos…", self.doing, self.done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn bar(doing: &'static str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} {bar:30} {pos} de {len} comandos"),
        None => (ProgressBar::no_length(), "{spinner} {msg}: {pos} comandos"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(doing)
}
