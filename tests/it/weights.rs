//! The committed weights of every classifier.

use std::fs;
use std::path::Path;

use pipo_classifier::{Corpus, WEIGHTS_FILE};

#[test]
fn the_weights_are_what_their_examples_train_to() {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("pipo/models");
    for entry in fs::read_dir(models).unwrap().map(Result::unwrap) {
        let folder = entry.path();
        assert!(
            fs::read(folder.join(WEIGHTS_FILE)).unwrap() == Corpus::read(&folder).unwrap().train(),
            "stale weights; run `cargo run -p pipo-classifier -- pipo/models/{}`",
            entry.file_name().display()
        );
    }
}
