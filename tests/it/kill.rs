//! The real binary, killed with no warning, loses nothing and doubles nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Instant;

use pipo_engine::calendar::MINUTE_MS;
use serde_json::json;

use crate::support::model::{Answer, Api, FakeModel};
use crate::support::stage::{BIA, MARTA, PIPO, Run, Stage, VOVO, column};
use crate::support::supabase::Fault;
use crate::support::wait_until;
use crate::support::watcher::Watcher;

const RANDOM_KILLS: usize = 40;

/// One letter, which the model answers with a gift and a word.
struct Errand {
    stage: Stage,
    model: FakeModel,
}

impl Errand {
    fn new() -> Self {
        let (stage, model) = (Stage::new(), FakeModel::start(Api::Anthropic));
        stage.whisper(MARTA, PIPO, "tem uma moedinha para mim?");
        let gift = json!({"para": "Marta", "recurso": "moedas", "quantidade": 1});
        model.script([Answer::call("presentear", gift).and_say("Bom proveito, Marta!")]);
        Self { stage, model }
    }

    fn start(&self) -> Watcher {
        Watcher::spawn(self.stage.command(&["pensar"]).envs(self.model.env()))
    }

    #[track_caller]
    fn check_finished_once(&self, model_calls: usize, step: &str) {
        self.start().finish().ok();
        let Self { stage, model } = self;
        let counts =
            [stage.inbox(), stage.sent("PRESENTEAR"), stage.sent("RECADO"), stage.pending()];
        assert_eq!(counts.map(|found| found.len()), [1, 1, 1, 0], "killed at {step}");
        assert_eq!(model.calls(), model_calls, "killed at {step}");
    }
}

/// Reading, filing the letter, deciding, sending and marking as done each end in a request, so
/// this kills him after every one of them.
fn check_killed_at_each_request(stall: &Fault) {
    for fatal in 1..100 {
        let (errand, requests) = (Errand::new(), Arc::new(AtomicUsize::new(0)));
        let (seen, stall) = (requests.clone(), stall.clone());
        errand
            .stage
            .server
            .hook(move |_| (seen.fetch_add(1, SeqCst) + 1 >= fatal).then(|| stall.clone()));
        let mut pipo = errand.start();
        wait_until("the request hangs", || requests.load(SeqCst) >= fatal || pipo.has_ended());
        drop(pipo);
        errand.stage.server.heal();
        errand.check_finished_once(1, &format!("request {fatal}"));
        if requests.load(SeqCst) < fatal {
            return assert!(fatal > 8, "a whole run made only {fatal} requests");
        }
    }
    panic!("the run never ended");
}

#[test]
fn killed_before_any_request_is_served_he_gives_one_gift_and_one_reply_for_one_call() {
    check_killed_at_each_request(&Fault::StallBefore);
}

#[test]
fn killed_after_any_request_is_served_he_gives_one_gift_and_one_reply_for_one_call() {
    check_killed_at_each_request(&Fault::StallAfter);
}

#[test]
fn killed_while_the_model_thinks_he_asks_again() {
    let errand = Errand::new();
    let silent = FakeModel::start(Api::Anthropic);
    silent.script([Answer::Never]);
    let pipo = Watcher::spawn(errand.stage.command(&["pensar"]).envs(silent.env()));
    wait_until("the model is asked", || silent.calls() == 1);
    drop(pipo);
    errand.check_finished_once(1, "the model's call");
}

#[test]
fn killed_at_random_moments_he_files_and_answers_each_letter_once() {
    let (stage, model) = (Stage::new(), FakeModel::start(Api::OpenAi));
    stage.settings("[cerebro]\nchamadas_por_dia = 1000");
    let replies = AtomicUsize::new(0);
    model.think(move |_| Answer::say(&format!("Resposta {}", replies.fetch_add(1, SeqCst))));
    let pass = || {
        let mut command = stage.command(&["rotina", "--cerebro"]);
        command.envs(model.env());
        command
    };
    let mut letters = Vec::new();
    let mut write = |n: usize| {
        stage.wait(6 * MINUTE_MS);
        letters.push(stage.whisper([MARTA, BIA, VOVO][n % 3], PIPO, &format!("carta {n}")));
    };

    // The moments are shares of a whole pass, so that they fall inside one on any machine.
    write(0);
    let began = Instant::now();
    Run::of(&mut pass()).ok();
    let (whole, mut dice) = (began.elapsed(), fastrand::Rng::with_seed(3));
    for n in 1..=RANDOM_KILLS {
        write(n);
        let _killed = Watcher::spawn(pass().args((n % 4 == 0).then_some("--vigiar")));
        thread::sleep(whole.mul_f64(dice.f64()));
    }
    Run::of(&mut pass()).ok();

    let letters: Vec<_> = letters.iter().map(ToString::to_string).collect();
    assert_eq!(column(&stage.inbox(), "ordem"), letters);
    let replies = stage.sent("RECADO");
    let answered = replies.iter().flat_map(|reply| reply["responde"].as_array().unwrap());
    let mut answered: Vec<_> = answered.map(|ordem| ordem.as_u64().unwrap()).collect();
    answered.sort_unstable();
    assert_eq!(answered.iter().map(ToString::to_string).collect::<Vec<_>>(), letters);
    assert_eq!((stage.refused(), stage.pending()), (vec![], vec![]));
}
