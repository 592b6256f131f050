//! The operator's own prompts and sentences, which take the place of the built-in ones.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use pipo_prompts::{Prompts, Sentences};

use crate::sys::error_message::explain;
use crate::sys::files;

/// In the data folder.
pub(crate) const DIR: &str = "prompts";
/// Every call to a model pays for the whole of a prompt file.
const MAX_FILE_BYTES: u64 = 32 * 1024;

pub(crate) fn prompts(data_dir: &Path) -> Result<Prompts> {
    Prompts::default().overridden(|name| read(&data_dir.join(DIR).join(name)))
}

/// With what is wrong in the operator's files. That is no error, since he must be able to speak.
pub(crate) fn sentences(data_dir: &Path) -> (Sentences, Vec<String>) {
    let (mut sentences, mut faults) = (Sentences::default(), Vec::new());
    for topic in Sentences::topics() {
        let path = data_dir.join(DIR).join("frases").join(format!("{topic}.toml"));
        let found = match read(&path) {
            Ok(file) => file.map(|file| sentences.override_with(topic, &file)).unwrap_or_default(),
            Err(error) => {
                faults.push(explain(&error));
                continue;
            }
        };
        faults.extend(found.iter().map(|fault| format!("em {}, {fault}", path.display())));
    }
    (sentences, faults)
}

fn read(path: &Path) -> Result<Option<String>> {
    let read = || {
        ensure!(path.metadata()?.len() <= MAX_FILE_BYTES, "ele passa do limite de 32 KB");
        Ok(files::decode(&std::fs::read(path)?))
    };
    let own = path.exists().then(read).transpose();
    own.with_context(|| format!("não consegui ler {}", path.display()))
}
