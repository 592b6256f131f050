//! Learning agreements from Pipo's own rows, whichever machine sent them and however long ago.

use anyhow::Result;
use pipo_engine::{Action, Command, Name, Ordem, PlayerId};

use crate::policy::agreement::{Agreement, Change, Term};
use crate::policy::meaning::Meaning;
use crate::policy::plan::CommandId;
use crate::resident::village::Village;
use crate::storage::mirror::Entry;

/// For a store that has never read the log. It says so if he had a life before it.
pub(super) fn rebuild(village: &Village, me: &PlayerId) -> Result<()> {
    let rows = OwnRows::read(village, me, 0)?;
    rows.apply(village)?;
    if rows.has_spoken {
        let (history, now_ms) = (&village.state().history, village.clock.now_ms());
        let agreements = village.store.house().agreements()?;
        tracing::warn!(
            "o Pipo já morava nesta vila, e refez pelo registro o que prometeu (combinados: {}, \
             lembretes: {}, recados guardados: {}); não voltam as anotações, os gastos, o diário, \
             nem pausas e silenciamentos de mais de um dia",
            agreements.iter().filter(|made| !made.is_over(history, now_ms)).count(),
            history.promises.reminders.len(),
            history.promises.waiting_relays().count(),
        );
    }
    Ok(())
}

/// Takes in the rows after `after`. A change that this machine made itself changes nothing again.
pub(super) fn catch_up(village: &Village, me: &PlayerId, after: Ordem) -> Result<()> {
    OwnRows::read(village, me, after)?.apply(village)
}

#[derive(Default)]
struct OwnRows {
    changes: Vec<(i64, Change)>,
    /// The places among `changes` of the `plantar` that were read from their wording.
    worded: Vec<usize>,
    has_spoken: bool,
}

impl OwnRows {
    fn read(village: &Village, me: &PlayerId, after: Ordem) -> Result<Self> {
        let mut rows = Self::default();
        village.mirror().each_entry(after, |Entry { row, at_ms, refusal, .. }| {
            if CommandId::read(me, &row.id) == CommandId::Foreign
                && !row.dados.contains("PRESENTEAR")
            {
                return Ok(());
            }
            let command = Command::parse(row.dados);
            match command.action.as_ref().ok().filter(|_| command.by.as_ref() == Some(me)) {
                Some(Action::Say { text, to: Some(to) }) => {
                    rows.said(village, &command, text, to, at_ms)
                }
                Some(Action::Give { to, goods, amount }) if refusal.is_none() => {
                    rows.gave(to, goods.name(), *amount);
                }
                _ => {}
            }
            rows.has_spoken |= !command.answers.is_empty();
            Ok(())
        })?;
        Ok(rows)
    }

    fn said(
        &mut self,
        village: &Village,
        command: &Command,
        text: &str,
        to: &PlayerId,
        at_ms: i64,
    ) {
        let state = village.state();
        match Meaning::of(command) {
            Some(Meaning::Agreed { changes }) => {
                self.changes.extend(changes.into_iter().map(|change| (at_ms, change)));
            }
            None if !command.answers.is_empty() => {
                let Some(mut change) = Change::worded(text, to, at_ms, state.referee.tables())
                else {
                    return;
                };
                if let Change::Agree(Agreement {
                    term: Term::Grow { crop, .. },
                    given_before,
                    ..
                }) = &mut change
                {
                    *given_before = state.history.people.get(to).map_or(0, |it| it.given.get(crop));
                    self.worded.push(self.changes.len());
                }
                self.changes.push((at_ms, change));
            }
            _ => {}
        }
    }

    /// What he had given before an agreement is all that he ever gave, less what came after it.
    fn gave(&mut self, to: &PlayerId, given: &Name, amount: i64) {
        for place in &self.worded {
            if let (_, Change::Agree(made)) = &mut self.changes[*place]
                && made.person == *to
                && matches!(&made.term, Term::Grow { crop, .. } if crop == given)
            {
                made.given_before -= amount;
            }
        }
    }

    fn apply(&self, village: &Village) -> Result<()> {
        if self.changes.is_empty() {
            return Ok(());
        }
        village.store.house().amend(|rules| {
            for (at_ms, change) in &self.changes {
                rules.agreements.prune(&village.state().history, *at_ms);
                change.apply(&mut rules.agreements);
            }
            Ok(())
        })
    }
}
