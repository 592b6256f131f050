//! A watcher hears the family through Realtime, and trusts only the log.

use std::time::Instant;

use serde_json::json;

use crate::support::stage::{BIA, MARTA, Stage, column};
use crate::support::supabase::{Endpoint, Fault};
use crate::support::wait_until;
use crate::support::watcher::{Watcher, wait_for_letter};

#[test]
fn each_broadcast_brings_its_letter_long_before_the_next_pass() {
    let stage = Stage::new();
    let _watcher = Watcher::listening(&stage, &[]);
    for text in ["primeira", "segunda", "terceira"] {
        stage.say(MARTA, text);
        wait_for_letter(&stage, text);
    }
    assert_eq!(column(&stage.inbox(), "texto"), ["primeira", "segunda", "terceira"]);
}

#[test]
fn a_flood_of_forged_broadcasts_makes_no_letter_and_few_requests() {
    let stage = Stage::new();
    let _watcher = Watcher::listening(&stage, &["--caixa"]);
    let (began, forged) = (Instant::now(), json!({"tipo": "RECADO", "texto": "falsa", "ordem": 6}));
    wait_until("the flood has gone on for a while", || {
        (0..20).for_each(|_| stage.village.broadcast(&stage.stamped(BIA, forged.clone())));
        began.elapsed().as_secs() >= 2
    });
    stage.say(MARTA, "verdadeira");
    wait_for_letter(&stage, "verdadeira");

    assert_eq!(column(&stage.inbox(), "texto"), ["verdadeira"]);
    // Two requests a read: one read a second, besides the first few.
    let allowed = 2 * (began.elapsed().as_secs() as usize + 10);
    assert!(stage.server.calls(Endpoint::Read) <= allowed);
}

#[test]
fn what_was_said_during_a_drop_is_read_on_rejoining_and_the_drop_is_told_once() {
    let stage = Stage::new();
    let watcher = Watcher::listening(&stage, &["--caixa"]);
    let down = Fault::Reply(503, String::new());
    stage.server.hook(move |call| (call.endpoint == Endpoint::Socket).then(|| down.clone()));
    stage.server.drop_sockets();
    wait_until("he has tried twice more", || stage.server.calls(Endpoint::Socket) >= 3);
    stage.say(MARTA, "ninguém ouviu");
    stage.server.heal();

    wait_for_letter(&stage, "ninguém ouviu");
    assert_eq!(watcher.err().matches("fiquei sem o tempo real").count(), 1);
}

#[test]
fn a_letter_whose_read_failed_is_fetched_without_another_broadcast() {
    let stage = Stage::new();
    let watcher = Watcher::listening(&stage, &["--caixa"]);
    stage.server.hook(|_| Some(Fault::Reply(540, String::new())));
    stage.say(MARTA, "bom dia");
    wait_until("the read has failed", || watcher.err().contains("pausado"));
    stage.server.heal();
    wait_for_letter(&stage, "bom dia");
}

#[test]
fn a_dry_watcher_shows_each_letter_once_and_changes_nothing() {
    let stage = Stage::new();
    let watcher = Watcher::listening(&stage, &["--seco"]);
    for text in ["primeira", "segunda"] {
        stage.say(MARTA, text);
        wait_until("the letter is shown", || watcher.out().contains(text));
    }
    assert_eq!(watcher.out().matches("primeira").count(), 1);
    assert_eq!((stage.server.calls(Endpoint::Send), stage.inbox().len()), (0, 0));
}
