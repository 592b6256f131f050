//! The name of every setting, as the types declare them, and the nearest to a wrong one.

use std::sync::LazyLock;

use pipo_inbox::fold;
use toml::{Table, Value};

use super::mistake::{Mistake, Problem};
use super::{Settings, VILLAGES, reader};

/// The reserve model has the settings of a model, a reserve among them.
const MAX_DEPTH: usize = 3;
/// Variables that people write in the file, and the setting that each stands for.
const VARIABLES: [(&str, &str); 8] = [
    ("pipo_chave", "chave"),
    ("pipo_jogo", "jogo"),
    ("pipo_modelo", "modelo.nome"),
    ("api_key", "modelo.chave"),
    ("anthropic_api_key", "modelo.chave"),
    ("openai_api_key", "modelo.chave"),
    ("anthropic_base_url", "modelo.endereco"),
    ("openai_base_url", "modelo.endereco"),
];

/// Dotted names, of groups too, the outer ones first.
pub(super) static ALL: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut level: Vec<_> = general().iter().map(|name| (*name).to_owned()).collect();
    let mut all = vec![VILLAGES.to_owned()];
    for _ in 0..MAX_DEPTH {
        all.extend_from_slice(&level);
        level = level.iter().flat_map(|group| inside(group)).collect();
    }
    all
});

/// The right spelling of a name that differs only in case, accents, hyphens or spaces.
pub(super) fn respelt(typed: &str) -> Option<String> {
    let plain = plain(typed);
    (plain != typed && ALL.iter().any(|name| split(name).1 == plain)).then_some(plain)
}

/// Adds the nearest name, in any group, to a mistake about an unknown one.
pub(super) fn advised(mut mistake: Mistake) -> Mistake {
    if let Problem::Unknown { typed, advice } = &mut mistake.problem {
        let here = mistake.path.join(".");
        let nearest = nearest(&here, &plain(typed));
        let place = match split(nearest).0 {
            group if group == here => String::new(),
            "" => ", que vai no começo do arquivo, antes de qualquer [grupo]".to_owned(),
            group => format!(", do grupo [{group}]"),
        };
        *advice = format!("o mais parecido é `{nearest}`{place}");
    }
    mistake
}

fn nearest(here: &str, typed: &str) -> &'static str {
    if let Some((_, name)) = VARIABLES.iter().find(|(variable, _)| *variable == typed) {
        return name;
    }
    // Comparing takes time in proportion to the length, and no name is this long.
    let typed: String = typed.chars().take(64).collect();
    let likeness = |name: &str| {
        let (group, own) = split(name);
        let is_part = own.split('_').any(|word| word == typed);
        strsim::normalized_damerau_levenshtein(&typed, own).max(if is_part { 0.7 } else { 0.0 })
            + if group == here { 0.1 } else { 0.0 }
    };
    let names = ALL.iter().rev().map(String::as_str);
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

fn plain(typed: &str) -> String {
    fold(typed).replace(['-', ' '], "_")
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

fn general() -> &'static [&'static str] {
    #[derive(serde::Deserialize)]
    struct File {
        #[serde(rename = "all")]
        _all: Settings,
    }
    members::<File>("all")
}

fn inside(group: &str) -> impl Iterator<Item = String> {
    members::<Settings>(group).iter().map(move |name| format!("{group}.{name}"))
}

/// A group that is given a value answers with the names of its settings.
fn members<T: serde::de::DeserializeOwned>(group: &str) -> &'static [&'static str] {
    let nest = |value: Value, name: &str| Table::from_iter([(name.to_owned(), value)]).into();
    let Value::Table(table) = group.rsplit('.').fold(true.into(), nest) else { return &[] };
    match reader::read::<T>(table) {
        Err(Mistake { problem: Problem::IsAGroup(names), .. }) => names,
        _ => &[],
    }
}
