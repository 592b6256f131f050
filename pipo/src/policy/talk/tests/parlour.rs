//! A village in memory, in which relatives write and free talk answers.

use pipo_engine::calendar::MINUTE_MS;
use pipo_engine::{Action, Builtin, Charter, Command, PlayerId, Stamp, Tables, World};
use pipo_inbox::Sorter;
use pipo_prompts::Sentences;

use crate::facts::almanac::Almanac;
use crate::facts::state::State;
use crate::policy::agreement::Change;
use crate::policy::agreement::{Agreements, Hours};
use crate::policy::door::Door;
use crate::policy::limits::Limits;
use crate::policy::plan::Origin;
use crate::policy::scene::Scene;
use crate::policy::talk::{Intent, Memory, Response, Spoken, Talk};
use crate::text::speech::BadWords;

pub(super) const BIA: &str = "Bia";
pub(super) const MARTA: &str = "Marta";
pub(super) const PIPO: &str = "Pipo";
const RESIDENTS: [&str; 6] = [BIA, MARTA, "Vovó Célia", "Tio Beto", "Davi", PIPO];
/// A Monday, at 14:00.
const START_MS: i64 = 1_741_626_000_000;

pub(super) struct Parlour {
    state: State,
    pub door: Door,
    memory: Memory,
    now_ms: i64,
}

/// What came of a letter.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub intent: Option<Intent>,
    /// All his messages, joined.
    pub said: String,
    pub acts: Vec<Action>,
    pub changes: Vec<Change>,
    pub settles: bool,
}

impl Parlour {
    pub(super) fn new() -> Self {
        let charter = Charter { id: "v".into(), name: "Vila".into(), seed: "prosa".into() };
        let door = Door {
            limits: Limits::default(),
            bad_words: BadWords::new(&[], &[]),
            agreements: Agreements::default(),
            paused: false,
            quiet_hours: Hours { from: 0, until: 0 },
            trusts_world: true,
        };
        let state = State::new(&Builtin::new(), &charter).unwrap();
        let mut parlour = Self { state, door, memory: Memory::default(), now_ms: START_MS };
        for name in RESIDENTS {
            parlour.play(name, &Action::Join { name: name.into(), sprite: None, farm_name: None });
        }
        parlour
    }

    pub(super) fn world(&self) -> World {
        self.state.referee.project(self.now_ms).unwrap()
    }

    pub(super) fn tables(&self) -> &Tables {
        self.state.referee.tables()
    }

    /// Their summaries, joined.
    pub(super) fn agreements_of(&self, person: &str) -> String {
        let person = PlayerId::from(person);
        let theirs = self.door.agreements.of(&person);
        theirs
            .map(|made| made.summary(&self.state.history, self.tables()))
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub(super) fn wait_minutes(&mut self, minutes: i64) {
        self.now_ms += minutes * MINUTE_MS;
    }

    pub(super) fn play(&mut self, by: &str, action: &Action) -> Command {
        let command = self.stamped(by, action, &[]);
        self.state.apply(&command).unwrap();
        command
    }

    pub(super) fn whisper(&mut self, by: &str, text: &str) -> Outcome {
        self.write(by, &Action::Say { text: text.into(), to: Some(PIPO.into()) })
    }

    pub(super) fn on_the_wall(&mut self, by: &str, text: &str) -> Outcome {
        self.write(by, &Action::Say { text: text.into(), to: None })
    }

    pub(super) fn write(&mut self, by: &str, action: &Action) -> Outcome {
        let (command, world) = (self.play(by, action), self.world());
        let sorter = Sorter { me: &PIPO.into(), world: &world, tables: self.tables() };
        let letter = sorter.letter(&command, self.state.cursor, 0, self.now_ms).unwrap();
        self.memory.letters.push(letter.clone());

        let (Self { state, door, memory, now_ms }, sentences) = (&*self, &Sentences::default());
        let scene = Scene::new(&world, self.tables(), &state.history, &door.agreements, *now_ms);
        let almanac = &Almanac::new(state, sentences, *now_ms).unwrap();
        let rehearse = &|acts: &[Action]| {
            let mut scratch = state.fork().unwrap();
            let verdicts = acts.iter().map(|act| {
                let command = self.stamped(PIPO, act, &[letter.ordem]);
                door.clear(&scratch, Origin::Body, &command, *now_ms).unwrap()?;
                scratch.apply(&command).unwrap();
                Ok(())
            });
            Some(verdicts.collect())
        };
        let scene = scene.unwrap();
        let talk = Talk { scene, door, almanac, sentences, memory, rehearse, message_units: 140 };
        talk.respond(&letter).map(|response| self.carry_out(response)).unwrap_or_default()
    }

    fn carry_out(&mut self, Response { intent, plan, changes, settles, .. }: Response) -> Outcome {
        let (mut said, mut acts) = (Vec::new(), Vec::new());
        for step in plan.steps() {
            let command = self.stamped(PIPO, &step.action, plan.answers());
            let command = step.meaning.iter().fold(command, |command, it| it.mark(command));
            assert_eq!(self.state.apply(&command).unwrap().refusal, None);
            self.memory.spoken.extend(Spoken::of(self.state.cursor, self.now_ms, &command));
            match &step.action {
                Action::Say { text, .. } => said.push(text.clone()),
                act => acts.push(act.clone()),
            }
        }
        changes.iter().for_each(|change| change.apply(&mut self.door.agreements));
        Outcome { intent: Some(intent), said: said.join(" ¶ "), acts, changes, settles }
    }

    fn stamped(&self, by: &str, action: &Action, answers: &[u64]) -> Command {
        let stamp = Stamp::new(self.state.cursor.to_string(), &PlayerId::from(by), self.now_ms);
        Command::new(&Stamp { answers: answers.to_vec(), ..stamp }, action)
    }
}
