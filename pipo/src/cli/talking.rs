//! `--conversar`, which the commands that answer letters share.

use std::sync::Arc;

use crate::resident::named_village::NamedVillage;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Talking {
    /// Responde ao que entende sem modelo, de graça: dúvidas do jogo, pedidos e combinados
    #[arg(long = "conversar")]
    pub(super) is_asked_for: bool,
}

impl Talking {
    /// The same villages, with `conversa` on if the flag was given.
    pub(super) fn applied_to(self, mut targets: Vec<NamedVillage>) -> Vec<NamedVillage> {
        for target in targets.iter_mut().filter(|_| self.is_asked_for) {
            Arc::make_mut(&mut target.settings).talks = Some(true);
        }
        targets
    }
}
