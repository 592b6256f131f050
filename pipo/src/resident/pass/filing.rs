//! Keeping the inbox file level with the store, whatever has happened to the file.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::Result;

use crate::storage::store::Store;
use crate::storage::store::letters::Judged;
use crate::sys::files;

const FILE_BYTES: &str = "letters.file_bytes";

/// The file is read only when there is something to add, or its size is not what was left.
pub(super) fn file_letters(store: &Store, path: &Path) -> Result<()> {
    let letters = store.letters();
    let bytes = path.metadata().map_or(0, |file| file.len());
    let untouched = bytes == store.get(FILE_BYTES)?.unwrap_or(0);
    let unfiled = letters.unfiled()?;
    if untouched && unfiled.is_empty() && path.exists() {
        return Ok(());
    }
    path.parent().map(files::private_dir).transpose()?;
    let mut file = files::open_private(path)?;
    files::make_private(&file);
    let due = if untouched { unfiled } else { letters.essential(ends_mid_line(&mut file)?)? };
    pipo_inbox::file::append_missing_lines(&file, due.iter().map(Judged::line))?;
    store.atomically(|| {
        letters.mark_filed()?;
        store.set(FILE_BYTES, file.metadata()?.len())
    })
}

fn ends_mid_line(file: &mut std::fs::File) -> Result<bool> {
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    Ok(last != [b'\n'])
}
