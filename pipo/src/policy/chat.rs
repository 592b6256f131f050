//! The family's `/pipo …` commands, which code answers and no model ever sees.

mod desk;
mod help;
mod people;
mod proof;
mod request;

pub(crate) use self::desk::Served;
pub(crate) use self::desk::{Desk, Effect, Figures};
pub(crate) use self::people::{admin, is_admin, person_named_first};
pub(crate) use self::request::Request;
pub(crate) use self::request::Verb;
