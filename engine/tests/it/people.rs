//! Joining, talking, hugging and giving.

use pipo_engine::Refusal::*;

use crate::scene::{Scene, changes, gives, lacks, refuses, unknown};

#[test]
fn a_newcomer_takes_the_first_free_farm() {
    let joined = "+dora h01.dono=dora h01.nome=Sítio comuns.harmonia+3";
    changes("", "ENTRAR por=dora nome=Dora nomeHerdade=Sítio", joined);
    gives("", "ENTRAR por=dora nome=Dora", r#"h01.nome="Herdade\u0020Dora""#);
    gives("", "ENTRAR por=d nome=D nomeHerdade= sprite=", "h01.nome= jogadores.d.sprite=");
    Scene::new("").has(
        r#"ana.inventario={"madeira":5,"pedra":0,"moedas":30} ana.energia=10 ana.xp=0
           ana.encomendasGeradas=3 ana.encomendas.2.id=2 ana.encomendas.3=null"#,
    );
}

#[test]
fn joining_needs_a_new_id_a_name_and_room() {
    refuses("", "ENTRAR nome=Outra", AlreadyJoined);
    refuses("", "ENTRAR por=dora nome=", Nameless);
    refuses("", "ENTRAR por=null nome=Dora", Malformed);
    let mut scene = Scene::new("");
    let joins = (4..=10).map(|n| scene.run(&format!("ENTRAR por=p{n} nome=ana")).err());
    assert_eq!(joins.flatten().collect::<Vec<_>>(), [VillageFull]);
    scene.has("h22.dono=p9");
}

#[test]
fn only_players_may_act_and_only_in_known_ways() {
    refuses("", "ACORDAR por=dora", NotAPlayer);
    refuses("", "CORTAR por=null", NotAPlayer);
    refuses("", "VOAR", UnknownCommand("VOAR".into()));
    refuses("", "CORTAR tipo=null", Malformed);
    gives("", "ACORDAR tile=qualquer", "seq=3");
}

#[test]
fn a_message_has_1_to_140_units_once_trimmed() {
    let say = |text: String| format!("RECADO texto=\"{text}\"");
    changes("", &say("😍".repeat(70)), "ana.xp+1 ana.hoje.recados+1");
    gives("", &say(format!("\\ufeff{}\\n", "ã".repeat(140))), "ana.xp=1");
    refuses("", &say("😍".repeat(70) + "a"), TextTooLong { units: 141, limit: 140 });
    refuses("", &say("\\u00a0\\t".into()), EmptyText);
    gives("", &say("\\u0085".into()), "ana.xp=1");
    refuses("", "RECADO texto=5", Malformed);
}

#[test]
fn a_private_message_is_for_another_player() {
    gives(
        "",
        "RECADO texto=oi para=bia; RECADO texto=oi para=; RECADO texto=oi para=null",
        "ana.xp=3",
    );
    refuses("", "RECADO texto=oi para=ana", NotSomeoneElse);
    refuses("", "RECADO texto=oi para=dora", NotSomeoneElse);
}

#[test]
fn one_hug_a_person_a_day() {
    changes(
        "tick=4 ana.gestos.bia=3",
        "ABRACAR para=bia",
        "ana.gestos.bia+1 ana.xp+1 ana.hoje.abracos+1 ana.feitos.abracos+1 ana.reputacao.bia+1
         bia.reputacao.ana+1 comuns.harmonia+1",
    );
    refuses("ana.gestos.bia=0", "ABRACAR para=bia", AlreadyHugged);
    gives("ana.gestos.bia=0", "ABRACAR para=caio; ABRACAR por=bia para=ana", "comuns.harmonia=52");
    refuses("", "ABRACAR para=ana", NotSomeoneElse);
}

#[test]
fn a_feeling_has_200_units_before_trimming_and_a_subject_of_40() {
    let (text, subject) = ("a".repeat(199), "b".repeat(39));
    gives(
        "",
        &format!(r#"SENTIR emocao=ri texto="{text}\n" sobre={subject}cd"#),
        &format!("sentimentos.0.texto={text} sentimentos.0.sobre={subject}c sentimentos.0.seq=4"),
    );
    let padded = format!(r#"SENTIR emocao=ri texto="{text}\n\n""#);
    refuses("", &padded, TextTooLong { units: 201, limit: 200 });
    changes("", "SENTIR emocao=travei", "+sentimentos.0 ana.xp+2");
    refuses("", "SENTIR emocao=sono", unknown("sono"));
}

#[test]
fn the_last_200_feelings_are_kept() {
    let full = format!(r#"sentimentos=[{{"seq":1}}{}]"#, r#",{"seq":2}"#.repeat(199));
    gives(
        &full,
        "SENTIR emocao=ri",
        "sentimentos.0.seq=2 sentimentos.199.seq=4 sentimentos.200=null",
    );
}

#[test]
fn a_gift_moves_what_the_giver_has() {
    changes(
        "",
        "PRESENTEAR para=bia recurso=moedas quantidade=30",
        "ana.inventario.moedas-30 bia.inventario.moedas+30 ana.feitos.presentes+1 ana.xp+2
         ana.reputacao.bia+1 bia.reputacao.ana+1 comuns.harmonia+1",
    );
    let wheat = "PRESENTEAR para=bia recurso=colheita item=trigo";
    let barn = "ana.colheita.trigo=2";
    gives(barn, &format!("{wheat} quantidade=2.0"), "ana.colheita={} bia.colheita.trigo=2");
    refuses(barn, &format!("{wheat} quantidade=3"), lacks("trigo", 3, 2));
    refuses(barn, &format!("{wheat} quantidade=0"), NothingAtAll);
    refuses(barn, &format!("{wheat} quantidade=-1"), NothingAtAll);
    refuses(barn, &format!("{wheat} quantidade=1.5"), Malformed);
    refuses(barn, &format!("{wheat} quantidade=1 para=ana"), NotSomeoneElse);
    refuses(barn, "PRESENTEAR para=bia recurso=trigo quantidade=1", unknown("trigo"));
}
