//! What the whole village shares: the four commons and the public works.

use maud::{Markup, html};
use pipo_engine::view::{Health, OpenWork};
use pipo_engine::world::Common;
use pipo_engine::{Tables, feed};

use super::parts::{board, capitalised, sprite};
use crate::policy::scene::Scene;

pub(super) fn commons(scene: &Scene<'_>) -> Markup {
    let (world, tables) = (scene.world, scene.tables);
    let built = tables.works.iter().filter(|(_, work)| world.has_bonus(&work.bonus));
    let content = html! {
        ul.gauges {
            @for (common, level, health) in scene.view().commons() {
                li class=(colour(common)) {
                    .row {
                        (sprite(icon(common))) b { (capitalised(common.label())) } (level)
                        span class={ "tag " (tone(health)) } { (health.label()) }
                    }
                    progress value=(level) max=(tables.config.commons_max) aria-label=(common.label()) {}
                }
            }
        }
        h3 { (sprite("martelo")) " Obras" }
        ul #obras .gauges {
            @for work in scene.view().works() { (site(&work, tables)) }
            @for (id, _) in built {
                li { .row { b { (capitalised(&tables.label(id))) } span.tag.good { "obra pronta" } } }
            }
        }
    };
    board("comuns", "arvore", "O que é de todos", &content)
}

/// The class that gives a commons its colour.
pub(super) fn colour(common: Common) -> &'static str {
    match common {
        Common::Water => "water",
        Common::Forest => "forest",
        Common::Soil => "soil",
        Common::Harmony => "harmony",
    }
}

fn site(OpenWork { id, work, missing }: &OpenWork<'_>, tables: &Tables) -> Markup {
    let (name, cost) = (capitalised(&tables.label(id)), work.cost.total());
    html! {
        li {
            b { (name) } " " small { "falta: " (feed::list(missing, tables)) }
            progress value=(cost - missing.total()) max=(cost) aria-label=(name) {}
        }
    }
}

fn icon(common: Common) -> &'static str {
    match common {
        Common::Water => "pedido-sede",
        Common::Forest => "pinheiro",
        Common::Soil => "solo",
        Common::Harmony => "harmonia",
    }
}

fn tone(health: Health) -> &'static str {
    match health {
        Health::Good => "good",
        Health::Low => "low",
        Health::Critical => "bad",
    }
}
