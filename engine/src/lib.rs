//! The rules of Vila da Família: command, check, events, world.

mod row;

pub use row::{Charter, MAX_ROW_BYTES, MAX_ROW_DEPTH, Ordem, Row};
