//! The official Supabase client, playing a browser beside a watcher.

use std::process::Command;

use serde_json::json;

use crate::support::stage::{KEY, MARTA, Stage, json_lines};
use crate::support::supabase::API_KEY;
use crate::support::watcher::{Watcher, wait_for_letter};

const BROWSER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/interop/supabase/browser.js");

#[test]
#[ignore = "needs Node, and `npm ci` in tests/interop/supabase"]
fn the_official_client_wakes_him_and_receives_his_answer() {
    for protocol in ["1.0.0", "2.0.0"] {
        let stage = Stage::new();
        let _watcher = Watcher::listening(&stage, &["--caixa"]);
        stage.say(MARTA, "antes do navegador");
        wait_for_letter(&stage, "antes do navegador");

        let letter = stage.stamped(MARTA, json!({"tipo": "RECADO", "texto": "oi, Pipo 🌱"}));
        let arguments = [&stage.server.url(), API_KEY, protocol, KEY, &letter.to_string()];
        let browser = Watcher::spawn(Command::new("node").arg(BROWSER).args(arguments));
        wait_for_letter(&stage, "oi, Pipo 🌱");
        stage.pipo(&["falar", "recado", "oi, Marta"]).ok();

        let mut answer = stage.sent("RECADO").remove(0);
        answer["ordem"] = stage.village.last_ordem().into();
        let seen = json!({"village": "Vila do Ipê", "broadcast": answer, "stored": answer});
        assert_eq!(json_lines(&browser.finish().ok()), [seen]);
    }
}
