//! Ctrl+C and SIGTERM.

use std::sync::Mutex;
use std::sync::mpsc::channel;

use pipo_engine::calendar::DAY_MS;

use crate::support::stage::Stage;
use crate::support::supabase::{Endpoint, Fault};
use crate::support::wait_until;
use crate::support::watcher::Watcher;

#[test]
fn either_signal_ends_a_watcher_with_success() {
    for signal in ["INT", "TERM"] {
        let stage = Stage::new();
        let watcher = Watcher::listening(&stage, &["--caixa"]);
        watcher.signal(signal);
        let run = watcher.finish();
        assert_eq!((run.code, run.err.lines().last()), (Some(0), Some("parei de vigiar")));
    }
}

#[test]
fn a_server_that_hangs_does_not_hold_up_the_exit() {
    for endpoint in [Endpoint::Find, Endpoint::Read, Endpoint::Send] {
        let stage = Stage::new();
        stage.wait(DAY_MS);
        stage.server.hook(move |call| (call.endpoint == endpoint).then_some(Fault::StallBefore));
        let watcher = Watcher::spawn(&mut stage.command(&["rotina", "--vigiar"]));
        wait_until("the request hangs", || stage.server.calls(endpoint) > 0);
        watcher.signal("TERM");
        watcher.finish().ok();
    }
}

#[test]
fn the_command_in_flight_is_finished_and_shown_to_the_browsers() {
    let stage = Stage::new();
    stage.wait(DAY_MS);
    let (release, released) = channel();
    let released = Mutex::new(released);
    stage.server.once(Endpoint::Send, move |_| released.lock().unwrap().recv().ok()?);
    let watcher = Watcher::spawn(&mut stage.command(&["rotina", "--vigiar"]));
    wait_until("the day turn is in flight", || stage.server.calls(Endpoint::Send) > 0);
    watcher.signal("TERM");
    release.send(Some(Fault::Delay(std::time::Duration::from_millis(300)))).unwrap();

    assert!(watcher.finish().ok().contains('✓'));
    assert_eq!((stage.server.calls(Endpoint::Send), stage.village.broadcasts().len()), (1, 1));
}
