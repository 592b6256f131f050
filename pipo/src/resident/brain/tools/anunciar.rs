//! `anunciar`: a lot at his stall.

use pipo_engine::Action;

use super::{Arguments, Context, Intent, Kind, Parameter, Tool};

pub(super) const TOOL: Tool = Tool {
    name: "anunciar",
    parameters: &[
        Parameter::required("item", Kind::Text),
        Parameter::required("quantidade", Kind::Whole),
        Parameter::required("preco", Kind::Whole),
    ],
    needs_world: true,
    read,
};

fn read(arguments: &Arguments<'_>, context: &Context<'_>) -> Result<Intent, String> {
    Ok(Intent::Act(Action::List {
        item: arguments.goods("item", context.scene.tables)?.name().clone(),
        amount: arguments.amount("quantidade")?,
        price: arguments.amount("preco")?,
    }))
}
