//! Which rules he plays by, and what is wrong with them, in the operator's words.

use anyhow::Result;
use pipo_engine::calendar;

use super::Village;
use crate::resident::referee_choice::Engine;
use crate::storage::site_record::SiteRecord;

const LAST_GAME: &str = "game.folder";
const USE_THE_LINK: &str = "rode `pipo entrar` e cole o convite com o link";

impl Village {
    /// Why he holds back from all but talk and the day turn, and how to mend it. It quotes no
    /// message, and is `None` during a replay, which ends by itself.
    pub(crate) fn holding_back(&self) -> Option<String> {
        let drift = self.drift()?;
        let remedy = match (self.engine(), self.site()) {
            (Engine::Checkout(folder), _) => format!(
                "atualize a pasta {} com git pull, ou deixe de usá-la e {USE_THE_LINK}",
                folder.display()
            ),
            (_, Some(site)) => format!(
                "espere {} publicar a versão que a família joga, ou, se o jogo mudou de endereço, \
                 {USE_THE_LINK} novo",
                site.address
            ),
            (_, None) => format!("{USE_THE_LINK}, ou use --jogo com o endereço do jogo"),
        };
        Some(format!(
            "as regras do jogo parecem ter mudado: {drift}; o Pipo parou as tarefas e os \
             presentes, e segue conversando. Para acertar o passo, {remedy} \
             (ignorar_mudanca_de_regras = true, no pipo.toml, desliga este cuidado)"
        ))
    }

    /// Which rules, from where, and when they were last checked: "as do próprio jogo, do site…".
    pub(crate) fn rulebook(&self) -> String {
        match self.engine() {
            Engine::Builtin => "as embutidas no Pipo".to_owned(),
            Engine::Checkout(folder) => {
                format!(
                    "as do próprio jogo, da pasta {}, conferida a cada passada",
                    folder.display()
                )
            }
            Engine::Site(edition) => {
                let confirmed = self.site().and_then(|site| site.checks.confirmed_ms);
                let when = confirmed.map(|ms| format!(", conferidas em {}", calendar::written(ms)));
                format!("as do próprio jogo, do site {}{}", edition.site, when.unwrap_or_default())
            }
        }
    }

    /// Why the rules may not be the family's, though the log does not show it, with the remedy.
    pub(crate) fn doubt_about_the_rules(&self) -> Result<Option<String>> {
        Ok(match (self.engine(), self.site()) {
            (Engine::Checkout(_), _) => None,
            (_, Some(site)) => SiteRecord::warning(site),
            _ if self.home.is_local() => None,
            _ => self.forgotten_game_warning()?.or_else(|| {
                Some(format!(
                    "o jogo muda a cada poucos dias, e elas não; para o Pipo acompanhá-lo, \
                     {USE_THE_LINK}"
                ))
            }),
        })
    }

    /// Notes the checkout that chores are done under, so that leaving it out later is noticed.
    pub(crate) fn remember_the_referee(&self) -> Result<()> {
        let Some(folder) = &self.settings.game else { return Ok(()) };
        let folder = std::path::absolute(folder)?.display().to_string();
        if self.store.get(LAST_GAME)?.as_ref() != Some(&folder) {
            self.store.set(LAST_GAME, folder)?;
        }
        Ok(())
    }

    /// For when he has worked under a checkout, and now runs with neither it nor a site.
    pub(super) fn forgotten_game_warning(&self) -> Result<Option<String>> {
        let is_builtin = self.settings.game.is_none() && self.site().is_none();
        let folder = self.store.get::<String>(LAST_GAME)?;
        Ok(folder.filter(|_| is_builtin && !self.settings.ignores_drift).map(|folder| {
            format!(
                "o Pipo já trabalhou aqui com --jogo, e agora usa as regras embutidas, que podem \
                 estar velhas; {USE_THE_LINK}, ou ponha jogo = {folder:?} no pipo.toml (ou \
                 ignorar_mudanca_de_regras = true)"
            )
        }))
    }
}
