//! The flags that `pipo painel` and `--painel` share.

use std::net::IpAddr;

use anyhow::Result;

use super::app::App;
use crate::cli::output;
use crate::resident::named_village::NamedVillage;
use crate::resident::watch::Duty;
use crate::serve::panel::Panel;
use crate::storage::settings::PanelSettings;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Listening {
    /// A porta do painel (padrão: 7476; com 0, uma que esteja livre)
    #[arg(long = "porta", value_name = "N")]
    port: Option<u16>,
    /// Onde o painel ouve (padrão: 127.0.0.1). Fora desta máquina, exige PIPO_PAINEL_SENHA
    #[arg(long = "endereco", alias = "endereço", value_name = "IP")]
    address: Option<IpAddr>,
}

impl Listening {
    /// Starts serving, and says where.
    pub(super) fn open(self, app: &App, villages: &[(NamedVillage, Duty)]) -> Result<Panel> {
        let set = &app.config()?.general.panel;
        let token = app.env.get("PIPO_PAINEL_SENHA").map(|token| token.to_owned().into());
        let settings = PanelSettings {
            port: self.port.or(set.port),
            address: self.address.or(set.address),
            token: token.or_else(|| set.token.clone()),
        };
        let panel = Panel::open(&app.net, &settings, villages)?;
        output::line(format!("O painel está em {}", panel.url()));
        Ok(panel)
    }
}
