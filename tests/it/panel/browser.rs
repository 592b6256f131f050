//! The panel in a real browser. The steps are in `tests/interop/panel/visit.js`.

use std::process::Command;

use super::local;
use super::served::Served;
use crate::support::stage::{MARTA, Run, Stage};

const TOKEN: &str = "uma senha bem comprida";

#[test]
#[ignore = "needs Chromium, and `npm ci` in tests/interop/panel"]
fn a_newcomer_tries_the_whole_loop_in_chromium() {
    let stage = Stage::new();
    stage.say(MARTA, "<img src=x onerror=alert(1)> travou");
    let panel = Served::start(local::command(&stage, &[]).env("PIPO_PAINEL_SENHA", TOKEN));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/interop/panel/visit.js");
    let said = Run::of(Command::new("node").args([script, &panel.origin(), TOKEN])).ok();
    assert!(said.ends_with("all well\n"), "{said}");
}
