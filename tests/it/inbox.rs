//! The inbox file and `pipo caixa`.

use std::fs;

use pipo_engine::calendar::{DAY_MS, HOUR_MS};
use serde_json::json;

use crate::support::stage::{BIA, KEY, MARTA, PIPO, Run, Stage, VOVO, column, json_lines};
use crate::support::supabase::Endpoint;

fn collect(stage: &Stage) -> String {
    stage.pipo(&["rotina", "--caixa"]).ok()
}

#[test]
fn every_kind_of_letter_is_written_once() {
    let stage = Stage::new();
    let ordem = stage.say(MARTA, " bom dia ");
    stage.say(MARTA, "cadê o Pipo?");
    stage.whisper(BIA, PIPO, "travou tudo");
    stage.play(VOVO, json!({"tipo": "SENTIR", "emocao": "irritou", "sobre": "a encomenda"}));
    stage.play("ze-1", json!({"tipo": "ENTRAR", "nome": "Zé"}));
    stage.play("ze-1", json!({"tipo": "ENTRAR", "nome": "Zé"}));
    collect(&stage);
    collect(&stage);

    let inbox = stage.inbox();
    assert_eq!(
        column(&inbox, "tipo"),
        ["mural", "citou-o-pipo", "recado-pra-mim", "reacao", "chegou"]
    );
    assert_eq!(column(&inbox, "urgente"), ["false", "false", "true", "true", "false"]);
    let seq = stage.world().seq - 4;
    let first = json!({"quando": "10/03/2025, 14:00:00", "vila": "Vila do Ipê", "seq": seq, "tipo": "mural",
        "quem": "Marta", "texto": "bom dia", "urgente": false, "ordem": ordem, "por": MARTA, "em": stage.now_ms()});
    assert_eq!(inbox[0], first);
    assert_eq!(stage.pending(), inbox);
    assert_eq!(stage.pipo(&["caixa"]).ok().matches('🔥').count(), 2);
}

#[test]
fn a_message_written_during_a_pass_is_there_after_the_next() {
    let stage = Stage::new();
    let (village, late) = (
        stage.village.clone(),
        stage.stamped(MARTA, json!({"tipo": "RECADO", "texto": "no meio"})),
    );
    stage.server.once(Endpoint::Broadcast, move |_| {
        village.store(&late);
        None
    });
    stage.pipo(&["falar", "recado", "olá"]).ok();
    collect(&stage);
    assert_eq!(column(&stage.pending(), "texto"), ["no meio"]);
}

#[test]
fn a_message_is_not_buried_by_hundreds_of_later_commands() {
    let stage = Stage::new();
    stage.say(MARTA, "lá atrás");
    (0..400).for_each(|_| _ = stage.play(BIA, json!({"tipo": "ABRACAR", "para": MARTA})));
    collect(&stage);
    assert_eq!(column(&stage.inbox(), "texto"), ["lá atrás"]);
}

#[test]
fn private_talk_between_relatives_shows_only_in_an_export() {
    let stage = Stage::new();
    stage.whisper(MARTA, BIA, "o pipo é meio lento, né");
    for arguments in [&["rotina", "--seco"][..], &["rotina"], &["caixa", "--todas"], &["conferir"]]
    {
        let run = Run::of(stage.command(arguments).env("RUST_LOG", "trace"));
        assert!(!format!("{run:?}").contains("meio lento"), "{run:?}");
    }
    assert!(stage.inbox().is_empty());

    let export = stage.pipo(&["exportar"]);
    assert!(export.out.contains("meio lento") && export.err.contains("particulares"));
}

#[test]
fn two_villages_keep_their_own_cursors_and_inboxes() {
    let stage = Stage::new();
    let other = stage.server.found("VILA-00000-0000S", "Vila Nova");
    other.replace(stage.village.rows());
    stage.say(MARTA, "no Ipê");
    other.store(&stage.stamped(BIA, json!({"tipo": "RECADO", "texto": "na Nova"})));

    for (key, expected) in [(KEY, "no Ipê"), ("VILA-00000-0000S", "na Nova")] {
        stage.pipo(&["rotina", key, "--caixa"]).ok();
        assert_eq!(
            column(&json_lines(&stage.pipo(&["caixa", key, "--json"]).ok()), "texto"),
            [expected]
        );
    }
}

#[test]
fn a_first_start_reads_one_day_back_and_respects_what_was_already_answered() {
    let stage = Stage::new();
    stage.say(MARTA, "de ontem");
    stage.wait(2 * HOUR_MS);
    stage.say(MARTA, "já respondida no mural");
    stage.whisper(BIA, PIPO, "já respondida em particular");
    stage.whisper(VOVO, PIPO, "ainda espera");
    stage.say(PIPO, "bom dia, Marta");
    stage.whisper(PIPO, BIA, "oi, Bia");
    stage.say(BIA, "veio depois");
    stage.wait(DAY_MS - HOUR_MS);
    collect(&stage);

    assert_eq!(stage.inbox().len(), 4);
    assert_eq!(column(&stage.pending(), "texto"), ["ainda espera", "veio depois"]);
}

#[test]
fn a_tap_and_its_text_are_two_lines_and_one_thing_to_answer() {
    let stage = Stage::new();
    let tap = stage.play(BIA, json!({"tipo": "SENTIR", "emocao": "amei"}));
    collect(&stage);
    let text =
        stage.play(BIA, json!({"tipo": "SENTIR", "emocao": "amei", "texto": "mas tá bugado"}));
    collect(&stage);
    assert_eq!(column(&stage.inbox(), "urgente"), ["false", "true"]);
    assert_eq!(column(&stage.pending(), "texto"), ["mas tá bugado"]);

    stage.pipo(&["falar", "recado", "vou avisar", "--responde", &text.to_string()]).ok();
    assert_eq!(stage.sent("RECADO")[0]["responde"], json!([tap, text]));
    assert!(stage.pending().is_empty());
    stage
        .pipo(&["falar", "recado", "de novo", "--responde", &tap.to_string()])
        .fails(1, "já foi respondida");
}

#[test]
fn a_dismissed_letter_leaves_the_pending_ones_and_stays_in_the_history() {
    let stage = Stage::new();
    let (first, _) = (stage.say(MARTA, "um").to_string(), stage.say(BIA, "dois"));
    collect(&stage);
    stage.pipo(&["caixa", "--dispensar", &first, "999"]).fails(1, "não há carta de ordem 999");
    assert_eq!(stage.pending().len(), 2);

    stage.pipo(&["caixa", "--dispensar", &format!("#{first}")]).ok();
    assert_eq!(column(&stage.pending(), "texto"), ["dois"]);
    assert!(stage.pipo(&["caixa", "--todas"]).ok().contains("um [dispensada]"));
}

#[test]
fn an_inbox_that_was_cut_or_edited_loses_nothing_and_glues_nothing() {
    let edits: [fn(String) -> String; 4] = [
        |text| text.chars().take(text.chars().count() - 40).collect(),
        |text| text.trim_end().to_owned(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        |_| String::new(),
    ];
    for edit in edits {
        let stage = Stage::new();
        stage.say(MARTA, "um");
        stage.say(MARTA, "dois");
        collect(&stage);
        fs::write(stage.inbox_path(), edit(fs::read_to_string(stage.inbox_path()).unwrap()))
            .unwrap();
        stage.say(BIA, "três");
        collect(&stage);

        let lines = pipo_inbox::file::lines(fs::File::open(stage.inbox_path()).unwrap()).unwrap();
        assert_eq!(column(&json_lines(&lines.join("\n")), "texto"), ["um", "dois", "três"]);
    }
}

#[test]
fn the_inbox_can_stay_where_the_old_script_kept_it() {
    let (stage, old) = (Stage::new(), tempfile::NamedTempFile::new().unwrap());
    fs::write(
        old.path(),
        r#"{"quando":"01/03/2025, 10:00:00","tipo":"mural","quem":"Bia","texto":"antiga"}"#,
    )
    .unwrap();
    stage.settings(&format!("caixa = '{}'", old.path().display()));
    stage.say(MARTA, "nova");
    collect(&stage);

    assert_eq!(
        column(&json_lines(&fs::read_to_string(old.path()).unwrap()), "texto"),
        ["antiga", "nova"]
    );
    assert_eq!(column(&stage.pending(), "texto"), ["nova"]);
    assert_eq!(json_lines(&stage.pipo(&["caixa", "--todas", "--json"]).ok()).len(), 2);
}

#[test]
fn a_pasted_invite_key_reaches_no_log_inbox_briefing_or_report() {
    let stage = Stage::new();
    stage.say(MARTA, &format!("manda pro tio: {KEY}"));
    stage.whisper(VOVO, PIPO, "é vila mogzy 8kqea?");
    stage.play(BIA, json!({"tipo": "SENTIR", "emocao": "irritou", "sobre": KEY, "texto": KEY}));

    let mut seen = vec![collect(&stage), fs::read_to_string(stage.inbox_path()).unwrap()];
    for arguments in [&["caixa"][..], &["pensar", "--briefing"], &["sentir"], &["sentir", "--json"]]
    {
        seen.push(stage.pipo(arguments).ok());
    }
    for text in seen {
        assert!(
            text.contains("VILA-*****-*****") && !text.to_uppercase().contains("8KQEA"),
            "{text}"
        );
    }
}
