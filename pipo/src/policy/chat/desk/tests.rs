//! Commands and their replies, in a village with two Martas, of whom the first is the admin.

use pipo_engine::calendar::HOUR_MS;
use pipo_engine::{Action, Builtin, Charter, Command, Goods, Stamp};

use super::*;
use crate::facts::state::State;
use crate::policy::agreement::Agreements;
use crate::text::speech::units;

/// 10 March 2025, 12:00 in the village.
const NOON_MS: i64 = 1_741_618_800_000;
const PLAYERS: [(&str, &str); 6] = [
    ("marta-1", "Marta"),
    ("pipo", "Pipo"),
    ("bia", "Bia"),
    ("marta-2", "MARTA "),
    ("celia", "Vovó Célia"),
    ("rude", "Merda"),
];

struct Village {
    state: State,
    rules: FamilyDecisions,
}

impl Village {
    fn new() -> Self {
        let charter = Charter { id: "1".into(), name: "Vila".into(), seed: "vila".into() };
        let state = State::new(&Builtin::new(), &charter).unwrap();
        let mut village = Self { state, rules: FamilyDecisions::default() };
        for (id, name) in PLAYERS {
            village.play(id, &Action::Join { name: name.into(), sprite: None, farm_name: None });
        }
        village
    }

    fn play(&mut self, by: &str, action: &Action) {
        let stamp = Stamp::new(self.state.cursor.to_string(), &by.into(), NOON_MS);
        assert_eq!(self.state.apply(&Command::new(&stamp, action)).unwrap().refusal, None);
    }

    #[track_caller]
    fn ask(&mut self, by: &str, text: &str) -> Served {
        let (world, none) = (self.state.referee.world().unwrap(), Agreements::default());
        let tables = self.state.referee.tables();
        let bad_words = BadWords::default();
        let mut desk = Desk {
            scene: Scene::new(&world, tables, &self.state.history, &none, NOON_MS).unwrap(),
            written_ms: NOON_MS,
            rules: &mut self.rules,
            admins: &["marta".to_owned()],
            bad_words: &bad_words,
            sentences: &Sentences::default(),
            figures: &Figures { letters_waiting: 2, spending: "Nada.".into() },
        };
        let served = desk.serve(&by.into(), Request::read(text).unwrap());
        assert!(units(&served.reply) <= 140, "{}", served.reply);
        assert_eq!(bad_words.find(&served.reply), None);
        served
    }

    #[track_caller]
    fn check(&mut self, by: &str, text: &str, opening: &str) {
        let reply = self.ask(by, text).reply;
        assert!(reply.starts_with(opening), "{reply}");
    }
}

#[test]
fn an_agreement_is_made_listed_and_repealed_by_its_own_person() {
    let mut village = Village::new();
    village.check(
        "bia",
        "/pipo combinar Não Colher",
        "Combinado: não vou colher nada na sua horta.",
    );
    village.check("celia", "/pipo combinados", "Não temos nenhum combinado.");
    village.check("celia", "/pipo desfazer 1", "Não achei esse combinado.");
    village.check("bia", "/pipo combinados", "Nossos combinados: 1) não colher.");
    village.check("bia", "/pipo desfazer", "Não achei esse combinado.");
    village.check("bia", "/pipo desfazer 1", "Desfeito: não colher.");
    assert_eq!(village.rules, FamilyDecisions::default());
}

#[test]
fn he_promises_only_a_crop_of_his_level() {
    Village::new().check("bia", "/pipo combinar plantar café 2", "Ainda não sei plantar café");
}

#[test]
fn neither_a_relative_nor_the_admins_namesake_may_give_orders() {
    let mut village = Village::new();
    for order in
        ["pausa", "volta", "estado", "gastos", "silenciar Bia", "liberar Bia", "anunciar oi"]
    {
        village.check("bia", &format!("/pipo {order}"), "Só admins");
        village.check("marta-2", &format!("/pipo {order}"), "Só admins");
    }
    assert_eq!(village.rules, FamilyDecisions::default());
}

#[test]
fn a_pause_lasts_as_long_as_it_was_asked_for() {
    let mut village = Village::new();
    village.check("marta-1", "/pipo pausa logo", "Não entendi o tempo.");
    village.check("marta-1", "/pipo pausa 2 horas", "Entrei em pausa até as 14:00.");
    assert_eq!(village.rules.paused(NOON_MS + 2 * HOUR_MS), None);
    village.check("marta-1", "/pipo pausa 3d", "Entrei em pausa até 13/03 às 12:00.");
    village.check(
        "marta-1",
        "/pipo estado",
        "Estou em pausa até 13/03 às 12:00. Tarefas hoje: 0. Cartas esperando: 2.",
    );
    village.check("marta-1", "/pipo volta", "Voltei!");
    village.check("marta-1", "/pipo volta", "Eu não estava em pausa.");
}

#[test]
fn a_name_may_be_partial_and_have_spaces_but_must_mean_one_person() {
    let mut village = Village::new();
    village.check(
        "marta-1",
        "/pipo silenciar vovo celia 1h",
        "Não respondo a Vovó Célia até as 13:00.",
    );
    village.check(
        "marta-1",
        "/pipo silenciar @Vovó",
        "Não respondo a Vovó Célia até segunda ordem.",
    );
    village.check(
        "marta-1",
        "/pipo silenciar Marta",
        "Pode ser Marta (marta-1) ou MARTA  (marta-2).",
    );
    village.check("marta-1", "/pipo silenciar Zé", "Não achei ninguém");
    village.check("marta-1", "/pipo silenciar Pipo", "Para eu ficar quieto");
    village.check("marta-1", "/pipo silenciar merda", "Não respondo a alguém");
    assert_eq!(
        village.ask("marta-1", "/pipo silenciar marta-2").effect,
        Some(Effect::Silenced("marta-2".into()))
    );
}

#[test]
fn a_report_is_passed_on_even_with_no_name_understood() {
    let mut village = Village::new();
    village.check("bia", "/pipo denunciar Vovó, me xingou", "Obrigado por contar.");
    village.check("bia", "/pipo denunciar xingaram", "Não entendi de quem você fala, mas deixei");
}

#[test]
fn an_announcement_needs_clean_words() {
    let mut village = Village::new();
    let mut effect = |text| village.ask("marta-1", text).effect;
    assert_eq!(
        effect("/pipo anunciar Festa às 19h!"),
        Some(Effect::Announce("Festa às 19h!".into()))
    );
    assert_eq!([effect("/pipo anunciar que merda"), effect("/pipo anunciar")], [None, None]);
}

#[test]
fn the_proof_tells_only_what_was_done_for_the_asker() {
    let mut village = Village::new();
    village.play("pipo", &Action::Hug { to: "bia".into() });
    village.play(
        "pipo",
        &Action::Give { to: "bia".into(), goods: Goods::Material("moedas".into()), amount: 5 },
    );
    village.play("bia", &Action::Hug { to: "celia".into() });
    village.check("bia", "/pipo prova", "Desde 10/03: te dei 5 moedas; te abracei 1 vez.");
    village.check("celia", "/pipo prova", "Olhei o registro da vila: não fiz nada");
}

#[test]
fn every_command_has_a_page_of_help() {
    let mut village = Village::new();
    village.check("marta-1", "/pipo", "Escreva /pipo e: combinar");
    village.check("bia", "/pipo ajuda admin", "Admins: /pipo pausa");
    village.check("bia", "/pipo ajuda combinar", "Sei combinar: nao-colher");
    for verb in "combinados desfazer prova esquece denunciar pausa volta estado gastos silenciar liberar anunciar".split(' ') {
        village.check("bia", &format!("/pipo ajuda {verb}"), &format!("/pipo {verb}"));
    }
}
