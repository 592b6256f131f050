//! What an owner does to him: backups, files put back by hand, two machines, and ten years.

mod age;
mod backups;
mod by_hand;
mod log;
mod migration;
mod two_machines;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::model::{Answer, Api, FakeModel};
use crate::support::stage::{BIA, MARTA, PIPO, Run, Stage};

/// A note, a letter answered and one pending.
fn lived_in() -> Stage {
    let (stage, model) = (Stage::new(), FakeModel::start(Api::Anthropic));
    stage.whisper(BIA, PIPO, "adoro milho");
    model.script([Answer::say("Que bom, Bia!").and("lembrar", json!({"texto": "gosta de milho"}))]);
    Run::of(stage.command(&["pensar"]).envs(model.env())).ok();
    stage.whisper(MARTA, PIPO, "vem almoçar?");
    stage.pipo(&["rotina", "--caixa"]).ok();
    stage
}

fn store_of(stage: &Stage) -> PathBuf {
    stage.village_dir().join("pipo.db")
}

#[track_caller]
fn assert_whole(path: &Path) {
    let db = rusqlite::Connection::open(path).unwrap();
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
}

fn remembers_the_corn(stage: &Stage) -> bool {
    stage.pipo(&["memoria"]).ok().contains("gosta de milho")
}

fn is_paused(stage: &Stage) -> bool {
    stage.pipo(&["rotina", "--seco"]).ok().contains("em pausa")
}

/// Those in the village's folder whose names begin so, in order.
fn files(stage: &Stage, prefix: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(stage.village_dir()).unwrap().map(Result::unwrap);
    let named = files.filter(|file| file.file_name().to_str().unwrap().starts_with(prefix));
    let mut paths: Vec<_> = named.map(|file| file.path()).collect();
    paths.sort();
    paths
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}
