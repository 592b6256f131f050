//! `pipo completar`

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::output;

/// Escreve o script que faz a tecla Tab completar os comandos do Pipo
#[derive(Debug, clap::Args)]
#[command(after_help = "No bash, ponha no ~/.bashrc: source <(pipo completar bash)")]
pub(crate) struct Args {
    /// bash, zsh, fish, powershell ou elvish
    #[arg(value_name = "SHELL", ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, mut definition: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "pipo", &mut script);
        output::verbatim(String::from_utf8(script)?);
        Ok(())
    }
}
