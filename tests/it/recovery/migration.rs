//! From format 1 to today's: a copy first, and nothing lost to a kill.

use std::path::Path;

use rusqlite::Connection;

use super::{assert_whole, files, store_of, text};
use crate::released;
use crate::support::stage::Stage;
use crate::support::wait_until;
use crate::support::watcher::Watcher;

/// Enough for the migration to write to the file before it commits.
const MORE_LETTERS: usize = 2000;

fn format_1() -> Stage {
    released::staged(&Path::new(released::FIXTURES).join("v1"))
}

fn version(path: &Path) -> u32 {
    let db = Connection::open(path).unwrap();
    db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn the_copy_before_a_migration_is_of_the_old_format_and_can_be_restored() {
    let stage = format_1();
    let pending = stage.pending();
    let [copy] = &files(&stage, "copia")[..] else { panic!("not one copy") };
    assert_eq!(version(copy), 1);
    stage.pipo(&["caixa", "--dispensar", &pending[0]["ordem"].to_string()]).ok();
    stage.pipo(&["copia", "--restaurar", text(copy)]).ok();
    assert_eq!(stage.pending(), pending);
    assert!(version(&store_of(&stage)) > 1);
}

#[test]
fn a_kill_in_the_middle_of_a_migration_loses_nothing() {
    let stage = format_1();
    let db = Connection::open(store_of(&stage)).unwrap();
    let more = "WITH n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT ?)
        INSERT INTO letters (row_id, ordem, thread, writer, private, line, filed, held)
        SELECT i, i, i, writer, private, json_set(line, '$.ordem', i), 1, 0
        FROM n, (SELECT * FROM letters LIMIT 1)";
    db.execute(more, [MORE_LETTERS]).unwrap();
    drop(db);
    let bytes = || store_of(&stage).metadata().unwrap().len();

    let before = bytes();
    let pipo = Watcher::spawn(&mut stage.command(&["caixa"]));
    wait_until("the migration has written to the file", || bytes() > before);
    drop(pipo);

    assert_eq!(stage.pending().len(), MORE_LETTERS + 2);
    assert!(stage.pipo(&["memoria"]).ok().contains("gosta de milho"));
    assert_whole(&store_of(&stage));
    assert_eq!(version(&files(&stage, "copia-formato")[0]), 1);
}

#[test]
fn processes_that_start_together_migrate_once() {
    let stage = format_1();
    let runs: Vec<_> = (0..4).map(|_| Watcher::spawn(&mut stage.command(&["caixa"]))).collect();
    let runs: Vec<_> = runs.into_iter().map(Watcher::finish).collect();
    assert_eq!(runs.iter().filter(|run| run.err.contains("atualizei")).count(), 1, "{runs:?}");
    assert!(runs.into_iter().all(|run| run.ok().contains("vem almoçar?")));
}

#[test]
fn nothing_is_migrated_under_a_watcher_of_the_old_format() {
    let stage = format_1();
    let old_watcher = Connection::open(store_of(&stage)).unwrap();
    old_watcher.query_row("SELECT count(*) FROM letters", [], |_| Ok(())).unwrap();
    stage.pipo(&["caixa"]).fails(1, "versão anterior");
    drop(old_watcher);
    assert_eq!((version(&store_of(&stage)), stage.pending().len()), (1, 2));
}
