//! The gender and plural of a noun, even one that the game adds tomorrow.
//!
//! A name of several words, such as "pão de mel", goes by the first.

const FEMININE: [&str; 14] = [
    "flor",
    "ponte",
    "fonte",
    "torre",
    "árvore",
    "couve",
    "alface",
    "carne",
    "rede",
    "noz",
    "estante",
    "quermesse",
    "vez",
    "colher",
];
const FEMININE_ENDINGS: [&str; 6] = ["a", "ã", "ção", "gem", "dade", "ie"];
const MASCULINE: [&str; 5] = ["dia", "clima", "mapa", "cinema", "coração"];
/// The first ending that fits is the one.
const PLURALS: [(&str, &str); 14] = [
    ("pão", "pães"),
    ("grão", "grãos"),
    ("ão", "ões"),
    ("al", "ais"),
    ("el", "éis"),
    ("ol", "óis"),
    ("il", "is"),
    ("ul", "uis"),
    ("m", "ns"),
    ("r", "res"),
    ("z", "zes"),
    ("s", "s"),
    ("x", "x"),
    ("", "s"),
];
/// Nobody says "3 arrozes".
const UNCOUNTABLE: [&str; 6] = ["arroz", "mel", "leite", "açúcar", "sal", "lã"];

pub(super) fn is_feminine(name: &str) -> bool {
    let head = head(name);
    let has_ending = FEMININE_ENDINGS.iter().any(|ending| head.ends_with(ending));
    FEMININE.contains(&head) || (has_ending && !MASCULINE.contains(&head))
}

/// "1 pão", "3 pães de mel", "2 de arroz".
pub(super) fn counted(count: i64, name: &str) -> String {
    match head(name) {
        head if UNCOUNTABLE.contains(&head) => format!("{count} de {name}"),
        _ if count == 1 => format!("1 {name}"),
        head => format!("{count} {}", name.replacen(head, &plural_word(head), 1)),
    }
}

pub(super) fn plural_word(word: &str) -> String {
    let plural = |(one, many): &(&str, &str)| Some(format!("{}{many}", word.strip_suffix(one)?));
    PLURALS.iter().find_map(plural).unwrap_or_default()
}

fn head(name: &str) -> &str {
    name.split([' ', '-']).next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_are_counted_as_people_say_them() {
        let counted = ["pão de mel", "flor", "limão", "girassol", "pudim", "arroz", "café"]
            .map(|name| counted(2, name))
            .join(", ");
        let expected =
            "2 pães de mel, 2 flores, 2 limões, 2 girassóis, 2 pudins, 2 de arroz, 2 cafés";
        assert_eq!(counted, expected);
    }

    #[test]
    fn the_first_word_gives_the_gender() {
        assert!(["ponte do rio", "uva", "maçã", "estação"].into_iter().all(is_feminine));
        assert!(!["forno de pedra", "açude", "maracujá", "pão"].into_iter().any(is_feminine));
    }
}
