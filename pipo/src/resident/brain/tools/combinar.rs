//! `combinar`: free wording put into the closed vocabulary, and checked as if it had been typed.

use pipo_engine::PlayerId;
use pipo_inbox::{self as inbox, Letter, fold, words};

use super::{Arguments, Context, Intent, Kind, Parameter, Tool};
use crate::policy::agreement::{Agreement, Term};

pub(super) const TOOL: Tool = Tool {
    name: "combinar",
    parameters: &[
        Parameter::required("combinado", Kind::OneOf(&Term::NAMES)),
        Parameter::optional("cultura", Kind::Text),
        Parameter::optional("quantidade", Kind::Whole),
        Parameter::optional("dias", Kind::Whole),
        Parameter::optional("horas", Kind::Text),
        Parameter::optional("quem", Kind::Text),
    ],
    needs_world: false,
    read,
};

fn read(arguments: &Arguments<'_>, context: &Context<'_>) -> Result<Intent, String> {
    let (scene, person) = (context.scene, asker(arguments, context)?);
    let term = Term::parse(&as_typed(arguments)?, scene.tables, scene.tables.level(scene.me.xp));
    let term = term.map_err(|objection| objection.to_string())?;
    Ok(Intent::Agree(Agreement::new(person, term, scene.now_ms, scene.history)))
}

/// Small models fill in every field, so a term takes only its own.
fn as_typed(arguments: &Arguments<'_>) -> Result<String, String> {
    let name = arguments.text("combinado")?;
    let text = |field| arguments.optional_text(field).unwrap_or_default().to_owned();
    let number = |field| match arguments.has(field) {
        true => arguments.whole(field, 1).map(|number| number.to_string()),
        false => Ok(String::new()),
    };
    let details = match words(&fold(name)).collect::<String>().as_str() {
        "naocolher" => text("cultura"),
        "cuidardetudo" => number("dias")?,
        "plantar" => format!("{} {}", text("cultura"), number("quantidade")?),
        "silencio" => text("horas"),
        _ => String::new(),
    };
    Ok(format!("{name} {details}"))
}

/// Nobody agrees for someone else. Where some of the writers spoke to Pipo, it is one of those.
fn asker(arguments: &Arguments<'_>, context: &Context<'_>) -> Result<PlayerId, String> {
    let is_to_him =
        |letter: &Letter| matches!(letter.kind, inbox::Kind::Direct | inbox::Kind::Mention);
    let mut asking = context.batch.clone();
    if asking.letters.iter().any(is_to_him) {
        asking.letters.retain(is_to_him);
    }
    let named = arguments.optional_text("quem").map(|typed| context.person(typed)).transpose()?;
    match (named, &asking.writers()[..]) {
        (Some(named), askers) if askers.contains(&&named.id) => Ok(named.id.clone()),
        (None, [only]) => Ok((*only).clone()),
        (None, [_, _, ..]) => Err("diga em `quem` qual das pessoas pediu".into()),
        _ => Err("só se combina com quem escreveu pedindo, e sobre essa mesma pessoa".into()),
    }
}
