//! `abracar`: a hug.

use pipo_engine::Action;

use super::{Arguments, Context, Intent, Kind, Parameter, Tool};

pub(super) const TOOL: Tool = Tool {
    name: "abracar",
    parameters: &[Parameter::required("para", Kind::Text)],
    needs_world: true,
    read,
};

fn read(arguments: &Arguments<'_>, context: &Context<'_>) -> Result<Intent, String> {
    Ok(Intent::Act(Action::Hug { to: context.person(arguments.text("para")?)?.id.clone() }))
}
