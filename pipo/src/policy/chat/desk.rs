//! What each command changes, and its reply. It is pure: the caller stores and sends.

#[cfg(test)]
mod tests;

use pipo_engine::PlayerId;
use pipo_engine::calendar::{self, HOUR_MS};
use pipo_engine::world::Player;
use pipo_inbox::{fold, words};
use pipo_prompts::{Sentences, say};

use super::request::{Request, Verb};
use super::{help, people, proof};
use crate::policy::agreement::{Agreement, Change, Objection, Term};
use crate::policy::expiry::Expiry;
use crate::policy::family_decisions::FamilyDecisions;
use crate::policy::scene::Scene;
use crate::text::duration;
use crate::text::naming::Unnamed;
use crate::text::speech::{BadWords, has_link};

/// An order that has waited less than this counts from when it is read.
const FRESH_MS: i64 = HOUR_MS;
const ANNOUNCEMENT_SHELF_LIFE_MS: i64 = 6 * HOUR_MS;

pub(crate) struct Desk<'a> {
    pub scene: Scene<'a>,
    pub written_ms: i64,
    pub rules: &'a mut FamilyDecisions,
    pub admins: &'a [String],
    pub bad_words: &'a BadWords,
    pub figures: &'a Figures,
    pub sentences: &'a Sentences,
}

/// What `estado` and `gastos` tell. Anyone can write as an admin, so it holds nothing private.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    pub letters_waiting: usize,
    /// A sentence.
    pub spending: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Served {
    /// For the sender alone.
    pub reply: String,
    pub effect: Option<Effect>,
}

/// What a command asks for beyond the [`FamilyDecisions`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    ForgetSender,
    Silenced(PlayerId),
    Announce(String),
    /// It is made already. The reply carries it into the log.
    Amended(Change),
    /// The reply's own row keeps the choice.
    Pushes {
        are_on: bool,
    },
}

/// The error is a reply too: it says why nothing changed.
type Attempt = Result<Served, String>;

impl<'a> Desk<'a> {
    pub(crate) fn serve(&mut self, by: &PlayerId, request: Request<'_>) -> Served {
        let attempt = match request.verb {
            Ok(verb) if verb.needs_admin() && !self.is_admin(by) => {
                Err(say!(self.sentences, "chat.so_admins", comando = verb.name()))
            }
            Ok(verb) => self.obey(by, verb, request.rest),
            Err(Some(meant)) => {
                Err(say!(self.sentences, "chat.quis_dizer", comando = meant.name()))
            }
            Err(None) => Err(say!(self.sentences, "chat.desconhecido")),
        };
        attempt.unwrap_or_else(Served::from)
    }

    fn obey(&mut self, by: &PlayerId, verb: Verb, rest: &str) -> Attempt {
        match verb {
            // Reminders are the clerk's, in `errand`.
            Verb::Help | Verb::Remind => {
                Ok(help::page(rest, self.is_admin(by), self.sentences).into())
            }
            Verb::Agree => self.agree(by, rest),
            Verb::Agreements => Ok(self.agreements(by).into()),
            Verb::Repeal => self.repeal(by, rest),
            Verb::Proof => Ok(proof::told(&self.scene, by, self.sentences).into()),
            Verb::Forget => {
                Ok(Served::with(say!(self.sentences, "chat.esqueci"), Effect::ForgetSender))
            }
            Verb::Report => Ok(self.report(rest).into()),
            Verb::Pushes => Ok(self.pushes(rest)),
            Verb::Pause => self.pause(rest),
            Verb::Resume => Ok(self.resume().into()),
            Verb::Status => Ok(self.status().into()),
            Verb::Spending => Ok(self.figures.spending.clone().into()),
            Verb::Silence => self.silence(rest),
            Verb::Release => self.release(rest),
            Verb::Announce => self.announce(rest),
        }
    }

    fn agree(&mut self, by: &PlayerId, typed: &str) -> Attempt {
        let Scene { tables, history, me, now_ms, .. } = self.scene;
        let told = |objection: Objection| objection.told(self.sentences);
        let term = Term::parse(typed, tables, tables.level(me.xp)).map_err(told)?;
        let agreement = Agreement::new(by.clone(), term, self.ordered_ms(), history);
        if agreement.has_lapsed(now_ms) {
            return Err(self.overtaken());
        }
        self.rules.agreements.agree(agreement.clone()).map_err(told)?;
        let confirmation = agreement.confirmation(tables, self.sentences);
        Ok(Served::with(confirmation, Effect::Amended(Change::Agree(agreement))))
    }

    fn agreements(&self, by: &PlayerId) -> String {
        match self.rules.agreements.listed(by, self.scene.history, self.scene.tables) {
            none if none.is_empty() => {
                say!(self.sentences, "combinados.nenhum")
            }
            listed => say!(self.sentences, "combinados.lista", lista = listed.join("; ")),
        }
    }

    fn repeal(&mut self, by: &PlayerId, typed: &str) -> Attempt {
        let folded = fold(typed);
        let numbers: Vec<_> =
            words(&folded).filter_map(|word| word.parse().ok().or(duration::spelt(word))).collect();
        let repealed = match numbers[..] {
            [number] if !typed.starts_with('-') => {
                self.rules.agreements.repeal(by, number as usize)
            }
            _ => None,
        };
        let repealed = repealed.ok_or_else(|| say!(self.sentences, "combinados.nao_achei"))?;
        let summary = repealed.summary(self.scene.history, self.scene.tables);
        let reply = say!(self.sentences, "combinados.desfeito", combinado = summary);
        Ok(Served::with(reply, Effect::Amended(Change::Repeal(repealed))))
    }

    /// A call for help is passed on even when the name in it is not understood.
    fn report(&self, typed: &str) -> String {
        match self.person(typed) {
            Ok(_) => {
                say!(self.sentences, "chat.denuncia")
            }
            Err(_) => {
                say!(self.sentences, "chat.denuncia_sem_nome")
            }
        }
    }

    fn pushes(&self, typed: &str) -> Served {
        let are_on = match words(&fold(typed)).next().unwrap_or_default() {
            "sim" | "s" | "on" | "liga" | "ligar" | "ligados" | "quero" => true,
            "nao" | "n" | "off" | "desliga" | "desligar" | "desligados" | "para" | "parar" => false,
            _ => return say!(self.sentences, "ajuda.avisos").into(),
        };
        let reply = if are_on {
            say!(self.sentences, "avisos.liguei")
        } else {
            say!(self.sentences, "avisos.desliguei")
        };
        Served::with(reply, Effect::Pushes { are_on })
    }

    fn pause(&mut self, length: &str) -> Attempt {
        let expiry = self.expiry(length)?;
        self.rules.pause = Some(expiry);
        let until = expiry.told(self.scene.now_ms);
        Ok(say!(self.sentences, "chat.pausei", ate = until).into())
    }

    fn resume(&mut self) -> String {
        match self.rules.pause.take() {
            Some(pause) if pause.holds(self.scene.now_ms) => say!(self.sentences, "chat.voltei"),
            _ => say!(self.sentences, "chat.sem_pausa"),
        }
    }

    fn status(&self) -> String {
        let now_ms = self.scene.now_ms;
        let how = match self.rules.paused(now_ms) {
            Some(pause) => say!(self.sentences, "chat.em_pausa", ate = pause.told(now_ms)),
            None => say!(self.sentences, "chat.na_ativa"),
        };
        say!(
            self.sentences,
            "chat.estado",
            como = how,
            tarefas = self.scene.history.day(now_ms).chores,
            cartas = self.figures.letters_waiting,
            combinados = self.rules.agreements.iter().count(),
            silenciados = self.rules.moderation.ignored(now_ms).count()
        )
    }

    fn silence(&mut self, typed: &str) -> Attempt {
        let (person, length) = self.person(typed)?;
        if person.id == self.scene.me.id {
            return Err(say!(self.sentences, "chat.silenciar_o_pipo"));
        }
        let expiry = self.expiry(&length)?;
        self.rules.moderation.silence(&person.id, expiry);
        let (name, until) = (self.sayable(&person.name), expiry.told(self.scene.now_ms));
        let reply = say!(self.sentences, "chat.silenciei", nome = name, ate = until);
        Ok(Served::with(reply, Effect::Silenced(person.id.clone())))
    }

    fn release(&mut self, typed: &str) -> Attempt {
        let (person, _) = self.person(typed)?;
        self.rules.moderation.release(&person.id);
        Ok(say!(self.sentences, "chat.liberei", nome = self.sayable(&person.name)).into())
    }

    fn announce(&self, text: &str) -> Attempt {
        let text = text.replace(char::is_control, " ").trim().to_owned();
        if text.is_empty() {
            return Err(say!(self.sentences, "chat.anuncio_vazio"));
        }
        if self.bad_words.find(&text).is_some() {
            return Err(say!(self.sentences, "chat.anuncio_feio"));
        }
        if has_link(&text) {
            return Err(say!(self.sentences, "chat.anuncio_com_link"));
        }
        if self.scene.now_ms - self.written_ms > ANNOUNCEMENT_SHELF_LIFE_MS {
            return Err(self.overtaken());
        }
        Ok(Served::with(say!(self.sentences, "chat.anunciei"), Effect::Announce(text)))
    }

    fn expiry(&self, length: &str) -> Result<Expiry, String> {
        let expiry = Expiry::typed(length, self.ordered_ms())
            .ok_or_else(|| say!(self.sentences, "chat.tempo_confuso"))?;
        if expiry.holds(self.scene.now_ms) { Ok(expiry) } else { Err(self.overtaken()) }
    }

    fn ordered_ms(&self) -> i64 {
        if self.scene.now_ms - self.written_ms < FRESH_MS {
            self.scene.now_ms
        } else {
            self.written_ms
        }
    }

    fn overtaken(&self) -> String {
        let when = calendar::local(self.written_ms).format("%d/%m às %H:%M");
        say!(self.sentences, "chat.caducou", quando = when)
    }

    fn person(&self, typed: &str) -> Result<(&'a Player, String), String> {
        let named = people::person_named_first(typed, self.scene.world, &self.scene.me.id);
        named.map_err(|unnamed| match unnamed {
            Unnamed::Several { matches, .. } => {
                say!(self.sentences, "chat.varios_nomes", nomes = self.sayable(&matches))
            }
            _ => say!(self.sentences, "chat.nome_desconhecido"),
        })
    }

    /// Players choose their own names, and the door would refuse a reply with a rude one.
    fn sayable(&self, name: &str) -> String {
        let is_unsayable = name.contains(char::is_control) || self.bad_words.find(name).is_some();
        if is_unsayable { say!(self.sentences, "chat.nome_dificil") } else { name.to_owned() }
    }

    fn is_admin(&self, person: &PlayerId) -> bool {
        people::is_admin(self.admins, self.scene.world, person)
    }
}

impl Served {
    fn with(reply: String, effect: Effect) -> Self {
        Self { reply, effect: Some(effect) }
    }
}

impl From<String> for Served {
    fn from(reply: String) -> Self {
        Self { reply, effect: None }
    }
}
