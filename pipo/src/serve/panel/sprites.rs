//! Pixel art. A sheet holds drawings, each a name and rows of the palette's letters.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use maud::html;

const PALETTE: &str = include_str!("assets/palette.txt");
const SHEETS: [&str; 3] = [
    include_str!("assets/crops.txt"),
    include_str!("assets/icons.txt"),
    include_str!("assets/village.txt"),
];

static DRAWINGS: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines: Vec<_> = SHEETS.iter().flat_map(|sheet| sheet.lines().chain([""])).collect();
    let drawings = lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first);
    drawings.map(|(name, rows)| (*name, rows.to_vec())).collect()
});

pub(super) fn svg(name: &str) -> Option<String> {
    let rows = DRAWINGS.get(name)?;
    let (width, height) = (rows.first()?.len(), rows.len());
    let layers = colours().map(|(letter, colour)| (colour, outline(rows, letter)));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } shape-rendering="crispEdges" {
            @for (colour, path) in layers.filter(|(_, path)| !path.is_empty()) {
                path fill=(colour) d=(path) {}
            }
        }
    };
    Some(svg.into_string())
}

/// The drawing for one of a `kind`, or the plain one if the game has gained it since.
pub(super) fn variant(kind: &'static str, id: &str) -> &'static str {
    DRAWINGS.get_key_value(format!("{kind}-{id}").as_str()).map_or(kind, |(name, _)| name)
}

fn colours() -> impl Iterator<Item = (char, &'static str)> {
    PALETTE.lines().filter_map(|line| Some((line.chars().next()?, line.split_once(' ')?.1)))
}

fn outline(rows: &[&str], letter: char) -> String {
    let pixels = rows.iter().enumerate().flat_map(|(y, row)| {
        row.match_indices(letter).map(move |(x, _)| format!("M{x} {y}h1v1h-1z"))
    });
    pixels.collect()
}

#[cfg(test)]
mod tests {
    use pipo_engine::Tables;

    use super::*;

    #[test]
    fn every_drawing_is_a_rectangle_of_known_colours() {
        let is_known = |pixel| pixel == '.' || colours().any(|(letter, _)| letter == pixel);
        for (name, rows) in DRAWINGS.iter() {
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{name}");
            assert!(rows.concat().chars().all(is_known), "{name}");
        }
    }

    #[test]
    fn each_crop_has_its_own_drawing_and_a_new_one_gets_the_plain_one() {
        for crop in Tables::builtin().crops.keys() {
            assert_eq!(variant("fruto", crop), format!("fruto-{crop}"));
        }
        assert!(svg(variant("fruto", "jabuticaba")).is_some());
    }
}
