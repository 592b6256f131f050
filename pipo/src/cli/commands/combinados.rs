//! `pipo combinados`

use anyhow::{Context, Result};

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::policy::family_decisions::FamilyDecisions;
use crate::policy::scene::Scene;
use crate::resident::routine::{self, Scope};
use crate::resident::village::Mode;
use crate::storage::store::house::{Audited, House};
use crate::text::naming;

/// Mostra o que a família combinou com o Pipo, se ele está em pausa e quem está silenciado
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    /// Desfaz o combinado deste número; diga de quem com --de
    #[arg(long = "desfazer", value_name = "N", requires = "person")]
    repeal: Option<usize>,
    /// De quem é o combinado a desfazer
    #[arg(long = "de", value_name = "NOME", requires = "repeal")]
    person: Option<String>,
    /// Faz o Pipo voltar a responder a esta pessoa
    #[arg(long = "liberar", value_name = "NOME")]
    release: Option<String>,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let mut village = app.target(&self.key)?.open(Mode::Live)?;
        routine::run(&mut village, Scope::Inbox, &mut |_| {})?;
        let house = village.store.house();
        village.with_scene(|scene, _| {
            let rules = house.amend(|rules| {
                rules.agreements.prune(scene.history, scene.now_ms);
                self.amend(house, rules, scene)?;
                Ok(rules.clone())
            })?;
            print(&rules, scene);
            Ok(())
        })?
    }

    fn amend(
        &self,
        house: House<'_>,
        rules: &mut FamilyDecisions,
        scene: &Scene<'_>,
    ) -> Result<()> {
        let audit = |what, outcome: String| {
            house.audit(&Audited::by_operator(scene.now_ms, what, &outcome))
        };
        if let Some((number, typed)) = self.repeal.zip(self.person.as_ref()) {
            let person = naming::person(scene.world, &scene.me.id, typed)?;
            let repealed = rules.agreements.repeal(&person.id, number).with_context(|| {
                format!(
                    "{} não tem um combinado {number}; veja os números em `pipo combinados`",
                    person.name
                )
            })?;
            audit(
                "desfazer",
                format!("{}: {}", person.name, repealed.summary(scene.history, scene.tables)),
            )?;
        }
        if let Some(typed) = &self.release {
            let person = naming::person(scene.world, &scene.me.id, typed)?;
            rules.moderation.release(&person.id);
            audit("liberar", person.name.clone())?;
        }
        Ok(())
    }
}

fn print(rules: &FamilyDecisions, scene: &Scene<'_>) {
    if rules.agreements.iter().next().is_none() {
        output::line("Nenhum combinado. No chat do jogo, a família escreve: /pipo combinar");
    }
    for (player, _) in scene.world.residents() {
        let listed = rules.agreements.listed(&player.id, scene.history, scene.tables);
        if !listed.is_empty() {
            output::styled(terminal_lines::HEADING, &player.name);
        }
        for (line, made) in listed.iter().zip(rules.agreements.of(&player.id)) {
            output::line(format!("  {line} [{}]", made.term.name()));
        }
    }
    if let Some(pause) = rules.paused(scene.now_ms) {
        output::line(format!("O Pipo está em pausa {}.", pause.told(scene.now_ms)));
    }
    for (person, expiry) in rules.moderation.ignored(scene.now_ms) {
        let (name, until) = (scene.world.name_of(person), expiry.told(scene.now_ms));
        output::line(format!("O Pipo não responde a {name} {until}."));
    }
}
