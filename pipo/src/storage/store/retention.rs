//! What the store lets go of as it ages. It keeps every letter.

use anyhow::Result;
use chrono::Datelike;
use pipo_engine::calendar::{self, DAY_MS};

use super::Store;
use super::ledger::{Entry, Spending};
use crate::remote::model::Usage;

/// Some four months of a busy village. The log has them all.
const DIARY_KEPT: u32 = 10_000;
const CALLS_KEPT_MS: i64 = 400 * DAY_MS;

/// The calls of a day or a month, added up.
#[derive(Clone)]
pub(crate) struct Period {
    pub name: String,
    pub spent: Spending,
    pub failures: u32,
}

impl Period {
    pub(crate) fn of(name: String, calls: &[Entry]) -> Self {
        let spent: Spending = calls.iter().collect();
        Self { name, spent, failures: calls.len() as u32 - spent.calls }
    }
}

impl Store {
    pub(crate) fn trim(&self, now_ms: i64) -> Result<()> {
        self.atomically(|| {
            self.db.execute(
                "DELETE FROM outbox WHERE id <= (SELECT max(id) FROM outbox) - ? AND fate NOT NULL",
                [DIARY_KEPT],
            )?;
            self.add_up_calls_before(month_start_ms(now_ms - CALLS_KEPT_MS))
        })?;
        let pages = |name| self.db.pragma_query_value(None, name, |row| row.get::<_, u64>(0));
        if pages("freelist_count")? > pages("page_count")? / 2 {
            self.db.execute_batch("VACUUM")?;
        }
        Ok(())
    }

    /// Those whose calls have left the ledger, oldest first.
    pub(crate) fn past_months(&self) -> Result<Vec<Period>> {
        let mut select =
            self.db.prepare("SELECT * FROM past_months ORDER BY substr(month, 4), month")?;
        let months = select.query_and_then([], |row| {
            let (name, calls, failures, unpriced, input_tokens, output_tokens, usd) =
                row.try_into()?;
            let usage = Usage { input_tokens, output_tokens };
            Ok(Period { name, spent: Spending { calls, unpriced, usage, usd }, failures })
        })?;
        months.collect()
    }

    fn add_up_calls_before(&self, end_ms: i64) -> Result<()> {
        let oldest = || {
            let sql = "SELECT min(at_ms) FROM calls WHERE at_ms < ?";
            self.db.query_one(sql, [end_ms], |row| row.get::<_, Option<i64>>(0))
        };
        while let Some(first_ms) = oldest()? {
            let next_ms = month_start_ms(month_start_ms(first_ms) + 32 * DAY_MS);
            let calls = self.ledger().between(first_ms..next_ms)?;
            let month = calendar::local(first_ms).format("%m/%Y").to_string();
            let Period { name, spent, failures } = Period::of(month, &calls);
            let Spending { calls, unpriced, usage, usd } = spent;
            self.db.execute(
                "INSERT INTO past_months VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET
                     calls = calls + ?2, failures = failures + ?3, unpriced = unpriced + ?4,
                     input_tokens = input_tokens + ?5, output_tokens = output_tokens + ?6,
                     cost_usd = cost_usd + ?7",
                (
                    name, calls, failures,
                    unpriced,
                    usage.input_tokens,
                    usage.output_tokens,
                    usd,
                ),
            )?;
            self.db.execute("DELETE FROM calls WHERE at_ms < ?", [next_ms])?;
        }
        Ok(())
    }
}

fn month_start_ms(at_ms: i64) -> i64 {
    let date = calendar::date(at_ms);
    calendar::start_ms(date.with_day(1).unwrap_or(date))
}
