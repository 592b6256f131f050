//! The family's `/pipo …` commands, which code answers and no model ever sees.

mod desk;
mod help;
mod people;
mod proof;
mod request;

pub use self::desk::{Desk, Effect, Figures, Served};
pub use self::people::{admin, is_admin, person_named_first};
pub use self::request::{Request, Verb, is_grave};
