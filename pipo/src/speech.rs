//! Pure guards on text: what Pipo may say, and what he must notice in what he reads.

mod bad_words;
mod children;
mod claims;
mod clean;
mod fit;
mod phrases;
mod trouble;

pub use bad_words::BadWords;
pub use children::{poses_as_human, pries};
pub use claims::{Claim, Deed, claims};
pub use clean::{clean, has_link, without_thinking};
pub use fit::{fit, units};
pub use trouble::{comforts, in_trouble, points_to_an_adult};
