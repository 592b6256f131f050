//! Staying in step with the game: taking up a new version once it has replayed the village.

mod trial;

use std::sync::Arc;

use anyhow::Result;
use pipo_engine::Fault;

use self::trial::Trial;
use super::Village;
use crate::remote::site::SiteAddress;
use crate::resident::referee_choice::Engine;
use crate::resident::site_check::{self, Urgency};
use crate::storage::site_record::{self, SiteRecord};

/// Fewer rows than this are replayed before a letter would be missed.
const ROWS_WORTH_A_THREAD: u64 = 2000;

/// What whoever opened a village does about new versions.
#[derive(Clone)]
pub(crate) enum Role {
    /// Keeps the rules that it was given, unless they are a checkout's.
    Given,
    /// Takes up what others have fetched, on the rows that they have downloaded.
    Offline,
    /// Takes up what others have fetched.
    Guest,
    /// Checks the site when that is due, and waits for the replay.
    Visitor,
    /// Like a visitor, but the first check is thorough, due or not.
    Inspector,
    /// Like a visitor, but goes on during a long replay, and is called when that is over.
    Watcher(Arc<dyn Fn() + Send + Sync>),
}

pub(crate) struct Following {
    /// Where the mirror's rules came from.
    pub(super) engine: Engine,
    pub(super) site: Option<SiteRecord>,
    role: Role,
    /// A site that the operator has just named.
    named: Option<SiteAddress>,
    next: Option<Successor>,
    trial: Option<Trial>,
}

/// The engine that takes over, if it can replay the village.
#[derive(Clone)]
struct Successor {
    engine: Engine,
    /// Whether it has just come from the site, and is not on disk yet.
    is_fetched: bool,
}

impl Successor {
    fn kept(engine: Engine) -> Self {
        Self { engine, is_fetched: false }
    }
}

impl Following {
    pub(crate) fn new(engine: Engine, role: Role, named: Option<SiteAddress>) -> Self {
        Self { engine, site: None, role, named, next: None, trial: None }
    }

    /// The built-in rules stand in until the engine has replayed the village.
    pub(crate) fn postponed(self) -> Self {
        Self { engine: Engine::Builtin, next: Some(Successor::kept(self.engine)), ..self }
    }

    /// Whether the mirror's rules are about to be replaced.
    pub(super) fn is_learning(&self) -> bool {
        self.next.is_some()
    }
}

impl Village {
    /// Where the mirror's rules came from.
    pub(crate) fn engine(&self) -> &Engine {
        &self.following.engine
    }

    /// The game's site and what it tells browsers, if the village has one.
    pub(crate) fn site(&self) -> Option<&SiteRecord> {
        self.following.site.as_ref()
    }

    /// It needs no lock. Until a checkout's new scripts load, it fails and nothing is sent.
    pub(crate) fn follow_the_game(&mut self) -> Result<()> {
        if self.mirror.is_dry() {
            return Ok(());
        }
        if self.following.next.is_none() {
            self.following.next = self.look_for_news()?;
        }
        let Some(next) = self.following.next.clone() else { return Ok(()) };
        let Some(outcome) = self.try_out(&next.engine)? else { return Ok(()) };
        self.following.next = None;
        match (outcome, &next.engine) {
            (Ok(()), _) => self.take_up(next),
            (Err(error), Engine::Site(edition)) if error.is::<Fault>() => {
                let now_ms = self.clock.now_ms();
                if let Some(site) = &mut self.following.site {
                    site.copy.take_if(|copy| *copy == edition.digest);
                    site.reject(error.to_string(), now_ms);
                }
                self.save_the_site()
            }
            (Err(error), _) => {
                self.following.next = Some(next);
                Err(error)
            }
        }
    }

    /// Reads what others have noted of the site, and notes one that the operator has named.
    pub(super) fn recall_the_site(&mut self) -> Result<()> {
        if matches!(self.following.role, Role::Given) {
            return Ok(());
        }
        let known = SiteRecord::read(&self.home.dir);
        self.following.site = match self.following.named.take() {
            Some(named) => Some(SiteRecord::moved(known.clone(), &named)),
            None => known.clone(),
        };
        if self.following.site == known { Ok(()) } else { self.save_the_site() }
    }

    fn look_for_news(&mut self) -> Result<Option<Successor>> {
        // A dry run saves nothing, so what it has found out is only in memory.
        if !self.is_dry() {
            self.recall_the_site()?;
        }
        let reloaded =
            self.mirror.rules().is_stale().then(|| Successor::kept(self.engine().clone()));
        if matches!(self.engine(), Engine::Checkout(_)) {
            return Ok(reloaded);
        }
        let (urgency, now_ms) = (self.urgency(), self.clock.now_ms());
        let Following { site: Some(site), engine, role, .. } = &mut self.following else {
            return Ok(reloaded);
        };
        let mut kept = None;
        if !matches!(engine, Engine::Site(ours) if site.copy.as_ref() == Some(&ours.digest)) {
            kept = site.read_copy(&self.home.dir);
            site.copy = kept.as_ref().map(|kept| kept.digest.clone());
        }
        let before = site.checks.tried_ms;
        let found = match role {
            Role::Given | Role::Offline | Role::Guest => None,
            _ => site_check::check(site, &self.net, now_ms, urgency)?,
        };
        if matches!(role, Role::Inspector) {
            *role = Role::Visitor;
        }
        // A new version is noted only once it is judged, so that a kill in between loses nothing.
        if found.is_none() && site.checks.tried_ms != before {
            self.save_the_site()?;
        }
        let is_fetched = found.is_some();
        let engine = found.or(kept).map(|edition| Engine::Site(edition.into()));
        Ok(engine.map(|engine| Successor { engine, is_fetched }).or(reloaded))
    }

    fn urgency(&self) -> Urgency {
        match self.following.role {
            Role::Inspector => Urgency::Now,
            _ if self.has_doubts() => Urgency::Doubt,
            _ => Urgency::Routine,
        }
    }

    /// How `next` fared on the village's log, or `None` while another thread is finding out.
    fn try_out(&mut self, next: &Engine) -> Result<Option<Result<()>>> {
        if let Some(trial) = &self.following.trial {
            let outcome = trial.outcome();
            self.following.trial.take_if(|_| outcome.is_some());
            return Ok(outcome);
        }
        // It is tried on the whole log, even if the old rules broke down on the latest rows.
        let downloaded = match self.following.role {
            Role::Offline => Ok(()),
            _ => self.mirror.catch_up(&*self.log, None),
        };
        downloaded.or_else(|error| if error.is::<Fault>() { Ok(()) } else { Err(error) })?;
        let (is_long, is_resident) = (self.state().cursor > ROWS_WORTH_A_THREAD, self.me().is_ok());
        match &self.following.role {
            Role::Watcher(done) if is_long && is_resident && !self.is_dry() => {
                let trial = Trial::start(next, &self.home, self.net.stop(), Arc::clone(done))?;
                self.following.trial = Some(trial);
                Ok(None)
            }
            _ => Ok(Some(trial::run(next, &self.home, self.net.stop()))),
        }
    }

    fn take_up(&mut self, Successor { engine, is_fetched }: Successor) -> Result<()> {
        let (rules, now_ms, is_dry) = (engine.load()?, self.clock.now_ms(), self.is_dry());
        if let (true, Engine::Site(edition), Some(site)) =
            (is_fetched, &engine, &mut self.following.site)
        {
            if !is_dry {
                site_record::save_copy(&self.home.dir, edition)?;
            }
            site.copy = Some(edition.digest.clone());
            site.confirm(now_ms);
            self.save_the_site()?;
        }
        if !self.engine().is_builtin() && rules.digest() != self.mirror.rules().digest() {
            tracing::info!("o jogo foi atualizado, e o Pipo já joga pelas regras novas");
        }
        self.mirror.change_rules(rules);
        self.following.engine = engine;
        Ok(())
    }

    fn save_the_site(&self) -> Result<()> {
        self.site().filter(|_| !self.is_dry()).map_or(Ok(()), |site| site.save(&self.home.dir))
    }
}
