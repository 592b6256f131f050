//! The body's manners, in a small village held in memory.

mod agreements;
mod commons;
mod hamlet;
mod helping;
mod pacing;
mod trade;
