//! `nada`: silence, which settles the letters too.

use super::{Intent, Tool};

pub(super) const TOOL: Tool =
    Tool { name: "nada", parameters: &[], needs_world: false, read: |_, _| Ok(Intent::Nothing) };
