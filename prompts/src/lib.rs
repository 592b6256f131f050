//! Pipo's persona, rules, tool descriptions, fixed sentences and evaluation scenarios, embedded
//! from plain files.

mod sentences;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

pub use self::sentences::Sentences;

const PERSONA: &str = "persona.md";
const RULES: &str = "regras.md";
const IN_AN_APP: &str = "mcp.md";
static TOOLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/ferramentas");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/cenarios");

/// The texts that a model is given, by their path in this crate. The default is the built-in set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompts(BTreeMap<String, String>);

impl Prompts {
    /// Replaces each text for which `read` finds the operator's own. It is asked for paths such as
    /// `persona.md` and `ferramentas/falar.md`. A blank file replaces nothing.
    pub fn overridden<E>(
        mut self,
        mut read: impl FnMut(&str) -> Result<Option<String>, E>,
    ) -> Result<Self, E> {
        for (path, text) in &mut self.0 {
            if let Some(own) = read(path)?.map(|own| tidy(&own)).filter(|own| !own.is_empty()) {
                *text = own;
            }
        }
        Ok(self)
    }

    /// The persona, then the rules. They are two files so that a new persona keeps the rules.
    pub fn system(&self) -> String {
        format!("{}\n\n{}", self.text(PERSONA), self.text(RULES))
    }

    /// Like [`Self::system`], for a chat app, which calls the tools one at a time.
    pub fn for_an_app(&self) -> String {
        format!("{}\n\n{}", self.system(), self.text(IN_AN_APP))
    }

    pub fn tool(&self, name: &str) -> &str {
        self.text(&format!("ferramentas/{name}.md"))
    }

    fn text(&self, path: &str) -> &str {
        self.0.get(path).map_or("", String::as_str)
    }
}

impl Default for Prompts {
    fn default() -> Self {
        let system = [
            (PERSONA, include_str!("../persona.md")),
            (RULES, include_str!("../regras.md")),
            (IN_AN_APP, include_str!("../mcp.md")),
        ];
        let system = system.map(|(path, text)| (path.to_owned(), text));
        let tools = files(&TOOLS).map(|(name, text)| (format!("ferramentas/{name}.md"), text));
        Self(tools.chain(system).map(|(path, text)| (path, tidy(text))).collect())
    }
}

/// Each evaluation scenario's name and TOML text, in order.
pub fn scenarios() -> impl Iterator<Item = (&'static str, &'static str)> {
    files(&SCENARIOS)
}

fn files(dir: &'static Dir) -> impl Iterator<Item = (&'static str, &'static str)> {
    dir.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(path: &str, text: &str) -> Prompts {
        let read = |asked: &str| Ok::<_, ()>((asked == path).then(|| text.to_owned()));
        Prompts::default().overridden(read).unwrap()
    }

    #[test]
    fn a_new_persona_keeps_the_rules() {
        let prompts = with("persona.md", "\u{feff}Você é\r\nranzinza.\r\n");
        assert!(prompts.system().starts_with("Você é\nranzinza.\n\nRegras:"));
    }

    #[test]
    fn a_tools_description_can_be_replaced_but_not_blanked() {
        assert_eq!(with("ferramentas/nada.md", "Psiu.").tool("nada"), "Psiu.");
        assert_eq!(with("ferramentas/nada.md", " \n"), Prompts::default());
    }
}
