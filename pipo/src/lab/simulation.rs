//! Days of a village in memory: the simulated family, and the body on a bare state.

mod comparison;
mod outcome;
mod resident;
mod run;
mod table;
mod waits;

pub(crate) use self::comparison::Comparison;
pub use self::resident::Resident;
pub use self::run::Simulation;

/// The first day is 10 March 2025, so that the figures do not depend on when they are asked for.
pub const FIRST_MIDNIGHT_MS: i64 = 1_741_575_600_000;
