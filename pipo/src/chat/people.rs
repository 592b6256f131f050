//! Which player a name means, when names are typed loosely and may be shared.

use pipo_engine::world::Player;
use pipo_engine::{PlayerId, World};
use pipo_inbox::fold;

use crate::naming::{self, Unnamed};

const MAX_NAME_WORDS: usize = 6;

/// A name in `admins` means the first player to have joined under it, as it does in a browser, so
/// a later namesake gains nothing. An id means that player.
pub fn is_admin(admins: &[String], world: &World, person: &PlayerId) -> bool {
    admins.iter().any(|admin| {
        let mut players = world.residents().map(|(player, _)| player);
        let named = || players.find(|player| fold(&player.name) == fold(admin));
        world.player(admin.trim()).or_else(named).is_some_and(|player| player.id == *person)
    })
}

/// The player whom the longest possible opening of `text` names, and the rest of it.
pub fn person_named_first<'w>(
    text: &str,
    world: &'w World,
    me: &str,
) -> Result<(&'w Player, String), Unnamed> {
    let words: Vec<_> = text.split_whitespace().collect();
    let split = |count: usize| {
        let (name, rest) = words.split_at(count.min(words.len()));
        naming::person(world, me, &name.join(" ")).map(|player| (player, rest.join(" ")))
    };
    let mut longer = (2..=MAX_NAME_WORDS).rev().map(split);
    longer.find(|named| !matches!(named, Err(Unnamed::Nobody { .. }))).unwrap_or_else(|| split(1))
}
