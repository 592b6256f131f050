//! Hashes and dice of our own, since the weights must not change with a dependency's version.

/// FNV-1a, which can go on from any prefix.
#[derive(Clone, Copy)]
pub(crate) struct Hash(u64);

/// SplitMix64.
pub(crate) struct Dice(u64);

impl Hash {
    pub(crate) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub(crate) fn of(bytes: &[u8]) -> Self {
        bytes.iter().fold(Self::EMPTY, |hash, byte| hash.byte(*byte))
    }

    pub(crate) fn byte(self, byte: u8) -> Self {
        Self((self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self(mix(self.0) ^ next.0)
    }

    pub(crate) fn key(self) -> u32 {
        (mix(self.0) >> 32) as u32
    }
}

impl Dice {
    pub(crate) const SEEDED: Self = Self(0);

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((mix(self.0) >> 32) * bound as u64) >> 32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
