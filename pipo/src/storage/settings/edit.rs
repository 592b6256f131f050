//! Changing `pipo.toml` for its owner. Her comments stay, and so does the way she wrote the rest.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use anyhow::{Context, Result};
use pipo_engine::InviteKey;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{Config, Env, FILE, Flags, VILLAGES, read, tidy};
use crate::sys::files;

/// Gives settings, by their dotted names, these values in the village of `key`. Nothing is written
/// unless Pipo would accept the result.
pub(crate) fn set(data_dir: &Path, key: &InviteKey, changes: &[(&str, Value)]) -> Result<()> {
    rewrite(data_dir, |text| {
        changes.iter().try_fold(text, |text, (name, value)| with(&text, key, name, value.clone()))
    })
}

/// Adds an entry of `[[vilas]]` for each key.
pub(crate) fn list_villages(data_dir: &Path, keys: &[&InviteKey]) -> Result<()> {
    let entry = |key: &&InviteKey| format!("\n[[{VILLAGES}]]\nchave = \"{}\"\n", key.expose());
    rewrite(data_dir, |text| Ok(text + &keys.iter().map(entry).collect::<String>()))
}

fn rewrite(data_dir: &Path, change: impl FnOnce(String) -> Result<String>) -> Result<()> {
    let path = data_dir.join(FILE);
    // The file is replaced whole, which would cut a link to it.
    let path = path.canonicalize().unwrap_or(path);
    let old = read(&path).with_context(|| format!("não consegui ler {}", path.display()))?;
    let new = change(old.replace("\r\n", "\n").replace('\r', "\n"))?;
    Config::parse(&new, data_dir, &Flags::default(), &Env::default())?;
    files::write_private(&path, &if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
}

fn with(text: &str, key: &InviteKey, name: &str, value: Value) -> Result<String> {
    // Its own errors would quote the line, which may hold a key.
    let parse = |text: &str| tidy::tidy(text).parse::<DocumentMut>().ok();
    let beside_its_example = with_a_place_for(text, name).filter(|text| parse(text).is_some());
    let text = beside_its_example.as_deref().unwrap_or(text);
    let mut document = parse(text).context("há um erro no pipo.toml; rode `pipo doutor`")?;
    let path: Vec<_> = name.split('.').collect();
    put(owner(&mut document, key, &path), &path, value)
        .with_context(|| format!("não achei onde pôr {name} no pipo.toml; rode `pipo doutor`"))?;
    Ok(as_she_wrote_it(&document.to_string(), text))
}

/// `text` with the setting under the line that shows it turned off, unless that is in a group.
fn with_a_place_for(text: &str, name: &str) -> Option<String> {
    let mut lines: Vec<_> = text.lines().collect();
    let (example, setting) = (format!("#{name} ="), format!("{name} = 0"));
    let mut general = lines.iter().take_while(|line| !line.trim_start().starts_with('['));
    let place = general.position(|line| line.starts_with(&example))?;
    lines.insert(place + 1, &setting);
    Some(lines.join("\n"))
}

/// The village's own entry if that is where the setting is, and else the general settings.
fn owner<'d>(document: &'d mut DocumentMut, key: &InviteKey, path: &[&str]) -> &'d mut Item {
    let is_its_own = |entry: &&Item| {
        let listed = entry.get("chave").and_then(Item::as_str).and_then(|it| it.parse().ok());
        listed.as_ref() == Some(key)
            && path.iter().try_fold(*entry, |item, name| item.get(name)).is_some()
    };
    let mut entries = (0..).map_while(|place: usize| document.get(VILLAGES)?.get(place));
    match entries.position(|entry| is_its_own(&entry)) {
        Some(place) => &mut document[VILLAGES][place],
        None => document.as_item_mut(),
    }
}

fn put(owner: &mut Item, path: &[&str], mut value: Value) -> Option<()> {
    let (name, groups) = path.split_last()?;
    let mut table: &mut dyn TableLike = owner.as_table_like_mut()?;
    for group in groups {
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        table = table.entry(group).or_insert(Item::Table(dotted)).as_table_like_mut()?;
    }
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(name, Item::Value(value)),
    }
    Some(())
}

/// Undoes the tidying of each line that the edit has left alone.
fn as_she_wrote_it(edited: &str, original: &str) -> String {
    let tidied = tidy::tidy(original);
    let mut hers: HashMap<_, VecDeque<_>> = HashMap::new();
    for (tidy, typed) in tidied.lines().zip(original.lines()) {
        hers.entry(tidy).or_default().push_back(typed);
    }
    let restore = |line| hers.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(line);
    edited.lines().map(restore).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::settings::TEMPLATE;

    const KEY: &str = "VILA-00000-0000S";

    #[track_caller]
    fn check(before: &str, name: &str, after: &str) {
        assert_eq!(with(before, &KEY.parse().unwrap(), name, "x".into()).unwrap(), after);
    }

    #[test]
    fn a_value_changes_and_the_comments_around_it_stay() {
        check(
            "# meu\nprovedor = 'a'  # caro\n# fim",
            "provedor",
            "# meu\nprovedor = \"x\"  # caro\n# fim\n",
        );
    }

    #[test]
    fn lines_that_are_not_quite_toml_stay_as_they_were_typed() {
        let typed = "Intervalo = 5m # rápido\n[Palavras] # as da vó\nproibir = [“jiló”]\n";
        check(typed, "provedor", &typed.replace("[Pal", "provedor = \"x\"\n[Pal"));
    }

    #[test]
    fn a_new_setting_goes_under_its_example() {
        let example = TEMPLATE.lines().find(|line| line.starts_with("#modelo.chave")).unwrap();
        let after = TEMPLATE.replace(example, &format!("{example}\nmodelo.chave = \"x\""));
        check(TEMPLATE, "modelo.chave", &after);
    }

    #[test]
    fn a_setting_joins_its_group_however_that_is_written() {
        check(
            "#modelo.chave = 1\n[modelo]\nnome = 'm'",
            "modelo.chave",
            "#modelo.chave = 1\n[modelo]\nnome = 'm'\nchave = \"x\"\n",
        );
        check("modelo = {nome = 'm'}", "modelo.chave", "modelo = {nome = 'm', chave = \"x\" }\n");
        check("[corpo]\n", "modelo.chave", "modelo.chave = \"x\"\n[corpo]\n");
    }

    #[test]
    fn a_village_that_has_its_own_value_gets_the_change() {
        let entry =
            |value| format!("provedor = 'a'\n[[vilas]]\nchave = '{KEY}'\nprovedor = {value}\n");
        check(&entry("'b'"), "provedor", &entry("\"x\""));
    }
}
