//! The agreements in a decision. They bind the rest of it, and code writes their confirmations.

use anyhow::Result;
use pipo_engine::{Action, PlayerId};
use pipo_inbox::{fold, words};
use pipo_prompts::Sentences;

use super::Batch;
use super::tools::Intent;
use crate::policy::agreement::{Agreement, Agreements, Change};
use crate::policy::door::Door;
use crate::policy::meaning::Meaning;
use crate::policy::plan::{Origin, Plan, Step};
use crate::policy::scene::Scene;
use crate::resident::village::{Rehearsal, Village};
use crate::storage::store::house::Audited;
use crate::text::naming::is_named;

#[derive(Clone, Debug)]
pub(super) struct Promises {
    new: Vec<Change>,
    /// Everybody's, as they will stand.
    standing: Agreements,
    /// The writer of each reminder or relay that code replies to.
    errands: Vec<PlayerId>,
}

impl Promises {
    pub(super) fn none(scene: &Scene<'_>) -> Self {
        let mut standing = scene.agreements.clone();
        standing.prune(scene.history, scene.now_ms);
        Self { new: Vec::new(), standing, errands: Vec::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.new.len() + self.errands.len()
    }

    pub(super) fn note_errand(&mut self, by: &PlayerId) {
        self.errands.push(by.clone());
    }

    /// Takes in an agreement, and gives its confirmation.
    pub(super) fn make(
        &mut self,
        agreement: Agreement,
        scene: &Scene<'_>,
        sentences: &Sentences,
    ) -> Result<Step, String> {
        let is_twin = |change: &Change| {
            let made = change.agreement();
            made.person == agreement.person && agreement.term.replaces(&made.term)
        };
        if self.new.iter().any(is_twin) {
            return Err("esse combinado aparece duas vezes; mande um só".into());
        }
        self.standing.agree(agreement.clone()).map_err(|objection| objection.to_string())?;
        Ok(self.confirm(Change::Agree(agreement), scene, sentences))
    }

    /// Takes an agreement back, and gives the confirmation.
    pub(super) fn repeal(
        &mut self,
        agreement: Agreement,
        scene: &Scene<'_>,
        sentences: &Sentences,
    ) -> Step {
        let change = Change::Repeal(agreement);
        change.apply(&mut self.standing);
        self.confirm(change, scene, sentences)
    }

    fn confirm(&mut self, change: Change, scene: &Scene<'_>, sentences: &Sentences) -> Step {
        let text = change.confirmation(scene.history, scene.tables, sentences);
        let to = Some(change.agreement().person.clone());
        self.new.push(change.clone());
        Step::say(text, to, Meaning::Agreed { changes: vec![change] }, "")
    }

    /// Whether `intent` is the model's own word to people who get a confirmation. It is dropped,
    /// since it could promise something else.
    pub(super) fn speak_for(&self, intent: &Intent, batch: &Batch) -> bool {
        let Intent::Act(Action::Say { text, to }) = intent else { return false };
        let readers = to.as_ref().map_or_else(|| batch.writers(), |to| vec![to]);
        let is_confirmed = |reader: &PlayerId| {
            self.errands.contains(reader)
                || self.new.iter().any(|it| it.agreement().person == *reader)
        };
        let folded = fold(text);
        let said: Vec<_> = words(&folded).collect();
        let mut named = batch.letters.iter().filter(|letter| is_named(&letter.name, &said));
        !readers.is_empty() && readers.into_iter().all(is_confirmed)
            || to.is_none() && named.any(|letter| is_confirmed(&letter.by))
    }

    pub(super) fn rehearse(&self, village: &Village, plan: &Plan) -> Result<Vec<Rehearsal>> {
        village.rehearse_at(&Door { agreements: self.standing.clone(), ..village.door()? }, plan)
    }

    pub(super) fn keep(&self, village: &Village, origin: Origin) -> Result<()> {
        let (house, state) = (village.store.house(), village.state());
        let now_ms = village.clock.now_ms();
        self.new.iter().try_for_each(|change| {
            house.amend(|rules| {
                rules.agreements.prune(&state.history, now_ms);
                change.apply(&mut rules.agreements);
                Ok(())
            })?;
            let person = &change.agreement().person;
            house.audit(&Audited {
                at_ms: now_ms,
                who: format!("{} ({person})", state.referee.world()?.name_of(person)),
                what: format!("pedido lido pelo {}", origin.label()),
                outcome: change.confirmation(
                    &state.history,
                    state.referee.tables(),
                    &village.sentences,
                ),
            })
        })
    }
}
