//! `pipo entrar`

use std::cell::LazyCell;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pipo_engine::InviteKey;

use crate::cli::talking::Talking;
use crate::cli::app::{self, App, Key};
use crate::cli::output;
use crate::cli::questions::Questions;
use crate::cli::terminal_lines;
use crate::resident::named_village::NamedVillage;
use crate::resident::pass::Pass;
use crate::resident::village::{Mode, Role};
use crate::storage::home::Home;
use crate::storage::settings::{self, Settings};
use crate::sys::error_message::{Misuse, explain};
use crate::sys::secret::Secret;

const MAX_SERVERS_TRIED: usize = 3;

/// Muda o Pipo para a vila do convite, que vira a vila atual. Pergunta o que faltar
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
#[command(flatten)]
talking: Talking,
}

type Operator = Option<LazyCell<Questions>>;

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let operator: Operator =
            Questions::can_be_asked().then(|| LazyCell::new(Questions::new as _));
        let target = with_a_server(self.target(app, &operator)?, &operator)?;
        let is_to_talk = self.is_to_talk(&target, &operator)?;
drop(operator);
        app.stop_on_signals()?;
        let mut village = target.open_as(Role::Inspector, Mode::Live)?;
        let arrived = Pass::begin(&mut village, &mut terminal_lines::print)?.join()?;
        village.home.make_current()?;
        let Settings { data_dir, game, .. } = &*target.settings;
        if !settings::write_template(data_dir, game.as_deref())?
            && app.flags.game.is_some()
            && game.is_some()
        {
            tracing::warn!(
                "o pipo.toml já existe; para não repetir --jogo, ponha nele: jogo = \"PASTA\""
            );
        }

        if is_to_talk {
settings::turn_talk_on(data_dir)?;
}

let how = if arrived { "agora mora" } else { "já morava" };
        output::line(format!("O Pipo {how} em {}.", village.name()));
        if !village.home.is_local() {
            let doubt = village.doubt_about_the_rules()?.filter(|_| village.site().is_none());
            let doubt = doubt.map(|doubt| format!("; {doubt}")).unwrap_or_default();
            output::line(format!("Regras: {}{doubt}.", village.rulebook()));
        }
        if is_to_talk {
output::line("A conversa está ligada: ele responde de graça ao que entende.");
}
output::line(format!("Os ajustes ficam em {}", data_dir.join(settings::FILE).display()));
        match diversion(app, &target) {
            Some(diversion) => tracing::warn!("{diversion}"),
            None => output::line(
                "Para conferir tudo: pipo doutor. Para ele trabalhar: pipo rotina --vigiar",
            ),
        }
        Ok(())
    }

    /// It is offered only while the settings say nothing of it.
    fn is_to_talk(&self, target: &NamedVillage, operator: &Operator) -> Result<bool> {
        match operator {
            Some(operator) if !self.talking.is_asked_for && target.settings.talks.is_none() => operator
                .confirm("Quer que o Pipo responda à família? É de graça, e não usa modelo nenhum."),
            _ => Ok(self.talking.is_asked_for),
        }
    }

    /// With no key, the village of `pipo demo` is not the one that is meant.
    fn target(&self, app: &App, operator: &Operator) -> Result<NamedVillage> {
        let found = app.target(&self.key);
        let is_missing = match &found {
            Ok(target) => self.key.words.is_empty() && matches!(target.server(), Ok(None)),
            Err(error) => error.is::<Misuse>(),
        };
        match operator {
            Some(operator) if is_missing => {
                let key: InviteKey = operator
                    .ask("Cole o convite da vila, com o link:", |line| Ok(line.parse()?))?;
                // The link may be on another line of the message.
                let link = app::link_in(&operator.all_so_far(), &key);
                Ok(app.target_of(key)?.linked_to(link))
            }
            _ => found,
        }
    }
}

/// Where neither the settings nor the game's site name a server, it is the one that Pipo already
/// uses, or else is asked for.
fn with_a_server(target: NamedVillage, operator: &Operator) -> Result<NamedVillage> {
    let Settings { supabase_url: url, supabase_key: key, data_dir, .. } = &*target.settings;
    if url.is_some() && key.is_some() || target.settings.site.is_some() && target.reach().is_ok() {
        return Ok(target);
    }
    let on = |url: String, key: Secret| {
        let (supabase_url, supabase_key) = (Some(url), Some(key));
        let settings = Settings { supabase_url, supabase_key, ..(*target.settings).clone() };
        NamedVillage { settings: Arc::new(settings), ..target.clone() }
    };
    let usual = Home::current(data_dir).and_then(|home| home.address.server);
    let mut tried = match usual {
        Some(usual) if url.is_none() && key.is_none() && target.server().is_err() => {
            on(usual.url, usual.key)
        }
        _ => target.clone(),
    };
    let Some(operator) = operator else { return Ok(tried) };
    for asked in 0..MAX_SERVERS_TRIED {
        match tried.reach() {
            Ok(_) => break,
            Err(_) if asked == 0 && tried.settings.site.is_none() && tried.server().is_err() => {
                output::lines(
                    "\nFalta o servidor da vila. Os dois valores estão no arquivo web/config.js do jogo.",
                )
            }
            Err(error) => tracing::warn!("{}", explain(&error)),
        }
        let url = url.clone().map_or_else(|| operator.ask("Cole o SUPABASE_URL:", address), Ok)?;
        let key = key.clone().map_or_else(|| operator.ask("Cole a SUPABASE_KEY:", api_key), Ok)?;
        tried = on(url, key);
    }
    Ok(tried)
}

fn address(line: &str) -> Result<String> {
    let url = value_in(line);
    let is_address =
        ["://", "supabase.co", "localhost", "127.0.0.1"].iter().any(|part| url.contains(part));
    ensure!(
        is_address
            && !url.contains(' ')
            && !url.contains("chave=")
            && url.parse::<InviteKey>().is_err(),
        "esse não é o endereço do servidor; ele tem a forma https://projeto.supabase.co"
    );
    Ok(url.to_owned())
}

fn api_key(line: &str) -> Result<Secret> {
    let key = value_in(line);
    ensure!(
        !key.is_empty() && !key.contains([' ', ':']),
        "essa não é a chave do servidor; ela costuma começar com sb_publishable_ ou eyJ"
    );
    Ok(key.to_owned().into())
}

/// People paste the whole line, `export const SUPABASE_KEY = '…';`.
fn value_in(line: &str) -> &str {
    let assigned = line.split_once('=').filter(|(name, _)| name.contains("SUPABASE_"));
    let value = assigned.map_or(line, |(_, value)| value);
    value.trim_matches(|c: char| c.is_whitespace() || "\"'`“”;".contains(c))
}

/// Why a later command without a key would not reach the village that was just joined.
fn diversion(app: &App, joined: &NamedVillage) -> Option<&'static str> {
    let among =
        |targets: Vec<NamedVillage>| targets.into_iter().find(|other| other.key == joined.key);
    let Some(later) = app.unattended_targets().ok().and_then(among) else {
        return Some(
            "o pipo.toml aponta para outra vila, e os comandos sem chave continuam indo para ela; \
             apague lá a linha `chave`, ou liste as duas em [[vilas]]",
        );
    };
    if app.targets(&Key::default()).ok().and_then(among).is_none() {
        return Some(
            "PIPO_CHAVE aponta para outra vila, e os comandos sem chave continuam indo para ela; \
             apague essa variável",
        );
    }
    (later.server().ok() != joined.server().ok()).then_some(
        "o pipo.toml aponta para outro servidor; apague lá supabase_url e supabase_key, e cada \
         vila usará o seu",
    )
}
