//! Pipo's persona and tool descriptions.
