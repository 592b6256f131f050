//! What a kind of model server tells about itself.

use reqwest::{Client, RequestBuilder};

use super::Model;
use super::endpoint::Endpoint;

pub(super) struct Provider {
    /// The value of the setting `provedor`.
    pub name: &'static str,
    pub key_variable: &'static str,
    pub address_variable: &'static str,
    pub default_address: &'static str,
    pub default_model: &'static str,
    /// Whether people run it themselves: with no key, and slowly.
    pub self_hosted: bool,
    pub connect: fn(Endpoint) -> Box<dyn Model>,
    /// Asks for the list of models, which is free.
    pub catalogue: fn(&Endpoint, &Client) -> RequestBuilder,
}

impl Provider {
    /// The variables that choose this provider when the settings name none.
    pub(super) fn announced_by(&self) -> impl Iterator<Item = &'static str> {
        [self.key_variable].into_iter().chain(self.self_hosted.then_some(self.address_variable))
    }
}
