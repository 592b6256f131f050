//! Counts by name: a barn, a purse, a cost, the day's deeds.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Name, ids};

/// How many there are of each key. A key that is absent counts as zero.
///
/// It is a list sorted by key: with a dozen entries, scanning beats a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally<K: Ord = Name>(Vec<(K, i64)>);

impl<K: Ord + Borrow<str> + for<'a> From<&'a str>> Tally<K> {
    pub fn get(&self, key: &str) -> i64 {
        self.place(key).map_or(0, |place| self.0[place].1)
    }

    /// Whether `key` is listed, even at zero.
    pub fn lists(&self, key: &str) -> bool {
        self.place(key).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, i64)> {
        self.0.iter().map(|(key, count)| (key, *count))
    }

    pub fn total(&self) -> i64 {
        self.iter().map(|(_, count)| count).sum()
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
        if !self.add_if_listed(key, count) {
            let place = self.0.partition_point(|(listed, _)| listed.borrow() < key);
            self.0.insert(place, (key.into(), count));
        }
    }

    /// Adds every entry of `other`, `times` over.
    pub fn add_all(&mut self, other: &Self, times: i64) {
        other.iter().for_each(|(key, count)| self.add(key.borrow(), count * times));
    }

    /// Subtracts `count`. The key goes when nothing is left.
    pub fn take(&mut self, key: &str, count: i64) {
        match self.place(key) {
            Some(place) if self.0[place].1 > count => self.0[place].1 -= count,
            Some(place) => _ = self.0.remove(place),
            None => {}
        }
    }

    pub fn take_all(&mut self, other: &Self) {
        other.iter().for_each(|(key, count)| self.take(key.borrow(), count));
    }

    pub(crate) fn reset(&mut self) {
        self.0.iter_mut().for_each(|(_, count)| *count = 0);
    }

    pub(crate) fn add_if_listed(&mut self, key: &str, count: i64) -> bool {
        let held = self.place(key).map(|place| &mut self.0[place].1);
        held.map(|held| *held = held.saturating_add(count)).is_some()
    }

    fn place(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|(listed, _)| ids::same(listed.borrow(), key))
    }
}

impl<K: Ord> Default for Tally<K> {
    fn default() -> Self {
        Self(Vec::new())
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

impl<K: Ord + Serialize> Serialize for Tally<K> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, count)| (key, count)))
    }
}

impl<'de, K: Ord + Deserialize<'de>> Deserialize<'de> for Tally<K> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(json)?.into_iter().collect()))
    }
}
