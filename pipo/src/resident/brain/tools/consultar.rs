//! `consultar`: a question for the almanac. It is answered before any decision, and is no part of one.

use super::{Intent, Kind, Parameter, Tool};

pub(super) const TOOL: Tool = Tool {
    name: "consultar",
    parameters: &[Parameter::required("pergunta", Kind::Text)],
    needs_world: true,
    read: |arguments, _| Ok(Intent::LookUp(arguments.text("pergunta")?.to_owned())),
};
