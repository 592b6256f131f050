//! A year's log under the game's own scripts, taken from a site as the invite's link names it.
//!
//! The scripts are the stand-in engine's, or those of the checkout that `PIPO_BENCH_GAME` names.

use std::fs;
use std::path::Path;
use std::process::Command;

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};
use tempfile::TempDir;

use crate::passes::median;
use crate::process::{Cost, cost, pipo};
use crate::support::game::Checkout;
use crate::support::site::FakeSite;
use crate::support::supabase::FakeSupabase;
use crate::{logs, report};

const RUNS: usize = 3;
const CHORES: u64 = 12;
const MAX_PASSES: usize = 100;
const ENTRY: &str = "src/engine/motor.js";
/// Timed inside Node, so that its start-up does not flatter us.
const YARDSTICK: &str = "
    import { readFileSync } from 'fs'; import { pathToFileURL } from 'url';
    const { Motor } = await import(pathToFileURL(process.argv[1])), began = performance.now();
    const [head, ...rows] = readFileSync(process.argv[2], 'utf8').trim().split('\\n').map(l => JSON.parse(l));
    const motor = Motor.criar(head.vila);
    for (const row of rows) motor.executar(row.dados);
    console.log((performance.now() - began) / 1000);";
const TARGETS: [(&str, f64); 6] = [
    ("first pass", 3.0),
    ("a pass with 12 chores", 0.05),
    ("a pass with nothing new", 0.01),
    ("relatorio, the second time", 0.1),
    ("sentir, the second time", 0.1),
    ("first pass of a new version", 3.0),
];

pub(crate) fn measure() {
    let (log, mut yardsticks, mut runs) = (logs::year(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let checkout = checkout();
        yardsticks.push(yardstick(&checkout, &log));
        runs.push(run(&checkout, &log));
    }
    let yardstick = median(yardsticks);
    report("Node's replay", yardstick * 1000.0, "ms", None);
    for (place, (what, target)) in TARGETS.into_iter().enumerate() {
        let costs = runs.iter().map(|run| run[place]);
        let seconds = median(costs.clone().map(|cost| cost.seconds).collect());
        report(what, seconds * 1000.0, "ms", None);
        report("", seconds / yardstick, "replays", Some(target));
        report("", costs.map(|cost| cost.peak_mb).fold(0.0, f64::max), "MB", None);
    }
}

/// One cost for each of [`TARGETS`].
fn run(checkout: &Checkout, log: &Path) -> [Cost; 6] {
    let (server, data) = (FakeSupabase::start(), TempDir::new().unwrap());
    let site = FakeSite::start(checkout.path(), &server);
    let (village, mut now_ms) = logs::host(&server, log);
    let mut after = |wait_ms: i64, name: &str| {
        now_ms += wait_ms;
        let arguments = [name, &village.invite_key, "--jogo", &site.url()];
        let mut command = pipo(&server, data.path(), &arguments);
        let (worked, rows) = (server.time_working(), village.last_ordem());
        let cost = cost(command.env("PIPO_AGORA", now_ms.to_string()));
        let seconds = cost.seconds - (server.time_working() - worked).as_secs_f64();
        (Cost { seconds, ..cost }, village.last_ordem() - rows)
    };
    let (first, _) = after(MINUTE_MS, "rotina");
    let mut pass_that_sends = |rows: u64, wait_ms: i64| {
        let mut passes = std::iter::repeat_with(|| after(wait_ms, "rotina")).take(MAX_PASSES);
        passes.find(|&(_, sent)| sent == rows).expect("no pass had that many chores").0
    };
    let (busy, idle) = (pass_that_sends(CHORES, 5 * HOUR_MS), pass_that_sends(0, 0));
    let [relatorio, sentir] = ["relatorio", "sentir"].map(|name| {
        after(0, name);
        after(0, name).0
    });
    let entry = fs::read_to_string(checkout.path().join(ENTRY)).unwrap();
    checkout.write(ENTRY, &format!("{entry}\n// A new version."));
    site.stamp();
    [first, busy, idle, relatorio, sentir, after(HOUR_MS, "rotina").0]
}

/// A copy, since a new version is published into it.
fn checkout() -> Checkout {
    let checkout = Checkout::first();
    checkout.write("package.json", r#"{"type": "module"}"#);
    if let Some(game) = std::env::var_os("PIPO_BENCH_GAME") {
        for script in fs::read_dir(Path::new(&game).join("src/engine")).unwrap() {
            let script = script.unwrap();
            let name = format!("src/engine/{}", script.file_name().display());
            checkout.write(&name, &fs::read_to_string(script.path()).unwrap());
        }
    }
    checkout
}

fn yardstick(checkout: &Checkout, log: &Path) -> f64 {
    let mut node = Command::new("node");
    node.args(["--input-type=module", "-e", YARDSTICK]).arg(checkout.path().join(ENTRY)).arg(log);
    let output = node.output().expect("the yardstick needs Node");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}
