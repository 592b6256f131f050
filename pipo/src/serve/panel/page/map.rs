//! The farms, bed by bed, and who needs a hand.

use maud::{Markup, html};
use pipo_engine::view::Need;
use pipo_engine::world::{Farm, Plant, Player};
use pipo_engine::{Tables, Tally};

use super::parts::{board, quoted, sprite};
use crate::policy::scene::Scene;
use crate::serve::panel::sprites::variant;

const WILDS: [[&str; 3]; 3] = [
    ["arvore", "pinheiro", "galinha"],
    ["pinheiro", "pinheiro", "fruto-flor"],
    ["arvore", "arvore", "fruto-flor"],
];

pub(super) fn map(scene: &Scene<'_>) -> Markup {
    let content = html! {
        ul.map {
            @for (farm, wild) in scene.world.farms.iter().zip(WILDS.iter().cycle()) {
                @if let Some(owner) = farm.owner.as_ref().and_then(|id| scene.world.player(id)) {
                    (settled(scene, farm, owner))
                } @else {
                    li.farm.vacant { @for name in wild { (sprite(name)) } p { "terra livre" } }
                }
            }
        }
        (calls(scene))
    };
    board("mapa", "casa", "A vila", &content)
}

fn settled(scene: &Scene<'_>, farm: &Farm, owner: &Player) -> Markup {
    let (tables, is_his) = (scene.tables, owner.id == scene.me.id);
    html! {
        li.farm.his[is_his] {
            h3 title=[farm.name.as_ref()] {
                @if is_his { (sprite("pipo")) } @else { span aria-hidden="true" { (quoted(&owner.sprite)) } }
                " " (quoted(&owner.name))
            }
            .yard {
                (sprite("casa"))
                @for effect in &farm.buildings {
                    @let name = tables.label(tables.building_with(effect).map_or(effect, |(key, _)| key));
                    img.sprite src={ "/figura/" (variant("predio", effect)) } alt=(name) title=(name);
                }
            }
            .beds {
                @for tile in &farm.tiles {
                    @if let Some(plant) = tile { (bed(plant, tables)) } @else { .bed {} }
                }
            }
        }
    }
}

fn bed(plant: &Plant, tables: &Tables) -> Markup {
    let is_ripe = plant.is_ripe(tables);
    let total_ms = tables.crops.get(&plant.crop).map_or(0.0, |crop| crop.total_ms());
    let (drawing, stage) = match is_ripe {
        true => (variant("fruto", &plant.crop), "no ponto"),
        false if plant.progress_ms * 2.0 < total_ms => ("broto", "brotando"),
        false => ("muda", "crescendo"),
    };
    let state = plant.problem.as_ref().map_or(stage.to_owned(), |problem| format!("com {problem}"));
    let label = format!("{} {state}", tables.label(&plant.crop));
    html! {
        .bed.ripe[is_ripe] role="img" aria-label=(label) title=(label) {
            (sprite(drawing))
            @if let Some(problem) = &plant.problem { (sprite(variant("pedido", problem))) }
        }
    }
}

fn calls(scene: &Scene<'_>) -> Markup {
    let needs = |player: &Player| {
        let (mut problems, mut ripe) = (Tally::default(), Tally::default());
        for call in scene.view().calls().filter(|call| call.owner.id == player.id) {
            match call.need {
                Need::Care(problem) => problems.add(problem, 1),
                Need::Harvest => ripe.add(&call.bed.plant.crop, 1),
            }
        }
        (problems, ripe)
    };
    let callers = scene.world.residents().map(|(player, _)| (player, needs(player)));
    let callers: Vec<(_, (Tally, Tally))> =
        callers.filter(|(_, (problems, ripe))| problems.total() + ripe.total() > 0).collect();
    html! {
        h3 { "Quem precisa de uma mão" }
        @if callers.is_empty() { p.faint { "Ninguém: está tudo regado e colhido." } }
        ul #ajuda .calls {
            @for (player, (problems, ripe)) in callers {
                li.row {
                    b { (quoted(&player.name)) }
                    @for (problem, beds) in problems.iter() {
                        span { (sprite(variant("pedido", problem))) " " (beds) " com " (problem.as_str()) }
                    }
                    @if let Some((crop, _)) = ripe.iter().next() {
                        span { (sprite(variant("fruto", crop))) " " (ripe.total()) " para colher" }
                    }
                }
            }
        }
    }
}
