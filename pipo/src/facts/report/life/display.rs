//! The report on the village's life, for a terminal. Unlike its JSON, it has names.

use std::cmp::Reverse;
use std::fmt;

use pipo_engine::Tally;

use super::{Life, Return};
use crate::facts::report::text::{Bars, counted};
use crate::text::plain::plain;

const DAYS_SHOWN: usize = 14;

impl fmt::Display for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.people.is_empty() {
            return writeln!(f, "Ninguém da família chegou à vila ainda.");
        }
        self.headlines(f)?;
        self.active_days().fmt(f)?;
        self.everyone().fmt(f)?;
        ranking("Comandos da família", &self.commands).fmt(f)?;
        ranking("Sentimentos", &self.feelings).fmt(f)?;
        ranking("Moedas ganhas", &self.coins.earned).fmt(f)?;
        ranking("Moedas gastas", &self.coins.spent).fmt(f)
    }
}

impl Life {
    fn headlines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = |number: f64| number.to_string().replace('.', ",");
        let this_week = self.people.iter().filter(|person| person.days_away < 7).count();
        writeln!(f, "Jogaram nos últimos 7 dias: {this_week} de {}", self.people.len())?;
        writeln!(f, "Voltaram no dia seguinte: {}", self.day_1)?;
        writeln!(f, "Voltaram no 7º dia: {}", self.day_7)?;
        writeln!(
            f,
            "Sessões: {} (mediana de {} min; a maior, {} min)",
            self.sittings.total,
            decimal(self.sittings.median_minutes),
            decimal(self.sittings.longest_minutes)
        )?;
        writeln!(f, "Máximo ao mesmo tempo: {}", self.most_at_once)?;
        writeln!(f, "Sumiram: {}", self.absences())?;
        writeln!(
            f,
            "Moedas: {} ganhas, {} gastas",
            self.coins.earned.total(),
            self.coins.spent.total()
        )?;
        let commands = counted(self.pipo.commands, "comando", "comandos");
        writeln!(f, "Fatia do Pipo: {:.0}% ({commands})", self.pipo.fraction * 100.0)
    }

    fn absences(&self) -> String {
        let missing = self.people.iter().filter(|person| person.is_missing());
        let missing: Vec<_> = missing
            .map(|person| format!("{} (há {} dias)", plain(&person.name), person.days_away))
            .collect();
        if missing.is_empty() { "ninguém".to_owned() } else { missing.join(", ") }
    }

    fn active_days(&self) -> Bars {
        let latest = self.days.iter().skip(self.days.len().saturating_sub(DAYS_SHOWN));
        let rows = latest.map(|day| {
            let commands = counted(day.family_commands as i64, "comando", "comandos");
            (day.date.format("%d/%m").to_string(), day.active as i64, commands)
        });
        Bars { title: "Pessoas ativas por dia", rows: rows.collect() }
    }

    fn everyone(&self) -> Bars {
        let rows = self.people.iter().map(|person| {
            let days = counted(person.active_days as i64, "dia", "dias");
            (person.name.clone(), person.commands, format!("em {days}; {}", person.pseudonym))
        });
        Bars { title: "Comandos por pessoa", rows: rows.collect() }
    }
}

impl fmt::Display for Return {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.out_of {
            0 => f.write_str("ainda é cedo para saber"),
            out_of => write!(f, "{} de {out_of}", self.returned),
        }
    }
}

fn ranking(title: &'static str, counts: &Tally) -> Bars {
    let mut rows: Vec<_> =
        counts.iter().map(|(name, count)| (name.to_string(), count, String::new())).collect();
    rows.sort_by_key(|(_, count, _)| Reverse(*count));
    Bars { title, rows }
}
