//! Staying in step with the game: holding back on stale rules, and taking up new ones.

use anyhow::Result;

use super::Village;
use crate::facts::drift::Drift;
use crate::resident::referee_choice;

const LAST_GAME: &str = "game.folder";

impl Village {
    /// The signs, if any, on which he holds back from all but talk and the day turn.
    pub fn drift(&self) -> Option<Drift> {
        self.signs_of_drift().filter(|drift| self.holds_back_on(drift))
    }

    /// What he saw, what he does about it, and how to mend it.
    pub(crate) fn drift_warning(&self) -> Option<String> {
        let drift = self.signs_of_drift()?;
        let effect = if self.holds_back_on(&drift) {
            "o Pipo parou as tarefas e os presentes, e segue conversando"
        } else {
            "o Pipo segue trabalhando"
        };
        let remedy = match &self.settings.game {
            None => "use --jogo PASTA, com uma cópia atual do jogo".to_owned(),
            Some(folder) => format!("atualize a pasta {} com git pull", folder.display()),
        };
        Some(format!(
            "as regras do jogo parecem ter mudado: {drift}; {effect}. Para acertar o passo, \
             {remedy} (ignorar_mudanca_de_regras = true, no pipo.toml, desliga este cuidado)"
        ))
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

    /// For when he has worked under the game's own engine, and now runs without it.
    pub(crate) fn forgotten_game_warning(&self) -> Result<Option<String>> {
        let is_builtin = self.settings.game.is_none() && !self.settings.ignores_drift;
        Ok(self.store.get::<String>(LAST_GAME)?.filter(|_| is_builtin).map(|folder| {
            format!(
                "o Pipo já trabalhou aqui com --jogo, e agora usa as regras embutidas, que podem \
                 estar velhas; ponha jogo = {folder:?} no pipo.toml (ou ignorar_mudanca_de_regras = true)"
            )
        }))
    }

    /// After a `git pull`. Until the new scripts load, every pass fails and nothing is sent.
    pub(super) fn follow_the_game(&mut self) -> Result<()> {
        if self.is_dry() || !self.mirror.rules().is_stale() {
            return Ok(());
        }
        let rules = referee_choice::load(&self.settings)?;
        if rules.digest() != self.mirror.rules().digest() {
            tracing::info!("o jogo foi atualizado; refazendo a vila com as regras novas");
        }
        self.mirror.change_rules(rules);
        Ok(())
    }

    fn signs_of_drift(&self) -> Option<Drift> {
        Drift::of(&self.state().history).filter(|_| !self.settings.ignores_drift)
    }

    fn holds_back_on(&self, drift: &Drift) -> bool {
        self.settings.game.is_none() || drift.names_new_things()
    }
}
