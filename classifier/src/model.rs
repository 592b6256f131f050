//! The file of weights, and judging a sentence by it.

use crate::classes::Classes;
use crate::features::Features;
use crate::scores::Scores;
use crate::table::Table;

/// Trained weights, borrowed from where they lie.
pub struct Model<'a> {
    labels: Vec<&'a str>,
    /// What one step of a stored weight is worth.
    step: f32,
    classes: Classes<'a>,
    weights: Table<'a>,
}

impl<'a> Model<'a> {
    /// Reads what [`Corpus::train`](crate::Corpus::train) wrote. Other bytes give a model that
    /// knows nothing, so a test should compare embedded weights with their corpus.
    pub fn new(mut bytes: &'a [u8]) -> Self {
        let mut next = || section(&mut bytes).unwrap_or_default();
        Self {
            labels: str::from_utf8(next()).unwrap_or_default().lines().collect(),
            step: next().try_into().map_or(0.0, f32::from_be_bytes),
            classes: Classes(Table::new(next())),
            weights: Table::new(next()),
        }
    }

    /// The labels of its examples, in alphabetical order.
    pub fn labels(&self) -> &[&'a str] {
        &self.labels
    }

    /// How likely each label is for `text`.
    pub fn scores(&self, text: &str) -> Scores<'a> {
        let features = Features::of(text, self.classes);
        let mut logits = vec![0.0; self.labels.len()];
        for (label, weight) in features.seen.iter().flat_map(|seen| self.weights.row(seen.key)) {
            if let Some(logit) = logits.get_mut(usize::from(label)) {
                *logit += f32::from(weight) * self.step * features.share;
            }
        }
        Scores::new(&self.labels, logits)
    }
}

/// The file is four sections, each after its length.
pub(crate) fn write(labels: &[&str], step: f32, classes: &[u8], weights: &[u8]) -> Vec<u8> {
    let framed = |section: &[u8]| [&(section.len() as u32).to_be_bytes(), section].concat();
    [labels.join("\n").as_bytes(), &step.to_be_bytes(), classes, weights].map(framed).concat()
}

fn section<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_be_bytes(bytes.split_off(..4)?.try_into().ok()?);
    bytes.split_off(..length as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Corpus, Example};

    fn trained(lines: &str, classes: &str) -> Vec<u8> {
        Corpus::new(lines.lines().filter_map(Example::parse).collect(), classes).train()
    }

    #[test]
    fn what_is_learnt_of_a_word_holds_for_its_class() {
        let lines = "pet\tvi um gato\npet\tolha o cachorro\ncrop\tvi um milho\ncrop\tolha o trigo";
        let weights = trained(lines, "[pet] gato cachorro coelh*\n[crop] milho trigo soja");
        let best = |text| Model::new(&weights).scores(text).best().0;
        assert_eq!([best("coelhinhos"), best("soja")], ["pet", "crop"]);
    }

    #[test]
    fn an_example_with_two_labels_shares_its_probability() {
        let weights = trained(&"a+b\tfogo e ferida\nc\tbom dia\n".repeat(20), "");
        let scores = Model::new(&weights).scores("fogo e ferida");
        assert!(scores.of("a") > 0.4 && scores.of("b") > 0.4, "{scores:?}");
    }

    #[test]
    fn a_file_that_was_cut_short_knows_nothing() {
        let weights = trained("a\tum dois\nb\ttrês quatro", "");
        for length in 0..weights.len() {
            assert!(Model::new(&weights[..length]).scores("um dois").best().1 <= 0.5);
        }
    }
}
