//! A log replayed from its start, by the built-in rules and, side by side, by the game's own.

use anyhow::Result;
use pipo_engine::{Builtin, Charter, Command, Ordem, Referee, Rules};
use serde::Serialize;

use crate::remote::js_referee::Game;
use crate::resident::referee_choice::Engine;
use crate::sys::progress::Progress;

pub(crate) struct Replay {
    builtin: Box<dyn Referee>,
    by_the_game: Option<ByTheGame>,
    rows: u64,
    refused: u64,
}

struct ByTheGame {
    game: Game,
    referee: Box<dyn Referee>,
    first_dispute: Option<Ordem>,
    progress: Progress,
}

/// By the game's own rules, when he has them.
#[derive(Debug, Serialize)]
pub(crate) struct Findings {
    #[serde(rename = "comandos")]
    rows: u64,
    #[serde(rename = "recusados")]
    refused: u64,
    #[serde(rename = "impressao")]
    fingerprint: String,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

#[derive(Debug, Serialize)]
struct Comparison {
    hash: String,
    /// On every row's verdict, and on the last world.
    #[serde(rename = "regras_iguais")]
    agree: bool,
    /// The first row that only one of the two accepts.
    #[serde(rename = "primeira_diferenca")]
    first_dispute: Option<Ordem>,
}

impl Replay {
    pub(crate) fn new(engine: &Engine, charter: &Charter) -> Result<Self> {
        let by_the_game = engine.game()?.map(|game| {
            let (referee, progress) = (game.found(charter)?, Progress::new("conferindo", None));
            anyhow::Ok(ByTheGame { game, referee, first_dispute: None, progress })
        });
        let builtin = Builtin::new().found(charter)?;
        Ok(Self { builtin, by_the_game: by_the_game.transpose()?, rows: 0, refused: 0 })
    }

    pub(crate) fn take(&mut self, ordem: Ordem, command: &Command) -> Result<()> {
        let mut accepted = self.builtin.apply(command)?.outcome.is_ok();
        if let Some(theirs) = &mut self.by_the_game {
            if theirs.referee.apply(command)?.outcome.is_ok() != accepted {
                accepted = !accepted;
                theirs.first_dispute.get_or_insert(ordem);
            }
            theirs.progress.advance(1);
        }
        self.rows += 1;
        self.refused += u64::from(!accepted);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Findings> {
        let (rows, refused, ours) = (self.rows, self.refused, self.builtin.world()?.fingerprint());
        let Some(ByTheGame { game, referee, first_dispute, .. }) = self.by_the_game else {
            return Ok(Findings { rows, refused, fingerprint: ours, comparison: None });
        };
        let fingerprint = referee.world()?.fingerprint();
        let agree = first_dispute.is_none() && fingerprint == ours;
        let comparison = Some(Comparison { hash: game.hash(&*referee)?, agree, first_dispute });
        Ok(Findings { rows, refused, fingerprint, comparison })
    }
}

impl Findings {
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = vec![
            format!("{} comandos, {} recusados", self.rows, self.refused),
            format!("impressão: {}", self.fingerprint),
        ];
        if let Some(Comparison { hash, agree, first_dispute }) = &self.comparison {
            let differ = "as regras embutidas já não batem com as do jogo";
            lines.push(format!("hash do navegador: {hash}"));
            lines.push(match (agree, first_dispute) {
                (true, _) => "as regras embutidas ainda batem com as do jogo neste registro".into(),
                (_, Some(ordem)) => format!("{differ} (veja o comando {ordem})"),
                (_, None) => format!("{differ}: o mundo sai diferente"),
            });
        }
        lines
    }
}
