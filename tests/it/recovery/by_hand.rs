//! Files and folders that a person copies, puts back, edits or deletes.

use std::fs;
use std::path::Path;

use pipo_engine::calendar::DAY_MS;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use super::{assert_whole, files, is_paused, lived_in, remembers_the_corn, store_of};
use crate::released::copy as copy_folder;
use crate::support::stage::{KEY, MARTA, PIPO, Run, Stage, column};
use crate::support::wait_until;
use crate::support::watcher::{Watcher, wait_for_letter};

/// Leaves the files as a kill would, in the middle of a write that changes every letter.
fn kill_a_writer(store: &Path, journal_mode: &str, journal: &str) {
    let (db, journal) = (Connection::open(store).unwrap(), store.with_extension(journal));
    db.pragma_update(None, "journal_mode", journal_mode).unwrap();
    db.execute_batch(
        "BEGIN; CREATE TABLE filler AS SELECT zeroblob(100000); UPDATE letters SET attempt = 7",
    )
    .unwrap();
    if journal_mode == "WAL" { db.execute_batch("COMMIT") } else { db.cache_flush() }.unwrap();
    let left = [store, &journal].map(|path| (path, fs::read(path).unwrap()));
    drop(db);
    left.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
}

const JOURNALS: [(&str, &str); 2] = [("DELETE", "db-journal"), ("WAL", "db-wal")];

#[test]
fn a_store_put_back_or_removed_after_a_kill_opens_whole() {
    for ((mode, journal), is_removed) in
        JOURNALS.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let stage = lived_in();
        let copy = fs::read(store_of(&stage)).unwrap();
        stage.say(MARTA, "depois");
        stage.pipo(&["rotina", "--caixa"]).ok();
        stage.pipo(&["pausa"]).ok();
        kill_a_writer(&store_of(&stage), mode, journal);
        if is_removed {
            fs::remove_file(store_of(&stage))
        } else {
            fs::write(store_of(&stage), copy)
        }
        .unwrap();

        stage.pipo(&["rotina", "--caixa"]).ok();
        assert_whole(&store_of(&stage));
        assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?", "depois"], "{mode}");
        assert_eq!((remembers_the_corn(&stage), is_paused(&stage)), (!is_removed, false));
    }
}

#[test]
fn a_stores_own_journal_is_still_applied() {
    for ((mode, journal), attempt) in JOURNALS.into_iter().zip([0, 7]) {
        let stage = lived_in();
        kill_a_writer(&store_of(&stage), mode, journal);
        stage.pipo(&["caixa"]).ok();
        assert_whole(&store_of(&stage));
        let db = Connection::open(store_of(&stage)).unwrap();
        assert_eq!(
            db.query_row("SELECT max(attempt) FROM letters", [], |row| row.get(0)),
            Ok(attempt)
        );
    }
}

#[test]
fn a_copy_that_he_made_can_be_put_back_by_hand_after_a_killed_watcher() {
    let stage = lived_in();
    stage.pipo(&["copia"]).ok();
    let watcher = Watcher::listening(&stage, &[]);
    stage.say(MARTA, "depois");
    wait_for_letter(&stage, "depois");
    drop(watcher);
    fs::copy(&files(&stage, "copia-manual")[0], store_of(&stage)).unwrap();

    stage.pipo(&["rotina"]).ok();
    stage.pipo(&["copia"]).ok();
    assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?", "depois"]);
    assert_eq!(stage.inbox().len(), 3);
}

#[cfg(unix)]
#[test]
fn a_watcher_takes_up_a_folder_that_is_put_back_under_it() {
    for is_removed_first in [true, false] {
        let (stage, backup) = (lived_in(), TempDir::new().unwrap());
        stage.pipo(&["pausa"]).ok();
        copy_folder(&stage.village_dir(), backup.path());
        stage.pipo(&["volta"]).ok();
        let watcher = Watcher::listening(&stage, &["--caixa"]);
        stage.say(MARTA, "antes");
        wait_for_letter(&stage, "antes");
        // The pass is over once its lock is free.
        stage.pipo(&["rotina", "--caixa"]).ok();

        watcher.signal("STOP");
        if is_removed_first {
            fs::remove_dir_all(stage.village_dir()).unwrap();
        }
        copy_folder(backup.path(), &stage.village_dir());
        watcher.signal("CONT");
        stage.say(MARTA, "depois");
        wait_until("he has both letters", || stage.pending().len() == 3);
        wait_for_letter(&stage, "depois");
        assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?", "antes", "depois"]);
        assert!(is_paused(&stage));
        assert_whole(&store_of(&stage));
    }
}

#[test]
fn a_copied_folder_is_ignored() {
    let stage = lived_in();
    for suffix in [".bak", "-velha", " (1)"] {
        let copy = stage.data.path().join(format!("{}{suffix}", stage.village.charter.id));
        copy_folder(&stage.village_dir(), &copy);
    }
    stage.whisper(MARTA, PIPO, "depois");
    stage.pipo(&["rotina", "--caixa"]).ok();
    stage.pipo(&["pausa"]).ok();
    assert!(is_paused(&stage));
    assert_eq!(column(&stage.pending(), "texto"), ["vem almoçar?", "depois"]);
}

/// With no copy to mend it from, unless `has_a_copy`.
fn damaged_addresses(has_a_copy: bool) -> impl Iterator<Item = Stage> {
    let damages: [fn(String) -> String; 3] = [
        |_| String::new(),
        |text| text.chars().take(40).collect(),
        |text| {
            let mut address: Value = text.parse().unwrap();
            address.as_object_mut().unwrap().remove("servidor");
            address.to_string()
        },
    ];
    damages.into_iter().map(move |damage| {
        let stage = lived_in();
        let path = stage.village_dir().join("vila.json");
        fs::write(&path, damage(fs::read_to_string(&path).unwrap())).unwrap();
        if !has_a_copy {
            files(&stage, "copia").iter().for_each(|copy| fs::remove_file(copy).unwrap());
        }
        stage.whisper(MARTA, PIPO, "depois");
        stage
    })
}

#[test]
fn a_damaged_address_is_mended_from_a_copy() {
    for stage in damaged_addresses(true) {
        let run = Run::of(&mut stage.bare(&["rotina", "--caixa"]));
        assert!(run.err.contains("vila.json") && run.ok().contains("depois"));
        assert_eq!(Run::of(&mut stage.bare(&["rotina", "--caixa"])).err, "");
    }
}

#[test]
fn with_no_copy_a_damaged_address_is_named_and_the_advice_works() {
    for stage in damaged_addresses(false) {
        Run::of(&mut stage.bare(&["rotina"])).fails(1, "vila.json");
        Run::of(&mut stage.bare(&["rotina", KEY])).fails(1, "vila.json");
        stage.pipo(&["entrar", KEY]).ok();
        assert!(Run::of(&mut stage.bare(&["caixa"])).ok().contains("depois"));
        assert!(remembers_the_corn(&stage));
    }
}

#[test]
fn a_damaged_choice_of_village_is_mended_if_there_is_only_one_and_else_named() {
    let stage = lived_in();
    let (current, bare) = (stage.data.path().join("atual"), |it| Run::of(&mut stage.bare(it)));
    fs::write(&current, [0xff; 9]).unwrap();
    assert!(bare(&["caixa"]).ok().contains("vem almoçar?"));

    stage.server.found("VILA-00000-0000S", "Vila Vizinha");
    stage.pipo(&["entrar", "VILA-00000-0000S"]).ok();
    fs::write(&current, "").unwrap();
    bare(&["caixa"]).fails(1, "atual sumiu ou está danificado");
    bare(&["entrar", KEY]).ok();
    assert!(bare(&["caixa"]).ok().contains("vem almoçar?"));
}

#[test]
fn zeros_in_the_inbox_are_passed_over_with_one_warning() {
    let stage = lived_in();
    let file = fs::File::options().append(true).open(stage.inbox_path()).unwrap();
    file.set_len(file.metadata().unwrap().len() + 20_000_000).unwrap();
    for (text, is_warned) in [("depois", true), ("mais uma", false)] {
        stage.say(MARTA, text);
        assert_eq!(stage.pipo(&["rotina", "--caixa"]).err.contains("20000000 bytes"), is_warned);
    }
    let lines = pipo_inbox::file::lines(fs::File::open(stage.inbox_path()).unwrap()).unwrap();
    assert_eq!(stage.pipo(&["caixa", "--todas", "--json"]).ok().lines().collect::<Vec<_>>(), lines);
    assert_eq!(lines.len(), 4);
}

#[test]
fn a_new_store_beside_the_old_inbox_reads_on_from_its_last_line() {
    let stage = Stage::new();
    stage.say(MARTA, "antes");
    stage.pipo(&["rotina", "--caixa"]).ok();
    fs::remove_file(store_of(&stage)).unwrap();
    stage.say(MARTA, "no meio");
    stage.wait(9 * DAY_MS);
    stage.pipo(&["rotina", "--caixa"]).ok();
    assert_eq!(column(&stage.inbox(), "texto"), ["antes", "no meio"]);
}
