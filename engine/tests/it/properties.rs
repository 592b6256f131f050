//! What holds after any commands at all, tried on seeded noise.

use std::collections::BTreeSet;

use fastrand::Rng;
use pipo_engine::world::Common;
use pipo_engine::{Builtin, Command, Referee, Rules, Tables, World, feed};
use serde_json::{Value, json};

use crate::scene::Scene;

const SEEDS: u64 = 12;
const COMMANDS: usize = 2500;

const KINDS: &str = "ENTRAR ACORDAR PASSAR_DIA RECADO ABRACAR SENTIR PRESENTEAR PLANTAR CUIDAR \
    REGAR COLHER AJUDAR COMPRAR_CANTEIRO CORTAR MINERAR PLANTAR_ARVORE CONSTRUIR DEMOLIR PRODUZIR \
    RECOLHER DOAR CUMPRIR_ENCOMENDA CUMPRIR_MISSAO VENDER ANUNCIAR RETIRAR COMPRAR";
const PEOPLE: &str = "ana bia caio dora";
const ITEMS: &str = "trigo flor milho cenoura abobora arroz cafe farinha pao bolo";
const TEXTS: [(&str, &str); 16] = [
    ("tipo", KINDS),
    ("por", PEOPLE),
    ("para", PEOPLE),
    ("de", PEOPLE),
    ("nome", PEOPLE),
    ("texto", "oi 😍"),
    ("emocao", "amei travei"),
    ("recurso", "colheita madeira pedra moedas"),
    ("item", ITEMS),
    ("cultura", ITEMS),
    ("herdade", "h00 h10 h20  "),
    ("acao", "CUIDAR COLHER"),
    ("construcao", "moinho forno poco composteira celeiro forja"),
    ("produto", "farinha pao bolo"),
    ("maquina", "moinho forno"),
    ("obra", "ponte praca acude escola"),
];
const NUMBERS: [(&str, i64); 5] =
    [("tile", 4), ("indice", 3), ("lote", 4), ("quantidade", 4), ("preco", 20)];
const ODD: &str = r#"null "" "3" -1 1.5 true [] {} {"madeira":9007199254740991} "__proto__"
    9007199254740991 -9007199254740991 9223372036854775807 1e300"#;

#[test]
fn no_commands_break_the_world() {
    let mut accepted = BTreeSet::new();
    for seed in 0..SEEDS {
        let mut referee = start(seed);
        for command in noise(seed) {
            let before = referee.world().unwrap().into_owned();
            let outcome = referee.apply(&command).unwrap().outcome;
            let world = referee.world().unwrap();
            assert_eq!(flaw(&world), None, "seed {seed}, {}", command.json());
            assert!(world.now_ms >= before.now_ms);
            let Ok(events) = outcome else {
                assert_eq!((world.seq, &world.players), (before.seq, &before.players));
                assert_eq!((world.commons, &world.works), (before.commons, &before.works));
                continue;
            };
            assert_eq!(world.seq, before.seq + events.len() as i64);
            let mut lines = events.iter().filter_map(|it| feed::line(it, &world, referee.tables()));
            assert!(lines.all(|line| !line.is_empty()));
            let json: Value = serde_json::from_str(command.json()).unwrap();
            accepted.insert(json["tipo"].as_str().unwrap().to_owned());
        }
    }
    assert_eq!(accepted, KINDS.split(' ').map(String::from).collect(), "the noise is too narrow");
}

#[test]
fn a_saved_and_restored_world_goes_on_identically() {
    for seed in 0..SEEDS {
        let (mut kept, mut restored) = (start(seed), start(seed));
        for (n, command) in noise(seed).enumerate() {
            assert_eq!(restored.apply(&command), kept.apply(&command), "seed {seed}");
            if n % 50 == 0 {
                restored = Builtin::new().restore(&restored.save().unwrap()).unwrap();
                assert_eq!(restored.world(), kept.world(), "seed {seed}");
            }
        }
    }
}

/// Every other village starts rich, or noise would never reach an oven.
fn start(seed: u64) -> Box<dyn Referee> {
    let wealth = ["ana", "bia"].map(|who| {
        format!(
            r#"{who}.xp=500 {who}.inventario={{"madeira":300,"pedra":300,"moedas":3000}}
               {who}.colheita={{"trigo":90,"milho":90,"farinha":90}}"#
        )
    });
    let wealth = if seed.is_multiple_of(2) { wealth.join(" ") } else { "comuns.solo=0".into() };
    Builtin::referee(Scene::new(&format!("semente=s{seed} {wealth}")).world())
}

/// Each command has every field, nearly always with a likely value.
fn noise(seed: u64) -> impl Iterator<Item = Command> {
    let (mut rng, mut at_ms) = (Rng::with_seed(seed), 1000);
    let odd: Vec<Value> = ODD.split_whitespace().map(|json| json.parse().unwrap()).collect();
    let texts = TEXTS.map(|(field, choices)| (field, choices.split(' ').collect::<Vec<_>>()));
    (0..COMMANDS).map(move |n| {
        at_ms += rng.i64(-10_000..100_000);
        let material = rng.choice(["madeira", "pedra", "moedas"]).unwrap();
        let mut json = json!({"id": n.to_string(), "recursos": {material: rng.i64(0..40)}});
        texts.iter().for_each(|(field, texts)| json[field] = json!(rng.choice(texts)));
        NUMBERS.iter().for_each(|(field, bound)| json[field] = json!(rng.i64(0..*bound)));
        // An absurd time stops the clock for good, so those come last.
        let is_late = n > COMMANDS - 100;
        json["em"] = if is_late { rng.choice(&odd).unwrap().clone() } else { json!(at_ms) };
        for (field, value) in json.as_object_mut().unwrap() {
            if field != "em" && rng.usize(..30) == 0 {
                *value = rng.choice(&odd).unwrap().clone();
            }
        }
        Command::parse(json.to_string())
    })
}

fn flaw(world: &World) -> Option<&'static str> {
    let tables = Tables::builtin();
    let in_range = |level: i64| (0..=100).contains(&level);
    let (players, farms) = (|| world.players.values(), || world.farms.iter());
    let growth = |crop: &str| 0.0..=tables.crops[crop].total_ms();
    let laws = [
        ("a commons", Common::ALL.iter().all(|common| in_range(world.commons.get(*common)))),
        ("a purse", players().all(|player| player.purse.iter().all(|(_, held)| held >= 0))),
        ("a barn", players().all(|player| player.barn.iter().all(|(_, held)| held > 0))),
        ("the orders", players().all(|player| player.orders.len() == 3)),
        ("a stall", players().all(|player| player.stall.len() <= 6)),
        ("a farm's soil", farms().all(|it| in_range(it.fertility) && in_range(it.pollution))),
        ("a farm's size", farms().all(|it| it.tiles.len() <= 12 && it.buildings.len() <= 3)),
        ("a machine", farms().all(|farm| farm.production.keys().all(|it| farm.has(it)))),
        ("a plant", world.beds().all(|it| growth(&it.plant.crop).contains(&it.plant.progress_ms))),
    ];
    laws.into_iter().find_map(|(what, holds)| (!holds).then_some(what))
}
