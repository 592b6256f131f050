//! Word classes, by which what is learnt of "padrasto" holds for "cunhado".

use crate::hash::Hash;
use crate::spelling::words;
use crate::table::Table;

const ANY_ENDING: u8 = b'*';

/// The words of each class.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classes<'a>(pub Table<'a>);

impl Classes<'_> {
    /// In `list`, `[name]` starts a class, spaces separate its words, and `#` starts a comment.
    pub(crate) fn write(list: &str) -> Vec<u8> {
        let lines: Vec<_> = list.lines().filter_map(|line| line.split('#').next()).collect();
        let list = lines.join(" ");
        let sections = list.split('[').filter_map(|section| section.split_once(']'));
        Table::write((0..=u8::MAX).zip(sections).flat_map(|(class, (_, members))| {
            members.split_whitespace().map(move |member| (key(member), class, 0))
        }))
    }

    /// A word that is listed whole has those classes. Any other has its longest listed stem's.
    pub(crate) fn of(self, word: &str) -> Vec<u8> {
        let word = word.as_bytes();
        let stems = (1..=word.len()).rev().map(|end| Hash::of(&word[..end]).byte(ANY_ENDING));
        let rows = [Hash::of(word)].into_iter().chain(stems).map(|hash| self.0.row(hash.key()));
        let mut found = rows.map(|row| row.map(|(class, _)| class).collect::<Vec<_>>());
        found.find(|classes| !classes.is_empty()).unwrap_or_default()
    }
}

fn key(member: &str) -> u32 {
    match member.strip_suffix(char::from(ANY_ENDING)) {
        Some(stem) => Hash::of(crate::spelling::plain(stem).as_bytes()).byte(ANY_ENDING).key(),
        None => Hash::of(words(member).concat().as_bytes()).key(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_exact_entry_decides() {
        let table = Classes::write("[hit] bat* # not [this]\n[food] batat* Pão\n[both] pão bate");
        let of = |word| Classes(Table::new(&table)).of(word);
        assert_eq!([of("bateu"), of("batatas"), of("bate")], [[0], [1], [2]]);
        assert_eq!((of("pao"), of("this")), (vec![1, 2], vec![]));
    }
}
