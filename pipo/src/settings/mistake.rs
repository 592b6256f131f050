//! Mistakes in `pipo.toml`, in Portuguese. The parser's own messages would quote keys.

use anyhow::{Error, anyhow};

pub(super) fn in_syntax(error: &toml::de::Error, text: &str) -> Error {
    let offset = error.span().map_or(0, |span| span.start);
    let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
    anyhow!(
        "não entendi a linha {line}; escreva um ajuste por linha, uma vez só, como nome = \"valor\""
    )
}

pub(super) fn in_value(error: &toml::de::Error) -> Error {
    let message = error.message();
    if message.starts_with("unknown field") {
        let mut names = message.split('`').skip(1).step_by(2);
        let typed = names.next().unwrap_or_default();
        let nearest =
            names.min_by_key(|name| strsim::damerau_levenshtein(&pipo_inbox::fold(typed), name));
        return anyhow!(
            "o ajuste `{typed}` não existe; o mais parecido é `{}`",
            nearest.unwrap_or_default()
        );
    }
    let whole = error.to_string();
    let setting = whole.rsplit('`').nth(1).unwrap_or_default();
    if message.starts_with("invalid ") {
        return anyhow!(
            "o valor de `{setting}` não é do tipo esperado; textos vão entre aspas, e números, sem"
        );
    }
    anyhow!("em `{setting}`, {message}")
}
