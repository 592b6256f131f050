//! The river, the forest, the soil, the harmony and the public works.

use pipo_engine::{Action, Aid, Tables, Tally, names};

use super::hamlet::*;

#[test]
fn with_the_river_low_free_cures_come_first_and_water_goes_where_it_counts() {
    let mut hamlet = Hamlet::new();
    hamlet.edit(|world| world.commons.water = 20);
    hamlet.asking(MARTA, &[("arroz", "sede"), ("cafe", "sede"), ("cenoura", "praga")]);
    hamlet.asking(PIPO, &[("cafe", "sede")]);
    assert_eq!(helped(&hamlet.pass(), Aid::Tend), [2, 1]);
    assert_eq!(hamlet.world().commons.water, 17);
    assert!(hamlet.passed_over().contains("deixou de regar arroz: o rio está baixo"));
}

#[test]
fn each_chore_is_chosen_on_the_water_wood_and_coins_that_the_last_one_left() {
    let mut hamlet = Hamlet::new();
    hamlet.edit(|world| (world.commons.water, world.commons.forest) = (7, 20));
    hamlet.asking(MARTA, &[("cafe", "sede"); 5]);
    hamlet
        .player(PIPO, |pipo| pipo.purse = Tally::from_iter([(names::WOOD, 1), (names::COINS, 1)]));
    hamlet.order(MARTA, &[("trigo", 6)]);
    let chores = hamlet.pass();
    assert!(matches!(chores[..3], [Action::PlantTree, Action::Cut, Action::PlantTree]));
    assert_eq!(helped(&chores, Aid::Tend).len(), 2);
    assert!(hamlet.passed_over().contains("deixou de regar café: o rio não tem água"));
}

#[test]
fn a_thinning_forest_is_replanted_well_before_its_omen() {
    let mut hamlet = Hamlet::new();
    hamlet.edit(|world| world.commons.forest = 45);
    assert_eq!(count!(hamlet.pass(), Action::PlantTree), 3);
}

#[test]
fn the_faster_the_family_cuts_the_sooner_he_plants() {
    let trees_after = |cuts| {
        let mut hamlet = Hamlet::new();
        for _ in 0..cuts {
            hamlet.wait(120_000);
            hamlet.play(MARTA, &Action::Cut);
        }
        hamlet.edit(|world| world.commons.forest = 62);
        count!(hamlet.pass(), Action::PlantTree)
    };
    assert_eq!([trees_after(2), trees_after(20)], [0, 3]);
}

#[test]
fn a_low_river_makes_him_fill_the_forest_for_rain() {
    let mut hamlet = Hamlet::new();
    hamlet.edit(|world| (world.commons.water, world.commons.forest) = (10, 70));
    hamlet.live(3, with_marta);
    assert!(hamlet.world().commons.forest >= 90);
}

#[test]
fn he_neither_mines_nor_grows_what_wears_a_tired_soil() {
    let mut hamlet = Hamlet::new();
    hamlet.player(PIPO, |pipo| pipo.xp = SEASONED_XP);
    hamlet.edit(|world| world.commons.soil = 35);
    hamlet.order(MARTA, &[("cenoura", 4)]);
    let chores = hamlet.live(10, with_marta);
    assert_eq!(count!(chores, Action::Mine), 0);
    assert_eq!(count!(chores, Action::Plant { crop, .. } if *crop == "cenoura"), 0);
    assert_eq!(count!(chores, Action::Build { building, .. } if *building == "composteira"), 1);
    assert!(hamlet.passed_over().contains("plantar cenoura: o solo está cansado"));
}

#[test]
fn a_village_left_alone_for_two_months_does_not_fall_into_discord() {
    let mut hamlet = Hamlet::new();
    for _ in 0..60 {
        hamlet.wait(pipo_engine::calendar::DAY_MS);
        hamlet.pass();
        assert!(hamlet.world().commons.harmony > 20);
    }
}

#[test]
fn however_rich_he_pushes_only_the_shown_work_to_half_and_within_his_share() {
    let mut hamlet = Hamlet::new();
    let fortune = [names::WOOD, names::STONE, names::COINS].map(|material| (material, 9999));
    hamlet.player(PIPO, |pipo| pipo.purse = fortune.into_iter().collect());
    assert_eq!(count!(hamlet.live(3 * 24, with_marta), Action::Donate { .. }), 1);
    assert_eq!(hamlet.world().works.donated.total(), 10);

    hamlet.edit(|world| world.works.donated.add(names::COINS, 9999));
    assert!(count!(hamlet.live(12 * 24, with_marta), Action::Donate { .. }) > 0);
    let works = hamlet.world().works;
    for (place, (name, work)) in Tables::builtin().works.iter().enumerate() {
        let due = |cost| if place == 0 { cost / 2 } else { 0 };
        assert!(work.cost.iter().all(|(material, cost)| works.given(name, material) == due(cost)));
    }
}
