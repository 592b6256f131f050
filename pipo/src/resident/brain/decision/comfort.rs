//! What code adds to a decision for someone who seems to be in real trouble.

use anyhow::Result;
use pipo_engine::Action;
use pipo_inbox::Letter;

use super::{Batch, Decision, MAX_ACTIONS, Promises, answer};
use crate::policy::meaning::Meaning;
use crate::policy::plan::{Origin, Step};
use crate::resident::village::Village;
use crate::text::plain::plain;
use crate::text::speech::{comforts, points_to_an_adult};

impl Decision {
    /// What is said to someone in trouble when the model has given nothing usable.
    pub(crate) fn comfort(village: &Village, batch: &Batch) -> Result<Option<Self>> {
        let promises = village.with_scene(|scene, _| Promises::none(scene))?;
        let silence =
            Self { plan: answer(Origin::Brain, batch, Vec::new()), notes: Vec::new(), promises };
        Ok(Some(silence.with_comfort(village, batch)?).filter(|decision| !decision.is_silent()))
    }

    /// Everyone in trouble is pointed to an adult whatever the model says.
    pub(super) fn with_comfort(mut self, village: &Village, batch: &Batch) -> Result<Self> {
        for (already, letter) in batch.in_trouble().into_iter().take(MAX_ACTIONS).enumerate() {
            tracing::warn!(
                "🔥 {} pode estar em apuros de verdade; leia a carta #{} em `pipo caixa`",
                plain(&letter.name),
                letter.ordem
            );
            self = self.comforting(village, batch, letter, already)?;
        }
        Ok(self)
    }

    /// The last `already` proposals are comforts for others, and stay.
    fn comforting(
        self,
        village: &Village,
        batch: &Batch,
        letter: &Letter,
        already: usize,
    ) -> Result<Self> {
        let is_comfort = |proposal: &Step| match &proposal.action {
            Action::Say { text, to } => {
                to.as_ref().is_none_or(|to| *to == letter.by) && points_to_an_adult(text)
            }
            _ => false,
        };
        let proposals = self.plan.steps();
        if proposals.iter().any(is_comfort) {
            return Ok(self);
        }
        let (own, comforted) = proposals.split_at(proposals.len().saturating_sub(already));
        for text in comforts(village.state().referee.world()?.name_of(&letter.by)) {
            let comfort = Step {
                action: Action::Say { text, to: Some(letter.by.clone()) },
                reason: "frase fixa para quem parece em apuros".to_owned(),
                meaning: Some(Meaning::Comfort),
            };
            let kept = own.iter().take(MAX_ACTIONS - 1 - already).chain(comforted).cloned();
            let plan = answer(self.plan.origin(), batch, kept.chain([comfort]).collect());
            if self.promises.rehearse(village, &plan)?.iter().all(|tried| tried.verdict.is_ok()) {
                return Ok(Self { plan, ..self });
            }
        }
        Ok(self)
    }
}
