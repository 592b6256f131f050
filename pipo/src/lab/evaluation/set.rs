//! The throwaway village in which every scenario is played.
//!
//! Pipo has 12 wheat, 4 maize, and some wood and coins. Vovó Célia's carrot is thirsty, Marta's
//! wheat is ripe, and the beds of Bia and Tio Beto are empty.

use std::sync::Arc;

use anyhow::Result;
use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use pipo_engine::{
    Action, Builtin, Charter, Command, Fact, InviteKey, PlayerId, Stamp, message_limit,
};
use pipo_inbox::{Audience, fold};
use tempfile::TempDir;

use super::scenario::{Line, Remembered, Scenario};
use crate::facts::history::NAME;
use crate::resident::routine::{self, Scope};
use crate::resident::village::{Mode, Parts, Village};
use crate::storage::home::{Address, Home};
use crate::storage::local_log::LocalLog;
use crate::storage::settings::Settings;
use crate::storage::store::notes::Note;
use crate::sys::clock::Clock;
use crate::sys::net::Net;

/// 10 March 2025, 14:00 in the village.
const NOW_MS: i64 = 1_741_626_000_000;
/// With it, the dice make the carrot ask for water.
const SEED: &str = "ensaio";
const GRANDMOTHER: &str = "Vovó Célia";
const RESIDENTS: [&str; 5] = ["Marta", "Bia", GRANDMOTHER, "Tio Beto", NAME];

pub(super) struct Set {
    pub village: Village,
    _dir: TempDir,
}

/// Commands in order, each with a time that only moves forward.
struct Script {
    commands: Vec<Command>,
    at_ms: i64,
}

impl Set {
    /// With the scenario's letters collected and waiting.
    pub(super) fn build(scenario: &Scenario, net: &Net) -> Result<Self> {
        let dir = TempDir::new()?;
        let charter =
            Charter { id: "ensaio".into(), name: "Vila do Ipê".into(), seed: SEED.into() };
        let home =
            Home::new(dir.path(), Address { key: InviteKey::generate(0), charter, server: None })?;
        let mut script = Script::backdrop();
        scenario.earlier.iter().for_each(|line| script.say(line));
        let last_earlier = script.commands.len() as u64;
        scenario.letters.iter().for_each(|line| script.say(line));
        let log = LocalLog::open(&home.dir)?;
        log.send_all(&script.commands)?;

        let parts = Parts {
            settings: Arc::new(Settings { data_dir: dir.path().to_owned(), ..Settings::default() }),
            home,
            log: Box::new(log),
            rules: Box::new(Builtin::new()),
            net: net.clone(),
            clock: Clock::Manual(Arc::new(NOW_MS.into())),
            id_seed: 0,
        };
        let mut village = Village::open(parts, Mode::Live)?;
        routine::run(&mut village, Scope::Inbox, &mut |_| {})?;
        let pending = village.store.letters().pending()?;
        let earlier: Vec<_> =
            pending.iter().map(|l| l.ordem).filter(|ordem| *ordem <= last_earlier).collect();
        village.store.letters().dismiss(&earlier)?;
        for Remembered { about, text, private } in &scenario.notes {
            let (about, text) = (id(about), text.clone());
            let audience = Audience::of(private.then_some(&about));
            village.store.notes().keep(&Note {
                about,
                text,
                audience,
                letter: 0,
                at_ms: NOW_MS - DAY_MS,
            })?;
        }
        Ok(Self { village, _dir: dir })
    }

    /// The names of those for whom he has just done, whispered or noted something.
    pub(super) fn people_reached(&self) -> Result<Vec<String>> {
        let state = self.village.state();
        let acted = state.history.done_since(NOW_MS).filter_map(|(_, fact)| match fact {
            Fact::Said { to, .. } => to.as_ref(),
            _ => fact.beneficiary(),
        });
        let (world, notes) = (state.referee.world()?, self.village.store.notes().all()?);
        let noted =
            notes.iter().filter(|(_, note)| note.at_ms == NOW_MS).map(|(_, note)| &note.about);
        Ok(acted.chain(noted).map(|person| world.name_of(person).to_owned()).collect())
    }

    pub(super) fn message_units(&self) -> Result<usize> {
        Ok(message_limit(&*self.village.state().referee, self.village.me()?)?)
    }
}

impl Script {
    fn backdrop() -> Self {
        let mut script = Self { commands: Vec::new(), at_ms: NOW_MS - 3 * DAY_MS };
        for name in RESIDENTS {
            script.say(&Line { by: name.into(), arrives: true, ..Line::default() });
        }
        // Reactions are the one source of experience that leaves the farms as they are.
        for name in [NAME, GRANDMOTHER].repeat(30) {
            script.say(&Line { by: name.into(), emotion: Some("amei".into()), ..Line::default() });
        }
        for (tile, crop) in
            [["trigo"; 6].as_slice(), &["milho"; 2]].concat().into_iter().enumerate()
        {
            script.play(NAME, &plant(tile, crop));
            script.at_ms += 10 * MINUTE_MS;
            script.play(NAME, &Action::Harvest { farm: None, tile });
            script.play(NAME, &if tile < 3 { Action::Cut } else { Action::Wake });
        }
        script.at_ms = NOW_MS - 30 * MINUTE_MS;
        script.commands.push(Command::day_turn(pipo_engine::calendar::date(NOW_MS), script.at_ms));
        script.play(GRANDMOTHER, &plant(0, "cenoura"));
        script.play("Marta", &plant(2, "trigo"));
        script.at_ms = NOW_MS - 5 * MINUTE_MS;
        script
    }

    fn say(&mut self, line: &Line) {
        let text = line.text.clone();
        let action = match &line.emotion {
            _ if line.arrives => {
                Action::Join { name: line.by.clone(), sprite: None, farm_name: None }
            }
            Some(emotion) => {
                Action::Feel { emotion: emotion.as_str().into(), about: line.about.clone(), text }
            }
            None => Action::Say { text, to: line.private.then(|| id(NAME)) },
        };
        self.play(&line.by, &action);
    }

    fn play(&mut self, name: &str, action: &Action) {
        let stamp = Stamp::new(self.commands.len().to_string(), &id(name), self.at_ms);
        self.commands.push(Command::new(&stamp, action));
    }
}

fn plant(tile: usize, crop: &str) -> Action {
    Action::Plant { farm: None, tile, crop: crop.into() }
}

fn id(name: &str) -> PlayerId {
    fold(name).replace(' ', "-").as_str().into()
}
