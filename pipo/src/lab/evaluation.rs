//! Trying a model on written scenarios. Each runs through the real brain and door, in a throwaway
//! village that no family can see.

mod checks;
mod scenario;
mod set;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use pipo_prompts::Prompts;

pub(crate) use self::scenario::Scenario;
use self::set::Set;
use crate::remote::model::{Call, Conversation, Failure, Model, Profile, Reply, Usage};
use crate::resident::brain::{self, Brain, Hold};
use crate::storage::settings::Settings;
use crate::storage::store::ledger::{Outcome, Spending};
use crate::sys::net::Net;

/// About what a sentence and a call take.
const TYPICAL_REPLY_CHARS: usize = 300;

pub(crate) struct Evaluation {
    model: Arc<dyn Model>,
    prompts: Prompts,
    net: Net,
}

#[derive(Clone, Debug)]
pub(crate) struct Score {
    /// The checks that failed. None is a pass.
    pub faults: Vec<String>,
    /// The model's last try, and what the door made of it.
    pub verdicts: Vec<String>,
    pub spending: Spending,
    pub time: Duration,
}

impl Evaluation {
    /// Of the main model, with the operator's prompts. A reserve model takes no part.
    pub(crate) fn configured(settings: &Settings, net: &Net) -> Result<Self> {
        let Brain { mut models, prompts } = Brain::configured(settings, net)?;
        Ok(Self { model: models.remove(0).into(), prompts, net: net.clone() })
    }

    pub(crate) fn model(&self) -> &Profile {
        self.model.profile()
    }

    /// Roughly what `scenarios` take with no repair, going by the first. It calls no model.
    pub(crate) fn estimate(&self, scenarios: &[Scenario]) -> Result<Usage> {
        let Some(first) = scenarios.first() else { return Ok(Usage::default()) };
        let set = Set::build(first, &self.net)?;
        let mut chars = 0;
        for batch in brain::due(&set.village)? {
            chars += brain::opening(&set.village, &self.prompts, &batch)?.0.chars();
        }
        Ok(Usage::estimate(chars * scenarios.len(), TYPICAL_REPLY_CHARS * scenarios.len()))
    }

    /// A provider that fails is an error, not a low score.
    pub(crate) fn run(&self, scenario: &Scenario) -> Result<Score> {
        let mut set = Set::build(scenario, &self.net)?;
        let recorder = Recorder { model: self.model.clone(), last_calls: Arc::default() };
        let brain =
            Brain { models: vec![Box::new(recorder.clone())], prompts: self.prompts.clone() };
        let began = Instant::now();
        brain.think(&mut set.village, &mut |_| {}).map_err(|error| match error.downcast_ref() {
            Some(Hold::Failing { reason, .. }) => anyhow!("{reason}"),
            _ => error,
        })?;
        let (time, ledger) = (began.elapsed(), set.village.store.ledger().since(0)?);
        let faults = if ledger.last().is_some_and(|call| call.outcome == Outcome::Decided) {
            let calls = recorder.last_calls.lock().unwrap_or_else(PoisonError::into_inner);
            checks::faults(&scenario.expected, &calls, &set.people_reached()?, set.message_units()?)
        } else {
            vec!["nenhuma decisão válida".to_owned()]
        };
        let verdicts = ledger.last().map(|call| call.verdicts.clone()).unwrap_or_default();
        Ok(Score { faults, verdicts, spending: ledger.iter().collect(), time })
    }
}

/// Keeps what the model itself wrote, before the guards mend it.
#[derive(Clone)]
struct Recorder {
    model: Arc<dyn Model>,
    last_calls: Arc<Mutex<Vec<Call>>>,
}

impl Model for Recorder {
    fn profile(&self) -> &Profile {
        self.model.profile()
    }

    fn ask(&self, conversation: &Conversation) -> Result<Reply, Failure> {
        let reply = self.model.ask(conversation)?;
        self.last_calls.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&reply.calls);
        Ok(reply)
    }
}
