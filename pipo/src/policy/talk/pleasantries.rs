//! Answers that are only a sentence: `conversa.toml` has an entry under the intent's name.

use pipo_engine::calendar;
use pipo_inbox::Reaction;
use pipo_prompts::say;

use super::intent::Family;
use super::{Intent, Reply, Turn};
use crate::facts::push_choice::PushChoice;
use crate::policy::meaning::Meaning;

/// What she may write, and the entry that returns it.
const TIMES_OF_DAY: [(&str, &str); 3] =
    [("bom dia", "bom_dia"), ("boa tarde", "boa_tarde"), ("boa noite", "boa_noite")];
const SLEEP: [&str; 4] = ["dorm", "durm", "deitar", "sonhos"];
const IDEA: &str = "ideia";

pub(super) fn say(turn: &Turn<'_>) -> Option<Reply> {
    let reply = Reply::saying(sentence(turn, turn.intent));
    // Whoever is cross with him may have a reason that the operator should hear.
    Some(if turn.intent == Intent::Insult { reply.pending() } else { reply })
}

/// Answers, and leaves the letter for a person to read.
pub(super) fn pass_on(turn: &Turn<'_>) -> Option<Reply> {
    Some(Reply::saying(sentence(turn, turn.intent)).pending())
}

/// "Ok" and "kkk" are read, and silence is their answer.
pub(super) fn nod(_: &Turn<'_>) -> Option<Reply> {
    Some(Reply::default())
}

/// A "sim" to no question of his may answer the operator's, or a model's.
pub(super) fn leave(_: &Turn<'_>) -> Option<Reply> {
    Some(Reply::default().pending())
}

/// As `/pipo avisos` does.
pub(super) fn choose_pushes(turn: &Turn<'_>) -> Option<Reply> {
    let are_on = turn.intent == Intent::PushesAgain;
    let told = Reply::saying(say!(turn, if are_on { "avisos.liguei" } else { "avisos.desliguei" }));
    let meaning = Some(Meaning::Pushes(PushChoice { are_on }));
    let is_plain = turn.reading.is_certain && turn.reading.has("aviso*|notifica*|celular|apit*");
    is_plain.then(|| Reply { meaning, ..told.in_private() })
}

pub(super) fn admit_not_knowing(turn: &Turn<'_>) -> Option<Reply> {
    let (memory, now_ms) = (turn.talk.memory, turn.talk.scene.now_ms);
    let is_news = !memory.has_said_today(turn.writer(), Intent::Unknown, now_ms);
    pass_on(turn).filter(|_| is_news)
}

pub(super) fn take_leave(turn: &Turn<'_>) -> Reply {
    Reply::saying(say!(turn, "conversa.ate_daqui_a_pouco")).pending()
}

/// The words of a reaction are about the game and not to him, so he answers in private, and only
/// when something is amiss or proposed.
pub(super) fn reaction(turn: &Turn<'_>, felt: &Reaction) -> Option<Reply> {
    let is_bad = turn.talk.scene.tables.emotions.get(&felt.emotion).is_some_and(|it| it.is_bad());
    let thanks = |intent| Some(Reply::saying(sentence(turn, intent)));
    let reply = match turn.intent.family() {
        _ if felt.emotion == IDEA => thanks(Intent::Idea),
        Family::Feedback => thanks(turn.intent),
        _ if !is_bad => None,
        Family::Question if turn.reading.is_certain => (turn.intent.handler())(turn),
        _ => thanks(Intent::Complaint),
    };
    reply.map(|reply| reply.pending().in_private())
}

fn sentence(turn: &Turn<'_>, intent: Intent) -> String {
    let typed = pipo_classifier::words(&turn.letter.text).join(" ");
    let hers = TIMES_OF_DAY.iter().find(|(words, _)| typed.contains(words));
    let (_, time_of_day) = hers.unwrap_or(match calendar::hour(turn.talk.scene.now_ms) {
        5..12 => &TIMES_OF_DAY[0],
        12..18 => &TIMES_OF_DAY[1],
        _ => &TIMES_OF_DAY[2],
    });
    let is_bedtime =
        *time_of_day == "boa_noite" && hers.is_some() || SLEEP.iter().any(|it| typed.contains(it));
    let key = match intent {
        Intent::Thanks | Intent::Goodbye | Intent::Unknown | Intent::Complaint
            if turn.talk.memory.follows_danger(turn.letter) =>
        {
            "com_cuidado"
        }
        Intent::Goodbye if is_bedtime => "dormir",
        _ => intent.name(),
    };
    let (name, greeting) =
        (turn.name_of(turn.writer()), say!(turn, &format!("conversa.{time_of_day}")));
    say!(turn, &format!("conversa.{key}"), nome = name, cumprimento = greeting)
}
