//! What it costs to read a letter for danger.

use std::hint::black_box;
use std::time::Instant;

use pipo::text::is_alarming;
use pipo_classifier::Example;

use crate::process::own_resident_mb;
use crate::report;

const HELD_OUT: &str = include_str!("../../pipo/models/danger/held-out/letters.tsv");
const LONGEST_CHARS: usize = 140;

pub(crate) fn danger() {
    let examples = HELD_OUT.lines().filter_map(Example::parse);
    let letters: Vec<_> = examples.map(|example| example.text().to_owned()).collect();
    let fill = |run: &[String]| run.join(" ").chars().take(LONGEST_CHARS).collect();
    let longest: Vec<String> = letters.windows(8).map(fill).collect();

    let before_mb = own_resident_mb();
    report("a letter, p99", p99_ms(&letters), "ms", Some(1.0));
    report("one of 140 characters, p99", p99_ms(&longest), "ms", Some(1.0));
    report("memory added", own_resident_mb() - before_mb, "MB", Some(2.0));
}

fn p99_ms(letters: &[String]) -> f64 {
    let time = |letter: &String| {
        let began = Instant::now();
        black_box(is_alarming(letter));
        began.elapsed()
    };
    let mut times: Vec<_> = letters.iter().map(time).collect();
    times.sort();
    times[times.len() * 99 / 100].as_secs_f64() * 1e3
}
