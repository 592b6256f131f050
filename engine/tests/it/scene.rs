//! A village set up and checked in a few words.
//!
//! A path is a place in the game's JSON, and may start at a player or a farm: `ana.xp`,
//! `h00.tiles.0`. A setup is `path=value …`, and a command is `TIPO field=value …`, sent by Ana
//! unless it has `por`. A value is JSON, or else plain text.

use std::collections::BTreeSet;

use pipo_engine::{Builtin, Charter, Command, Event, Refusal, Rules, World};
use serde_json::{Value, json};

/// Ana, Bia and Caio live in a row, at `h00`, `h10` and `h20`.
const PLAYERS: [&str; 3] = ["ana", "bia", "caio"];

/// The command changes exactly this, besides `seq`. A change is `path+n`, `path-n`, `path=value`,
/// or `+path` and `-path` for an object that comes or goes.
#[track_caller]
pub(crate) fn changes(setup: &str, command: &str, expected: &str) {
    let mut scene = Scene::new(setup);
    let before = scene.0.clone();
    scene.run(command).unwrap();
    let mut found = BTreeSet::new();
    differences("", &before, &scene.0, &mut found);
    assert_eq!(found, expected.split_whitespace().map(String::from).collect());
}

/// The commands, parted by `;`, are accepted and leave these `path=value`s.
#[track_caller]
pub(crate) fn gives(setup: &str, commands: &str, expected: &str) {
    let mut scene = Scene::new(setup);
    for command in commands.split(';') {
        scene.run(command).unwrap();
    }
    scene.has(expected);
}

/// The command is refused for this reason, and changes nothing.
#[track_caller]
pub(crate) fn refuses(setup: &str, command: &str, expected: Refusal) {
    let mut scene = Scene::new(setup);
    let before = scene.0.clone();
    assert_eq!(scene.run(command), Err(expected));
    assert_eq!(scene.0, before);
}

pub(crate) fn lacks(what: &str, need: i64, have: i64) -> Refusal {
    Refusal::Lacks { what: what.into(), need, have }
}

pub(crate) fn unknown(name: &str) -> Refusal {
    Refusal::UnknownName(name.into())
}

/// The setup of the least experience that `level` takes.
pub(crate) fn at_level(level: i64) -> String {
    format!("ana.xp={}", 5 * (level - 1) * level)
}

pub(crate) struct Scene(Value);

impl Scene {
    pub(crate) fn empty() -> Self {
        let charter = Charter { id: "1".into(), name: "Vila".into(), seed: "vila".into() };
        Self(json!(*Builtin::new().found(&charter).unwrap().world().unwrap()))
    }

    /// The clock is at 1000, and each commons at 50.
    pub(crate) fn new(setup: &str) -> Self {
        let mut scene = Self::empty();
        for id in PLAYERS {
            scene.run(&format!("ENTRAR por={id} nome={id} em=1000")).unwrap();
        }
        scene.set("comuns.agua=50 comuns.floresta=50 comuns.solo=50 comuns.harmonia=50");
        scene.set(setup);
        scene
    }

    pub(crate) fn set(&mut self, setup: &str) {
        for (path, value) in pairs(setup) {
            *steps(path).fold(&mut self.0, |place, step| match step.parse::<usize>() {
                Ok(index) => &mut place[index],
                Err(_) => &mut place[step],
            }) = value;
        }
        self.0 = json!(self.world());
    }

    pub(crate) fn run(&mut self, command: &str) -> Result<Vec<Event>, Refusal> {
        let (kind, fields) = command.trim().split_once(' ').unwrap_or((command.trim(), ""));
        let mut json = json!({"tipo": kind, "id": "1", "por": "ana"});
        pairs(fields).for_each(|(field, value)| json[field] = value);
        let mut referee = Builtin::referee(self.world());
        let outcome = referee.apply(&Command::parse(json.to_string())).unwrap().outcome;
        self.0 = json!(*referee.world().unwrap());
        outcome
    }

    pub(crate) fn world(&self) -> World {
        serde_json::from_value(self.0.clone()).unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> &Value {
        let pointer: String = steps(path).map(|step| format!("/{step}")).collect();
        self.0.pointer(&pointer).unwrap_or(&Value::Null)
    }

    #[track_caller]
    pub(crate) fn has(&self, expected: &str) {
        for (path, value) in pairs(expected) {
            match (self.get(path).as_f64(), value.as_f64()) {
                (Some(found), Some(value)) => {
                    assert!((found - value).abs() < 1e-6, "{path}={found}")
                }
                _ => assert_eq!(*self.get(path), value, "{path}"),
            }
        }
    }
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, Value)> {
    text.split_ascii_whitespace().map(|pair| {
        let (key, value) = pair.split_once('=').unwrap();
        (key, serde_json::from_str(value).unwrap_or_else(|_| value.into()))
    })
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    let root = match path.split('.').next().unwrap() {
        player if PLAYERS.contains(&player) => Some("jogadores"),
        farm if farm.len() == 3 && farm.starts_with('h') => Some("herdades"),
        _ => None,
    };
    root.into_iter().chain(path.split('.'))
}

fn differences(path: &str, before: &Value, after: &Value, found: &mut BTreeSet<String>) {
    let mut inside = |key: &str, before, after| {
        let is_root = ["", "jogadores", "herdades"].contains(&path);
        let path = if is_root { key.to_owned() } else { format!("{path}.{key}") };
        differences(&path, before, after, found);
    };
    let change = match (before, after) {
        _ if before == after || path == "seq" => return,
        (Value::Object(old), Value::Object(new)) => {
            return old.keys().chain(new.keys()).for_each(|k| inside(k, &before[k], &after[k]));
        }
        (Value::Array(old), Value::Array(new)) => {
            let places = 0..old.len().max(new.len());
            return places.for_each(|i| inside(&i.to_string(), &before[i], &after[i]));
        }
        (Value::Object(_), _) => format!("-{path}"),
        (_, Value::Object(_)) => format!("+{path}"),
        (Value::Number(_), _) | (_, Value::Number(_)) => {
            let [old, new] = [before, after].map(|it| it.as_f64().unwrap_or_default());
            format!("{path}{:+}", new - old)
        }
        _ => format!("{path}={}", after.to_string().trim_matches('"')),
    };
    found.insert(change);
}
