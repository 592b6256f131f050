//! All that the family has decided about Pipo.

use serde::{Deserialize, Serialize};

use crate::agreement::Agreements;
use crate::moderation::Moderation;
use crate::spell::Spell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HouseRules {
    pub agreements: Agreements,
    pub pause: Option<Spell>,
    pub moderation: Moderation,
}

impl HouseRules {
    /// The pause, if it still holds.
    pub(crate) fn paused(&self, now_ms: i64) -> Option<Spell> {
        self.pause.filter(|pause| pause.holds(now_ms))
    }
}
