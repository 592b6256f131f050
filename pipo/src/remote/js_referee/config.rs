//! What the game tells browsers in `web/config.js`. The file is read, never run.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::scripts;
use crate::sys::secret::Secret;

pub(crate) const CONFIG_FILE: &str = "web/config.js";
/// Comments and other texts are matched too, so that what is inside them is passed over.
const CONSTANT: &str = r#"(?sx)
    //[^\n]* | /\*.*?\*/
  | \b(SUPABASE_URL|SUPABASE_KEY|VAPID_PUBLICA) \s*[=:] [^'"`;]* ['"`]([^'"`]*)['"`]
  | '[^'\n]*' | "[^"\n]*" | `[^`]*`
"#;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WebConfig {
    supabase_url: Option<String>,
    supabase_key: Option<Secret>,
    /// `VAPID_PUBLICA`, to which the family's push subscriptions are tied.
    pub push_key: Option<String>,
}

impl WebConfig {
    pub(crate) fn read(source: &str) -> Result<Self> {
        let pattern = Regex::new(CONSTANT)?;
        let value = |name: &str| {
            let mut found = pattern.captures_iter(source);
            let found = found.find(|found| found.get(1).is_some_and(|it| it.as_str() == name))?;
            Some(found[2].trim().to_owned()).filter(|value| !value.is_empty())
        };
        Ok(Self {
            supabase_url: value("SUPABASE_URL"),
            supabase_key: value("SUPABASE_KEY").map(Secret::from),
            push_key: value("VAPID_PUBLICA"),
        })
    }

    /// `None` if the checkout in `folder` has no such file.
    pub(crate) fn of_checkout(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(CONFIG_FILE);
        match scripts::read(&path) {
            Ok(source) => Self::read(&String::from_utf8_lossy(&source)).map(Some),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(error).with_context(|| {
                format!("não consegui ler {}; confira as permissões do arquivo", path.display())
            }),
        }
    }

    /// The server's address and key, if it has both.
    pub(crate) fn server(&self) -> Option<(String, String)> {
        self.supabase_url.clone().zip(self.supabase_key.as_ref().map(|key| key.expose().to_owned()))
    }
}

/// `SUPABASE_URL` and `SUPABASE_KEY` from the checkout in `folder`, if it has both.
pub fn server(folder: &Path) -> Result<Option<(String, String)>> {
    Ok(WebConfig::of_checkout(folder)?.and_then(|config| config.server()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(source: &str, found: bool) {
        let expected = found.then(|| ("https://a.example".to_owned(), "k".to_owned()));
        assert_eq!(WebConfig::read(source).unwrap().server(), expected);
    }

    #[test]
    fn any_quotes_and_line_ends_will_do() {
        check("export const SUPABASE_URL = 'https://a.example';const SUPABASE_KEY=\"k\"", true);
        check(
            "\u{feff}let SUPABASE_KEY =\r\n  `k`\r\nlet SUPABASE_URL = `https://a.example`",
            true,
        );
    }

    #[test]
    fn comments_are_passed_over() {
        let old = "// SUPABASE_URL = 'https://b.example' d'antes\n/* SUPABASE_KEY = 'x'\n*/";
        check(&format!("{old} SUPABASE_URL = 'https://a.example'; SUPABASE_KEY = 'k'"), true);
    }

    #[test]
    fn a_blank_or_missing_constant_is_no_server() {
        check("const SUPABASE_URL = ''; const SUPABASE_KEY = '';", false);
        check("const SUPABASE_URL = 'https://a.example';", false);
    }
}
