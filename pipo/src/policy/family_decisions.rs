//! All that the family has decided about Pipo.

use serde::{Deserialize, Serialize};

use crate::policy::agreement::Agreements;
use crate::policy::expiry::Expiry;
use crate::policy::moderation::Moderation;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FamilyDecisions {
    pub agreements: Agreements,
    pub pause: Option<Expiry>,
    pub moderation: Moderation,
}

impl FamilyDecisions {
    /// The pause, if it still holds.
    pub(crate) fn paused(&self, now_ms: i64) -> Option<Expiry> {
        self.pause.filter(|pause| pause.holds(now_ms))
    }
}
