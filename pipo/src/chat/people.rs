//! Which player a name means, when names are typed loosely and may be shared.

use pipo_engine::world::Player;
use pipo_engine::{PlayerId, World};
use pipo_inbox::{fold, words};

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

/// The one player whom `text` opens with, and the rest of it. The error is the reply.
pub(super) fn opening<'w>(text: &str, world: &'w World) -> Result<(&'w Player, String), String> {
    let typed: Vec<_> = text.split_whitespace().collect();
    let found = (1..=typed.len().min(MAX_NAME_WORDS)).rev().find_map(|count| {
        let (name, rest) = typed.split_at(count);
        Some((candidates(&name.join(" "), world)?, rest.join(" ")))
    });
    let (players, rest) =
        found.ok_or("Não achei ninguém com esse nome. Confira e mande de novo.")?;
    match players[..] {
        [player] => Ok((player, rest)),
        _ => {
            let ids: Vec<_> = players.iter().map(|player| player.id.as_str()).collect();
            Err(format!(
                "Há mais de uma pessoa com esse nome. Escreva uma destas: {}",
                ids.join(", ")
            ))
        }
    }
}

/// By id, else by whole name, else by some whole words of a name.
fn candidates<'w>(typed: &str, world: &'w World) -> Option<Vec<&'w Player>> {
    let padded = |text: &str| format!(" {} ", words(&fold(text)).collect::<Vec<_>>().join(" "));
    let is_wordless = padded(typed).trim().is_empty();
    let tests: [&dyn Fn(&Player) -> bool; 4] = [
        &|player| fold(&player.name) == fold(typed),
        &|player| !is_wordless && padded(&player.id) == padded(typed),
        &|player| !is_wordless && padded(&player.name) == padded(typed),
        &|player| !is_wordless && padded(&player.name).contains(&padded(typed)),
    ];
    let passing = |test: &&dyn Fn(&Player) -> bool| {
        world
            .residents()
            .map(|(player, _)| player)
            .filter(|player| test(player))
            .collect::<Vec<_>>()
    };
    tests.iter().map(passing).find(|players| !players.is_empty())
}
