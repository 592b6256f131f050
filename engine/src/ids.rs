//! Ids. They are open text, because the game keeps gaining crops, buildings and works.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(CompactString);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                same(&self.0, other)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(
    /// A player, such as `marta-3a6o`. Two players may share a name, never an id.
    PlayerId
);
id!(
    /// A farm, `h<x><y>`.
    FarmId
);
id!(
    /// A key of the balance tables: a crop, product, material, building, work, feeling…
    Name
);

/// Ids mostly differ in their length or at one end, which spares a call to `memcmp`.
#[inline]
pub(crate) fn same(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    a.len() == b.len() && a.first() == b.first() && a.last() == b.last() && a == b
}

/// The names that the rules themselves refer to.
pub mod names {
    pub const WOOD: &str = "madeira";
    pub const STONE: &str = "pedra";
    pub const COINS: &str = "moedas";
    /// What a gift names in place of a material when it comes from the barn.
    pub const BARN: &str = "colheita";

    /// The effect of a well, and the bonus of the dam.
    pub const WATER: &str = "agua";
    pub const POLLINATION: &str = "poliniza";
    pub const COMPOST: &str = "solo";
    pub const STORAGE: &str = "estoque";
    pub const FORGE: &str = "ferramenta";

    pub const SPEED: &str = "velocidade";
    pub const HARMONY: &str = "harmonia";
    pub const WISDOM: &str = "sabedoria";

    pub const THIRST: &str = "sede";
}
