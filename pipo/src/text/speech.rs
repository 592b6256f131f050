//! Pure guards on text: what Pipo may say.

mod bad_words;
mod children;
mod claims;
mod clean;
mod fit;
mod gist;

pub(crate) use bad_words::BadWords;
pub(crate) use children::{poses_as_human, pries};
pub(crate) use claims::{Claim, Deed, claims};
pub(crate) use clean::{clean, has_link, without_thinking};
pub(crate) use fit::fit;
pub use fit::units;
pub(crate) use gist::{Gist, Gists, own_words};
