//! What is said and promised for each errand.

use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use pipo_engine::{Action, PlayerId};
use pipo_prompts::{Sentences, say};

use super::Errand;
use crate::facts::promises::{Entry, Promises};
use crate::policy::door::Door;
use crate::policy::family_decisions::FamilyDecisions;
use crate::policy::meaning::Meaning;
use crate::policy::plan::Step;
use crate::policy::scene::Scene;
use crate::text::plain::plain;
use crate::text::speech::{fit, has_link, units};

const NAME_UNITS: usize = 24;
/// Quiet hours and agreements begin on the hour, and a pause is not worth more precision.
const WAIT_STEP_MS: i64 = 5 * MINUTE_MS;

pub(crate) struct Clerk<'a> {
    pub scene: Scene<'a>,
    pub door: &'a Door,
    pub rules: &'a FamilyDecisions,
    /// As they will stand once the outbox is empty.
    pub promises: Promises,
    pub sentences: &'a Sentences,
    /// The game's limit on a message. Finding it is costly, and most passes say nothing.
    pub limit_units: &'a dyn Fn() -> usize,
}

impl Clerk<'_> {
    /// The private messages that answer `errand`, in order. What they promise binds the next errand.
    pub(crate) fn serve(&mut self, by: &PlayerId, errand: Errand) -> Vec<Step> {
        let steps = match errand {
            Errand::Remind { when, about } => self.remind(by, when, plain(&about)),
            Errand::List => self.list(by),
            Errand::Cancel(which) => self.cancel(by, &which),
            Errand::Relay { to, text } => self.relay(by, to, plain(&text)),
            Errand::Collect => self.collect(by),
            Errand::Trace => self.trace(by),
            Errand::Recall => self.recall(by),
            Errand::Drop => self.tell(by, &say!(self.sentences, "lembretes.deixa")),
        };
        for step in &steps {
            if let (Action::Say { to: Some(to), .. }, Some(Meaning::Promise(entry))) =
                (&step.action, &step.meaning)
            {
                // Its row has no id yet.
                self.promises.enter(
                    &format!("{to} {entry:?}"),
                    to,
                    self.scene.now_ms,
                    entry.clone(),
                );
            }
        }
        steps
    }

    /// `text` in as many messages as it takes, of which the first carries `entry`.
    pub(super) fn write(&self, to: &PlayerId, text: &str, entry: Entry) -> Vec<Step> {
        let entries = [entry].into_iter().chain(std::iter::repeat(Entry::Told));
        let step = |(text, entry)| Step::say(text, Some(to.clone()), Meaning::Promise(entry), "");
        pages(text, (self.limit_units)()).into_iter().zip(entries).map(step).collect()
    }

    pub(super) fn tell(&self, to: &PlayerId, text: &str) -> Vec<Step> {
        self.write(to, text, Entry::Told)
    }

    /// The sentence that `frame` makes of `text`, which is cut short for the two to fit one message.
    pub(super) fn quoting(&self, text: &str, frame: impl Fn(&str) -> String) -> String {
        frame(&fit(text, (self.limit_units)().saturating_sub(units(&frame(""))).max(NAME_UNITS)))
    }

    /// Why he will not repeat `text`, if he will not.
    pub(super) fn objection(&self, text: &str) -> Option<String> {
        if self.door.bad_words.find(text).is_some() {
            Some(say!(self.sentences, "lembretes.palavra_feia"))
        } else {
            has_link(text).then(|| say!(self.sentences, "lembretes.com_link"))
        }
    }

    /// Players choose their own names, and the door would refuse a message with a rude one.
    pub(super) fn name(&self, person: &PlayerId) -> String {
        let name = fit(&plain(self.scene.world.name_of(person)), NAME_UNITS);
        let is_rude = self.door.bad_words.find(&name).is_some();
        if is_rude { say!(self.sentences, "chat.nome_dificil") } else { name }
    }

    /// The first moment within a day at which he may write to `person` unasked.
    pub(super) fn opening_ms(&self, person: &PlayerId) -> Option<i64> {
        self.first_ms(|at_ms| {
            self.rules.agreements.may_write_first(person, at_ms) && !self.ignores(person, at_ms)
        })
    }

    /// The first moment within a day that is in no pause or quiet hour, and that `suits`.
    pub(super) fn first_ms(&self, suits: impl Fn(i64) -> bool) -> Option<i64> {
        let now_ms = self.scene.now_ms;
        let later =
            (1..=DAY_MS / WAIT_STEP_MS).map(|step| (now_ms / WAIT_STEP_MS + step) * WAIT_STEP_MS);
        [now_ms].into_iter().chain(later).find(|&at_ms| {
            self.rules.paused(at_ms).is_none() && !self.door.quiet_hours.hold(at_ms) && suits(at_ms)
        })
    }

    pub(super) fn ignores(&self, person: &PlayerId, at_ms: i64) -> bool {
        self.rules.moderation.ignored(at_ms).any(|(ignored, _)| ignored == person)
    }
}

/// `text` whole, cut after an item of a list or else between words.
fn pages(text: &str, limit_units: usize) -> Vec<String> {
    let items = text.split_inclusive("; ").flat_map(|item| match units(item) <= limit_units {
        true => vec![item],
        false => item.split_inclusive(' ').collect(),
    });
    let mut pages = Vec::<String>::new();
    for item in items {
        match pages.last_mut() {
            Some(page) if units(page) + units(item.trim_end()) <= limit_units => {
                page.push_str(item)
            }
            _ => pages.push(item.to_owned()),
        }
    }
    pages.iter().map(|page| fit(page, limit_units)).collect()
}
