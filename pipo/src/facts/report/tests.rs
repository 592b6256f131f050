//! Both reports against a log small enough to count by eye.

use pipo_engine::Builtin;
use pipo_engine::calendar::HOUR_MS;
use serde_json::{Value, json};

use super::*;

/// 10 March 2025, 00:00 in the village.
const MIDNIGHT_MS: i64 = 1_741_575_600_000;
const NOW_MS: i64 = MIDNIGHT_MS + 8 * DAY_MS + 12 * HOUR_MS;

/// Day, hour, minute, sender, and the command.
const LOG: &str = r#"
0 10 00 marta-1 "tipo":"ENTRAR","nome":"Marta"
0 10 05 bia-2   "tipo":"ENTRAR","nome":"Bia"
0 10 06 pipo-3  "tipo":"ENTRAR","nome":"Pipo"
0 10 10 marta-1 "tipo":"PLANTAR","tile":0,"cultura":"trigo"
0 10 11 bia-2   "tipo":"SENTIR","emocao":"irritou","sobre":"a encomenda"
0 10 12 bia-2   "tipo":"SENTIR","emocao":"irritou","sobre":"a encomenda","texto":"pede\u001b[2J\npão"
0 10 13 bia-2   "tipo":"SENTIR","emocao":"saudade","texto":"recusado"
0 10 20 marta-1 "tipo":"COLHER","tile":0
0 23 30 davi-4  "tipo":"ENTRAR","nome":"Davi"
1 09 00 marta-1 "tipo":"VENDER","cultura":"trigo","quantidade":2
1 09 04 marta-1 "tipo":"RECADO","para":"bia-2","texto":"segredo"
1 09 05 pipo-3  "tipo":"PRESENTEAR","para":"bia-2","recurso":"moedas","quantidade":5
1 09 06 davi-4  "tipo":"COLHER","tile":0
7 20 00 marta-1 "tipo":"SENTIR","emocao":"amei","sobre":"a horta"
7 20 30 marta-1 "tipo":"SENTIR","emocao":"travei","sobre":"A Encomenda"
7 22 00 bia-2   "tipo":"CORTAR"
"#;

fn chronicle(seed: &str) -> Chronicle {
    replay(seed, LOG)
}

fn replay(seed: &str, log: &str) -> Chronicle {
    let charter = Charter { id: "1".into(), name: "Vila do Ipê".into(), seed: seed.into() };
    let mut chronicler = Chronicler::new(&Builtin::new(), &charter).unwrap();
    for (index, line) in log.trim().lines().enumerate() {
        let (head, fields) = line.split_at(line.find('"').unwrap());
        let head: Vec<_> = head.split_whitespace().collect();
        let [day, hour, minute] = [0, 1, 2].map(|i| head[i].parse::<i64>().unwrap());
        let at_ms = MIDNIGHT_MS + day * DAY_MS + hour * HOUR_MS + minute * MINUTE_MS;
        let json = format!(r#"{{"id":"{index}","por":"{}","em":{at_ms},{fields}}}"#, head[3]);
        chronicler.note(&Command::parse(json)).unwrap();
    }
    chronicler.chronicle().unwrap()
}

fn life() -> Value {
    json!(chronicle("semente").life(NOW_MS))
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_day_counts_accepted_rows_in_village_time() {
    let days = &life()["dias"];
    assert_eq!(column(days, "ativos"), json!([3, 1, 0, 0, 0, 0, 0, 2, 0]));
    assert_eq!(column(days, "comandos_da_familia"), json!([7, 2, 0, 0, 0, 0, 0, 3, 0]));
    assert_eq!(column(days, "comandos_do_pipo"), json!([1, 1, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(days[7]["sentimentos"], json!({"amei": 1, "travei": 1}));
    let forest = column(&column(days, "comuns"), "floresta");
    assert_eq!(forest, json!([100, 100, 100, 100, 100, 100, 100, 97, 97]));
}

#[test]
fn returns_sittings_and_absences_are_as_counted_by_eye() {
    let life = life();
    assert_eq!(life["retorno_dia_1"], json!({"voltaram": 1, "de": 3}));
    assert_eq!(life["retorno_dia_7"], json!({"voltaram": 2, "de": 3}));
    // They lasted 0, 0, 4, 7, 20 and 30 minutes.
    assert_eq!(life["sessoes"], json!({"total": 6, "mediana_minutos": 5.5, "maior_minutos": 30.0}));
    assert_eq!(life["maximo_ao_mesmo_tempo"], 2);
    assert_eq!(life["sumidos"], json!([life["pessoas"][2]["pseudonimo"]]));
}

#[test]
fn nobody_has_failed_to_return_before_the_day_is_over() {
    let life = json!(chronicle("semente").life(MIDNIGHT_MS + 7 * DAY_MS + 23 * HOUR_MS));
    assert_eq!(life["retorno_dia_7"], json!({"voltaram": 2, "de": 2}));
}

#[test]
fn a_wrong_clock_neither_stretches_the_series_nor_hides_an_absence() {
    let stray = |day| format!(r#"{day} 10 00 davi-4 "tipo":"RECADO","texto":"oi""#);
    let life = replay("semente", &format!("{LOG}{}\n{}", stray(-9000), stray(9000))).life(NOW_MS);
    let life = json!(life);
    assert_eq!(life["dias"].as_array().unwrap().len(), 9);
    assert_eq!(life["pessoas"][2]["dias_sem_jogar"], 1);
}

#[test]
fn commands_coins_and_pipos_share_are_as_counted_by_eye() {
    let life = life();
    let commands = json!({"ENTRAR": 3, "SENTIR": 4, "PLANTAR": 1, "COLHER": 1, "VENDER": 1, "RECADO": 1, "CORTAR": 1});
    assert_eq!(life["comandos"], commands);
    let coins = json!({"ganhas": {"vendas": 4, "presentes": 5}, "gastas": {"sementes": 1}});
    assert_eq!(life["moedas"], coins);
    assert_eq!(life["pipo"], json!({"comandos": 2, "fatia": 0.143}));
}

#[test]
fn the_shared_report_has_no_name_id_or_text() {
    let shared = life().to_string().to_lowercase();
    for private in ["marta", "bia", "davi", "pipo-3", "ipê", "a encomenda", "pão", "segredo"] {
        assert!(!shared.contains(private), "{private}");
    }
}

#[test]
fn pseudonyms_are_stable_in_a_village_and_differ_in_another() {
    let marta = |seed| chronicle(seed).pseudonyms.of(&"marta-1".into());
    assert_eq!(marta("semente"), marta("semente"));
    assert_ne!(marta("semente"), marta("outra"));
}

#[test]
fn a_tap_and_its_text_are_one_feeling() {
    let felt = json!(chronicle("semente").feelings(0));
    assert_eq!(felt["total"], 3);
    assert_eq!(column(&felt["por_pessoa"], "total"), json!([2, 1]));
    assert_eq!(column(&felt["escritos"], "quem"), json!(["Bia"]));
    let sore =
        json!([{"nome": "a encomenda", "total": 2, "sentimentos": {"irritou": 1, "travei": 1}}]);
    assert_eq!(felt["onde_doi"], sore);
}

#[test]
fn feelings_before_the_period_are_left_out() {
    assert_eq!(json!(chronicle("semente").feelings(NOW_MS - 7 * DAY_MS))["total"], 2);
}

#[test]
fn the_terminal_gets_names_and_bars_but_no_control_characters() {
    let chronicle = chronicle("semente");
    let shown = format!("{}{}", chronicle.feelings(0), chronicle.life(NOW_MS));
    assert!(shown.contains("  Bia    1 ████████████              😤 1\n"), "{shown}");
    assert!(shown.contains("😤 Bia (a encomenda): “pede\u{fffd}[2J pão”"), "{shown}");
    assert!(shown.contains("Sumiram: Davi (há 8 dias)"), "{shown}");
}
