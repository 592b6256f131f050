//! Agreements told back to the family, always from what is stored.

use pipo_engine::{PlayerId, Tables, calendar, feed};

use super::{Agreement, Agreements, Hours, Term};
use crate::facts::history::History;

impl Agreements {
    /// A person's agreements, numbered as `desfazer` takes them. Three fit in one message.
    pub fn listed(&self, person: &PlayerId, history: &History, tables: &Tables) -> Vec<String> {
        let line = |(made, number): (&Agreement, usize)| {
            let note = if self.is_overruled(made) { " (suspenso)" } else { "" };
            format!("{number}) {}{note}", made.summary(history, tables))
        };
        self.of(person).zip(1..).map(line).collect()
    }
}

impl Agreement {
    pub(crate) fn confirmation(&self, tables: &Tables) -> String {
        let promise = match &self.term {
            Term::NoHarvest { crop: None } => "não vou colher nada na sua horta".to_owned(),
            Term::NoHarvest { crop: Some(crop) } => {
                format!("não vou colher {} na sua horta", tables.label(crop))
            }
            Term::NoTending => "não vou cuidar das plantas da sua horta".to_owned(),
            Term::CareForAll { days } => {
                let unit = if *days == 1 { "dia" } else { "dias" };
                format!("vou cuidar da sua horta e colher por {days} {unit}, até {}", self.end())
            }
            Term::Grow { crop, amount } => {
                format!(
                    "vou plantar e entregar {} para você",
                    feed::amount_of(*amount, crop, tables)
                )
            }
            Term::NoGifts => "não vou mandar presentes para você".to_owned(),
            Term::Silence { hours } => {
                format!("só falo com você{} se você falar comigo antes", during(*hours))
            }
        };
        format!("Combinado: {promise}. Para rever: /pipo combinados")
    }

    /// A few words for a list.
    pub(crate) fn summary(&self, history: &History, tables: &Tables) -> String {
        match &self.term {
            Term::NoHarvest { crop: None } => "não colher".to_owned(),
            Term::NoHarvest { crop: Some(crop) } => format!("não colher {}", tables.label(crop)),
            Term::NoTending => "não cuidar".to_owned(),
            Term::CareForAll { .. } => format!("cuidar de tudo até {}", self.end()),
            Term::Grow { crop, amount } => {
                let remaining = self.delivery(history).map_or(*amount, |owed| owed.remaining);
                let goal = feed::amount_of(*amount, crop, tables);
                format!("plantar {goal} (já dei {})", amount - remaining)
            }
            Term::NoGifts => "sem presentes".to_owned(),
            Term::Silence { hours } => format!("silêncio{}", during(*hours)),
        }
    }

    fn end(&self) -> String {
        calendar::local(self.ends_ms().unwrap_or(self.made_ms)).format("%d/%m às %H:%M").to_string()
    }
}

fn during(hours: Option<Hours>) -> String {
    hours.map(|Hours { from, until }| format!(" entre {from}h e {until}h")).unwrap_or_default()
}
