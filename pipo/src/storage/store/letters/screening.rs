//! What moderation and the chat commands ask of the letters.

use anyhow::Result;
use pipo_engine::PlayerId;
use pipo_inbox::Letter;

use super::{Judged, Kept, Letters, Settled};
use crate::policy::triage::Route;

impl Letters<'_> {
    /// Oldest first.
    pub(crate) fn unscreened(self) -> Result<Vec<Judged>> {
        self.select_judged("held IS NULL AND ordem NOT NULL ORDER BY ordem", [])
    }

    /// A held letter stays pending for the operator, and no model reads it.
    pub(crate) fn mark_screened(self, letter: &Letter, route: Route) -> Result<()> {
        let sql = "UPDATE letters SET route = ?, held = ? WHERE ordem = ?";
        self.execute(sql, (route, route != Route::Talk, letter.ordem))
    }

    /// Holds what `person` has pending, danger aside.
    pub(crate) fn hold_all_from(self, person: &PlayerId) -> Result<()> {
        let sql = "UPDATE letters SET held = 1, route = 'retida'
                   WHERE settled IS NULL AND held = 0 AND danger IS NULL AND writer = ?";
        self.execute(sql, [person.as_str()])
    }

    /// Settles a repeat, but not the new words that may follow a repeated tap.
    pub(crate) fn pass_over(self, repeat: &Kept) -> Result<()> {
        self.execute(
            "UPDATE letters SET settled = ?
             WHERE settled IS NULL AND danger IS NULL AND thread = ? AND ordem <= ?",
            (Settled::Silence.label(), repeat.thread, repeat.letter.ordem),
        )
    }

    /// The last `limit` things that `person` wrote on the wall, oldest first.
    pub(crate) fn wall_lines(self, person: &PlayerId, limit: u32) -> Result<Vec<String>> {
        let lines = self.lines(
            "writer = ? AND line ->> 'tipo' IN ('mural', 'citou-o-pipo') ORDER BY rowid DESC LIMIT ?",
            (person.as_str(), limit),
        )?;
        Ok(lines.into_iter().rev().map(|letter| letter.text).collect())
    }
}
