//! A log that is restored or has a hole, and a writer who is not in it.

use std::sync::atomic::{AtomicUsize, Ordering};

use pipo_engine::Row;
use serde_json::json;

use super::lived_in;
use crate::support::model::{Answer, Api, FakeModel};
use crate::support::stage::{MARTA, PIPO, Run, Stage, column};
use crate::support::supabase::{Endpoint, Fault};

#[test]
fn a_letter_in_the_place_of_one_that_he_gave_up_on_is_answered() {
    let (stage, model) = (Stage::new(), FakeModel::start(Api::Anthropic));
    let think = || Run::of(stage.command(&["pensar"]).envs(model.env()));
    let (backup, place) = (stage.village.rows(), stage.whisper(MARTA, PIPO, "que raiva, travou"));
    model.think(|_| Answer::call("voar", json!({})));
    think();
    assert!(stage.pipo(&["diario"]).ok().contains("desistiu"));

    stage.village.replace(backup);
    assert_eq!(stage.whisper(MARTA, PIPO, "vem almoçar?"), place);
    model.think(|_| Answer::say("Quem me dera!"));
    think().ok();
    assert_eq!(column(&stage.sent("RECADO"), "texto").pop().unwrap(), "Quem me dera!");
}

#[test]
fn a_log_restored_between_two_pages_is_not_joined_to_the_old_one() {
    for (page_rows, filler) in [(1000, 0), (1, 0), (120, 150)] {
        for pages_before in 1..=2 {
            let stage = lived_in();
            let backup = stage.village.rows();
            let grow = |texts: &[&str]| {
                stage.village.replace(backup.clone());
                stage.say(MARTA, texts[0]);
                (0..filler)
                    .for_each(|n| _ = stage.village.store_raw(&format!("{}-{n}", texts[0]), "0"));
                texts[1..].iter().for_each(|text| _ = stage.say(MARTA, text));
                stage.village.rows()
            };
            let restored = grow(&["um", "dois", "três"]);
            grow(&["perdida"]);

            let (village, reads) = (stage.village.clone(), AtomicUsize::new(0));
            stage.server.set_page_rows(page_rows);
            stage.server.hook(move |call| {
                let is_read = call.endpoint == Endpoint::Read;
                if is_read && reads.fetch_add(1, Ordering::SeqCst) == pages_before {
                    village.replace(restored.clone());
                }
                None
            });
            (0..2).for_each(|_| _ = stage.pipo(&["rotina", "--caixa"]).ok());
            assert_eq!(
                column(&stage.pending(), "texto"),
                ["vem almoçar?", "um", "dois", "três"],
                "after {pages_before} pages of {page_rows}"
            );
        }
    }
}

#[test]
fn he_waits_for_a_row_that_a_page_lacks_and_says_so() {
    for rows_before_the_hole in 0..3 {
        let stage = lived_in();
        let missing = stage.village.last_ordem() + rows_before_the_hole;
        ["um", "dois", "três"].iter().for_each(|text| _ = stage.say(MARTA, text));
        let rows = stage.village.rows();
        stage.server.hook(move |call| {
            let after =
                call.arguments["p_desde"].as_u64().filter(|_| call.endpoint == Endpoint::Read)?;
            let page = rows.iter().filter(|row| row.ordem > after && row.ordem != missing);
            Some(Fault::Reply(
                200,
                format!("[{}]", page.map(Row::to_json).collect::<Vec<_>>().join(",")),
            ))
        });
        let length = stage.village.last_ordem();
        stage.pipo(&["rotina"]).fails(1, &format!("falta a linha {missing} "));
        assert_eq!(stage.village.last_ordem(), length);

        stage.server.heal();
        assert_eq!(stage.pipo(&["rotina", "--caixa"]).err, "");
        assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?", "um", "dois", "três"]);
    }
}

#[test]
fn a_cache_that_lacks_a_row_is_rebuilt_and_no_letter_is_given_up_for_lost() {
    let stage = lived_in();
    let cache = rusqlite::Connection::open(stage.village_dir().join("cache.db")).unwrap();
    cache.execute("DELETE FROM rows WHERE ordem = ?", [stage.village.last_ordem() - 1]).unwrap();
    drop(cache);
    stage.pipo(&["rotina", "--caixa"]).ok();
    assert!(stage.pipo(&["conferir"]).ok().contains(&stage.world().fingerprint()));
    assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?"]);
}

#[test]
fn someone_whom_a_full_village_refused_costs_no_call() {
    let (stage, model) = (Stage::new(), FakeModel::start(Api::Anthropic));
    for n in 5..=9 {
        stage.play(&format!("primo-{n}"), json!({"tipo": "ENTRAR", "nome": format!("Primo {n}")}));
    }
    let arrivals = stage.pipo(&["rotina", "--caixa"]).ok().matches("Primo").count();
    stage.pipo(&["caixa", "--dispensar", &column(&stage.pending(), "ordem").join(",")]).ok();
    let refused = stage.play("zeca-0001", json!({"tipo": "ENTRAR", "nome": "Zeca"}));
    assert_eq!((arrivals, stage.refused()), (5, vec![refused]));

    stage.whisper("zeca-0001", PIPO, "me deixa entrar, Pipo");
    stage.say("zeca-0001", "alguém me ouve?");
    Run::of(stage.command(&["pensar"]).envs(model.env())).ok();
    assert_eq!((model.calls(), stage.pending().len()), (0, 3));
}
