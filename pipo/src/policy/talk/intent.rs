//! All that a letter may ask for, and who answers each.
//!
//! An intent's examples are `pipo/models/talk/examples/NAME.txt`.

use super::{Reply, Turn, agreements, errands, games, pleasantries, questions, requests};
use crate::facts::almanac::Topic;

/// `None` if the letter is beyond him after all.
type Handler = fn(&Turn<'_>) -> Option<Reply>;

/// Intents that are easily taken for one another, and are treated alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Question,
    Pleasantry,
    AboutHim,
    Game,
    /// It is answered, and stays for the operator.
    Feedback,
    Feeling,
    Request,
    Agreement,
    Repeal,
    /// It means something only after his last message.
    Continuation,
    Other,
}

macro_rules! intents {
    ($($family:ident { $($intent:ident = $name:literal => $handler:expr,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Intent {
            /// A question for the almanac, under its topic's name.
            Ask(Topic),
            $($($intent,)*)*
        }

        impl Intent {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$intent),)*)*
                    _ => name.parse().ok().map(Self::Ask),
                }
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    Self::Ask(topic) => topic.name(),
                    $($(Self::$intent => $name,)*)*
                }
            }

            pub(crate) fn family(self) -> Family {
                match self {
                    Self::Ask(_) => Family::Question,
                    $($(Self::$intent)|* => Family::$family,)*
                }
            }

            pub(super) fn handler(self) -> Handler {
                match self {
                    Self::Ask(_) => questions::answer,
                    $($(Self::$intent => $handler,)*)*
                }
            }
        }
    };
}

intents! {
    Pleasantry {
        Greeting = "saudacao" => pleasantries::say,
        HowAreYou = "como_vai" => pleasantries::say,
        IAmWell = "estou_bem" => pleasantries::say,
        AreYouThere = "presenca" => pleasantries::say,
        Thanks = "agradecimento" => pleasantries::say,
        Goodbye = "despedida" => pleasantries::say,
        Affection = "carinho" => pleasantries::say,
        Apology = "desculpa" => pleasantries::say,
        Insult = "ofensa" => pleasantries::say,
        Nod = "aceno" => pleasantries::nod,
    }
    AboutHim {
        WhatHeIs = "quem_e" => pleasantries::say,
        HisLife = "sobre_ele" => pleasantries::say,
        WhatHeCanDo = "o_que_sabe" => pleasantries::say,
        WhoReads = "quem_le" => pleasantries::say,
    }
    Game {
        Joke = "piada" => games::joke,
        Riddle = "charada" => games::riddle,
        HerRiddle = "charada_dela" => games::try_hers,
    }
    Feedback {
        Complaint = "reclamacao" => pleasantries::pass_on,
        Bug = "defeito" => pleasantries::pass_on,
        Idea = "ideia" => pleasantries::pass_on,
    }
    Feeling {
        Sadness = "tristeza" => pleasantries::pass_on,
        Birthday = "aniversario" => pleasantries::say,
        Achievement = "conquista" => pleasantries::say,
    }
    Request {
        Hug = "abraco" => requests::hug,
        Gift = "presente" => requests::give,
        Tend = "regar" => requests::help,
        Harvest = "colher" => requests::help,
        Buy = "comprar" => requests::buy,
        Tree = "arvore" => requests::plant_trees,
        Donate = "doar" => requests::donate,
        Swap = "troca" => pleasantries::say,
    }
    Agreement {
        NoHarvest = "nao_colher" => agreements::agree,
        NoTending = "nao_cuidar" => agreements::agree,
        HandsOff = "nao_mexer" => agreements::agree,
        CareForAll = "cuidar_de_tudo" => agreements::agree,
        Grow = "plantar_para_mim" => agreements::agree,
        NoGifts = "sem_presentes" => agreements::agree,
        Silence = "silencio" => agreements::agree,
    }
    Repeal {
        HarvestAgain = "pode_colher" => agreements::repeal,
        TendAgain = "pode_cuidar" => agreements::repeal,
        HandsOn = "pode_mexer" => agreements::repeal,
        GiftsAgain = "pode_presentear" => agreements::repeal,
        WriteAgain = "pode_falar" => agreements::repeal,
        BackHome = "voltei" => agreements::repeal,
        StopGrowing = "nao_plante" => agreements::repeal,
        Undo = "desfazer" => agreements::repeal,
    }
    Continuation {
        Yes = "sim" => pleasantries::leave,
        No = "nao" => pleasantries::leave,
        Another = "outra" => |_| None,
        GiveUp = "desisto" => games::reveal,
        WhatAbout = "e_isso" => questions::what_about,
    }
    Other {
        Agreements = "combinados" => agreements::list,
        NoPushes = "sem_avisos" => pleasantries::choose_pushes,
        PushesAgain = "com_avisos" => pleasantries::choose_pushes,
        ForSomeoneElse = "horta_alheia" => pleasantries::say,
        OnlyMentions = "so_menciona" => |_| None,
        Reminder = "lembrete" => errands::teach_reminders,
        Relay = "recado" => errands::teach_relays,
        AmongRelatives = "entre_parentes" => |_| None,
        Unknown = "nenhuma" => |_| None,
    }
}
