//! The days told briefly: every letter and answer, and a few of the chores.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use pipo_engine::world::Common;
use pipo_engine::{Action, calendar};

use crate::cli::output;
use crate::cli::terminal_lines;
use crate::policy::plan::{Origin, Receipt};
use crate::resident::pass::Happening;
use crate::resident::village::Village;

const CHORES_TOLD_A_DAY: usize = 3;
const HIS_WORDS: Style = AnsiColor::Green.on_default();

#[derive(Default)]
pub(super) struct Story {
    /// The date being told.
    midnight_ms: Option<i64>,
    /// A kind of chore is told once, so that each day shows something new.
    kinds_told: HashSet<Discriminant<Action>>,
    told_today: usize,
    told_of_help: bool,
}

impl Story {
    /// Starts a new day if the village's clock has come to one.
    pub(super) fn reach(&mut self, village: &Village) -> Result<()> {
        let midnight_ms = calendar::midnight_ms(village.clock.now_ms());
        if self.midnight_ms != Some(midnight_ms) {
            self.close_day(village)?;
            (self.midnight_ms, self.told_today, self.told_of_help) = (Some(midnight_ms), 0, false);
            output::line("");
            output::styled(
                terminal_lines::HEADING,
                calendar::local(midnight_ms).format("Dia %d/%m"),
            );
        }
        Ok(())
    }

    pub(super) fn tell(&mut self, now_ms: i64, happening: Happening<'_>) {
        if matches!(happening, Happening::Receipt(receipt) if !self.is_worth_telling(receipt)) {
            return;
        }
        let (style, line) = match (happening, terminal_lines::happening(happening)) {
            (Happening::Letter(letter), (style, _)) => {
                (style, format!("✉ {}", terminal_lines::words_of(letter)))
            }
            (Happening::Receipt(receipt), _)
                if receipt.landed()
                    && let Ok(Action::Say { text, .. }) = &receipt.command.action =>
            {
                (HIS_WORDS, format!("💬 Pipo: {text}"))
            }
            (_, told) => told,
        };
        output::styled(style, format!("  {} {line}", calendar::local(now_ms).format("%H:%M")));
    }

    pub(super) fn close_day(&self, village: &Village) -> Result<()> {
        let Some(midnight_ms) = self.midnight_ms else { return Ok(()) };
        let day = village.state().history.day(midnight_ms);
        let commons = village.state().referee.world()?.commons;
        let levels = Common::ALL.map(|it| format!("{} {}", it.label(), commons.get(it))).join(", ");
        let counts = format!("jogadas da família: {}; tarefas do Pipo: {}", day.family, day.chores);
        output::styled(
            terminal_lines::FAINT,
            format!("  No dia, {counts}. Ficou assim: {levels}."),
        );
        Ok(())
    }

    /// Helping is what he mostly does, so it is told once each day.
    fn is_worth_telling(&mut self, receipt: &Receipt) -> bool {
        let (Origin::Body, Ok(action)) = (receipt.origin, &receipt.command.action) else {
            return receipt.origin != Origin::Upkeep;
        };
        if matches!(action, Action::Say { .. }) || !receipt.command.answers.is_empty() {
            return true;
        }
        if matches!(action, Action::Help { .. }) {
            return !std::mem::replace(&mut self.told_of_help, true);
        }
        let is_news =
            self.told_today < CHORES_TOLD_A_DAY && self.kinds_told.insert(discriminant(action));
        self.told_today += usize::from(is_news);
        is_news
    }
}
