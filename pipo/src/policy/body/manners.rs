//! The `[corpo]` settings: how much he does, when, and how he treats the neighbours.

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};
use serde::Deserialize;

use crate::policy::limits::Share;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manners {
    #[serde(rename = "tarefas_por_passada")]
    pub chores_per_pass: usize,
    #[serde(rename = "tarefas_por_dia")]
    pub chores_per_day: u32,
    /// How far help may pass that, with what the week's earlier days left unused.
    #[serde(rename = "sobra_para_ajuda")]
    pub carry_over: Share,
    /// Of the day's chores, those kept for calls in the evening.
    #[serde(rename = "reserva_da_noite")]
    pub evening_reserve: Share,
    /// Of the day's chores, those that help may take before people are up.
    #[serde(rename = "cota_da_madrugada")]
    pub night_quota: Share,
    /// He does nothing but help once this much of the week's commands is his.
    #[serde(rename = "fracao_dos_comandos")]
    pub command_share: Share,
    /// The chores a day that he may do however little the family plays.
    #[serde(rename = "tarefas_em_vila_quieta")]
    pub quiet_chores: u32,
    /// Of all that has been donated to public works.
    #[serde(rename = "fracao_das_doacoes")]
    pub donation_share: Share,
    #[serde(rename = "horario")]
    pub waking_hours: WakingHours,
    /// An owner who has played this recently tends her own plants.
    #[serde(rename = "minutos_de_espera")]
    pub grace_minutes: u16,
    /// After this long, someone is away: he saves her crops, and hugs her when she is back.
    #[serde(rename = "horas_de_ausencia")]
    pub away_hours: u16,
    /// A lot that nobody needs is taken back after this long, and any other after twice as long.
    #[serde(rename = "horas_na_vendinha")]
    pub stall_hours: u16,
    /// How far above its omen he tries to keep a commons, at least.
    #[serde(rename = "folga_dos_comuns")]
    pub commons_margin: u8,
    /// With the river running low, he plants trees up to this, since they bring rain.
    #[serde(rename = "floresta_cheia")]
    pub full_forest: u8,
    /// With the river low, he waters only a plant that gives this many coins for each unit.
    #[serde(rename = "moedas_por_agua")]
    pub coins_per_water: u16,
    /// How far he may get ahead of the best human.
    #[serde(rename = "niveis_de_vantagem")]
    pub level_lead: u8,
}

impl Default for Manners {
    fn default() -> Self {
        Self {
            chores_per_pass: 12,
            chores_per_day: 75,
            carry_over: Share::percent(50),
            evening_reserve: Share::percent(20),
            night_quota: Share::percent(20),
            command_share: Share::percent(18),
            quiet_chores: 20,
            donation_share: Share::percent(20),
            waking_hours: WakingHours { from: 7, until: 23 },
            grace_minutes: 5,
            away_hours: 24,
            stall_hours: 24,
            commons_margin: 25,
            full_forest: 95,
            coins_per_water: 10,
            level_lead: 2,
        }
    }
}

impl Manners {
    pub(super) fn grace_ms(&self) -> i64 {
        i64::from(self.grace_minutes) * MINUTE_MS
    }

    pub(super) fn away_ms(&self) -> i64 {
        i64::from(self.away_hours) * HOUR_MS
    }

    pub(super) fn stall_ms(&self) -> i64 {
        i64::from(self.stall_hours) * HOUR_MS
    }
}

/// When people are up, in village time. It is written `[7, 23]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "[u8; 2]")]
pub struct WakingHours {
    from: u8,
    until: u8,
}

impl WakingHours {
    /// Since midnight.
    pub(super) fn span_ms(self) -> std::ops::Range<i64> {
        i64::from(self.from) * HOUR_MS..i64::from(self.until) * HOUR_MS
    }
}

impl TryFrom<[u8; 2]> for WakingHours {
    type Error = &'static str;

    fn try_from([from, until]: [u8; 2]) -> Result<Self, Self::Error> {
        (from < until && until <= 24)
            .then_some(Self { from, until })
            .ok_or("use a hora de acordar e a de dormir, de 0 a 24, como [7, 23]")
    }
}
