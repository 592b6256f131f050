//! What the page's forms do. Each gives the words that confirm it.

use anyhow::{Context, Result, bail, ensure};
use pipo_engine::{Action, Command, Name, Ordem, PlayerId, Stamp};
use serde::Deserialize;

use crate::policy::expiry::Expiry;
use crate::remote::log::Log;
use crate::resident::mouth::{self, Gesture, Utterance};
use crate::resident::named_village::NamedVillage;
use crate::resident::village::Mode;
use crate::storage::local_log::LocalLog;

pub(super) const TO_WALL: &str = "mural";
pub(super) const TO_PERSON: &str = "pessoa:";
pub(super) const TO_LETTER: &str = "carta:";

pub(super) trait Act: for<'de> Deserialize<'de> + Send + 'static {
    fn run(self, target: &NamedVillage) -> Result<String>;
}

/// A message in Pipo's name.
#[derive(Deserialize)]
pub(super) struct Speak {
    /// [`TO_WALL`], [`TO_PERSON`] and an id, or [`TO_LETTER`] and its number.
    #[serde(rename = "para")]
    reader: String,
    #[serde(rename = "texto")]
    text: String,
}

impl Act for Speak {
    fn run(self, target: &NamedVillage) -> Result<String> {
        let to = self.reader.strip_prefix(TO_PERSON).map(str::to_owned);
        let letter = self.reader.strip_prefix(TO_LETTER).and_then(|ordem| ordem.parse().ok());
        ensure!(to.is_some() || letter.is_some() || self.reader == TO_WALL, "escolha para quem é");
        let (gesture, answers) = (Gesture::Message(self.text), Vec::from_iter(letter));
        let utterance = Utterance { gesture, to, answers };
        mouth::speak(&mut target.open(Mode::Live)?, &utterance, &mut |_| {})?;
        Ok("Recado enviado.".to_owned())
    }
}

#[derive(Deserialize)]
pub(super) struct Dismiss {
    #[serde(rename = "carta")]
    letter: Ordem,
}

impl Act for Dismiss {
    fn run(self, target: &NamedVillage) -> Result<String> {
        target.store()?.letters().dismiss(&[self.letter])?;
        Ok("Carta dispensada.".to_owned())
    }
}

#[derive(Deserialize)]
#[serde(tag = "acao")]
pub(super) enum Pause {
    #[serde(rename = "pausar")]
    Start {
        /// As `pipo pausa` takes it.
        #[serde(rename = "tempo", default)]
        length: String,
    },
    #[serde(rename = "voltar")]
    Lift,
}

impl Act for Pause {
    fn run(self, target: &NamedVillage) -> Result<String> {
        let now_ms = target.clock.now_ms();
        let pause = match self {
            Self::Start { length } => {
                Some(Expiry::typed(&length, now_ms).context("escolha por quanto tempo")?)
            }
            Self::Lift => None,
        };
        target.store()?.house().set_pause(pause, now_ms)
    }
}

/// A message or a reaction in the name of a relative, in a local village.
#[derive(Deserialize)]
pub(super) struct Play {
    #[serde(rename = "quem")]
    by: PlayerId,
    #[serde(rename = "texto", default)]
    text: String,
    #[serde(rename = "onde", default)]
    place: Place,
    #[serde(rename = "emocao")]
    emotion: Option<Name>,
}

#[derive(Default, Deserialize, PartialEq)]
enum Place {
    #[default]
    #[serde(rename = "mural")]
    Wall,
    #[serde(rename = "pipo")]
    Private,
}

impl Act for Play {
    fn run(self, target: &NamedVillage) -> Result<String> {
        ensure!(
            target.server()?.is_none(),
            "só numa vila local dá para escrever no lugar de alguém"
        );
        let mut village = target.open(Mode::Live)?;
        village.catch_up()?;
        let pipo = village.me()?.clone();
        ensure!(self.by != pipo, "para falar como o Pipo, use a caixa de cartas");
        let (action, done) = match self.emotion {
            Some(emotion) => {
                (Action::Feel { emotion, about: String::new(), text: self.text }, "Reação enviada.")
            }
            None => {
                let to = Some(pipo).filter(|_| self.place == Place::Private);
                (Action::Say { text: self.text, to }, "Recado enviado.")
            }
        };
        let random = getrandom::u64().context("o sistema não deu números aleatórios")?;
        let id = format!("{}:painel:{random:x}", self.by);
        let command = Command::new(&Stamp::new(id, &self.by, village.clock.now_ms()), &action);
        if let Err(refusal) = village.state().referee.rehearse(&command)?.outcome {
            bail!("o jogo não aceitou: {refusal}");
        }
        // A relative's browser stores its own commands: the door is for what Pipo does.
        LocalLog::open(&village.home.dir)?.send(command.json())?;
        village.catch_up()?;
        Ok(done.to_owned())
    }
}
