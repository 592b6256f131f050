//! The one explanation that he gives without being asked.

use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use serde_json::json;

use super::{said, talking};
use crate::support::stage::{BIA, MARTA, Stage, VOVO};

/// Each dig takes a point from the soil, and the pick must rest between them.
fn wear_the_soil_out(stage: &Stage) {
    for _ in 0..30 {
        [BIA, MARTA, VOVO].iter().for_each(|by| _ = stage.play(by, json!({"tipo": "MINERAR"})));
        stage.wait(5 * MINUTE_MS);
    }
}

#[test]
fn he_explains_what_would_hold_the_soil_once_even_after_losing_his_folder() {
    let stage = talking();
    stage.pipo(&["rotina"]).ok();
    assert!(said(&stage).is_empty());

    wear_the_soil_out(&stage);
    stage.pipo(&["rotina"]).ok();
    let advice = said(&stage);
    assert!(advice.concat().contains("composteira"), "{advice:?}");

    stage.wait(2 * DAY_MS);
    stage.pipo(&["rotina"]).ok();
    std::fs::remove_dir_all(stage.village_dir()).unwrap();
    stage.pipo(&["rotina"]).ok();
    assert_eq!(said(&stage), advice);
}

#[test]
fn with_free_talk_off_he_keeps_it_to_himself() {
    let stage = Stage::new();
    wear_the_soil_out(&stage);
    stage.pipo(&["rotina"]).ok();
    assert!(said(&stage).is_empty());
}
