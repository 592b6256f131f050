//! How long a pause or a silencing lasts.

use pipo_engine::calendar;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spell {
    UntilMs(i64),
    UntilLifted,
}

impl Spell {
    pub fn starting(now_ms: i64, length_ms: Option<i64>) -> Self {
        length_ms.map_or(Self::UntilLifted, |length| Self::UntilMs(now_ms.saturating_add(length)))
    }

    pub fn holds(self, at_ms: i64) -> bool {
        match self {
            Self::UntilMs(end_ms) => at_ms < end_ms,
            Self::UntilLifted => true,
        }
    }

    /// "até as 14:05", with the date if it is not today's.
    pub fn told(self, now_ms: i64) -> String {
        let Self::UntilMs(end_ms) = self else { return "até segunda ordem".to_owned() };
        let is_today = calendar::date(end_ms) == calendar::date(now_ms);
        let format = if is_today { "até as %H:%M" } else { "até %d/%m às %H:%M" };
        calendar::local(end_ms).format(format).to_string()
    }
}
