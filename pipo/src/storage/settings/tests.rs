//! Settings as people type them, their mistakes, and the template.

use super::*;
use crate::sys::error_message::explain;

fn parse(text: &str) -> Result<Config> {
    Config::parse(text, Path::new("dados"), &Flags::default(), &Env::default())
}

#[track_caller]
fn check_same(typed: &str, clean: &str) {
    let [typed, clean] = [typed, clean].map(|text| format!("{:?}", parse(text).unwrap()));
    assert_eq!(typed, clean);
}

#[track_caller]
fn check_mistake(typed: &str, says: &str) {
    let told = explain(&parse(typed).unwrap_err());
    assert!(told.contains(says), "{told}");
    assert!(!told.contains("M0GZY") && !told.contains("segredo"), "{told}");
}

#[test]
fn a_windows_path_needs_no_escaping() {
    check_same(r#"jogo = "C:\Users\Vovó\jogo""#, r"jogo = 'C:\Users\Vovó\jogo'");
    check_same(r#"jogo = "C:\temp\novo" # aqui"#, r"jogo = 'C:\temp\novo'");
    check_same(r#"jogo = "C:\temp\""#, r"jogo = 'C:\temp\'");
    check_same(r#"caixa = "\\nas\familia""#, r"caixa = '\\nas\familia'");
    check_same(r"jogo = C:\Meus jogos\vila", r"jogo = 'C:\Meus jogos\vila'");
}

#[test]
fn what_a_program_escaped_is_still_toml() {
    check_same(r#"jogo = "C:\\temp\\Vov\u00f3""#, r"jogo = 'C:\temp\Vovó'");
    let extra = parse("modelo.corpo.topK = \"fim\\n\"\nmodelo.corpo.x = '''\na = b\n'''").unwrap();
    assert_eq!(extra.general.model.extra_fields["topK"], "fim\n");
    assert_eq!(extra.general.model.extra_fields["x"], "a = b\n");
}

#[test]
fn quotes_may_be_curled_or_missing() {
    check_same("intervalo = “10m”", "intervalo = '10m'");
    check_same("intervalo = 10m # dez", "intervalo = '10m'");
    check_same("supabase_url = 'http://a';", "supabase_url = 'http://a'");
    check_same("palavras.proibir = [\n“a”,\n‘b’\n]", "palavras.proibir = ['a', 'b']");
    check_same("palavras.proibir = a, b", "palavras.proibir = ['a', 'b']");
    let kept = parse("palavras.proibir = [\"d’água\", “pé d’ouro”]").unwrap();
    assert_eq!(kept.general.words.forbidden, ["d’água", "pé d’ouro"]);
}

#[test]
fn numbers_and_truths_may_be_written_in_portuguese() {
    for typed in ["0,25", "\"0,25\"", "'0.25'", "25%"] {
        check_same(&format!("limites.fracao_da_obra = {typed}"), "limites.fracao_da_obra = 0.25");
    }
    check_same("corpo.tarefas_por_dia = \"9\"", "corpo.tarefas_por_dia = 9");
    check_same("ignorar_mudanca_de_regras = Sim", "ignorar_mudanca_de_regras = true");
    check_same("jogo = ''", "");
}

#[test]
fn names_may_have_capitals_accents_and_hyphens() {
    check_same("[Limites]\nFração-da-obra = 1", "limites.fracao_da_obra = 1");
    check_same("SUPABASE_URL='http://a'", "supabase_url = 'http://a'");
}

#[test]
fn what_a_web_page_or_an_old_editor_adds_is_passed_over() {
    let clean = "intervalo = '10m'\ncorpo.tarefas_por_dia = 9";
    check_same(
        "```toml\nintervalo\u{a0}=\u{a0}'10m'\n[corpo]\u{a0}\ntarefas_por_dia=9\n```",
        clean,
    );
    check_same(&clean.replace('\n', "\r"), clean);
}

#[test]
fn a_misspelt_setting_is_named_with_the_nearest() {
    check_mistake("intervlo = '5m'", "`intervlo` não existe; o mais parecido é `intervalo`");
    check_mistake("[corpo]\ntarefas_dia = 1", "parecido é `corpo.tarefas_por_dia`");
    check_mistake("[modelos]\nnome = 'x'", "parecido é `modelo`");
    check_mistake("[[vila]]\nchave = 'x'", "parecido é `vilas`");
    check_mistake("url = 'x'", "parecido é `supabase_url`");
    check_mistake("ANTHROPIC_API_KEY = 'segredo'", "parecido é `modelo.chave`");
}

#[test]
fn a_misplaced_setting_is_sent_to_its_group() {
    check_mistake("tarefas_por_dia = 1", "`corpo.tarefas_por_dia`, do grupo [corpo]");
    check_mistake("[corpo]\nfracao_da_obr = 1", "`limites.fracao_da_obra`, do grupo [limites]");
    check_mistake("[modelo]\nintervalo = '5m'", "`intervalo`, que vai no começo do arquivo");
    check_mistake("[[vilas]]\nchave = 'VILA-M0GZY-8KQEA'\njgo = 'x'", "na 1ª vila: o ajuste `jgo`");
}

#[test]
fn a_wrong_value_is_told_what_was_expected() {
    check_mistake(
        "corpo.tarefas_por_dia = 1.000",
        "`corpo.tarefas_por_dia` deve ser um número int",
    );
    check_mistake("corpo.folga_dos_comuns = 300", "de 0 a 255");
    check_mistake("corpo.horario = '7-23'", "uma lista de 2 valores");
    check_mistake("limites.fracao_da_obra = 50", "de 0 a 1");
    check_mistake("limites.fracao_da_obra = nan", "um número, como 0.5");
    check_mistake("ignorar_mudanca_de_regras = 'talvez'", "true (sim) ou false (não)");
    check_mistake("intervalo = 5", "o número e a unidade");
    check_mistake("painel.endereco = 'casa'", "um endereço IP");
    check_mistake("modelo = 'haiku'", "`modelo` é um grupo");
    check_mistake("modelo.preco.entrada = 1", "falta o ajuste `modelo.preco.saida`");
    check_mistake("[[vilas]]\nchave = ''", "falta a `chave` da 1ª vila");
}

#[test]
fn broken_toml_is_told_its_line_and_cause() {
    check_mistake("\njogo = 'a'\nJogo = 'b'", "linha 3: ela repete");
    check_mistake("supabase_key = \"segredo", "linha 1: falta fechar as aspas");
    check_mistake("chave =", "linha 1: falta o valor");
    check_mistake("chave: VILA-M0GZY-8KQEA", "linha 1: escreva um ajuste por linha");
    check_mistake("palavras.proibir = ['a' 'b']", "linha 1: separe a lista");
}

#[test]
fn no_message_quotes_a_key_wherever_it_was_put() {
    check_mistake("VILA-M0GZY-8KQEA = true", "uma chave no lugar do nome");
    check_mistake("[modelo]\nsk-segredo = ''", "uma chave no lugar do nome");
    check_mistake("[vilas.VILA-M0GZY-8KQEA]", "[[vilas]]");
    check_mistake("chave = 'VILA-M0GZY-8KQE0'", "caractere trocado");
    check_mistake("modelo.espera_s = 'sk-segredo'", "número inteiro");
    check_mistake("supabase_key = ['segredo']", "um texto só");
}

/// The template's settings, each turned on.
fn offered() -> impl Iterator<Item = &'static str> {
    let lines = TEMPLATE.lines().filter_map(|line| line.strip_prefix('#'));
    lines.filter(|line| line.starts_with(char::is_alphabetic))
}

#[test]
fn the_template_offers_every_setting() {
    let offered: Vec<_> = offered().filter_map(|line| line.split(' ').next()).collect();
    let is_within =
        |inner: &str, group: &str| format!("{inner}.").starts_with(&format!("{group}."));
    let missing = names::ALL.iter().filter(|name| {
        // `modelo.provedor` is another spelling of `provedor`.
        ![VILLAGES, "modelo.provedor"].contains(&name.as_str())
            && !offered.iter().any(|line| is_within(line, name) || is_within(name, line))
    });
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0], "add them to settings/template.toml");
}

#[test]
fn each_line_of_the_template_is_valid_and_shows_the_default_or_says_that_it_is_an_example() {
    check_same(TEMPLATE, "");
    for line in offered() {
        assert!(line.parse::<Table>().is_ok() && parse(line).is_ok(), "{line}");
        if !line.ends_with("# exemplo") {
            check_same(line, "");
        }
    }
}
