//! The feed, and the view that one player has.

use pipo_engine::Tables;
use pipo_engine::view::{Health, Need, View};

use crate::scene::Scene;

const NAMES: &str = "ana.nome=Ana bia.nome=Bia";

fn feed_of(reader: &str, setup: &str, command: &str) -> String {
    let mut scene = Scene::new(&format!("{NAMES} {setup}"));
    let events = scene.run(command).unwrap();
    View::new(&scene.world(), &Tables::builtin(), reader).unwrap().feed(&events).join(" / ")
}

#[track_caller]
fn check(setup: &str, command: &str, expected: &str) {
    assert_eq!(feed_of("caio", setup, command), expected);
}

#[test]
fn deeds_are_told_by_name_and_in_the_familys_words() {
    check("", "ENTRAR por=d nome=Dora", "Dora chegou à vila");
    check("", "RECADO texto=oi", "Ana escreveu no mural: “oi”");
    check("", "SENTIR emocao=amei sobre=pão texto=oba", "Ana reagiu com 😍 (pão): “oba”");
    check("", "PRESENTEAR para=bia recurso=moedas quantidade=1", "Ana deu 1 moeda para Bia");
    check("ana.xp=450", "PLANTAR tile=0 cultura=cafe", "Ana plantou café");
    check("ana.xp=10 ana.inventario.madeira=8", "CONSTRUIR construcao=poco", "Ana construiu: poço");
    check(
        "h10.tiles.0.cultura=arroz h10.tiles.0.problema=mato",
        "AJUDAR herdade=h10 tile=0 acao=CUIDAR",
        "Ana capinou um canteiro na horta de Bia",
    );
    check(
        "",
        r#"DOAR obra=praca recursos={"madeira":2,"moedas":3}"#,
        "Ana doou 2 de madeira e 3 moedas para a obra (praça)",
    );
}

#[test]
fn a_day_turn_is_told_without_its_bookkeeping() {
    let told = feed_of("caio", "tick=11 agora=0 comuns.harmonia=80", "PASSAR_DIA");
    let (dawn, rest) = told.split_once(" / ").unwrap();
    assert!(dawn.starts_with("amanheceu o dia 1 de verão, com "), "{dawn}");
    assert_eq!(rest, "a vila está em festa");
}

#[test]
fn a_private_message_is_hidden_from_everyone_else() {
    let [writer, reader, other] =
        ["ana", "bia", "caio"].map(|who| feed_of(who, "", "RECADO texto=segredo para=bia"));
    assert_eq!([writer, reader], ["Ana escreveu para Bia: “segredo”"; 2]);
    assert_eq!(other, "");
}

#[test]
fn the_view_shows_the_commons_and_who_needs_a_hand() {
    let setup = "comuns.agua=24 comuns.floresta=49 h00.tiles.0.cultura=trigo
                 h10.tiles.2.cultura=trigo h10.tiles.2.progresso=120000
                 h20.tiles.1.cultura=cafe h20.tiles.1.problema=sede";
    let (world, tables) = (Scene::new(setup).world(), Tables::builtin());
    let view = View::new(&world, &tables, "ana").unwrap();
    let health = view.commons().map(|(_, _, health)| health);
    assert_eq!(health, [Health::Critical, Health::Low, Health::Good, Health::Good]);
    let calls: Vec<_> =
        view.calls().map(|it| (it.owner.id.as_str(), it.bed.tile, it.need)).collect();
    assert_eq!(calls, [("bia", 2, Need::Harvest), ("caio", 1, Need::Care(&"sede".into()))]);
    assert!(View::new(&world, &tables, "dora").is_none());
}

#[test]
fn the_view_shows_what_works_and_orders_lack_and_the_bonds() {
    let setup = r#"vila.concluidas=["harmonia","agua","sabedoria"] ana.reputacao.caio=2
        vila.obras.ponte.progresso={"madeira":50,"pedra":5} caio.colheita.trigo=99
        bia.colheita.trigo=1 bia.encomendas=[{"itens":{"trigo":2}},{"itens":{"trigo":3}}]"#;
    let (world, tables) = (Scene::new(setup).world(), Tables::builtin());
    let view = View::new(&world, &tables, "ana").unwrap();
    let works: Vec<_> = view.works().map(|work| (work.id.as_str(), work.missing)).collect();
    assert_eq!(works, [("ponte", [("pedra", 15)].into_iter().collect())]);
    let orders: Vec<_> =
        view.orders().map(|(who, lacks)| (who.id.as_str(), lacks.total())).collect();
    assert_eq!(orders, [("bia", 4)]);
    let bonds: Vec<_> = view.bonds().into_iter().map(|(who, n)| (who.id.as_str(), n)).collect();
    assert_eq!(bonds, [("caio", 2), ("bia", 0)]);
}
