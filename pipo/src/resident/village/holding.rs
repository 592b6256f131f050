//! Holding back when the log shows that the family plays by other rules than the referee's.
//!
//! A hold is saved with the rows that told of it, and ends only under rules that accept them.

use std::collections::BTreeMap;

use anyhow::Result;
use pipo_engine::{Builtin, Command, Ordem, Rules};
use serde::{Deserialize, Serialize};

use super::Village;
use crate::facts::drift::Drift;
use crate::resident::referee_choice::Engine;

const BUILTIN: &str = "rules.builtin";
const CHECKOUT: &str = "rules.checkout";
const SITE: &str = "rules.site";

/// How one version of the rules has fared in this village.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    digest: String,
    /// The last row that was played before he had them. New rules apply to the whole log, so they
    /// refuse some of what came before.
    since: Ordem,
    signs: Option<Drift>,
}

impl Village {
    /// The signs, if any, on which he holds back from all but talk and the day turn.
    pub fn drift(&self) -> Option<Drift> {
        let signs = self.standing.signs.as_ref()?;
        (signs.names_new_things() || !self.is_vouched_for()).then(|| signs.clone())
    }

    /// Whether he may act on the referee's world.
    pub(crate) fn trusts_world(&self) -> bool {
        self.drift().is_none() && !self.following.is_learning()
    }

    /// Whether the site should be asked for every file, and not only for its stamp.
    pub(super) fn has_doubts(&self) -> bool {
        self.standing.signs.is_some()
    }

    /// Judges the rules by the log so far.
    pub(super) fn review_the_rules(&mut self) -> Result<()> {
        if !self.judges_the_rules() {
            self.standing = Standing::default();
            return Ok(());
        }
        let digest = self.mirror.rules().digest();
        let mut standing = match self.saved_standing(self.standing_key())? {
            Some(saved) if saved.digest == digest => saved,
            earlier => self.first_standing(earlier)?,
        };
        let (history, cursor) = (&self.state().history, self.state().cursor);
        let recent = Drift::after(standing.since, history, cursor);
        standing.signs = match (standing.signs, recent) {
            // Refusals that the site vouches for are a browser's that has not reloaded yet.
            (Some(held), None) if !held.names_new_things() && self.is_vouched_for() => None,
            (Some(held), Some(recent)) => Some(held.updated(recent)),
            (held, recent) => held.or(recent),
        };
        self.standing = standing;
        Ok(())
    }

    /// Only for who has read the log to its end.
    pub(super) fn save_the_standing(&self) -> Result<()> {
        let key = self.standing_key();
        if self.judges_the_rules() && self.saved_standing(key)?.as_ref() != Some(&self.standing) {
            self.store.set(key, serde_json::to_string(&self.standing)?)?;
        }
        Ok(())
    }

    fn judges_the_rules(&self) -> bool {
        !self.following.is_learning() && !self.settings.ignores_drift
    }

    /// For rules that he has not had before. `earlier` is of the last from the same place.
    fn first_standing(&self, earlier: Option<Standing>) -> Result<Standing> {
        let (history, cursor) = (&self.state().history, self.state().cursor);
        let recent = Drift::in_the_last_rows(history, cursor);
        // What comes from the site, or from a pull, is fresh: the refusals are of earlier play.
        let (since, suspect) = match (self.engine(), &earlier) {
            (Engine::Builtin, _) => (0, None),
            (Engine::Checkout(_), None) => (cursor, recent),
            (Engine::Checkout(_), Some(_)) | (Engine::Site(_), None) => {
                (cursor, recent.and_then(Drift::of_names_alone))
            }
            (Engine::Site(_), Some(_)) => (cursor, None),
        };
        let inherited = match self.engine() {
            Engine::Site(_) => None,
            _ => earlier.or(self.saved_standing(BUILTIN)?).and_then(|earlier| earlier.signs),
        };
        let signs = match (inherited, suspect) {
            (Some(held), _) if held.outlasts(&self.our_refusals(&held)?) => Some(held),
            (_, Some(seen)) if seen.outlasts(&self.oldest_refusals(&seen)?) => Some(seen),
            _ => None,
        };
        Ok(Standing { digest: self.mirror.rules().digest().to_owned(), since, signs })
    }

    fn our_refusals(&self, drift: &Drift) -> Result<BTreeMap<Ordem, String>> {
        let mut refusals = BTreeMap::new();
        for ordem in drift.rows() {
            let refusal = self.mirror.entry(ordem)?.and_then(|entry| entry.refusal);
            refusals.extend(refusal.map(|why| (ordem, why)));
        }
        Ok(refusals)
    }

    /// By the built-in rules. Rows that those accept were played before a change, not after one.
    fn oldest_refusals(&self, drift: &Drift) -> Result<BTreeMap<Ordem, String>> {
        let mut referee = Builtin::new().found(&self.home.address.charter)?;
        let mut refusals = BTreeMap::new();
        self.mirror.each_entry(0, |entry| {
            let ordem = entry.row.ordem;
            if let Err(why) = referee.apply(&Command::parse(entry.row.dados))?.outcome
                && drift.rows().any(|telling| telling == ordem)
            {
                refusals.insert(ordem, why.to_string());
            }
            Ok(())
        })?;
        Ok(refusals)
    }

    /// Whether the site had these very rules when it was last asked.
    fn is_vouched_for(&self) -> bool {
        matches!(self.engine(), Engine::Site(_))
            && self.site().is_some_and(|site| site.checks.trouble.is_none())
    }

    /// A watcher with a checkout and a command without it each keep their own.
    fn standing_key(&self) -> &'static str {
        match self.engine() {
            Engine::Builtin => BUILTIN,
            Engine::Checkout(_) => CHECKOUT,
            Engine::Site(_) => SITE,
        }
    }

    fn saved_standing(&self, key: &str) -> Result<Option<Standing>> {
        Ok(self.store.get::<String>(key)?.and_then(|json| serde_json::from_str(&json).ok()))
    }
}
