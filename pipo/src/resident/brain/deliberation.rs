//! One batch, from the first call to a saved decision: budgets, repairs and the reserve model.

use anyhow::Result;

use super::rest::Rest;
use super::{Batch, Decision, Hold, Vetted, alarm, batch};
use crate::policy::plan::Origin;
use crate::remote::model::{Conversation, Ending, Failure, Model, Models, Repair, Reply, Usage};
use crate::resident::pass::Happening;
use crate::resident::village::Village;
use crate::storage::budget::Budget;
use crate::storage::store::ledger::{Entry, Outcome};

const MAX_REPAIRS: usize = 2;
const REFUSED: &str = "Nada foi feito. Corrija e mande de novo a decisão inteira, ou use `nada`.";
const NO_CALL: &str =
    "Texto solto não chega a ninguém. Use uma ferramenta, como `falar` ou `nada`.";
const CUT_OFF: &str =
    "A resposta foi cortada e nada foi feito. Mande só as ferramentas, sem rodeio.";

pub(super) struct Deliberation<'a> {
    pub village: &'a mut Village,
    pub batch: &'a Batch,
    pub tell: &'a mut dyn FnMut(Happening<'_>),
}

impl Deliberation<'_> {
    /// Tries each model that is not resting, until one ends the matter.
    pub(super) fn run(mut self, models: &Models, opening: &Conversation) -> Result<()> {
        let mut rests = Vec::new();
        for model in models {
            let mut rest = Rest::load(self.village.real_store(), model.profile())?;
            if !rest.holds(self.village.clock.now_ms()) {
                rest = match self.converse(&**model, opening.clone())? {
                    Ok(()) => {
                        return Rest::default().save(self.village.real_store(), model.profile());
                    }
                    Err(Failure::Stopped(stopped)) => return Err(stopped.into()),
                    Err(failure) => rest.after(&failure, self.village.clock.now_ms()),
                };
                rest.save(self.village.real_store(), model.profile())?;
                if rests.len() + 1 < models.len() {
                    tracing::warn!("{}; o modelo de reserva assume", rest.reason);
                }
            }
            rests.push(rest);
        }
        let Rest { reason, until_ms, .. } =
            rests.into_iter().min_by_key(|rest| rest.until_ms).unwrap_or_default();
        Err(Hold::Failing { reason, until_ms }.into())
    }

    fn converse(
        &mut self,
        model: &dyn Model,
        mut conversation: Conversation,
    ) -> Result<Result<(), Failure>> {
        let era = self.village.store.letters().era()?;
        for repair in 0..=MAX_REPAIRS {
            let (id, mut entry, reply) = self.call(model, &conversation)?;
            let mut reply = match reply {
                Ok(reply) => reply,
                Err(failure) => return Ok(Err(failure)),
            };
            // Another process has found the log replaced, so the batch's places name other rows.
            if self.village.store.letters().era()? != era {
                break;
            }
            alarm::raise(self.village, self.batch, &reply.calls)?;
            let (mut vetted, advice) = self.vet(&reply)?;
            if repair == MAX_REPAIRS
                && let Some(calls) = vetted.without_faulty_notes(&reply.calls)
            {
                reply.calls = calls;
                (vetted, _) = self.vet(&reply)?;
            }
            entry.verdicts = vetted.lines(&reply.calls);
            entry.outcome = match &vetted.decision {
                Some(_) => Outcome::Decided,
                None if repair == MAX_REPAIRS || reply.ending == Ending::Declined => {
                    Outcome::GaveUp
                }
                None => Outcome::SentBack,
            };
            match (&vetted.decision, entry.outcome) {
                (Some(decision), _) => decision.save(self.village)?,
                (None, Outcome::GaveUp) => self.give_up()?,
                (None, _) => {}
            }
            self.village.real_store().ledger().write(Some(id), &entry)?;
            self.report(&entry, &vetted);
            if entry.outcome != Outcome::SentBack {
                break;
            }
            conversation.repairs.push(Repair {
                reply,
                results: vetted.results,
                advice: advice.into(),
            });
        }
        Ok(Ok(()))
    }

    /// One call within the budget. It is in the ledger before it is made, and again with its cost.
    fn call(
        &self,
        model: &dyn Model,
        conversation: &Conversation,
    ) -> Result<(i64, Entry, Result<Reply, Failure>)> {
        let (store, profile) = (self.village.real_store(), model.profile());
        let cost = |usage| profile.price.map(|price| price.cost_usd(usage));
        let (at_ms, asked) =
            (self.village.clock.now_ms(), Usage::estimate(conversation.chars(), 0));
        let worst = Usage { output_tokens: profile.max_output_tokens, ..asked };
        Budget::of(store, &self.village.settings, at_ms)?
            .allows(cost(worst))
            .map_err(Hold::Budget)?;
        let repair = conversation.repairs.len();
        let mut entry = Entry {
            at_ms,
            model: profile.name.clone(),
            dry: self.village.is_dry(),
            letters: self.batch.letters.iter().map(|letter| letter.ordem).collect(),
            repair,
            briefing: if repair == 0 { conversation.briefing.clone() } else { String::new() },
            usage: worst,
            estimated: true,
            cost_usd: cost(worst),
            outcome: Outcome::Unanswered,
            verdicts: Vec::new(),
        };
        let id = store.ledger().write(None, &entry)?;
        let reply = model.ask(conversation);
        match &reply {
            Ok(reply) => {
                let guess = || Usage::estimate(conversation.chars(), reply.raw.to_string().len());
                (entry.usage, entry.estimated) =
                    (reply.usage.unwrap_or_else(guess), reply.usage.is_none());
            }
            Err(Failure::Permanent(_) | Failure::Passing { .. }) => {
                (entry.usage, entry.outcome) = (Usage::default(), Outcome::Failed);
            }
            Err(Failure::Lost(_) | Failure::Stopped(_)) => {}
        }
        entry.verdicts.extend(reply.as_ref().err().map(Failure::to_string));
        entry.cost_usd = cost(entry.usage);
        store.ledger().write(Some(id), &entry)?;
        Ok((id, entry, reply))
    }

    fn vet(&self, reply: &Reply) -> Result<(Vetted, &'static str)> {
        let unrun = |why: &str| Vetted {
            decision: None,
            results: vec![Err(why.into()); reply.calls.len()],
        };
        Ok(match reply.ending {
            Ending::CutOff | Ending::Declined => (unrun("a resposta veio incompleta"), CUT_OFF),
            Ending::Complete if reply.calls.is_empty() => (unrun(""), NO_CALL),
            Ending::Complete => {
                (Vetted::of(self.village, Origin::Brain, self.batch, &reply.calls)?, REFUSED)
            }
        })
    }

    fn give_up(&mut self) -> Result<()> {
        batch::let_go(self.village, &self.batch.letters)
    }

    /// What is sent tells of itself, in its receipt.
    fn report(&mut self, entry: &Entry, vetted: &Vetted) {
        let is_silent = vetted.decision.as_ref().is_some_and(Decision::is_silent);
        let verdicts = entry.verdicts.iter().filter(|line| is_silent || line.starts_with('✗'));
        let verdicts: String = verdicts.map(|line| format!(" {line}")).collect();
        (self.tell)(Happening::Note(&format!("{entry}{verdicts}")));
    }
}
