//! What each command changes, and its reply. It is pure: the caller stores and sends.

#[cfg(test)]
mod tests;

use pipo_engine::PlayerId;
use pipo_engine::world::Player;
use pipo_inbox::{fold, words};

use super::request::{Request, Verb};
use super::{help, people, proof};
use crate::policy::agreement::{Agreement, Term};
use crate::policy::expiry::Expiry;
use crate::policy::family_decisions::FamilyDecisions;
use crate::policy::scene::Scene;
use crate::text::duration;
use crate::text::naming::Unnamed;
use crate::text::speech::{BadWords, has_link};

pub(crate) struct Desk<'a> {
    pub scene: Scene<'a>,
    pub rules: &'a mut FamilyDecisions,
    pub admins: &'a [String],
    pub bad_words: &'a BadWords,
    pub figures: &'a Figures,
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
}

/// The error is a reply too: it says why nothing changed.
type Attempt = Result<Served, String>;

impl<'a> Desk<'a> {
    pub(crate) fn serve(&mut self, by: &PlayerId, request: Request<'_>) -> Served {
        let attempt = match request.verb {
            Ok(verb) if verb.needs_admin() && !self.is_admin(by) => Err(format!(
                "Só admins podem usar /pipo {}. O que você pode está em /pipo ajuda",
                verb.name()
            )),
            Ok(verb) => self.obey(by, verb, request.rest),
            Err(Some(meant)) => {
                Err(format!("Não entendi. Você quis dizer /pipo {}?", meant.name()))
            }
            Err(None) => Err("Não conheço esse comando. Veja os que eu sei em /pipo ajuda".into()),
        };
        attempt.unwrap_or_else(Served::from)
    }

    fn obey(&mut self, by: &PlayerId, verb: Verb, rest: &str) -> Attempt {
        match verb {
            Verb::Help => Ok(help::page(rest, self.is_admin(by)).into()),
            Verb::Agree => self.agree(by, rest),
            Verb::Agreements => Ok(self.agreements(by).into()),
            Verb::Repeal => self.repeal(by, rest),
            Verb::Proof => Ok(proof::told(&self.scene, by).into()),
            Verb::Forget => Ok(Served::with(
                "Pronto, apaguei tudo o que anotei sobre você. Os combinados continuam.",
                Effect::ForgetSender,
            )),
            Verb::Report => Ok(self.report(rest).to_owned().into()),
            Verb::Pause => self.pause(rest),
            Verb::Resume => Ok(self.resume().to_owned().into()),
            Verb::Status => Ok(self.status().into()),
            Verb::Spending => Ok(self.figures.spending.clone().into()),
            Verb::Silence => self.silence(rest),
            Verb::Release => self.release(rest),
            Verb::Announce => self.announce(rest),
        }
    }

    fn agree(&mut self, by: &PlayerId, typed: &str) -> Attempt {
        let Scene { tables, history, me, now_ms, .. } = self.scene;
        let agreed = Term::parse(typed, tables, tables.level(me.xp)).and_then(|term| {
            let agreement = Agreement::new(by.clone(), term, now_ms, history);
            let confirmation = agreement.confirmation(tables);
            self.rules.agreements.agree(agreement).map(|()| confirmation)
        });
        agreed.map(Served::from).map_err(|objection| objection.to_string())
    }

    fn agreements(&self, by: &PlayerId) -> String {
        match self.rules.agreements.listed(by, self.scene.history, self.scene.tables) {
            none if none.is_empty() => {
                "Não temos nenhum combinado. Veja quais existem em /pipo combinar".into()
            }
            listed => format!("Nossos combinados: {}.", listed.join("; ")),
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
        let repealed = repealed.ok_or(
            "Não achei esse combinado. Veja os números em /pipo combinados e escreva, por exemplo, /pipo desfazer 1",
        )?;
        Ok(format!("Desfeito: {}.", repealed.summary(self.scene.history, self.scene.tables)).into())
    }

    /// A call for help is passed on even when the name in it is not understood.
    fn report(&self, typed: &str) -> &'static str {
        match self.person(typed) {
            Ok(_) => {
                "Obrigado por contar. Deixei sua denúncia para quem cuida de mim. \
                      Se precisar, fale também com um adulto de confiança."
            }
            Err(_) => {
                "Não entendi de quem você fala, mas deixei o aviso para quem cuida de mim. \
                       Se puder, repita: /pipo denunciar NOME motivo"
            }
        }
    }

    fn pause(&mut self, length: &str) -> Attempt {
        let expiry = self.expiry(length)?;
        self.rules.pause = Some(expiry);
        let until = expiry.told(self.scene.now_ms);
        Ok(format!("Entrei em pausa {until}. Só guardo as cartas e atendo /pipo. Para me chamar: /pipo volta").into())
    }

    fn resume(&mut self) -> &'static str {
        match self.rules.pause.take() {
            Some(pause) if pause.holds(self.scene.now_ms) => "Voltei! Já vou pegar a enxada.",
            _ => "Eu não estava em pausa. Sigo na lida!",
        }
    }

    fn status(&self) -> String {
        let now_ms = self.scene.now_ms;
        let pause = self.rules.paused(now_ms);
        format!(
            "Estou {}. Tarefas hoje: {}. Cartas esperando: {}. Combinados: {}. Silenciados: {}.",
            pause.map_or("na ativa".to_owned(), |pause| format!("em pausa {}", pause.told(now_ms))),
            self.scene.history.day(now_ms).chores,
            self.figures.letters_waiting,
            self.rules.agreements.iter().count(),
            self.rules.moderation.ignored(now_ms).count(),
        )
    }

    fn silence(&mut self, typed: &str) -> Attempt {
        let (person, length) = self.person(typed)?;
        if person.id == self.scene.me.id {
            return Err("Para eu ficar quieto, escreva /pipo pausa".into());
        }
        let expiry = self.expiry(&length)?;
        self.rules.moderation.silence(&person.id, expiry);
        let (name, until) = (self.sayable(&person.name), expiry.told(self.scene.now_ms));
        let reply = format!("Não respondo a {name} {until}. As cartas ficam guardadas.");
        Ok(Served::with(&reply, Effect::Silenced(person.id.clone())))
    }

    fn release(&mut self, typed: &str) -> Attempt {
        let (person, _) = self.person(typed)?;
        self.rules.moderation.release(&person.id);
        Ok(format!("Pronto, respondo a {} normalmente.", self.sayable(&person.name)).into())
    }

    fn announce(&self, text: &str) -> Attempt {
        let text = text.replace(char::is_control, " ").trim().to_owned();
        if text.is_empty() {
            return Err("Faltou o texto. Por exemplo: /pipo anunciar Mutirão hoje às 19h!".into());
        }
        if self.bad_words.find(&text).is_some() {
            return Err("Não anunciei: o texto tem uma palavra que eu não digo.".into());
        }
        if has_link(&text) {
            return Err("Não anunciei: eu não mando links.".into());
        }
        Ok(Served::with("Anunciei no mural.", Effect::Announce(text)))
    }

    fn expiry(&self, length: &str) -> Result<Expiry, &'static str> {
        Expiry::typed(length, self.scene.now_ms)
            .ok_or("Não entendi o tempo. Escreva como 30m, 2h ou 3 dias, de 1 minuto a 365 dias.")
    }

    fn person(&self, typed: &str) -> Result<(&'a Player, String), String> {
        let named = people::person_named_first(typed, self.scene.world, &self.scene.me.id);
        named.map_err(|unnamed| match unnamed {
            Unnamed::Several { matches, .. } => {
                format!("Pode ser {}. Escreva o nome inteiro ou o código.", self.sayable(&matches))
            }
            _ => "Não achei ninguém com esse nome. Confira e mande de novo.".to_owned(),
        })
    }

    /// Players choose their own names, and the door would refuse a reply with a rude one.
    fn sayable<'n>(&self, name: &'n str) -> &'n str {
        let is_unsayable = name.contains(char::is_control) || self.bad_words.find(name).is_some();
        if is_unsayable { "alguém de nome difícil" } else { name }
    }

    fn is_admin(&self, person: &PlayerId) -> bool {
        people::is_admin(self.admins, self.scene.world, person)
    }
}

impl Served {
    fn with(reply: &str, effect: Effect) -> Self {
        Self { reply: reply.to_owned(), effect: Some(effect) }
    }
}

impl From<String> for Served {
    fn from(reply: String) -> Self {
        Self { reply, effect: None }
    }
}
