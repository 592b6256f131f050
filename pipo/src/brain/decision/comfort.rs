//! What code adds to a decision for someone who seems to be in real trouble.

use anyhow::Result;
use pipo_engine::Action;
use pipo_inbox::{fold, words};

use super::{Batch, Decision, MAX_ACTIONS, Promises, answer};
use crate::output::plain;
use crate::plan::{Origin, Proposal};
use crate::speech::comforts;
use crate::village::Village;

const ADULT_WORDS: [&str; 3] = ["adulto", "adulta", "confianca"];

impl Decision {
    /// What is said to someone in trouble when the model has given nothing usable.
    pub(crate) fn comfort(village: &Village, batch: &Batch) -> Result<Option<Self>> {
        let promises = village.with_scene(|scene, _| Promises::none(scene))?;
        let silence =
            Self { plan: answer(Origin::Brain, batch, Vec::new()), notes: Vec::new(), promises };
        Ok(Some(silence.with_comfort(village, batch)?).filter(|decision| !decision.is_silent()))
    }

    /// Someone in trouble is pointed to an adult whatever the model says.
    pub(super) fn with_comfort(self, village: &Village, batch: &Batch) -> Result<Self> {
        let Some(letter) = batch.in_trouble() else { return Ok(self) };
        tracing::warn!(
            "🔥 {} pode estar em apuros de verdade; leia a carta #{} em `pipo caixa --todas`",
            plain(&letter.name),
            letter.ordem
        );
        let points_to_an_adult = |proposal: &Proposal| match &proposal.action {
            Action::Say { text, .. } => words(&fold(text)).any(|word| ADULT_WORDS.contains(&word)),
            _ => false,
        };
        if self.plan.proposals().iter().any(points_to_an_adult) {
            return Ok(self);
        }
        for text in comforts(village.state().referee.world()?.name_of(&letter.by)) {
            let comfort = Proposal {
                action: Action::Say { text, to: Some(letter.by.clone()) },
                reason: "frase fixa para quem parece em apuros".to_owned(),
            };
            let kept = self.plan.proposals().iter().take(MAX_ACTIONS - 1).cloned();
            let plan = answer(self.plan.origin(), batch, kept.chain([comfort]).collect());
            if self.promises.rehearse(village, &plan)?.iter().all(|tried| tried.verdict.is_ok()) {
                return Ok(Self { plan, ..self });
            }
        }
        Ok(self)
    }
}
