//! `pipo simular`, and what it shows about a week with the default manners.

use serde_json::Value;

use crate::support::stage::Stage;

fn simulate(stage: &Stage, arguments: &[&str]) -> Value {
    serde_json::from_str(&stage.pipo(&[&["simular", "--json"], arguments].concat()).ok()).unwrap()
}

#[test]
fn in_a_simulated_week_he_shortens_the_waits_and_leaves_the_fun_to_the_family() {
    let figures = simulate(&Stage::empty(), &["--dias", "7"]);
    for temper in ["solidaria", "egoista"] {
        let figure =
            |run: &str, path: &str| figures[temper][run].pointer(path).unwrap().as_i64().unwrap();
        let with_him = |path| figure("com_pipo", path);
        assert!(
            with_him("/espera_mediana_min") <= 25
                && figure("sem_pipo", "/espera_mediana_min") > 100
        );
        assert!(with_him("/familia/xp") > figure("sem_pipo", "/familia/xp"));
        assert!(with_him("/pipo/comandos") <= 7 * 75);
        assert!(with_him("/pipo/comandos") * 4 < with_him("/familia/comandos"));
        let zeros = [
            "/pipo/recusados",
            "/pipo/obras_terminadas",
            "/pipo/colheitas_de_quem_joga",
            "/dias_de_pressagio/floresta",
        ];
        assert_eq!(zeros.map(with_him), [0; 4]);
    }
}

#[test]
fn a_seed_reproduces_a_run_and_nothing_is_sent_or_kept() {
    let stage = Stage::empty();
    let run = |seed| simulate(&stage, &["--dias", "1", "--semente", seed])["solidaria"].clone();
    assert_eq!(run("5"), run("5"));
    assert_ne!(run("5"), run("6"));
    assert!(stage.village.rows().is_empty() && !stage.village_dir().exists());
}

#[test]
fn it_tries_the_operators_own_manners() {
    let stage = Stage::empty();
    stage.settings("[corpo]\ntarefas_por_dia = 5");
    assert_eq!(simulate(&stage, &["--dias", "1"])["solidaria"]["com_pipo"]["pipo"]["comandos"], 5);
}

#[test]
fn the_table_has_both_tempers_charts_and_a_verdict() {
    let table = Stage::empty().pipo(&["simular", "--dias", "2"]).ok();
    for part in [
        "Família simulada: 2 dias",
        "família egoísta",
        "harmonia  sem Pipo",
        "█",
        "contra a egoísta",
    ] {
        assert!(table.contains(part), "no {part} in {table}");
    }
}

#[test]
fn days_out_of_range_are_wrong_usage() {
    for days in ["0", "366", "sete", "1.5"] {
        Stage::empty().pipo(&["simular", "--dias", days]).fails(2, "de 1 a 365");
    }
}
