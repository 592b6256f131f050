//! One version of the game's engine, taken whole from its site.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};
use pipo_engine::Rules;
use serde::{Deserialize, Serialize};

use super::{Mark, Site, SiteAddress};
use crate::remote::js_referee::Game;

/// How often a download starts over because a version was being published meanwhile.
const MAX_DOWNLOADS: usize = 3;

/// Every script that the engine imports, by its name from the root.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Edition {
    pub site: SiteAddress,
    /// Of the rules that it made when it was downloaded.
    pub digest: String,
    scripts: BTreeMap<String, String>,
}

/// How each file was, the missing ones too.
pub(crate) type Marks = BTreeMap<String, Mark>;

pub(crate) enum Download {
    Loads { marks: Marks, edition: Edition },
    Broken { marks: Marks, why: String },
}

/// What the loader has asked the site for.
#[derive(Default)]
struct Fetched {
    marks: Marks,
    scripts: BTreeMap<String, String>,
    failure: Option<anyhow::Error>,
}

impl Edition {
    pub(crate) fn load(self: &Arc<Self>) -> Result<Game> {
        let edition = Arc::clone(self);
        Game::published(move |name| edition.scripts.get(name).cloned())
    }
}

impl Site {
    /// The engine as the site has it. The error is the network's, and says nothing of the scripts.
    pub(crate) fn download(&self) -> Result<Download> {
        for _ in 0..MAX_DOWNLOADS {
            let mut download = self.follow_the_imports()?;
            let (Download::Loads { marks, .. } | Download::Broken { marks, .. }) = &mut download;
            if self.still_has(marks)? {
                return Ok(download);
            }
        }
        bail!("os arquivos do jogo não param de mudar")
    }

    /// Whether every file is still as it was. Each publication gives all of them a new `ETag`,
    /// which is noted.
    pub(crate) fn still_has(&self, marks: &mut Marks) -> Result<bool> {
        for (name, then) in marks {
            let mut now = then.clone();
            self.refresh(name, None, &mut now)?;
            if now.hash != then.hash {
                return Ok(false);
            }
            *then = now;
        }
        Ok(true)
    }

    /// The site has no listing, so the engine is loaded from it, and what that asks for is kept.
    fn follow_the_imports(&self) -> Result<Download> {
        let fetched = Rc::new(RefCell::new(Fetched::default()));
        let (site, asked) = (self.clone(), Rc::clone(&fetched));
        let loaded = Game::published(move |name| asked.borrow_mut().fetch(&site, name));
        let Fetched { marks, scripts, failure } = fetched.take();
        match (failure, loaded) {
            (Some(failure), _) => Err(failure),
            (None, Err(why)) => Ok(Download::Broken { marks, why: why.to_string() }),
            (None, Ok(game)) => {
                let (site, digest) = (self.address.clone(), game.digest().to_owned());
                Ok(Download::Loads { marks, edition: Edition { site, digest, scripts } })
            }
        }
    }
}

impl Fetched {
    fn fetch(&mut self, site: &Site, name: &str) -> Option<String> {
        let mut mark = Mark::default();
        let script =
            site.refresh(name, None, &mut mark).map_err(|error| self.failure = Some(error));
        self.marks.insert(name.to_owned(), mark);
        let script = script.ok()??;
        self.scripts.insert(name.to_owned(), script.clone());
        Some(script)
    }
}
