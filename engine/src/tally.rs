//! Counts by name: a barn, a purse, a cost, the day's deeds.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;

/// How many there are of each key. A key that is absent counts as zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tally<K: Ord = Name>(BTreeMap<K, i64>);

impl<K: Ord + Borrow<str> + for<'a> From<&'a str>> Tally<K> {
    pub fn get(&self, key: &str) -> i64 {
        self.0.get(key).copied().unwrap_or(0)
    }

    /// Whether `key` is listed, even at zero.
    pub fn lists(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, i64)> {
        self.0.iter().map(|(key, count)| (key, *count))
    }

    pub fn total(&self) -> i64 {
        self.0.values().sum()
    }

    /// The first entry of `cost` that there is too little of here.
    pub fn short_of<'a>(&self, cost: &'a Self) -> Option<(&'a K, i64)> {
        cost.iter().find(|(key, count)| self.get((*key).borrow()) < *count)
    }

    pub fn covers(&self, cost: &Self) -> bool {
        self.short_of(cost).is_none()
    }

    /// Adds `count`, which may be negative. The key stays listed at zero.
    pub fn add(&mut self, key: &str, count: i64) {
        match self.0.get_mut(key) {
            Some(held) => *held = held.saturating_add(count),
            None => _ = self.0.insert(key.into(), count),
        }
    }

    /// Adds every entry of `other`, `times` over.
    pub fn add_all(&mut self, other: &Self, times: i64) {
        other.iter().for_each(|(key, count)| self.add(key.borrow(), count * times));
    }

    /// Subtracts `count`. The key goes when nothing is left.
    pub fn take(&mut self, key: &str, count: i64) {
        match self.0.get_mut(key) {
            Some(held) if *held > count => *held -= count,
            _ => _ = self.0.remove(key),
        }
    }

    pub fn take_all(&mut self, other: &Self) {
        other.iter().for_each(|(key, count)| self.take(key.borrow(), count));
    }

    pub(crate) fn reset(&mut self) {
        self.0.values_mut().for_each(|count| *count = 0);
    }
}

impl<K: Ord> Default for Tally<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

/// Counts of one key add up.
impl<'k, K: Ord + Borrow<str> + for<'a> From<&'a str>> FromIterator<(&'k str, i64)> for Tally<K> {
    fn from_iter<I: IntoIterator<Item = (&'k str, i64)>>(entries: I) -> Self {
        let mut tally = Self::default();
        entries.into_iter().for_each(|(key, count)| tally.add(key, count));
        tally
    }
}
