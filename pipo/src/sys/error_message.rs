//! Errors as one line of Portuguese.

use std::error::Error;
use std::io::{self, ErrorKind};

use rusqlite::ErrorCode;

use super::sqlite;

const DISK_FULL: &str = "o disco está cheio; libere espaço e rode de novo";
pub(crate) const DAMAGED_STORE: &str = "o banco de dados da vila está danificado; \
     `pipo copia --restaurar` o guarda à parte e põe no lugar a cópia mais recente (sem cópia, tire o \
     pipo.db da pasta: ele recomeça pelo registro da vila, sem os gastos e as anotações)";
const READ_ONLY: &str =
    "sem permissão; confira o dono e as permissões da pasta, e se o disco aceita escrita";

/// The operator gave the command wrongly, which is exit code 2.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Misuse(pub String);

/// What was being done, then the cause, with the system's own errors put into words.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        if let Some(known) = translate(cause) {
            parts.push(known.to_owned());
            break;
        }
        parts.push(cause.to_string());
    }
    parts.dedup();
    parts.join(": ")
}

fn translate(cause: &(dyn Error + 'static)) -> Option<&'static str> {
    if let Some(error) = cause.downcast_ref::<io::Error>() {
        return Some(match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                DISK_FULL
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => READ_ONLY,
            ErrorKind::NotFound => "não existe; confira o caminho",
            ErrorKind::IsADirectory => "é uma pasta, e não um arquivo; confira o caminho",
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
                "há um arquivo no lugar da pasta; confira o caminho"
            }
            _ => return None,
        });
    }
    let error = cause.downcast_ref::<rusqlite::Error>()?;
    Some(match error.sqlite_error_code()? {
        ErrorCode::DiskFull => DISK_FULL,
        ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied => READ_ONLY,
        ErrorCode::SystemIoFailure => "o disco falhou ao ler ou gravar; veja se ele está cheio",
        ErrorCode::DatabaseBusy => "outro programa está usando o banco de dados; tente de novo",
        _ if sqlite::is_unreadable(error) => DAMAGED_STORE,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_after_what_was_being_done() {
        let sqlite = rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(13), None);
        for cause in [anyhow::Error::from(sqlite), io::Error::from(ErrorKind::StorageFull).into()] {
            assert_eq!(explain(&cause.context("ao gravar")), format!("ao gravar: {DISK_FULL}"));
        }
    }
}
