//! Who is in the simulated family, and when each of them plays.

use std::ops::Range;

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};

pub(super) struct Person {
    pub id: &'static str,
    pub name: &'static str,
    /// The first day on which they play, from 0.
    arrives: i64,
    every_days: i64,
    /// Parts of the day, by their hours, and the chance in a hundred of a sitting in each.
    habits: &'static [(Range<i64>, u8)],
    minutes: Range<i64>,
    /// With the helping temper, how many kind things they do in ten sittings.
    pub kindness: u32,
    /// How many trees they fell in ten sittings.
    pub axe: u32,
}

pub(super) const PEOPLE: &[Person] = &[
    Person {
        id: "lucia-sim",
        name: "Lúcia",
        arrives: 0,
        every_days: 1,
        habits: &[(7..9, 90), (11..13, 80), (15..18, 80), (20..22, 90)],
        minutes: 6..16,
        kindness: 20,
        axe: 4,
    },
    Person {
        id: "otavio-sim",
        name: "Tio Otávio",
        arrives: 0,
        every_days: 1,
        habits: &[(19..22, 85)],
        minutes: 15..35,
        kindness: 40,
        axe: 8,
    },
    Person {
        id: "zefa-sim",
        name: "Vó Zefa",
        arrives: 0,
        every_days: 3,
        habits: &[(9..15, 100)],
        minutes: 10..25,
        kindness: 15,
        axe: 0,
    },
    Person {
        id: "davi-sim",
        name: "Davi",
        arrives: 0,
        every_days: 1,
        habits: &[(13..15, 70), (17..20, 80)],
        minutes: 6..15,
        kindness: 5,
        axe: 45,
    },
    Person {
        id: "nina-sim",
        name: "Nina",
        arrives: 2,
        every_days: 1,
        habits: &[(12..14, 60), (18..22, 90)],
        minutes: 5..15,
        kindness: 12,
        axe: 5,
    },
];

impl Person {
    /// When they sit down and get up on `day`. On their first day they miss no chance to play.
    pub(super) fn visits(
        &self,
        day: i64,
        midnight_ms: i64,
        dice: &mut fastrand::Rng,
    ) -> Vec<Range<i64>> {
        if day < self.arrives || (day - self.arrives) % self.every_days != 0 {
            return Vec::new();
        }
        let visits = self.habits.iter().filter_map(|(hours, chance)| {
            let start_ms = midnight_ms + dice.i64(hours.start * HOUR_MS..hours.end * HOUR_MS);
            let end_ms = start_ms + dice.i64(self.minutes.clone()) * MINUTE_MS;
            (dice.u8(..100) < *chance || day == self.arrives).then_some(start_ms..end_ms)
        });
        visits.collect()
    }
}
