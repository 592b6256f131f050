//! "Me lembra amanhã às 8 de regar", "quando o café ficar pronto me avisa".

use super::{CLAUSE, CLOSERS, NEGATION, OPENERS, Reader};
use crate::facts::promises::Cue;
use crate::policy::errand::{Doubt, Errand};
use crate::text::tokens::{self, Token, patterns, tokens};
use crate::text::when::{self, Unclear};

const REMIND: &str = "((re)?le[mn]br|record)(a|e|ar|asse)";
const WARN: &str = "avi[sz](a|e|ar|asse)";

patterns! {
    /// `firm` asks for a reminder even with no time, and `telling` only with an event to come.
    ASKING = format!(
        "(?<firm>(me|nos) ({REMIND}|{WARN})|({REMIND}|{WARN}) (me|eu|pra mim|a gente)\
         |nao( me)? deix[ae]( eu)?( me)? esquecer|me ajud(a|e|ar) a( me)? lembrar|ser (lembrad|avisad)[oa]\
         |(cri|marc|coloc|bot|agend|anot|program|deix|ativ)(a|e|ar)( ai)?( pra mim)?( 1| o)? (lembrete|alarme)( pra mim)?\
         |(faz|faca|fazer|poe|quero|queria|preciso de|manda|novo)( ai)?( 1)? (lembrete|alarme)( pra mim)?)\
         |me (cham|acord|alert|notific|cutuc|grit)(a|e|ar)|me notifique|me (da|de|dar) 1 (toque|aviso|alo|grito|sinal)\
         |(me )?mand(a|e|ar)( 1)? (mensagem|aviso|recado|oi|notificacao)( pra mim)?\
         |(?<telling>me (fal(a|e|ar)|diz|diga|dizer|cont(a|e|ar)|inform(a|e|ar)))\
         |(?<bare>{WARN}|{REMIND}|lembrete)"
    );
    /// "A vovó me avisa…" tells of someone else.
    SUBJECT = "(el[ae]s?|isso|isto|ninguem|alguem|quem|sempre|eu|(a|o|minha|meu|es[st][ae]) \\w+( \\w+)?)( vai| que| so)?$";
    QUESTION = "^(ai |de novo )*(quant[oa]s?|qual|quais|como|quem|onde|o que|porque|que horas?|quando (e|foi|era))";
    MATTER = "^(de|do|da|dos|das|que|pra|disso|sobre|[:,.]|\\w+[aei]r)";
    SOMEONE_ELSE = r"^(pro|o|a \D+|os|todo mundo|tod[oa]s|geral|meus?|minhas?)";
    INFINITIVE = r"^(de )?\w+[aei]r";
    CONDITION = "quando|(assim|logo|na hora|a hora|no dia|no momento) que|(?<if>se|caso)";
    PURPOSE = "[,.:]|pra eu|que eu|porque|pois";
    LINKS = "^((de|do|da|dos|das|que|pra|sobre|eu|ai|e|disso|isso|quando (for|der|forem)|por favor|pipo|[:,.]) ?)+";
    LOOSE_END = "((de|do|da|pra|e|que|quando (for|der|forem)|[,:]) ?)+$";
}

impl Reader<'_> {
    /// From a moment or an event alone, as a model or an answer gives it, and what else was said.
    pub(crate) fn cue(&self, text: &str) -> (Result<Cue, Doubt>, String) {
        let phrase = tokens(text);
        match self.when(&[], &phrase) {
            (Err(Doubt::Time(Unclear::Missing)), rest) => {
                self.event(&phrase).map_or((Err(Doubt::Event), rest), |cue| (cue, String::new()))
            }
            read => read,
        }
    }

    pub(super) fn reminder(&self, phrase: &[Token<'_>]) -> Option<Errand> {
        let found = ASKING.find(phrase)?;
        let (before, after) = (OPENERS.skip(found.before), found.after);
        let (_, clause) = when::read(OPENERS.skip(CLAUSE.skip(found.before)), self.written_ms);
        let has_a_subject = SUBJECT.is_in(&clause) && !CONDITION.is_in(&clause);
        if NEGATION.is_in(&clause) || has_a_subject || QUESTION.is_in(after) {
            return None;
        }
        let (when, about) = self.when(before, after);
        let is_timed = matches!(when, Ok(Cue::AtMs(_)));
        let is_an_event = !is_timed && matches!(when, Ok(_) | Err(Doubt::Person(_)));
        // "Me diz quando o café fica pronto" is a question, and "…ficar pronto" a request.
        let is_to_come = tokens::words(after).chain(tokens::words(before)).any(is_subjunctive);
        let is_asked = match when {
            _ if found.has("telling") => is_an_event && is_to_come,
            _ if found.matched[0].word == "lembrete" => before.is_empty() && when.is_ok(),
            // "Lembra que amanhã tem festa?" asks for nothing.
            _ if found.has("bare") => {
                let is_hers = !MATTER.is_in(after) && !SOMEONE_ELSE.is_in(after);
                is_an_event && is_to_come || is_timed && is_hers && before.is_empty()
            }
            Err(Doubt::Time(Unclear::Missing)) => {
                found.has("firm") && (MATTER.is_in(after) || tokens::words(after).count() == 0)
            }
            Err(Doubt::Event) => found.has("firm") || is_to_come,
            _ => true,
        };
        is_asked.then_some(Errand::Remind { when, about })
    }

    /// It needs no "me lembra", and its event no "quando".
    pub(super) fn reminder_in_a_command(&self, phrase: &[Token<'_>]) -> Errand {
        let asking = ASKING.find(phrase).filter(|found| found.has("firm"));
        let (before, after) = asking.map_or((&[][..], phrase), |found| (found.before, found.after));
        match self.when(before, after) {
            (Err(Doubt::Time(Unclear::Missing)), _)
                if !INFINITIVE.is_in(after)
                    && let Some(when) = self.event(after) =>
            {
                Errand::Remind { when, about: String::new() }
            }
            (when, about) => Errand::Remind { when, about },
        }
    }

    /// The cue and the matter, from what stands on either side of the asking.
    fn when(&self, before: &[Token<'_>], after: &[Token<'_>]) -> (Result<Cue, Doubt>, String) {
        let (before, after) = (CLOSERS.cut(before), CLOSERS.cut(after));
        let (mut time, mut rest) = when::read(after, self.written_ms);
        // "Amanhã tenho dentista, me lembra às 8", but not "hoje fui ao médico, me lembra às 8 de…".
        let is_only_a_time = matter(&when::read(before, self.written_ms).1).is_empty();
        if matter(&rest).is_empty() || is_only_a_time {
            (time, rest) = when::read(&[after, before].concat(), self.written_ms);
        }
        let mut doubt = None;
        for (side, other) in [(after, &[][..]), (before, after)] {
            let Some(found) = CONDITION.find(side).filter(|it| !it.has("if") || time.is_err())
            else {
                continue;
            };
            let (clause, purpose) = match PURPOSE.find(found.after) {
                Some(purpose) => (purpose.before, purpose.after),
                None => (found.after, other),
            };
            let lead = if other.is_empty() { found.before } else { &[] };
            let about = [matter(lead), matter(purpose), matter(other)]
                .into_iter()
                .find(|it| !it.is_empty());
            match self.event(clause) {
                _ if time == Err(Unclear::Recurring) => {}
                Some(cue) => return (cue, about.unwrap_or_default()),
                None => doubt = doubt.or(Some(about.unwrap_or_default())),
            }
        }
        match (time, doubt) {
            (Err(Unclear::Missing), Some(about)) => (Err(Doubt::Event), about),
            (time, _) => (time.map(Cue::AtMs).map_err(Doubt::Time), matter(&rest)),
        }
    }
}

/// What she wants to be told, in her own words.
fn matter(phrase: &[Token<'_>]) -> String {
    let matter = LINKS.skip(LOOSE_END.cut(CLOSERS.cut(phrase)));
    if tokens::words(matter).next().is_none() { String::new() } else { tokens::typed(matter) }
}

fn is_subjunctive(word: &str) -> bool {
    ["ar", "er", "ir"].iter().any(|ending| word.ends_with(ending)) && word != "colher"
}
