//! The server's address and key, as the checkout gives them to browsers.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use regex_lite::Regex;

use super::scripts;

const FILE: &str = "web/config.js";
/// Comments and other texts are matched too, so that what is inside them is passed over.
const CONSTANT: &str = r#"(?sx)
    //[^\n]* | /\*.*?\*/
  | \b(SUPABASE_URL|SUPABASE_KEY) \s*[=:] [^'"`;]* ['"`]([^'"`]*)['"`]
  | '[^'\n]*' | "[^"\n]*" | `[^`]*`
"#;

/// `SUPABASE_URL` and `SUPABASE_KEY` from the checkout in `folder`, if it has both. The file is
/// read, never run.
pub fn server(folder: &Path) -> Result<Option<(String, String)>> {
    let path = folder.join(FILE);
    match scripts::read(&path) {
        Ok(source) => constants(&String::from_utf8_lossy(&source)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error).with_context(|| {
            format!("não consegui ler {}; confira as permissões do arquivo", path.display())
        }),
    }
}

fn constants(source: &str) -> Result<Option<(String, String)>> {
    let pattern = Regex::new(CONSTANT)?;
    let value = |name: &str| {
        let mut found = pattern.captures_iter(source);
        let found = found.find(|found| found.get(1).is_some_and(|it| it.as_str() == name))?;
        Some(found[2].trim().to_owned()).filter(|value| !value.is_empty())
    };
    Ok(value("SUPABASE_URL").zip(value("SUPABASE_KEY")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(source: &str, found: bool) {
        let expected = found.then(|| ("https://a.example".to_owned(), "k".to_owned()));
        assert_eq!(constants(source).unwrap(), expected);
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
