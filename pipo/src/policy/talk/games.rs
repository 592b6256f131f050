//! Jokes and riddles. A riddle's answer comes on the next turn.

use pipo_prompts::say;

use super::intent::Family;
use super::{Intent, Reply, Turn};
use crate::policy::exchange::Awaited;

const RIDDLES: &str = "brincadeiras.charadas";
/// A longer letter is no guess.
const GUESS_WORDS: usize = 8;
/// A letter this short is a guess, even if it reads as a question: "é o rio?".
const BARE_GUESS_WORDS: usize = 4;
/// Shorter words are articles and the like.
const TELLING_CHARS: usize = 3;

struct Riddle<'a> {
    question: &'a str,
    answer: &'a str,
}

pub(super) fn joke(turn: &Turn<'_>) -> Option<Reply> {
    Some(after_the_answer_owed(turn, say!(turn, "brincadeiras.piadas")))
}

pub(super) fn riddle(turn: &Turn<'_>) -> Option<Reply> {
    let question = Riddle::at(turn, turn.turn())?.question.to_owned();
    Some(Reply { awaits: Some(Awaited::Guess), ..after_the_answer_owed(turn, question) })
}

/// Tells the answer to the last riddle that he asked her.
pub(super) fn reveal(turn: &Turn<'_>) -> Option<Reply> {
    turn.last.filter(|last| matches!(last.intent(), Intent::Riddle | Intent::GiveUp))?;
    let answer = Riddle::last(turn)?.answer;
    Some(Reply::saying(say!(turn, "brincadeiras.resposta", resposta = answer)))
}

/// He knows the answer only if it is one of his own.
pub(super) fn try_hers(turn: &Turn<'_>) -> Option<Reply> {
    if turn.reading.has("posso|vou|tenho|quer ouvir|minha vez|eu faco") {
        let go_on = Reply::saying(say!(turn, "brincadeiras.pode_mandar"));
        return Some(go_on);
    }
    let hers = telling(&turn.letter.text);
    let is_hers = |riddle: &Riddle<'_>| {
        let his = telling(riddle.question);
        his.iter().filter(|word| hers.contains(word)).count() * 3 > his.len() * 2
    };
    let mut all = turn.talk.sentences.texts(RIDDLES).iter().filter_map(|it| Riddle::parse(it));
    Some(match all.find(is_hers) {
        Some(known) => {
            Reply::saying(say!(turn, "brincadeiras.essa_eu_sei", resposta = known.answer))
        }
        None => Reply {
            awaits: Some(Awaited::Punchline),
            ..Reply::saying(say!(turn, "brincadeiras.essa_eu_nao_sei"))
        },
    })
}

/// Her answer to his riddle, or to her own.
pub(super) fn hear_a_guess(turn: &mut Turn<'_>) -> Option<Reply> {
    let awaited = turn.awaited().filter(|it| matches!(it, Awaited::Guess | Awaited::Punchline))?;
    let length = turn.reading.words().count();
    let is_bare = length <= BARE_GUESS_WORDS && !turn.reading.has("qua*|como|quem|porque");
    let may_be_a_guess = match (turn.intent, turn.intent.family()) {
        (Intent::Another, _) => false,
        (Intent::Unknown | Intent::Nod, _) | (_, Family::Continuation) => length <= GUESS_WORDS,
        (_, Family::Question) => is_bare,
        _ => false,
    };
    let riddle = Riddle::last(turn).filter(|_| *awaited == Awaited::Guess);
    let is_right = riddle.as_ref().is_some_and(|riddle| riddle.is_solved_by(&turn.letter.text));
    if !(may_be_a_guess || is_right && length <= GUESS_WORDS) {
        return None;
    }
    let gave_up = matches!(turn.intent, Intent::GiveUp | Intent::Nod | Intent::No);
    turn.intent = Intent::GiveUp;
    let key = match &riddle {
        None => "brincadeiras.boa_essa",
        Some(_) if is_right => "brincadeiras.acertou",
        Some(_) if gave_up => "brincadeiras.resposta",
        Some(_) => "brincadeiras.errou",
    };
    Some(Reply::saying(say!(turn, key, resposta = riddle.map_or("", |riddle| riddle.answer))))
}

fn after_the_answer_owed(turn: &Turn<'_>, message: String) -> Reply {
    let owed = Riddle::last(turn).filter(|_| turn.awaited() == Some(&Awaited::Guess));
    let owed = owed.map(|riddle| say!(turn, "brincadeiras.a_de_antes", resposta = riddle.answer));
    Reply { messages: owed.into_iter().chain([message]).collect(), ..Reply::default() }
}

impl<'a> Riddle<'a> {
    fn parse(entry: &'a str) -> Option<Self> {
        let (question, answer) = entry.split_once('|')?;
        Some(Self { question: question.trim(), answer: answer.trim() })
    }

    fn at(turn: &Turn<'a>, place: usize) -> Option<Self> {
        let all = turn.talk.sentences.texts(RIDDLES);
        Self::parse(all.get(place.checked_rem(all.len())?)?)
    }

    fn last(turn: &Turn<'a>) -> Option<Self> {
        Self::at(turn, turn.talk.memory.last_on(turn.writer(), Intent::Riddle)?.0.turn)
    }

    fn is_solved_by(&self, guess: &str) -> bool {
        telling(self.answer).first().is_some_and(|word| telling(guess).contains(word))
    }
}

/// The words that tell one riddle from another, without number or gender.
fn telling(text: &str) -> Vec<String> {
    let words = pipo_classifier::words(text).into_iter();
    let words =
        words.filter(|it| it.len() >= TELLING_CHARS && !["que", "mas", "uma"].contains(&&**it));
    words.map(|word| word.trim_end_matches('s').trim_end_matches(['a', 'o']).to_owned()).collect()
}
