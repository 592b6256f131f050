//! What has been spent, against what may be.

use std::fmt;

use anyhow::Result;
use chrono::Datelike;
use pipo_engine::calendar::{self, DAY_MS};

use crate::remote::model::dollars;
use crate::storage::settings::Settings;
use crate::storage::store::Store;
use crate::storage::store::ledger::Spending;

/// Days and months are the village's. It reads as a short sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Budget {
    pub today: Spending,
    pub month: Spending,
    pub calls_per_day: u32,
    pub usd_per_month: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Spent {
    #[error(
        "o orçamento de {0} chamadas por dia acabou; as cartas esperam até amanhã, ou aumente \
         cerebro.chamadas_por_dia no pipo.toml"
    )]
    Calls(u32),
    #[error(
        "o orçamento de {} por mês acabou; as cartas esperam, ou aumente cerebro.dolares_por_mes \
         no pipo.toml",
        dollars(*.0)
    )]
    Money(f64),
}

impl Budget {
    /// `store` must be the real one, even in a dry run.
    pub(crate) fn of(store: &Store, settings: &Settings, now_ms: i64) -> Result<Self> {
        let today_ms = calendar::midnight_ms(now_ms);
        let month_ms = today_ms - i64::from(calendar::date(now_ms).day0()) * DAY_MS;
        let calls = store.ledger().since(month_ms)?;
        let today = calls.iter().filter(|call| calendar::midnight_ms(call.at_ms) == today_ms);
        Ok(Self {
            today: today.collect(),
            month: calls.iter().collect(),
            calls_per_day: settings.brain.calls_per_day,
            usd_per_month: settings.brain.usd_per_month,
        })
    }

    /// Whether there is room for one more call, at the most that it could cost.
    pub(crate) fn allows(&self, worst_usd: Option<f64>) -> Result<(), Spent> {
        if self.today.calls >= self.calls_per_day {
            Err(Spent::Calls(self.calls_per_day))
        } else if worst_usd
            .is_some_and(|usd| usd > 0.0 && self.month.usd + usd > self.usd_per_month)
        {
            Err(Spent::Money(self.usd_per_month))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (spent, limit) = (dollars(self.month.usd), dollars(self.usd_per_month));
        let (calls, most) = (self.today.calls, self.calls_per_day);
        write!(f, "Hoje: {calls} de {most} chamadas. No mês: {spent} de {limit}")?;
        match self.month.unpriced {
            0 => write!(f, "."),
            unpriced => write!(f, ", fora {unpriced} sem preço conhecido."),
        }
    }
}
