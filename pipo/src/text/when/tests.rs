use super::*;

/// Monday, 10 March 2025, 14:00 in the village.
const NOW_MS: i64 = 1_741_626_000_000;

#[track_caller]
fn check_at(now_ms: i64, cases: &[(&str, &str)]) {
    let found = |text| match read(&tokens::tokens(text), now_ms) {
        (Ok(at_ms), rest) => format!("{} {}", calendar::brief(at_ms), tokens::typed(&rest)),
        (Err(unclear), _) => format!("{unclear:?}"),
    };
    let wrong = cases.iter().map(|(text, expected)| (text, found(text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found.trim() != **expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_at(NOW_MS, cases);
}

#[test]
fn a_wait_counts_from_now() {
    check(&[
        ("daqui 3 horas", "10/03 17:00"),
        ("daki a meia hora", "10/03 14:30"),
        ("em uma hora e meia", "10/03 15:30"),
        ("daqui a uns quarenta e cinco minutinhos", "10/03 14:45"),
        ("dentro de 1h15", "10/03 15:15"),
        ("daqui 2 horas e 10", "10/03 16:10"),
        ("em 1,5 hora", "10/03 15:30"),
        ("daqui dois dias", "12/03 14:00"),
        ("daqui uma semana às 9", "17/03 09:00"),
        ("30m regar", "10/03 14:30 regar"),
        ("2h regar", "10/03 16:00 regar"),
        ("1h30", "10/03 15:30"),
        ("48h", "12/03 14:00"),
    ]);
}

#[test]
fn a_time_alone_is_the_next_that_fits() {
    check(&[
        ("às 8", "10/03 20:00"),
        ("as 3 e meia", "10/03 15:30"),
        ("à uma", "11/03 13:00"),
        ("às 9h", "11/03 09:00"),
        ("18h", "10/03 18:00"),
        ("08:00", "11/03 08:00"),
        ("19:45hs", "10/03 19:45"),
        ("lá pelas sete da noite", "10/03 19:00"),
        ("5 da manhã", "11/03 05:00"),
        ("quinze pras oito", "10/03 19:45"),
        ("dez minutos pro meio-dia", "11/03 11:50"),
        ("meio-dia e meia", "11/03 12:30"),
        ("à meia-noite", "11/03 00:00"),
        ("de noite", "10/03 20:00"),
        ("de manhã", "11/03 08:00"),
    ]);
}

#[test]
fn a_day_takes_a_time_or_a_part_or_is_at_nine() {
    check(&[
        ("amanhã às 8", "11/03 08:00"),
        ("amanha as 3", "11/03 15:00"),
        ("amanhã 7h30", "11/03 07:30"),
        ("às 8 da noite de amanhã", "11/03 20:00"),
        ("amanhã cedinho", "11/03 07:00"),
        ("depois de amanhã depois do almoço", "12/03 14:00"),
        ("hj as 10", "10/03 22:00"),
        ("hoje no fim da tarde", "10/03 17:00"),
        ("sábado de manhã", "15/03 08:00"),
        ("na sexta-feira, 19h", "14/03 19:00"),
        ("amanhã nesse mesmo horário", "11/03 14:00"),
        ("sexta de regar na mesma hora", "14/03 14:00 de regar"),
        ("segunda", "17/03 09:00"),
        ("quarta da semana que vem", "19/03 09:00"),
        ("dia 5", "05/04 09:00"),
        ("dia primeiro de maio ao meio dia", "01/05 12:00"),
        ("sexta, dia 14, às 10", "14/03 10:00"),
        ("25/12 20:00", "25/12 20:00"),
        ("2025-03-11T08:00:00", "11/03 08:00"),
    ]);
}

#[test]
fn days_are_the_villages_when_it_is_tomorrow_in_greenwich() {
    let late_ms = NOW_MS + 9 * HOUR_MS;
    check_at(
        late_ms,
        &[("amanhã às 8", "11/03 08:00"), ("às 8", "11/03 08:00"), ("de noite", "Vague")],
    );
    check_at(late_ms + 70 * MINUTE_MS, &[("meia-noite e meia", "11/03 00:30")]);
}

#[test]
fn other_times_and_numbers_stay_in_the_text() {
    check(&[
        ("amanhã que a consulta é sexta às 10", "11/03 09:00 que a consulta é sexta às 10"),
        ("do almoço de domingo amanhã às 8", "11/03 08:00 do almoço de domingo"),
        ("amanhã de regar às 8", "11/03 08:00 de regar"),
        ("amanhã de colher as 3 cenouras", "11/03 09:00 de colher as 3 cenouras"),
        ("amanhã de andar 2 horas", "11/03 09:00 de andar 2 horas"),
        ("sexta de fazer o café da manhã", "14/03 09:00 de fazer o café da manhã"),
        ("de pagar a segunda parcela", "Missing"),
    ]);
}

#[test]
fn what_is_no_one_moment_to_come_is_not_guessed() {
    check(&[
        ("de regar", "Missing"),
        ("mais tarde", "Vague"),
        ("hoje", "Vague"),
        ("na mesma hora", "Vague"),
        ("semana que vem", "Vague"),
        ("amanhã às 25h", "Vague"),
        ("30/02", "Vague"),
        ("sexta dia 15", "Vague"),
        ("uma hora antes da festa", "Vague"),
        ("ontem às 8", "Vague"),
        ("hoje às 10 da manhã", "Past"),
        ("01/01/2020", "Past"),
        ("daqui 99999999999999999999 dias", "TooFar"),
        ("todo dia às 8", "Recurring"),
        ("de 8 em 8 horas", "Recurring"),
    ]);
}
