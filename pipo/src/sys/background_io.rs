//! Reading or writing on one core, while another works on a long log.

use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow};

const BATCH_ITEMS: usize = 256;
const BATCHES_AHEAD: usize = 4;
/// Enough pages to ride out most of a checkpoint. The memory that they take is not given back.
const WRITES_BEHIND: usize = 6;

/// Gives `work` everything that `read` yields, in order, until either fails.
pub(crate) fn read_ahead<T: Send + 'static>(
    mut read: impl FnMut() -> Result<Option<T>> + Send + 'static,
    mut work: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    let (filled, batches) = mpsc::sync_channel::<Vec<T>>(BATCHES_AHEAD);
    // Batches go back to be freed by the thread that allocated them, which malloc does faster.
    let (used, spares) = mpsc::channel::<Vec<T>>();
    let reader = thread::spawn(move || {
        loop {
            let mut batch = spares.try_recv().unwrap_or_default();
            for slot in 0..BATCH_ITEMS {
                match (read()?, batch.get_mut(slot)) {
                    (Some(item), Some(spent)) => *spent = item,
                    (Some(item), None) => batch.push(item),
                    (None, _) => {
                        batch.truncate(slot);
                        break;
                    }
                }
            }
            let is_last = batch.len() < BATCH_ITEMS;
            if filled.send(batch).is_err() || is_last {
                return Ok(());
            }
        }
    });
    for batch in batches {
        batch.iter().try_for_each(&mut work)?;
        let _ = used.send(batch);
    }
    reader.join().unwrap_or_else(|_| Err(anyhow!("a leitura foi interrompida")))
}

/// Has `write` take everything that `work` hands over, in order, until either fails.
pub(crate) fn write_behind<T: Send>(
    write: impl FnMut(T) -> Result<()> + Send,
    work: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let interrupted = || anyhow!("a gravação foi interrompida");
    let (unwritten, queue) = mpsc::sync_channel(WRITES_BEHIND);
    thread::scope(|scope| {
        let writer = scope.spawn(|| queue.into_iter().try_for_each(write));
        let worked = work(&mut |item| unwritten.send(item).map_err(|_| interrupted()));
        drop(unwritten);
        writer.join().unwrap_or_else(|_| Err(interrupted())).and(worked)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_arrives_once_and_in_order() {
        for count in [0, 1, BATCH_ITEMS, 40 * BATCH_ITEMS + 7] {
            let (mut items, mut seen) = (0..count, Vec::new());
            let work = |item: &usize| {
                seen.push(*item);
                Ok(())
            };
            read_ahead(move || Ok(items.next()), work).unwrap();
            assert!(seen.into_iter().eq(0..count));
        }
    }

    #[test]
    fn a_failure_on_either_side_ends_it() {
        let failed = read_ahead::<u8>(|| Err(anyhow!("leitura")), |_| Ok(()));
        assert_eq!(failed.unwrap_err().to_string(), "leitura");
        let failed = read_ahead(|| Ok(Some(0)), |_| Err(anyhow!("trabalho")));
        assert_eq!(failed.unwrap_err().to_string(), "trabalho");
    }

    #[test]
    fn what_was_handed_over_is_written_even_if_the_work_then_fails() {
        let mut written = Vec::new();
        let write = |item| {
            written.push(item);
            Ok(())
        };
        let failed =
            write_behind(write, |hand| (0..99).try_for_each(hand).and(Err(anyhow!("rede"))));
        assert_eq!(failed.unwrap_err().to_string(), "rede");
        assert!(written.into_iter().eq(0..99));
    }

    #[test]
    fn a_failed_write_ends_the_work_and_is_the_error() {
        let failed = write_behind(|_| Err(anyhow!("disco")), |hand| (0..).try_for_each(hand));
        assert_eq!(failed.unwrap_err().to_string(), "disco");
    }
}
