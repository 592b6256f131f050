//! `include_dir!` does not notice a new file, so Cargo is told to watch its folders.

fn main() {
    println!("cargo::rerun-if-changed=cenarios");
    println!("cargo::rerun-if-changed=ferramentas");
    println!("cargo::rerun-if-changed=frases");
}
