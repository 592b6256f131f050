//! A sparse matrix of bytes that is searched where it lies, so that loading it costs nothing.

/// A big-endian key, a column and a value.
type Cell = [u8; 6];

/// Cells in order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Table<'a>(&'a [Cell]);

impl<'a> Table<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    pub(crate) fn write(cells: impl Iterator<Item = (u32, u8, i8)>) -> Vec<u8> {
        let pack = |(key, column, value): (u32, u8, i8)| -> Cell {
            let [a, b, c, d] = key.to_be_bytes();
            [a, b, c, d, column, value.cast_unsigned()]
        };
        let mut cells: Vec<_> = cells.map(pack).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.into_flattened()
    }

    /// The columns that have a value under `key`.
    pub(crate) fn row(self, key: u32) -> impl Iterator<Item = (u8, i8)> {
        let key_of = |&[a, b, c, d, ..]: &Cell| u32::from_be_bytes([a, b, c, d]);
        let from = &self.0[self.0.partition_point(|cell| key_of(cell) < key)..];
        from.iter()
            .take_while(move |cell| key_of(cell) == key)
            .map(|&[.., column, value]| (column, value.cast_signed()))
    }
}
