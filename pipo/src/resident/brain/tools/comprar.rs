//! `comprar`: a lot from a relative's stall.

use pipo_engine::Action;

use super::{Arguments, Context, Intent, Kind, Parameter, Tool};

pub(super) const TOOL: Tool = Tool {
    name: "comprar",
    parameters: &[Parameter::required("de", Kind::Text), Parameter::optional("item", Kind::Text)],
    needs_world: true,
    read,
};

/// Of several lots, the cheapest.
fn read(arguments: &Arguments<'_>, context: &Context<'_>) -> Result<Intent, String> {
    let seller = context.person(arguments.text("de")?)?;
    let item = arguments.has("item").then(|| arguments.goods("item", context.scene.tables));
    let item = item.transpose()?;
    let lots =
        seller.stall.iter().filter(|lot| item.as_ref().is_none_or(|it| *it.name() == lot.item));
    let lot = lots.min_by_key(|lot| lot.price).ok_or("essa pessoa não tem isso na vendinha")?;
    Ok(Intent::Act(Action::Buy { seller: seller.id.clone(), lot: lot.id }))
}
