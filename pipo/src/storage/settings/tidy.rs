//! `pipo.toml` as people type and paste it, made into TOML. Every line keeps its number.

use toml::{Table, Value};

use super::names;

/// In these a backslash is never an escape: `"C:\temp\novo"` holds no tab and no line break.
const PATHS: [&str; 2] = ["jogo", "caixa"];

pub(super) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut in_long_text = false;
    let lines = text.lines().map(|line| {
        let is_comment = !in_long_text && line.trim_start().starts_with('#');
        let marks = line.matches("\"\"\"").count() + line.matches("'''").count();
        let is_kept = is_comment || in_long_text || marks > 0;
        in_long_text ^= !is_comment && marks % 2 == 1;
        if is_kept { line.to_owned() } else { mended(line) }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn mended(line: &str) -> String {
    let line = line.trim_matches(is_blank);
    if line.starts_with("```") {
        return String::new();
    }
    let (code, _) = line.split_once('#').unwrap_or((line, ""));
    if let Some(header) = code.trim_end_matches(is_blank).strip_prefix('[')
        && let Some(name) = header.strip_suffix(']').filter(|name| !name.contains([',', '=']))
    {
        return match name.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
            Some(name) => format!("[[{}]]", dotted(name)),
            None => format!("[{}]", dotted(name)),
        };
    }
    match line.split_once('=').filter(|(name, _)| !name.contains(['"', '\'', '{', '#'])) {
        Some((name, typed)) => {
            let name = dotted(name);
            let is_path = PATHS.iter().any(|path| name.ends_with(path));
            format!("{name} = {}", value(typed.trim_matches(is_blank), is_path))
        }
        None => straight(line),
    }
}

fn dotted(name: &str) -> String {
    if name.contains(['"', '\'']) {
        return name.to_owned();
    }
    let parts = name.split('.').map(|part| part.trim_matches(is_blank)).map(|part| {
        let is_bare = part.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        names::respelt(part).unwrap_or_else(|| if is_bare { part.to_owned() } else { quoted(part) })
    });
    parts.collect::<Vec<_>>().join(".")
}

fn value(typed: &str, is_path: bool) -> String {
    let typed = straight(typed);
    let is_valid = format!("x = {typed}").parse::<Table>().is_ok();
    if is_valid && !(is_path && has_lone_backslash(&typed)) || typed.starts_with(['[', '{', '#']) {
        return typed;
    }
    let bare = typed.split(" #").next().unwrap_or_default().trim_matches(is_blank);
    let Some(quote) = typed.chars().next().filter(|c| "\"'".contains(*c)) else {
        return if bare.is_empty() { typed } else { quoted(bare) };
    };
    match typed.splitn(3, quote).collect::<Vec<_>>()[..] {
        [_, text, rest] if is_nothing(rest) => quoted(text),
        _ => typed,
    }
}

/// Whether it is a path as Windows shows it, and not one that a program has escaped.
fn has_lone_backslash(typed: &str) -> bool {
    let typed = typed.replace("\\\\", "");
    typed.split('\\').skip(1).any(|after| {
        let digits = after.strip_prefix(['u', 'U']).and_then(|rest| rest.get(..4));
        !digits.is_some_and(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()))
    })
}

/// Word processors and phones curl quotes. Those inside a straight pair are part of the text.
fn straight(typed: &str) -> String {
    let mut open: Option<&str> = None;
    let straightened = typed.chars().map(|c| {
        let (closers, plain) = match c {
            '"' => ("\"", '"'),
            '\'' => ("'", '\''),
            '“' | '”' | '„' => ("“”\"", '"'),
            '‘' | '’' => ("‘’'", '\''),
            _ if open.is_none() && is_blank(c) => return ' ',
            _ => return c,
        };
        match open {
            None => open = Some(closers),
            Some(awaited) if awaited.contains(c) => open = None,
            Some(_) => return c,
        }
        plain
    });
    straightened.collect()
}

/// A comment, or the `;` or `,` that came along from a script.
fn is_nothing(rest: &str) -> bool {
    let rest = rest.trim_start_matches(|c| is_blank(c) || ";,".contains(c));
    rest.is_empty() || rest.starts_with('#')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
