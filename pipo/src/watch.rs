//! `--vigiar`: keeps villages going until the process is told to stop.

#![allow(dead_code, reason = "the loop that drives the timers needs the village")]

mod schedule;
mod timers;

pub use self::schedule::{Agenda, Interval, Schedule};
