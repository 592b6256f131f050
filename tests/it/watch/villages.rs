//! Several villages in one process.

use crate::support::stage::{KEY, MARTA, Stage};
use crate::support::supabase::{API_KEY, Fault};
use crate::support::wait_until;
use crate::support::watcher::{Watcher, wait_for_letter};

#[test]
fn a_village_that_hangs_or_does_not_exist_holds_no_other_up() {
    let (stage, hung) = (Stage::new(), Stage::new());
    hung.server.hook(|_| Some(Fault::StallBefore));
    let other = stage.server.found("VILA-00000-0000S", "Vila do Jatobá");
    other.replace(stage.village.rows());
    stage.settings(&format!(
        "agenda = '0 0 1 1 *'
         [[vilas]]
         chave = 'VILA-WPE0Q-XTFQ6'
         supabase_url = '{}'
         supabase_key = '{API_KEY}'
         [[vilas]]
         chave = 'VILA-ZZZZZ-ZZZ1S'
         [[vilas]]
         chave = '{KEY}'
         [[vilas]]
         chave = '{}'
         intervalo = '1s'",
        hung.server.url(),
        other.invite_key,
    ));
    let watcher = Watcher::spawn(stage.command(&["rotina", "--vigiar"]).env_remove("PIPO_CHAVE"));

    stage.say(MARTA, "aqui é o Ipê");
    let letter = serde_json::json!({"tipo": "RECADO", "texto": "aqui é o Jatobá"});
    wait_until("he is in both channels", || stage.village.listeners() + other.listeners() == 2);
    other.store(&stage.stamped(MARTA, letter));
    wait_for_letter(&stage, "aqui é o Ipê");
    wait_until("the other letter is shown under its village", || {
        let out = watcher.out();
        out.lines().any(|line| line.contains("[Vila do Jatobá]") && line.contains("é o Jatobá"))
    });
    wait_until("the missing village is named by its place", || {
        watcher.err().contains("[vila=2] não há vila com essa chave")
    });
    assert_eq!(stage.inbox().len(), 1);
}
