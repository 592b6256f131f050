//! Pages of the log that are known to go on from the rows already held.
//!
//! The log may be restored between any two requests. Only the last row held, the anchor, is ever
//! compared with it, so a page of another log, once joined on, would never be noticed.

use anyhow::{Result, ensure};
use pipo_engine::{Ordem, Row};

use crate::remote::log::Log;

/// A shorter page is most likely the last.
const LONG_PAGE_ROWS: usize = 100;

#[derive(Debug, thiserror::Error)]
#[error("o registro da vila no servidor não para de mudar; tente de novo daqui a pouco")]
pub(super) struct LogReplaced;

/// The rows after `anchor`, from a page that begins with it. There may be more, even if it gives none.
pub(super) fn overlapping(log: &dyn Log, anchor: Option<&Row>) -> Result<Vec<Row>> {
    let Some(anchor) = anchor else { return read_to_a_hole(log, 0) };
    let mut page = read_to_a_hole(log, anchor.ordem - 1)?;
    ensure!(page.first() == Some(anchor), LogReplaced);
    page.remove(0);
    Ok(page)
}

/// What follows a page of `last_page_rows` that ended in `anchor`. No rows means the end.
pub(super) fn next(log: &dyn Log, anchor: Option<&Row>, last_page_rows: usize) -> Result<Vec<Row>> {
    if last_page_rows >= LONG_PAGE_ROWS {
        let page = overlapping(log, anchor)?;
        if !page.is_empty() {
            return Ok(page);
        }
    }
    // This finds the end in one request, and gets past an anchor that fills a page by itself.
    let page = read_to_a_hole(log, anchor.map_or(0, |row| row.ordem))?;
    if !page.is_empty() {
        overlapping(log, anchor)?;
    }
    Ok(page)
}

/// The log has no holes, so a row that a page lacks is asked for again, and never skipped.
fn read_to_a_hole(log: &dyn Log, after: Ordem) -> Result<Vec<Row>> {
    let mut page = log.read(after)?;
    let whole = page.iter().zip(after + 1..).take_while(|(row, due)| row.ordem == *due).count();
    ensure!(
        whole > 0 || page.is_empty(),
        "falta a linha {} no registro que o servidor mandou; espero por ela, sem pular nada. Se \
         continuar faltando, quem cuida do servidor precisa pôr de volta a linha dessa ordem",
        after + 1
    );
    page.truncate(whole);
    Ok(page)
}
