//! People and things, by the names that someone types for them.

use pipo_engine::world::Player;
use pipo_engine::{Goods, Tables, World, names};
use pipo_inbox::{fold, words};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unnamed {
    #[error("ninguém na vila se chama “{typed}”; moram lá: {residents}")]
    Nobody { typed: String, residents: String },
    #[error("“{typed}” pode ser {matches}; escreva o nome inteiro ou o id")]
    Several { typed: String, matches: String },
    #[error("“{typed}” não existe no jogo; há {known}")]
    Nothing { typed: String, known: String },
}

/// The player that `typed` names: by id, else by the whole name, else by one of its words, else by
/// how one of them starts. Case and accents make no difference, and `me` needs his whole name.
pub(crate) fn person<'w>(world: &'w World, me: &str, typed: &str) -> Result<&'w Player, Unnamed> {
    if let Some(player) = world.player(typed.trim()) {
        return Ok(player);
    }
    let wanted = spaced(typed);
    let closeness = |player: &Player| match spaced(&player.name) {
        _ if wanted.trim().is_empty() => (player.name.trim() == typed.trim()).then_some(0),
        name if name == wanted => Some(0),
        _ if player.id == me => None,
        name if name.contains(&wanted) => Some(1),
        name => name.contains(wanted.trim_end()).then_some(2),
    };
    let residents = || world.residents().map(|(player, _)| player);
    let best = residents().filter_map(closeness).min();
    let matches: Vec<_> =
        residents().filter(|player| best.is_some() && closeness(player) == best).collect();
    let typed = typed.trim().to_owned();
    match matches[..] {
        [only] => Ok(only),
        [] => {
            let others: Vec<_> =
                residents().filter(|player| player.id != me).map(|p| p.name.as_str()).collect();
            Err(Unnamed::Nobody { typed, residents: others.join(", ") })
        }
        _ => {
            let matches: Vec<_> =
                matches.iter().map(|p| format!("{} ({})", p.name, p.id)).collect();
            Err(Unnamed::Several { typed, matches: matches.join(" ou ") })
        }
    }
}

/// Whether a part of `name` is `among` some folded words.
pub(crate) fn is_named(name: &str, among: &[&str]) -> bool {
    words(&fold(name)).any(|part| part.len() > 2 && among.contains(&part))
}

/// The crop, product or material that `typed` names, in the singular or the plural.
pub(crate) fn goods(tables: &Tables, typed: &str) -> Result<Goods, Unnamed> {
    let items = tables.crops.keys().chain(tables.products.keys()).map(|key| key.as_str());
    let keys: Vec<_> = items.chain([names::WOOD, names::STONE, names::COINS]).collect();
    let wanted = fold(typed);
    let is_named = |key: &&&str| {
        [fold(key), fold(&tables.label(key))].iter().any(|name| is_form_of(&wanted, name))
    };
    keys.iter().find(is_named).and_then(|key| tables.goods(key)).ok_or_else(|| Unnamed::Nothing {
        typed: typed.trim().to_owned(),
        known: keys.iter().map(|key| tables.label(key)).collect::<Vec<_>>().join(", "),
    })
}

fn is_form_of(typed: &str, name: &str) -> bool {
    let is_plural = |many: &str, one: &str| {
        many.strip_prefix(one).is_some_and(|ending| ["s", "es"].contains(&ending))
            || one.strip_suffix("ao").is_some_and(|stem| many.strip_prefix(stem) == Some("aes"))
    };
    typed == name || is_plural(typed, name) || is_plural(name, typed)
}

/// The folded words, with a space before and after each.
fn spaced(name: &str) -> String {
    words(&fold(name)).fold(" ".to_owned(), |spaced, word| spaced + word + " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(typed: &str, expected: &str) {
        let mut world = World::new("", "Vila", &Tables::builtin());
        let names = ["Ana", "Anabela", "Vovó Célia", "Pipo", "Pedro", "Zé", "Zé", "🦊"];
        for (farm, (n, name)) in world.farms.iter_mut().zip(names.into_iter().enumerate()) {
            let id = pipo_engine::PlayerId::from(format!("p{n}").as_str());
            farm.owner = Some(id.clone());
            world.players.insert(id.clone(), Player { id, name: name.into(), ..Player::default() });
        }
        let found =
            person(&world, "p3", typed).map_or_else(|error| error.to_string(), |p| p.name.clone());
        assert!(
            found == expected || (expected.contains('(') && found.contains(expected)),
            "{found}"
        );
    }

    #[test]
    fn the_closest_name_wins() {
        check("ana", "Ana");
        check("vovo", "Vovó Célia");
        check(" @CELIA ", "Vovó Célia");
        check("anab", "Anabela");
        check("p", "Pedro");
        check("🦊", "🦊");
        check("p6", "Zé");
    }

    #[test]
    fn a_doubt_lists_everyone_it_could_be() {
        check("an", "Ana (p0) ou Anabela (p1)");
        check("ze", "Zé (p5) ou Zé (p6)");
    }

    #[test]
    fn goods_are_found_with_accents_and_in_the_plural() {
        let found = ["Pães", "abóbora", "flores", "moeda"]
            .map(|typed| goods(&Tables::builtin(), typed).unwrap());
        assert_eq!(
            found.each_ref().map(|goods| goods.name().as_str()),
            ["pao", "abobora", "flor", "moedas"]
        );
        assert!(goods(&Tables::builtin(), "ouro").is_err());
    }
}
