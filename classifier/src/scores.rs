//! A model's opinion of one sentence.

/// The probability of each label. They add up to one.
#[derive(Clone, Debug)]
pub struct Scores<'a>(Vec<(&'a str, f32)>);

impl<'a> Scores<'a> {
    pub(crate) fn new(labels: &[&'a str], mut logits: Vec<f32>) -> Self {
        softmax(&mut logits);
        let mut ranked: Vec<_> = labels.iter().copied().zip(logits).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(ranked)
    }

    /// Every label with its probability, the likeliest first.
    pub fn ranked(&self) -> &[(&'a str, f32)] {
        &self.0
    }

    /// The likeliest label, with its probability.
    pub fn best(&self) -> (&'a str, f32) {
        self.0.first().copied().unwrap_or_default()
    }

    /// The probability of `label`: zero if no example had it.
    pub fn of(&self, label: &str) -> f32 {
        self.0.iter().find(|(name, _)| *name == label).map_or(0.0, |(_, score)| *score)
    }
}

pub(crate) fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - top));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|logit| *logit /= total);
}

/// (1 + x/1024)^1024. `f32::exp` differs between platforms in its last bit, and products do not.
fn exp(x: f32) -> f32 {
    (0..10).fold(1.0 + x.max(-30.0) / 1024.0, |power, _| power * power)
}
