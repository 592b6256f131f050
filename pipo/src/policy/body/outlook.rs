//! The scene, with his manners, and the questions that several rules ask of it.

use std::ops::Deref;

use pipo_engine::tables::Crop;
use pipo_engine::world::{Bed, Farm, Player};
use pipo_engine::{Fact, calendar};

use super::manners::Manners;
use crate::facts::history::Presence;
use crate::policy::limits::Limits;
use crate::policy::scene::Scene;

pub(super) struct Outlook<'a> {
    scene: Scene<'a>,
    pub manners: &'a Manners,
    pub limits: &'a Limits,
    pub midnight_ms: i64,
    /// Everyone else, in the order in which they joined.
    pub relatives: Vec<Relative<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Relative<'a> {
    pub player: &'a Player,
    pub farm: &'a Farm,
    pub presence: &'a Presence,
    /// Since her last command.
    pub idle_ms: i64,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(scene: Scene<'a>, manners: &'a Manners, limits: &'a Limits) -> Self {
        let relatives = scene.world.residents().filter_map(|(player, farm)| {
            let presence = scene.history.people.get(&player.id)?;
            let idle_ms = scene.now_ms.saturating_sub(presence.last_ms);
            Some(Relative { player, farm, presence, idle_ms })
        });
        let midnight_ms = calendar::midnight_ms(scene.now_ms);
        Self { scene, manners, limits, midnight_ms, relatives: relatives.collect() }
    }

    /// The time of day.
    pub(super) fn clock_ms(&self) -> i64 {
        self.now_ms - self.midnight_ms
    }

    pub(super) fn level(&self) -> i64 {
        self.tables.level(self.me.xp)
    }

    pub(super) fn crop_in(&self, bed: Bed<'_>) -> Option<&'a Crop> {
        self.scene.tables.crops.get(&bed.plant.crop)
    }

    /// Whether he has done such a thing since midnight.
    pub(super) fn did_today(&self, is_such: impl Fn(&Fact) -> bool) -> bool {
        self.history.done_since(self.midnight_ms).any(|(_, fact)| is_such(fact))
    }
}

impl<'a> Deref for Outlook<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}
