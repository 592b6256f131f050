//! `pipo rotina` against a hosted village.

use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS};
use serde_json::json;

use crate::support::stage::{AFTERNOON_MS, BIA, MARTA, PIPO, Run, Stage, column};
use crate::support::supabase::{Endpoint, Fault};

/// A played village in the early afternoon, hours after anyone was there.
fn neglected() -> Stage {
    let stage = Stage::from_vector("family", 1500);
    stage.set_clock(pipo_engine::calendar::midnight_ms(stage.now_ms()) + DAY_MS + 14 * HOUR_MS);
    stage
}

#[test]
fn he_helps_with_a_reason_for_each_chore_and_the_rules_accept_every_row() {
    let stage = neglected();
    let out = stage.pipo(&["rotina"]).ok();

    let chores: Vec<_> =
        out.lines().filter(|line| line.starts_with('✓') && !line.contains("virar")).collect();
    assert!((1..=12).contains(&chores.len()), "{out}");
    assert!(chores.iter().all(|line| line.contains(" — ")), "{out}");
    assert_eq!(stage.village.last_ordem(), 1500 + 1 + chores.len() as u64);
    assert!(stage.village.commands()[1500..].iter().any(|command| command["tipo"] == "AJUDAR"));
    assert_eq!(stage.refused(), [0; 0]);
}

#[test]
fn each_stored_row_is_broadcast_exactly_as_it_is_stored() {
    let stage = neglected();
    stage.pipo(&["rotina"]).ok();

    let mut stored = stage.village.commands().split_off(1500);
    stored.iter_mut().zip(1501..).for_each(|(command, ordem)| command["ordem"] = json!(ordem));
    assert_eq!(stage.village.broadcasts(), stored);
}

#[test]
fn a_later_pass_downloads_only_what_is_new_whatever_the_page_size() {
    let stage = neglected();
    stage.server.set_page_rows(333);
    stage.pipo(&["rotina", "--caixa"]).ok();

    let marta = stage.world().player_named("Marta").unwrap().id.clone();
    // Pages of one row cannot overlap, so each row that another follows is read twice.
    for (page_rows, texts, most_bytes) in
        [(1, ["um", "dois"], 1100), (333, ["três", "quatro"], 1000)]
    {
        let before = stage.server.bytes_served();
        stage.server.set_page_rows(page_rows);
        texts.iter().for_each(|text| _ = stage.say(&marta, text));
        stage.pipo(&["rotina", "--caixa"]).ok();
        assert!(stage.server.bytes_served() - before < most_bytes);
        assert!(column(&stage.inbox(), "texto").ends_with(&texts.map(String::from)));
    }
}

#[test]
fn a_dry_run_shows_the_same_chores_and_changes_nothing() {
    let stage = neglected();
    let marta = stage.world().player_named("Marta").unwrap().id.clone();
    stage.say(&marta, "oi, Pipo");
    let dry = stage.pipo(&["rotina", "--seco"]).ok();

    assert!(dry.contains("oi, Pipo") && dry.contains("virar o dia"), "{dry}");
    assert_eq!(stage.village.last_ordem(), 1501);
    assert_eq!(stage.server.calls(Endpoint::Broadcast), 0);
    assert!(!stage.inbox_path().exists() && stage.pending().is_empty());

    let live = stage.pipo(&["rotina"]).ok();
    let first_deeds =
        |out: &str| out.lines().filter(|l| l.starts_with(['✓', '✉'])).take(3).collect::<String>();
    assert_eq!(first_deeds(&live), first_deeds(&dry));
    assert_eq!(stage.refused(), [0; 0]);
}

#[test]
fn collecting_letters_sends_nothing() {
    let stage = neglected();
    stage.pipo(&["rotina", "--caixa"]).ok();
    assert_eq!(stage.server.calls(Endpoint::Send), 0);
}

#[test]
fn after_a_long_absence_he_turns_seven_days_ending_today() {
    let stage = Stage::new();
    stage.wait(20 * DAY_MS);
    stage.pipo(&["rotina"]).ok();

    let turns: Vec<_> =
        stage.village.commands().into_iter().filter(|c| c["tipo"] == "PASSAR_DIA").collect();
    let days = [10, 11, 12, 13, 14, 15, 16, 30].map(|day| format!("dia:2025-03-{day}"));
    assert_eq!(column(&turns, "id"), days);
}

#[test]
fn a_day_that_a_browser_turned_first_is_not_broadcast_with_his_body() {
    let stage = Stage::new();
    stage.wait(DAY_MS);
    let (village, em) = (stage.village.clone(), stage.now_ms() - 5);
    stage.server.once(Endpoint::Send, move |_| {
        village.store(
            &json!({"id": "dia:2025-03-11", "tipo": "PASSAR_DIA", "data": "2025-03-11", "em": em}),
        );
        None
    });
    stage.pipo(&["rotina"]).ok();

    assert_eq!(stage.world().tick, 2);
    assert!(stage.village.broadcasts().iter().all(|row| row["tipo"] != "PASSAR_DIA"));
}

#[test]
fn a_village_with_no_date_is_woken_first() {
    let stage = Stage::empty();
    stage.village.store(&json!({"id": "a", "tipo": "ENTRAR", "por": PIPO, "nome": " pipo "}));
    stage.pipo(&["rotina"]).ok();

    assert_eq!(stage.village.commands()[1]["tipo"], "ACORDAR");
    assert_eq!(stage.world().date.as_deref(), Some("2025-03-10"));
}

#[test]
fn after_midnight_utc_it_is_still_the_same_day_in_the_village() {
    let stage = Stage::new();
    stage.set_clock(AFTERNOON_MS + 8 * HOUR_MS + 30 * MINUTE_MS);
    let mut command = stage.command(&["falar", "recado", "boa noite"]);
    Run::of(command.env("TZ", "UTC")).ok();
    stage.pipo(&["rotina"]).ok();

    assert_eq!(stage.world().tick, 1);
    assert_eq!(column(&stage.sent("RECADO"), "data"), ["2025-03-10"]);
}

#[test]
fn broken_rows_are_skipped_and_counted() {
    let stage = Stage::new();
    stage.play(MARTA, json!({"tipo": "RECADO", "texto": 5}));
    stage.play(MARTA, json!({"texto": "sem tipo"}));
    stage.village.store_raw("nulo", "null");
    stage.village.store_raw("meio", r#"{"tipo":"RECADO","por":"bia-k2p9","texto":"\ud83d"}"#);
    stage.say(MARTA, &"a".repeat(100_000));
    stage.say(BIA, "ainda estou aqui");
    stage.pipo(&["rotina", "--caixa"]).ok();

    assert_eq!(column(&stage.inbox(), "texto"), ["ainda estou aqui"]);
    assert!(stage.pipo(&["conferir"]).ok().contains("11 comandos, 5 recusados"));
}

#[test]
fn a_command_stored_before_the_connection_was_cut_is_in_the_log_once() {
    let stage = Stage::new();
    stage.server.once(Endpoint::Send, |_| Some(Fault::CutAfter));
    stage.pipo(&["falar", "presente", "--para", "bia", "--recurso", "madeira"]).ok();
    assert_eq!(stage.sent("PRESENTEAR").len(), 1);
}

#[test]
fn a_relative_who_gets_in_first_is_reported_as_such() {
    let stage = Stage::new();
    let spent =
        stage.stamped(PIPO, json!({"tipo": "DOAR", "obra": "ponte", "recursos": {"madeira": 5}}));
    let village = stage.village.clone();
    stage.server.once(Endpoint::Send, move |_| {
        village.store(&spent);
        None
    });
    let run = stage.pipo(&["falar", "presente", "--para", "bia", "--recurso", "madeira"]);
    assert!(run.fails(1, "só tem 0").out.contains("alguém chegou antes"));
}

#[test]
fn a_chore_that_waited_too_long_in_the_outbox_is_dropped() {
    let stage = Stage::new();
    stage.server.hook(|call| (call.endpoint == Endpoint::Send).then_some(Fault::CutBefore));
    stage
        .pipo(&["falar", "presente", "--para", "bia", "--recurso", "moedas", "--qtd", "7"])
        .fails(1, "próxima passada");
    stage.server.heal();
    stage.wait(HOUR_MS);

    assert!(stage.pipo(&["rotina"]).ok().contains("esperou demais"));
    assert!(stage.sent("PRESENTEAR").iter().all(|gift| gift["quantidade"] != 7));
}

#[test]
fn with_a_wrong_clock_nothing_is_sent_and_letters_still_arrive() {
    let stage = Stage::on_the_real_clock();
    stage.say(MARTA, "bom dia");
    stage.server.set_clock_skew_ms(-DAY_MS);
    stage.pipo(&["rotina"]).fails(1, "relógio desta máquina");
    stage.pipo(&["falar", "recado", "oi"]).fails(1, "adiantado");

    assert_eq!(stage.server.calls(Endpoint::Send), 0);
    assert_eq!(stage.inbox().len(), 1);
}

#[test]
fn the_operator_is_told_when_a_relatives_clock_put_the_village_in_the_future() {
    let stage = Stage::on_the_real_clock();
    stage.play(MARTA, json!({"tipo": "ACORDAR", "em": stage.now_ms() + 3 * DAY_MS}));
    let run = stage.pipo(&["rotina"]);
    assert_eq!(run.err.matches("futuro").count(), 1, "{run:?}");
    run.ok();
}

#[test]
fn joining_twice_makes_one_pipo_and_the_village_is_remembered() {
    let stage = Stage::empty();
    stage.play(MARTA, json!({"tipo": "ENTRAR", "nome": "Marta"}));
    assert!(stage.pipo(&["entrar"]).ok().contains("agora mora"));
    assert!(stage.pipo(&["entrar"]).ok().contains("já morava"));
    assert_eq!(stage.world().players.len(), 2);

    let mut bare = stage.command(&["falar", "recado", "cheguei"]);
    bare.env_remove("PIPO_CHAVE").env_remove("SUPABASE_URL").env_remove("SUPABASE_KEY");
    Run::of(&mut bare).ok();
    assert_eq!(stage.sent("RECADO").len(), 1);
}

#[test]
fn of_two_machines_at_work_the_one_behind_stops_after_one_chore() {
    let stage = Stage::new();
    let elsewhere = stage.stamped(PIPO, json!({"tipo": "CORTAR"}));
    let (village, before) = (stage.village.clone(), stage.village.last_ordem());
    stage.server.once(Endpoint::Send, move |_| {
        village.store(&elsewhere);
        None
    });
    assert!(stage.pipo(&["rotina"]).ok().contains("em outra máquina"));
    assert_eq!(stage.village.last_ordem(), before + 2);
}
