//! Trains the model in a folder, or lists what it gets wrong.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use pipo_classifier::{Corpus, Example, Model, WEIGHTS_FILE};

const FOLDS: usize = 5;
const USAGE: &str = "\
usage: pipo-train FOLDER           write the folder's weights
       pipo-train FOLDER FILE      and list their mistakes on the examples of a file
       pipo-train FOLDER --cross   list the mistakes of cross-validation";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "{error}");
    ExitCode::FAILURE
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match arguments {
        ["-h" | "--help"] => Ok(writeln!(io::stdout(), "{USAGE}")?),
        [folder] => retrain(Path::new(folder)).map(drop),
        [folder, "--cross"] => {
            let corpus = Corpus::read(Path::new(folder))?;
            let folds = (0..FOLDS).map(|fold| corpus.without_fold(fold, FOLDS));
            report(folds.map(|(rest, held)| (rest.train(), held)))
        }
        [folder, file] => report([(retrain(Path::new(folder))?, Example::read(Path::new(file))?)]),
        _ => Err(USAGE.into()),
    }
}

fn retrain(folder: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let weights = Corpus::read(folder)?.train();
    fs::write(folder.join(WEIGHTS_FILE), &weights)?;
    Ok(weights)
}

fn report(trials: impl IntoIterator<Item = (Vec<u8>, Vec<Example>)>) -> Result<(), Box<dyn Error>> {
    let (mut right, mut total) = (0, 0);
    for (weights, examples) in trials {
        let model = Model::new(&weights);
        total += examples.len();
        for example in examples {
            let (label, score) = model.scores(example.text()).best();
            if example.has(label) {
                right += 1;
            } else {
                let wanted = example.labels().collect::<Vec<_>>().join("+");
                writeln!(io::stdout(), "{wanted}\t{label} {score:.2}\t{}", example.text())?;
            }
        }
    }
    Ok(writeln!(io::stdout(), "{right} of {total} right")?)
}
