//! `/pipo ajuda`, in pages that each fit one message.

use super::request::{Verb, first_word};
use crate::policy::agreement::Objection;

const FOR_ANYONE: &str = "Escreva /pipo e: combinar, combinados, desfazer N, prova, esquece ou \
                          denunciar NOME motivo.";
const FOR_ADMINS: &str = "Admins: /pipo pausa [tempo], volta, estado, gastos, \
                          silenciar NOME [tempo], liberar NOME, anunciar texto.";

pub(super) fn page(topic: &str, is_admin: bool) -> String {
    let (topic, _) = first_word(topic);
    let about = match Verb::named(&topic).unwrap_or(Verb::Help) {
        Verb::Help if topic.starts_with("adm") => return FOR_ADMINS.to_owned(),
        Verb::Help if is_admin => return format!("{FOR_ANYONE} Veja também: /pipo ajuda admin"),
        Verb::Help => return format!("{FOR_ANYONE} Detalhes: /pipo ajuda combinar"),
        Verb::Agree => return Objection::OutsideVocabulary.to_string(),
        Verb::Agreements => "combinados: mostra o que está combinado entre nós.",
        Verb::Repeal => {
            "desfazer N: tira o combinado de número N. Os números estão em /pipo combinados."
        }
        Verb::Proof => "prova: conto o que fiz de verdade por você nos últimos dias.",
        Verb::Forget => "esquece: apago tudo o que anotei sobre você.",
        Verb::Report => {
            "denunciar NOME motivo: aviso quem cuida de mim. Mande só para mim, fora do mural."
        }
        Verb::Pause => {
            "pausa [tempo]: só guardo as cartas e atendo /pipo. Por exemplo: /pipo pausa 2h"
        }
        Verb::Resume => "volta: saio da pausa.",
        Verb::Status => "estado: digo se estou em pausa e quanto trabalho tenho.",
        Verb::Spending => "gastos: digo quanto gastei pensando, hoje e no mês.",
        Verb::Silence => {
            "silenciar NOME [tempo]: paro de responder a alguém. As cartas ficam guardadas."
        }
        Verb::Release => "liberar NOME: volto a responder a alguém.",
        Verb::Announce => "anunciar texto: escrevo o texto no mural.",
    };
    format!("/pipo {about}")
}
