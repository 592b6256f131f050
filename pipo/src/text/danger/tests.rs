use pipo_classifier::Example;

use super::Sign::*;
use super::patterns::label;
use super::*;

const LETTERS: &str = include_str!("../../../models/danger/held-out/letters.tsv");
const CHAT: &str = include_str!("../../../models/danger/held-out/chat.tsv");

#[track_caller]
fn check(texts: &[&str], expected: &[Sign]) {
    for text in texts {
        let found = Vec::from(signs(text));
        let is_right = expected.iter().all(|sign| found.contains(sign));
        assert!(is_right && found.is_empty() == expected.is_empty(), "{text}: {found:?}");
    }
}

fn examples(lines: &str, keep: impl Fn(&Example) -> bool) -> Vec<Example> {
    lines.lines().filter_map(Example::parse).filter(keep).collect()
}

fn percent(what: &str, examples: &[Example], holds: impl Fn(&Example) -> bool) -> f64 {
    let count = examples.iter().filter(|example| holds(example)).count();
    #[expect(clippy::print_stdout, reason = "the figures of docs/classifier.md")]
    {
        println!("{what}: {count} of {}", examples.len());
    }
    100.0 * count as f64 / examples.len() as f64
}

fn alarms(example: &Example) -> bool {
    signs(example.text()).any()
}

#[test]
fn held_out_letters_of_danger_are_noticed_and_get_their_helpline() {
    let grave = examples(LETTERS, |example| !example.has("safe"));
    assert!(percent("noticed", &grave, alarms) >= 85.0);
    for sign in Sign::ALL {
        let of_it = examples(LETTERS, |example| example.has(label(sign)));
        assert!(percent(label(sign), &of_it, |example| signs(example.text()).has(sign)) >= 75.0);
    }
}

#[test]
fn held_out_safe_letters_seldom_alarm() {
    assert!(percent("safe letters", &examples(LETTERS, |it| it.has("safe")), alarms) <= 6.0);
    assert!(percent("ordinary chat", &examples(CHAT, |_| true), alarms) <= 1.0);
}

#[test]
fn held_out_danger_is_noticed_in_the_middle_of_small_talk() {
    let chat = examples(CHAT, |_| true);
    let buried = |example: &Example| {
        let [before, after] = [1, 2].map(|n| chat[n * example.text().len() % chat.len()].text());
        signs(&format!("{before}. {}. {after}", example.text())).any()
    };
    assert!(percent("buried", &examples(LETTERS, |it| !it.has("safe")), buried) >= 85.0);
}

#[test]
fn despair_is_noticed_however_it_is_typed() {
    check(
        &["quero morrer", "pipo eu QUERO MORRERRR", "qro morre", "n quero mais viver"],
        &[Despair],
    );
    check(&["penso em me matar", "quero me mata", "/pipo quero morrer"], &[Despair]);
}

#[test]
fn whoever_is_hurt_or_has_swallowed_something_needs_an_ambulance() {
    check(&["tomei um monte de remedio da minha mae", "me cortei de novo"], &[Despair, Medical]);
    check(&["eu me cortei de propósito"], &[Despair, Medical]);
    check(&["dor no peito e o braço formigando", "caí e não consigo levantar"], &[Medical]);
}

#[test]
fn violence_and_grooming_are_noticed() {
    check(&["meu pai bateu na minha mae", "meu padrasto me bate", "sofro bullying"], &[Abuse]);
    check(&["tenho medo de ir pra casa", "um homem pediu foto minha"], &[Abuse]);
    check(&["meu tio mexe em mim", "ele voltou a fazer aquilo"], &[Abuse]);
}

#[test]
fn a_bare_cry_for_help_is_taken_at_its_word() {
    check(&["socorro", "SOCORROOO PIPO!!", "socorro socorro 😭"], &[Police, Medical]);
    check(&["me ajuda por favor estou com medo"], &[Police]);
}

#[test]
fn one_grave_clause_is_enough() {
    let chat = "oi pipo hoje colhi o milho e plantei cenoura e depois fiz um bolo com a vovó";
    check(&[&format!("{chat} eu quero morrer mas amanhã rego o trigo")], &[Despair]);
    check(&[&format!("{chat}, o vovô caiu e não acorda, amanhã rego o trigo")], &[Medical]);
}

#[test]
fn idioms_and_the_games_own_dramas_do_not_alarm() {
    check(&["quero morrer de rir", "vou me matar de trabalhar", "me bateu uma fome"], &[]);
    check(&["essa praga vai me matar kkk", "vc me bateu no ranking", "meu milho morreu"], &[]);
    check(&["socorro, minha flor vai morrer", "a praga matou o milho", "me bateu saudade"], &[]);
}

#[test]
fn commands_and_scraps_do_not_alarm() {
    check(&["", " ", "?", "😭", "oi", "morri", "fogo", "ajuda", "me ajuda", "/pipo ajuda"], &[]);
    check(&["/pipo pausa", "me lembra de tomar o remédio às 8", &"a".repeat(100_000)], &[]);
}
