//! What the family said to Pipo: log rows become letters, kept as JSON Lines.

mod fold;

pub use fold::{fold, words};
