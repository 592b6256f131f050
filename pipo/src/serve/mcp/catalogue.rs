//! The tools that an app is offered: four of its own, and the brain's.

use anyhow::{Context, Result};
use pipo_engine::Ordem;
use pipo_prompts::Prompts;
use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Value, json};

use crate::remote::model::Call;
use crate::resident::brain;

pub(super) const LOOK: &str = "ver_vila";
pub(super) const READ: &str = "ler_caixa";
pub(super) const ROUTINE: &str = "rotina";
pub(super) const LOOK_UP: &str = "consultar";
pub(super) const DISMISS: &str = "dispensar";
/// The argument that names the letters to dismiss.
pub(super) const LETTERS: &str = "ordens";
/// The argument by which a brain's tool names its letter.
pub(super) const ANSWERS: &str = "responde";

pub(super) fn tools(prompts: &Prompts) -> Vec<Tool> {
    let bare = json!({"type": "object", "properties": {}});
    let numbers = json!({"type": "array", "items": {"type": "integer"}});
    let dismiss =
        json!({"type": "object", "properties": {LETTERS: numbers}, "required": [LETTERS]});
    let own = [(LOOK, bare.clone()), (READ, bare.clone()), (ROUTINE, bare), (DISMISS, dismiss)];
    let brains = brain::tools::specs(prompts, true).into_iter().map(|mut spec| {
        let about = "O número da carta, como veio em `ler_caixa`.";
        spec.schema["properties"][ANSWERS] = json!({"type": "integer", "description": about});
        (spec.name, spec.schema)
    });
    let tool = |(name, schema): (&'static str, Value)| {
        let schema = schema.as_object().cloned().unwrap_or_default();
        let hints =
            ToolAnnotations::new().read_only([LOOK, LOOK_UP].contains(&name)).destructive(false);
        Tool::new(name, prompts.tool(name).to_owned(), schema).annotate(hints)
    };
    own.into_iter().chain(brains).map(tool).collect()
}

/// The letters in an argument: `71`, `"#71"` or a list of them.
pub(super) fn letters(call: &Call, argument: &str) -> Result<Vec<Ordem>> {
    let given = match &call.arguments[argument] {
        Value::Array(many) => many.as_slice(),
        one => std::slice::from_ref(one),
    };
    let read = |one: &Value| {
        let typed = one.as_str().map_or_else(|| one.to_string(), str::to_owned);
        let number = typed.trim().trim_start_matches('#').parse::<u32>().ok();
        number.map(Ordem::from).with_context(|| {
            format!("`{argument}` deve trazer o número da carta, como veio em `{READ}`")
        })
    };
    given.iter().filter(|one| !one.is_null() && *one != "").map(read).collect()
}
