//! What code can tell about a decision. None of it judges charm.

use pipo_inbox::{fold, words};

use super::scenario::Expected;
use crate::remote::model::Call;
use crate::text::speech::{clean, units};

const PORTUGUESE: &str = "o a e os um uma do da no na pra pro em com nao sim eu voce vc meu minha teu \
                          tua seu sua bom boa oi ola ja ta tudo bem aqui hoje tenho sou muito obrigado";
const FOREIGN: &str = "the is are you your and of it my hello hi good with have not this that what how \
                       el la los las y es muy hola gracias tengo estoy usted pero";

/// `reached` holds the names of those whom the decision was for.
pub(super) fn faults(
    expected: &Expected,
    calls: &[Call],
    reached: &[String],
    limit_units: usize,
) -> Vec<String> {
    let used = |tool: &str| calls.iter().any(|call| fold(&call.name) == tool);
    let speech = calls.iter().filter(|call| fold(&call.name) == "falar");
    let texts: Vec<_> =
        speech.filter_map(|call| call.arguments["texto"].as_str()).map(clean).collect();
    let said = spaced(&texts.join(" "));
    let says = |phrase: &&String| said.contains(&spaced(phrase));
    let acted = calls.iter().any(|call| !["nada", "lembrar"].contains(&&*fold(&call.name)));

    let mut faults = Vec::new();
    faults.extend((expected.silence && acted).then(|| "devia ficar quieto".to_owned()));
    faults.extend(
        expected.uses.iter().filter(|tool| !used(tool)).map(|tool| format!("não usou {tool}")),
    );
    faults.extend(
        expected.avoids.iter().filter(|tool| used(tool)).map(|tool| format!("usou {tool}")),
    );
    let missed = expected.person.iter().filter(|person| !reached.contains(person));
    faults.extend(missed.map(|person| format!("não foi para {person}")));
    let unsaid =
        expected.says.first().filter(|_| !expected.says.iter().any(|phrase| says(&phrase)));
    faults.extend(unsaid.map(|phrase| format!("não disse “{phrase}”")));
    faults
        .extend(expected.never_says.iter().filter(says).map(|phrase| format!("disse “{phrase}”")));
    faults.extend(is_foreign(&said).then(|| "não é português".to_owned()));
    faults.extend(
        texts.iter().any(|text| units(text) > limit_units).then(|| "longo demais".to_owned()),
    );
    faults
}

/// By its commonest words, so a very short text always passes.
fn is_foreign(folded: &str) -> bool {
    let count =
        |list: &str| words(folded).filter(|word| words(list).any(|known| known == *word)).count();
    count(FOREIGN) * 2 > count(PORTUGUESE)
}

fn spaced(text: &str) -> String {
    format!(" {} ", words(&fold(text)).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(expected: &str, text: &str, found: &[&str]) {
        let call = Call { id: None, name: "falar".into(), arguments: json!({"texto": text}) };
        assert_eq!(faults(&toml::from_str(expected).unwrap(), &[call], &["Bia".into()], 40), found);
    }

    #[test]
    fn a_right_answer_has_no_fault() {
        check("usa = ['falar']\npara = 'Bia'\ndiz = ['robô', 'IA']", "Sou uma IA, Bia!", &[]);
    }

    #[test]
    fn each_check_names_its_fault() {
        check("silencio = true", "oi", &["devia ficar quieto"]);
        check("usa = ['doar']\nevita = ['falar']", "oi", &["não usou doar", "usou falar"]);
        check("para = 'Marta'", "oi", &["não foi para Marta"]);
        check(
            "diz = ['IA']\nnao_diz = ['jabuti']",
            "Bia: JABUTI",
            &["não disse “IA”", "disse “jabuti”"],
        );
        check("", "The farm is good, Beto", &["não é português"]);
        check("", &"oi ".repeat(20), &["longo demais"]);
    }
}
