//! Longer examples made from short ones, or a model would learn that length is a sign in itself.

use crate::corpus::Example;
use crate::hash::Dice;

/// The label of what shows nothing. Beside another sentence it changes nothing of that one's labels.
pub const SAFE: &str = "safe";
const JOINTS: [&str; 3] = [". ", ", ", " "];

/// The examples, and if some are [`SAFE`], each again in the company of those.
pub(crate) fn padded(examples: &[Example]) -> Vec<Example> {
    let safe: Vec<_> = examples.iter().filter(|example| example.has(SAFE)).collect();
    if safe.is_empty() {
        return examples.to_vec();
    }
    let mut dice = Dice::SEEDED;
    let pad = |example: &Example| {
        let companions = if example.has(SAFE) { 2 } else { 1 };
        let mut texts = vec![example.text()];
        texts.extend((0..companions).map(|_| safe[dice.below(safe.len())].text()));
        dice.shuffle(&mut texts);
        example.reworded(texts.join(JOINTS[dice.below(JOINTS.len())]))
    };
    examples.iter().cloned().chain(examples.iter().map(pad)).collect()
}
