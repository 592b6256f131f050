//! clap's own words, in Portuguese.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::sys::secret;

const TEMPLATE: &str = "{about-with-newline}\nUso: {usage}\n\n{all-args}{after-help}";

pub(super) fn translated(root: Command) -> Command {
    let version = Arg::new("version").short('V').long("version").alias("versao");
    let version = version.action(ArgAction::Version).help("Mostra a versão").display_order(201);
    translate(root.disable_version_flag(true).arg(version), "pipo")
}

fn translate(command: Command, path: &str) -> Command {
    let help = Arg::new("help").short('h').long("help").alias("ajuda").action(ArgAction::Help);
    let command =
        command.disable_help_flag(true).arg(help.help("Mostra esta ajuda").display_order(200));
    let command = command.mut_args(|arg| {
        let heading = if arg.is_positional() { "Argumentos" } else { "Opções" };
        let takes_values = arg.get_action().takes_values();
        with_its_default(arg)
            .help_heading(heading)
            .hide_default_value(takes_values)
            .hide_possible_values(takes_values)
    });
    let usage = usage(&command, path);
    command
        .help_template(TEMPLATE)
        .override_usage(usage)
        .disable_help_subcommand(true)
        .subcommand_help_heading("Comandos")
        .mut_subcommands(|inner| {
            let path = format!("{path} {}", inner.get_name());
            translate(inner, &path)
        })
}

fn with_its_default(arg: Arg) -> Arg {
    let (Some(help), [default]) = (arg.get_help(), arg.get_default_values()) else { return arg };
    let help = format!("{help} (padrão: {})", default.display());
    arg.help(help)
}

pub(super) fn usage(command: &Command, path: &str) -> String {
    let positionals = command.get_positionals().map(|arg| {
        let name = value_name(arg);
        if arg.is_required_set() { format!(" {name}") } else { format!(" [{name}]") }
    });
    let inner = if command.has_subcommands() { " COMANDO" } else { "" };
    format!("{path}{}{inner} [opções]", positionals.collect::<String>())
}

pub(super) fn value_name(arg: &Arg) -> &str {
    arg.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}

/// What was wrong, in one line. `None` if the "error" is help or the version.
pub(super) fn mistake(error: &clap::Error) -> Option<String> {
    let context = |kind| {
        let typed = error.get(kind).map(ToString::to_string).unwrap_or_default();
        if secret::may_hold_a_key(&typed) { "***".to_owned() } else { typed }
    };
    let (arg, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let what = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return None;
        }
        ErrorKind::InvalidSubcommand => {
            format!("o comando “{}” não existe", context(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => {
            format!("falta um destes comandos: {}", context(ContextKind::ValidSubcommand))
        }
        ErrorKind::UnknownArgument => format!("este comando não aceita “{arg}”"),
        ErrorKind::MissingRequiredArgument => format!("falta {arg}"),
        ErrorKind::InvalidValue if value.is_empty() => format!("falta o valor de {arg}"),
        ErrorKind::InvalidValue => {
            format!("{arg} aceita {}, e não “{value}”", context(ContextKind::ValidValue))
        }
        ErrorKind::ValueValidation => format!("“{value}” não serve para {arg}: {}", cause(error)),
        ErrorKind::ArgumentConflict if context(ContextKind::PriorArg) == arg => {
            format!("{arg} veio repetido")
        }
        ErrorKind::ArgumentConflict => {
            format!("{arg} não combina com {}", context(ContextKind::PriorArg))
        }
        ErrorKind::InvalidUtf8 => "um dos argumentos não é texto em UTF-8".to_owned(),
        _ => format!("não entendi o uso de {arg}"),
    };
    let suggested =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg].map(context).concat();
    Some(match suggested.rsplit(", ").next() {
        None | Some("") => format!("{what}; veja a ajuda com --help"),
        Some(nearest) => format!("{what}; você quis dizer “{nearest}”?"),
    })
}

/// Our own parsers explain themselves. Those of clap and the standard library parse numbers.
fn cause(error: &clap::Error) -> String {
    let cause = error.source();
    let is_number = cause.is_some_and(|cause| {
        cause.is::<std::num::ParseIntError>() || cause.to_string().contains(" is not in ")
    });
    match cause {
        Some(cause) if !is_number => cause.to_string(),
        _ => "use um número inteiro positivo, dentro do limite".to_owned(),
    }
}
