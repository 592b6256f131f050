//! The ids of an answer, which two machines must derive alike.

use anyhow::Result;
use pipo_engine::Ordem;

use super::Village;
use crate::policy::plan::{CommandId, Origin, Plan, PlanIds, Step};

impl Village {
    /// The letters that a plan names, with the taps of their reactions, and the ids that follow.
    pub(super) fn answered_by(&self, plan: &Plan) -> Result<(Vec<Ordem>, Option<PlanIds>)> {
        let letters = self.store.letters();
        let mut answers = plan.answers().to_vec();
        for ordem in plan.answers() {
            answers.extend(letters.find(*ordem)?.map(|kept| kept.thread));
        }
        answers.sort_unstable();
        answers.dedup();
        let (Some(&letter), Some(&last)) = (answers.first(), answers.last()) else {
            return Ok((answers, None));
        };
        let kept = letters.find(letter)?;
        let attempt = kept.as_ref().map_or(0, |kept| kept.attempt);
        // A command's reply and a notice are to one letter, and the same on every machine.
        let is_notice = |step: &Step| step.meaning.as_ref().is_some_and(|it| !it.settles());
        if plan.origin() == Origin::Chat || plan.steps().iter().any(is_notice) {
            return Ok((answers, Some(PlanIds::Answer { letter, attempt })));
        }

        let turns = &self.state().history.turns;
        let turn = kept.and_then(|kept| turns.began_at(kept.letter.audience().reader()));
        let turn = turn.filter(|(began, _)| *began <= last);
        let mut names = turn.into_iter().chain((attempt..).map(|attempt| (letter, attempt)));
        // The operator may answer several letters while the server is down.
        let (me, mut others) = (self.me()?, self.store.outbox().waiting()?);
        others.retain(|other| !other.command.answers.iter().any(|it| answers.contains(it)));
        let taken: Vec<_> = others.iter().map(|it| CommandId::read(me, &it.command.id)).collect();
        let free = names
            .find(|&(letter, attempt)| !taken.contains(&CommandId::Answer { letter, attempt }));
        Ok((answers, free.map(|(letter, attempt)| PlanIds::Answer { letter, attempt })))
    }
}
