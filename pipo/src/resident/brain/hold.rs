//! Why letters must wait.

use pipo_engine::calendar;

use crate::storage::budget::Spent;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Hold {
    #[error("outro processo do Pipo já está pensando nesta vila; as cartas ficam com ele")]
    Busy,
    #[error(transparent)]
    Budget(Spent),
    /// The model that is due back first.
    #[error(
        "{reason}. As cartas esperam; o Pipo volta a tentar a partir de {}, ou já, com \
         `pipo pensar --insistir`",
        calendar::brief(*until_ms)
    )]
    Failing { reason: String, until_ms: i64 },
}
