//! A digest after a copy's last page, where SQLite does not look.
//!
//! SQLite's own check passes a changed letter or figure, as a worn USB stick gives.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use sha2::{Digest, Sha256};

/// The header's count of commits. It tells a seal from one that later use has outdated.
const COMMITS: std::ops::Range<usize> = 24..28;
const MARK: &[u8] = b"pipo";
const SEAL_BYTES: u64 = 4 + 4 + 32;

/// `file` must be open for reading and appending.
pub(super) fn append(mut file: &File) -> io::Result<()> {
    let seal = [label(file)?, digest(file, file.metadata()?.len())?].concat();
    file.write_all(&seal)
}

/// A file with no seal, such as a bare `pipo.db`, has none to break.
pub(super) fn is_broken(mut file: &File) -> io::Result<bool> {
    let (label, mut seal) = (label(file)?, Vec::new());
    let sealed_bytes =
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SEAL_BYTES)))?;
    file.read_to_end(&mut seal)?;
    match seal.strip_prefix(&label[..]) {
        Some(expected) => Ok(digest(file, sealed_bytes)? != expected),
        None => Ok(false),
    }
}

fn label(mut file: &File) -> io::Result<Vec<u8>> {
    let mut header = [0; COMMITS.end];
    file.rewind()?;
    file.read_exact(&mut header)?;
    Ok([MARK, &header[COMMITS]].concat())
}

fn digest(mut file: &File, bytes: u64) -> io::Result<Vec<u8>> {
    file.rewind()?;
    let (mut sealed, mut hash, mut buffer) = (file.take(bytes), Sha256::new(), vec![0; 1 << 16]);
    loop {
        match sealed.read(&mut buffer)? {
            0 => return Ok(hash.finalize().to_vec()),
            read => hash.update(&buffer[..read]),
        }
    }
}
