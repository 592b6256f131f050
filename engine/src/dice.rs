//! The seeded dice that let every browser roll the same numbers.

use std::fmt::{self, Write};

/// A Mulberry32 generator.
pub(crate) struct Dice(u32);

impl Dice {
    pub(crate) fn new(seed: &str, n: i64, channel: impl fmt::Display) -> Self {
        Self(fnv(format_args!("{seed}|{n}|{channel}")))
    }

    /// A number from 0 up to, but not including, 1.
    pub(crate) fn draw(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mut t = (self.0 ^ (self.0 >> 15)).wrapping_mul(self.0 | 1);
        t ^= t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61));
        f64::from(t ^ (t >> 14)) / 4_294_967_296.0
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.draw() * bound as f64) as usize
    }

    pub(crate) fn pick<I: ExactSizeIterator>(&mut self, mut list: I) -> Option<I::Item> {
        list.nth(self.below(list.len()))
    }
}

/// 32-bit FNV-1a over the UTF-16 units of `text`.
pub(crate) fn fnv(text: impl fmt::Display) -> u32 {
    let mut hash = Fnv(0x811c_9dc5);
    // Writing to `Fnv` cannot fail.
    let _ = write!(hash, "{text}");
    hash.0
}

struct Fnv(u32);

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for unit in text.encode_utf16() {
            self.0 = (self.0 ^ u32::from(unit)).wrapping_mul(0x0100_0193);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_takes_whole_utf16_units() {
        assert_eq!(fnv("ação"), 0x0fdd_ca5b);
    }

    #[test]
    fn the_dice_roll_what_the_game_rolls() {
        let mut dice = Dice::new("vila", 1, "clima");
        assert_eq!([dice.draw(), dice.draw()], [0.28965125954709947, 0.7635719233658165]);
    }
}
