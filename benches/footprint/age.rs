//! What age and backlogs cost: a folder on its first day, against the same after ten years.

use std::process::Command;

use pipo_engine::calendar::{self, DAY_MS, MINUTE_MS, SECOND_MS};
use pipo_engine::{InviteKey, Ordem};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::passes::median;
use crate::process::{Cost, cost, pipo};
use crate::report;
use crate::support::supabase::{FakeSupabase, HostedVillage};

/// 1 January 2025, 08:00 in the village.
const START_MS: i64 = 1_735_729_200_000;
const DAYS: i64 = 3650;
const LETTERS_A_DAY: i64 = 30;
const RUNS: usize = 7;
const PIPO: &str = "pipo-0000";
const WRITERS: [&str; 3] = ["Marta", "Bia", "Zeca"];
const IDLE: [&[&str]; 3] = [&["rotina"], &["rotina", "--seco"], &["caixa"]];

/// Ten years of letters, of which none is answered, and then all.
pub(crate) fn decade() {
    for (title, is_answered) in [("unanswered", false), ("answered", true)] {
        println!(" {title}");
        let mut folder = Folder::new();
        folder.live(0..1, is_answered);
        let young = IDLE.map(|command| folder.typical(command));
        let caught_up = folder.live(1..DAYS, is_answered);
        for (command, young) in IDLE.into_iter().zip(young) {
            let (old, name) = (folder.typical(command), command.join(" "));
            report(&format!("{name}, first day"), young.seconds * 1000.0, "ms", None);
            report("", young.peak_mb, "MB", None);
            let about = |figure: f64| Some(figure.ceil());
            report(
                &format!("{name}, ten years"),
                old.seconds * 1000.0,
                "ms",
                about(young.seconds * 2000.0),
            );
            report("", old.peak_mb, "MB", about(young.peak_mb + 3.0));
        }
        report("collecting them all at once", caught_up.seconds, "s", None);
        folder.now_ms += DAY_MS;
        let copying = cost(&folder.command(&["rotina", "--caixa"]));
        report("the pass that makes the day's copy", copying.seconds * 1000.0, "ms", None);
        report("", copying.peak_mb, "MB", None);
        let store = folder.data.path().join(&folder.village.charter.id).join("pipo.db");
        report("pipo.db", store.metadata().unwrap().len() as f64 / 1e6, "MB", None);
    }
}

/// One pass that finds so many commands to reply to.
pub(crate) fn backlog() {
    let [few, many] = [250, 1000].map(|replies| {
        let mut folder = Folder::new();
        let ask = json!({"tipo": "RECADO", "texto": "/pipo combinados", "para": PIPO});
        for n in 0..replies as usize {
            // Any faster would be a flood.
            folder.now_ms += 11 * SECOND_MS;
            folder.play(WRITERS[n % 3], ask.clone());
        }
        let seconds = cost(&folder.command(&["rotina"])).seconds;
        assert!(folder.village.last_ordem() >= 2 * replies);
        report(&format!("{replies} replies"), seconds, "s", None);
        seconds
    });
    report("for 4 times the replies", many / few, "times", Some(5.0));
}

struct Folder {
    server: FakeSupabase,
    village: HostedVillage,
    data: TempDir,
    now_ms: i64,
}

impl Folder {
    fn new() -> Self {
        let server = FakeSupabase::start();
        let village = server.found(InviteKey::generate(1).expose(), "Vila Velha");
        let folder = Self { server, village, data: TempDir::new().unwrap(), now_ms: START_MS };
        for (id, name) in WRITERS.map(|name| (name, name)).into_iter().chain([(PIPO, "Pipo")]) {
            folder.play(id, json!({"tipo": "ENTRAR", "nome": name}));
        }
        folder
    }

    /// Gives the cost of the pass that collects those days. Others follow until one is idle.
    fn live(&mut self, days: std::ops::Range<i64>, is_answered: bool) -> Cost {
        for (day, n) in days.flat_map(|day| (0..LETTERS_A_DAY).map(move |n| (day, n))) {
            self.now_ms = START_MS + day * DAY_MS + n * 20 * MINUTE_MS;
            let text = format!("gente, a horta hoje rendeu {} cestos", day * LETTERS_A_DAY + n);
            let letter =
                self.play(WRITERS[n as usize % 3], json!({"tipo": "RECADO", "texto": text}));
            if is_answered {
                let id = format!("{PIPO}:r:{letter}:0:0");
                self.play(PIPO, json!({"id": id, "tipo": "RECADO", "texto": "Que beleza!", "responde": [letter]}));
            }
        }
        let collecting = cost(&self.command(&["rotina"]));
        let is_idle = |_: &u32| {
            let rows = self.village.last_ordem();
            cost(&self.command(&["rotina"]));
            self.village.last_ordem() == rows
        };
        (0..100).find(is_idle).expect("he never runs out of chores");
        collecting
    }

    /// The median time and the highest peak.
    fn typical(&self, arguments: &[&str]) -> Cost {
        let costs = [(); RUNS].map(|()| cost(&self.command(arguments)));
        let peak_mb = costs.iter().map(|cost| cost.peak_mb).fold(0.0, f64::max);
        Cost { seconds: median(costs.map(|cost| cost.seconds).to_vec()), peak_mb }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = pipo(&self.server, self.data.path(), arguments);
        command.env("PIPO_CHAVE", &self.village.invite_key);
        command.env("PIPO_AGORA", self.now_ms.to_string());
        command
    }

    fn play(&self, by: &str, mut command: Value) -> Ordem {
        if command["id"].is_null() {
            command["id"] = format!("{by}:{}", self.village.last_ordem()).into();
        }
        command["por"] = by.into();
        command["em"] = self.now_ms.into();
        command["data"] = calendar::date(self.now_ms).to_string().into();
        self.village.store(&command)
    }
}
