//! The family's fund. Only newer rules have it, so its commands have no [`pipo_engine::Action`].

use pipo_engine::{Command, Refusal, Stamp};

const PUT_IN: &str = "GUARDAR";
const TAKE_OUT: &str = "PEGAR";
const AMOUNT: &str = "moedas";

/// The command that puts `coins` in. There is none for taking out, which Pipo never does.
pub(crate) fn deposit(stamp: &Stamp, coins: i64) -> Command {
    let stamped = Command::parse(serde_json::to_string(stamp).unwrap_or_default());
    stamped.with_field("tipo", &PUT_IN).with_field(AMOUNT, &coins)
}

pub(crate) fn deposited(command: &Command) -> Option<i64> {
    amount(command, PUT_IN)
}

pub(crate) fn withdrawn(command: &Command) -> Option<i64> {
    amount(command, TAKE_OUT)
}

fn amount(command: &Command, kind: &str) -> Option<i64> {
    let is_such = matches!(&command.action, Err(Refusal::UnknownCommand(it)) if *it == kind);
    is_such.then(|| command.field::<u32>(AMOUNT))?.map(i64::from)
}
