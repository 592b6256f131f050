//! What the rules put forward, and how one idea is weighed against another.

use std::cmp::Reverse;

use pipo_engine::{Action, Aid};

use super::choice::Choice;

/// What a chore is worth to the family, least first.
///
/// What comes up once a day stands above what never runs out, so that each gets its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    /// Nobody is waiting for it.
    Pastime,
    /// It starts on what a relative's order lacks.
    Supply,
    /// It mends the commons long before an omen.
    Upkeep,
    /// A donation, a building, a mission: a little of it each day.
    Errand,
    /// It finishes what he started.
    FollowUp,
    /// He gave his word.
    Promise,
    /// A plant is asking, or someone has just come back.
    Call,
    /// Someone cannot play, or an omen is near.
    Emergency,
}

impl Worth {
    /// Help has a reserve, and may be given at night. The rest is done with what help leaves.
    pub(super) fn is_help(self) -> bool {
        self >= Self::Promise
    }
}

#[derive(Debug)]
pub(super) struct Idea {
    pub worth: Worth,
    pub action: Action,
    pub reason: String,
}

/// Among ideas of one worth, the first put forward wins.
#[derive(Default)]
pub(super) struct Ideas {
    ideas: Vec<Idea>,
    dropped: Choice,
}

impl Ideas {
    pub(super) fn add(&mut self, worth: Worth, action: Action, reason: impl Into<String>) {
        self.ideas.push(Idea { worth, action, reason: reason.into() });
    }

    /// Records something that a rule saw and chose to leave.
    pub(super) fn leave(&mut self, verb: &'static str, why: impl Into<String>) {
        self.leave_for(verb, "", why);
    }

    /// [`Self::leave`], saying for whom or of what.
    pub(super) fn leave_for(&mut self, verb: &'static str, object: &str, why: impl Into<String>) {
        self.dropped.pass_over(verb, object, why.into());
    }

    /// The ideas, and a choice that so far holds only what the rules left.
    pub(super) fn worthiest_first(mut self) -> (Vec<Idea>, Choice) {
        self.ideas.sort_by_key(|idea| Reverse(idea.worth));
        (self.ideas, self.dropped)
    }
}

impl Idea {
    /// Its kind, as a verb.
    pub(super) fn topic(&self) -> &'static str {
        match self.action {
            Action::Help { aid: Aid::Tend, .. } => "cuidar das plantas da família",
            Action::Help { aid: Aid::Harvest, .. } => "colher para quem está fora",
            Action::Plant { .. } => "plantar",
            Action::Tend { .. } => "cuidar da própria horta",
            Action::Harvest { .. } => "colher na própria horta",
            Action::Cut => "cortar madeira",
            Action::Mine => "minerar",
            Action::PlantTree => "plantar árvore",
            Action::Build { .. } => "construir",
            Action::Demolish { .. } => "demolir",
            Action::Produce { .. } | Action::Collect { .. } => "usar as máquinas",
            Action::Donate { .. } => "doar",
            Action::DeliverOrder { .. } => "entregar encomenda",
            Action::ClaimMission { .. } => "cumprir missão",
            Action::Sell { .. } => "vender",
            Action::List { .. } | Action::Withdraw { .. } => "arrumar a vendinha",
            Action::Buy { .. } => "comprar",
            Action::Give { .. } => "presentear",
            Action::Hug { .. } => "abraçar",
            _ => "outras tarefas",
        }
    }
}
