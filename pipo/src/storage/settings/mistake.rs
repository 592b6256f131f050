//! Mistakes in `pipo.toml`, in Portuguese. None quotes a value, which may be a key.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::sys::secret;

#[derive(Debug, thiserror::Error)]
pub(super) struct Mistake {
    /// The groups that lead to it, from the outermost.
    pub path: Vec<String>,
    pub problem: Problem,
}

#[derive(Debug)]
pub(super) enum Problem {
    Unknown {
        typed: String,
        advice: String,
    },
    Missing(&'static str),
    /// A value was given to a group, which has these settings.
    IsAGroup(&'static [&'static str]),
    Expected(String),
    /// In the words of the setting's own type.
    Refused(String),
}

impl Mistake {
    pub(super) fn within(mut self, group: String) -> Self {
        self.path.insert(0, group);
        self
    }

    fn name_of(&self, inner: &str) -> String {
        self.path.iter().map(String::as_str).chain([inner]).collect::<Vec<_>>().join(".")
    }
}

impl From<Problem> for Mistake {
    fn from(problem: Problem) -> Self {
        Self { path: Vec::new(), problem }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.path.join(".");
        match &self.problem {
            Problem::Unknown { typed, .. } if secret::may_hold_a_key(typed) => write!(
                f,
                "há uma chave no lugar do nome de um ajuste; escreva-a depois do =, como chave = \"…\""
            ),
            Problem::Unknown { typed, advice } => {
                write!(f, "o ajuste `{}` não existe; {advice}", self.name_of(typed))
            }
            Problem::Missing(inner) => write!(f, "falta o ajuste `{}`", self.name_of(inner)),
            Problem::IsAGroup(inner) => write!(
                f,
                "`{name}` é um grupo de ajustes; escreva {name}.AJUSTE = valor, com um destes: {}",
                inner.join(", ")
            ),
            Problem::Expected(what) => write!(f, "o valor de `{name}` deve ser {what}"),
            Problem::Refused(why) => write!(f, "em `{name}`, {why}"),
        }
    }
}

/// serde's own wording is English, and quotes the value.
impl serde::de::Error for Mistake {
    fn custom<T: fmt::Display>(why: T) -> Self {
        let why = why.to_string();
        if why.starts_with("invalid IP") {
            return Problem::Expected("um endereço IP, como 127.0.0.1".to_owned()).into();
        }
        Problem::Refused(why).into()
    }

    fn invalid_type(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Problem::Expected("de outro tipo; veja o exemplo em `pipo ajustes`".to_owned()).into()
    }

    fn invalid_value(found: Unexpected<'_>, _: &dyn Expected) -> Self {
        let what = if found == Unexpected::Unsigned(0) { "maior que zero" } else { "outro" };
        Problem::Expected(format!("{what}; veja o exemplo em `pipo ajustes`")).into()
    }

    fn unknown_variant(_: &str, choices: &'static [&'static str]) -> Self {
        Problem::Expected(choices.join(" ou ")).into()
    }

    fn unknown_field(typed: &str, _: &'static [&'static str]) -> Self {
        Problem::Unknown { typed: typed.to_owned(), advice: String::new() }.into()
    }

    fn missing_field(name: &'static str) -> Self {
        Problem::Missing(name).into()
    }
}

/// Where the text stops being TOML. The parser's own message would quote the line.
pub(super) fn in_syntax(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let index = text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    let advice = match error.message() {
        _ if line.contains('\0') => "salve o arquivo como texto simples, em UTF-8",
        why if why.contains("duplicate") => "ela repete um ajuste ou um grupo; deixe um só",
        why if why.contains("array") => {
            "separe a lista com vírgulas e feche-a, como [\"a\", \"b\"]"
        }
        why if why.contains("escape") => "um texto com \\ vai entre aspas simples, como 'C:\\jogo'",
        _ if line.ends_with('=') => "falta o valor depois do =",
        _ if line.matches('"').count() % 2 == 1 => "falta fechar as aspas",
        _ => "escreva um ajuste por linha, como nome = \"valor\"",
    };
    anyhow::anyhow!("não entendi a linha {}: {advice}", index + 1)
}
