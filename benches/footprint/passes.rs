//! Whole processes on a long log: a replay, a first pass, and a pass with nothing new.

use std::path::Path;
use std::process::Command;

use pipo_engine::calendar::MINUTE_MS;
use tempfile::TempDir;

use crate::process::{Cost, cost, pipo};
use crate::support::supabase::FakeSupabase;
use crate::{logs, report};

const RUNS: usize = 7;
/// Timed inside Node, so that its start-up does not flatter us.
const YARDSTICK: &str = "const began = performance.now();
    const rows = require('fs').readFileSync(process.argv[1], 'utf8').split('\\n').filter(Boolean).map(l => JSON.parse(l));
    console.log(rows.length && (performance.now() - began) / 1000);";

pub(crate) fn measure(log: &Path) {
    let server = FakeSupabase::start();
    let (village, last_ms) = logs::host(&server, log);
    let length = village.last_ordem() as usize;
    let rotina = |data: &TempDir| {
        let mut command = pipo(&server, data.path(), &["rotina", &village.invite_key]);
        let worked = server.time_working();
        let cost = cost(command.env("PIPO_AGORA", (last_ms + MINUTE_MS).to_string()));
        Cost { seconds: cost.seconds - (server.time_working() - worked).as_secs_f64(), ..cost }
    };

    // They take turns, so that a busy moment of the machine weighs on all alike.
    let (mut yardsticks, mut replays, mut firsts, mut laters, mut downloaded) =
        (vec![], vec![], vec![], vec![], 0);
    for _ in 0..RUNS {
        let data = TempDir::new().unwrap();
        yardsticks.push(yardstick(log));
        replays.push(cost(&pipo(&server, data.path(), &["conferir", log.to_str().unwrap()])));
        firsts.push(rotina(&data));
        // Passes go on until his chores are done, and the first that sends nothing is measured.
        for passes in 0.. {
            assert!(passes < 100, "he never runs out of chores");
            let (rows, served) = (village.last_ordem(), server.bytes_served());
            let later = rotina(&data);
            if village.last_ordem() == rows {
                downloaded = downloaded.max(server.bytes_served() - served);
                laters.push(later);
                break;
            }
        }
        village.replace(village.rows().into_iter().take(length));
    }

    let yardstick = median(yardsticks);
    report("yardstick", yardstick * 1000.0, "ms", None);
    for (what, costs, yardsticks, megabytes) in [
        ("conferir", replays, 0.3, 30.0),
        ("first pass", firsts, 1.5, 50.0),
        ("later pass", laters, 0.04, 20.0),
    ] {
        let seconds = median(costs.iter().map(|cost| cost.seconds).collect());
        report(what, seconds * 1000.0, "ms", None);
        report("", seconds / yardstick, "yardsticks", Some(yardsticks));
        report(
            "",
            costs.iter().map(|cost| cost.peak_mb).fold(0.0, f64::max),
            "MB",
            Some(megabytes),
        );
    }
    report("later pass, downloaded", downloaded as f64 / 1000.0, "KB", Some(1.0));
}

/// The seconds that Node takes to read the file and parse each line.
fn yardstick(log: &Path) -> f64 {
    let output = Command::new("node")
        .args(["-e", YARDSTICK])
        .arg(log)
        .output()
        .expect("the yardstick needs Node");
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
