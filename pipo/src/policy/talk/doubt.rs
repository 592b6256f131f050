//! Whether a letter asks for an agreement in so many words.
//!
//! The classifier only proposes. Nothing is agreed or undone unasked unless these plain rules also
//! find the request, and find no quote, question, condition or denial around it.

use super::clauses::Clause;
use super::intent::Family;
use super::{Intent, Reading, terms};
use crate::policy::agreement::Term;

pub(super) const HARVESTING: &str = "colh*|recolh*|apanh*";
pub(super) const TENDING: &str = "reg*|molh*|cuid*|capin*|mato|praga*|agua";
const MEDDLING: &str = "mex*|mete|meter|fora|larga|quieta*|toca|toque|tocar|encost*|paz|longe|sai|saia|ajud*|mao|tudo sozinh*|nem";
const MINDING: &str = "cuid*|conta|olh*|assum*|responsavel|rega e colhe|com voce";
const GROWING: &str = "plant*|cultiv*|seme*|encomend*|produz*";
const GIVING: &str = "present*|me da*|me de|me mand*|ganhar nada|mandar coisa*";
const WRITING: &str =
    "mensage*|recado*|escrev*|silenci*|fal*|cham*|conversa|quiet*|calad*|incomod*|perturb*";
const UNDOING: &str = "desf*|cancel*|esquec*|combinad*|trato|acordo|anul*|descombin*|normal";

pub(super) const STOPS: &str = "nao|fora|larga|quiet*|calad*|cala|guarda|fica com|eu que|eu quero colher|propria|questao|e minha|nunca|nem|pra de|pra com|pare|parar|parasse|chega|suspend*|basta|sem|nada de|proib*|dispenso|evit*|deix*|\
                     sai|saia|longe|sozinh*|eu mesm*|comigo|cuido eu|sou eu|so eu|silenci*|^ so fal*|^ so me|^ so respond*|so quando|tira a";
const DENIALS: &str = "nao|nunca|nem|jamais|sem";
/// After a denial, these turn a prohibition round: "não precisa parar de regar".
const CEASING: &str = "pra de|pra com|pare|parar|deixa de|deixe de|deixar de|ficar quieto|ficar em|\
                       importo|ligo|problema|acho ruim|incomoda voce|e que|proib*";
const HEARSAY: &str = "disse*|diz|dizem|dizendo|dizer|falou|falei|falaram|falando|mandou|mandei|\
                       pedi|pediu|pedindo|pedir|pedisse|contou|proibiu|escreveu|ouvi|frase|exemplo";
const WONDERING: &str = "se eu|se voce|se a|se o|se alguem|se um|caso|talvez|quem sabe|sera|pensando|\
                         nao sei|imagina|brincadeira|brincando|zoeira|mentira|kk|^ porque|^ por que|\
                         ^ como|^ quando|^ quem|^ qual|^ o que|^ ate qu*|tem como|\
                         ontem|passad*|antigamente|\
                         parou|colheu|regou|cuidou|plantou|plantei|colhi|reguei|continu*";
/// These may lift the very prohibition that they name: "fim do silêncio".
const LIFTING: &str =
    "fim d*|acabou|a vontade|liber*|volta a|volte a|voltar a|cancel*|desf*|nao vale";
/// Every agreement begins now, and a prohibition has no end.
const LATER: &str = "que vem|um dia|depois eu";
const FOR_A_WHILE: &str = "^ hoje|hoje $|por hoje|hoje nao|agora nao|amanha|por enquanto|essa semana|esta semana|ainda|dessa vez";
const EXCEPTING: &str = "menos|exceto|a nao ser|so o|so a|so os|so as";
const ASKS_NICELY: &str = "pode|podia|poderia|consegue|da pra|vamos combinar|ta $|ok $";
pub(super) const RELATIVES: &str = "dele|dela|deles|delas|ninguem|outros|mae|pai|irma*|filh*|net*|\
                                    vo|vovo|avo|tio|tia|prim*|marido|esposa|mulher|amig*";
const HER_OWN: &str = "minha|minhas|meu|meus|mim|me|comigo";

impl Reading {
    /// Whether it asks for its agreement, or takes one back, beyond doubt.
    pub(crate) fn is_beyond_doubt(&self) -> bool {
        let halves: Vec<_> = self.clauses.iter().flat_map(Clause::halves).collect();
        let Some(cue) = cue(self.intent) else { return false };
        let is_prohibition = self.intent.is_a_prohibition();
        let says_it = |half: &&Clause| match half.before(cue) {
            None => false,
            Some(_) if is_prohibition => half.has(STOPS) && !is_turned_round(half),
            Some(before) => !before.has(DENIALS) || is_said_by_denying(self.intent),
        };
        let Some(request) = halves.iter().find(says_it) else { return false };

        let is_a_question = request.asks
            && !request.has(ASKS_NICELY)
            && (is_prohibition || request.has("vai|vou|ja|esta|posso"));
        let is_of_another = (self.has(RELATIVES) || self.has("fulano"))
            && (request.has(RELATIVES) || request.has("fulano") || !request.has(HER_OWN));
        let is_of_herself = request.has("nao vou|eu nao colho|eu nao rego|vou plantar|vou cuidar");
        let lacks_a_detail = match self.intent {
            Intent::Grow => {
                self.crops().all(|it| it.1.is_none()) && terms::numbers(self).count() == 0
            }
            _ => is_prohibition && (self.has(FOR_A_WHILE) || self.has(LIFTING)),
        };
        self.is_certain
            && !(self.is_hedged()
                || is_a_question
                || is_of_another
                || is_of_herself
                || lacks_a_detail)
    }

    /// Whether it quotes, reports, supposes, puts off or makes exceptions.
    pub(super) fn is_hedged(&self) -> bool {
        let is_hearsay = self.quotes || self.has(HEARSAY) && self.intent.family() != Family::Repeal;
        let only_wonders = self.has(WONDERING) && !self.has("so fal*|so me respond*|so respond*");
        is_hearsay || only_wonders || self.has(LATER) || self.has(EXCEPTING)
    }

    /// Whether it could be about taking `term` back.
    pub(crate) fn may_take_back(&self, term: &Term) -> bool {
        self.intent.family() == Family::Repeal || self.has(UNDOING) || self.touches_on(term)
    }

    /// Whether it so much as speaks of what `term` is about.
    pub(crate) fn touches_on(&self, term: &Term) -> bool {
        match term {
            Term::NoHarvest { .. } => self.has(HARVESTING) || self.has(MEDDLING),
            Term::NoTending => self.has(TENDING) || self.has(MEDDLING),
            Term::CareForAll { .. } => self.has(MINDING) || self.intent == Intent::CareForAll,
            Term::Grow { .. } => self.has(GROWING),
            Term::NoGifts => self.has(GIVING),
            Term::Silence { .. } => self.has(WRITING) || self.intent == Intent::Silence,
        }
    }
}

impl Intent {
    pub(super) fn is_a_prohibition(self) -> bool {
        self.family() == Family::Agreement && !matches!(self, Self::CareForAll | Self::Grow)
    }
}

/// The words of which a request must have one.
fn cue(intent: Intent) -> Option<&'static str> {
    Some(match intent {
        Intent::NoHarvest | Intent::HarvestAgain => HARVESTING,
        Intent::NoTending | Intent::TendAgain => TENDING,
        Intent::HandsOff | Intent::HandsOn => MEDDLING,
        Intent::CareForAll => MINDING,
        Intent::Grow => GROWING,
        Intent::NoGifts | Intent::GiftsAgain => GIVING,
        Intent::Silence | Intent::WriteAgain => WRITING,
        Intent::BackHome => "nao precisa|pode parar|cancel*|desf*|assum*|comigo|eu cuido",
        Intent::StopGrowing => "plant*|cancel*|esquec*|desist*|nao quero mais",
        Intent::Undo => UNDOING,
        _ => return None,
    })
}

fn is_turned_round(clause: &Clause) -> bool {
    clause.before(CEASING).is_some_and(|before| before.has(DENIALS))
}

/// "Não precisa mais plantar" takes an agreement back.
fn is_said_by_denying(intent: Intent) -> bool {
    matches!(intent, Intent::BackHome | Intent::StopGrowing)
}
