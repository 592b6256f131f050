//! From settings and environment to ready models.

use std::time::Duration;

use pipo_inbox::fold;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::endpoint::{Endpoint, is_real_key};
use super::provider::Provider;
use super::{Model, PROVIDERS, Price, Profile};
use crate::sys::hex::hex;
use crate::sys::net::{self, Net};
use crate::sys::secret::Secret;

const MAX_OUTPUT_TOKENS: u64 = 1024;
const AMPLE_OUTPUT_TOKENS: u64 = 4096;
const TIMEOUT_S: u64 = 60;
/// A small model on a CPU takes minutes to read a briefing.
const LOCAL_TIMEOUT_S: u64 = 300;

/// The models to try, in order: the main one, then the reserve.
pub(crate) type Models = Vec<Box<dyn Model>>;

pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The `[modelo]` table of `pipo.toml`, and `[modelo.reserva]` inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    #[serde(rename = "provedor")]
    pub provider: Option<String>,
    #[serde(rename = "nome")]
    pub name: Option<String>,
    #[serde(rename = "endereco")]
    pub address: Option<String>,
    #[serde(rename = "chave")]
    pub key: Option<Secret>,
    /// The id that Anthropic wants beside a key made for a whole organisation.
    pub workspace: Option<String>,
    #[serde(rename = "espera_s")]
    pub timeout_s: Option<u64>,
    #[serde(rename = "max_tokens")]
    pub max_output_tokens: Option<u64>,
    #[serde(rename = "preco")]
    pub price: Option<Price>,
    /// Added to the body of every request.
    #[serde(rename = "corpo")]
    pub extra_fields: Map<String, Value>,
    #[serde(rename = "reserva")]
    pub reserve: Option<Box<ModelSettings>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(
        "não há modelo configurado; defina {}, ou responda você mesmo com `pipo falar recado \"texto\"`",
        super::sufficient_variables()
    )]
    NoCredentials,
    #[error("falta a chave do modelo; defina {0}, ou responda você mesmo com `pipo falar`")]
    NoKey(&'static str),
    #[error(
        "a chave do modelo tem espaço, acento ou quebra de linha no meio; copie-a de novo em {0} ou em `modelo.chave`"
    )]
    BrokenKey(&'static str),
    #[error(
        "o endereço do modelo não é válido; em {0} ou modelo.endereco, use http:// ou https://"
    )]
    BrokenAddress(&'static str),
    #[error("não conheço esse provedor; em `provedor`, use {}", provider_names())]
    UnknownProvider,
    #[error(
        "falta dizer de quem é esse modelo; ponha `provedor` ({}) no pipo.toml",
        provider_names()
    )]
    NoProvider,
    #[error("modelo.preco não pode ser negativo; use dólares por milhão de tokens")]
    BrokenPrice,
    #[error("modelo.workspace tem espaço ou acento no meio; copie de novo o id, como wrkspc_…")]
    BrokenWorkspace,
}

impl ModelSettings {
    /// The configured models. It sends nothing. `provider` is the top-level setting `provedor`.
    pub fn connect(
        &self,
        provider: Option<&str>,
        environment: Environment,
        net: &Net,
    ) -> Result<Models, SetupError> {
        let endpoints = self.endpoints(provider, environment, net)?;
        Ok(endpoints.into_iter().map(|(provider, endpoint)| (provider.connect)(endpoint)).collect())
    }

    pub(super) fn endpoints(
        &self,
        provider: Option<&str>,
        environment: Environment,
        net: &Net,
    ) -> Result<Vec<(&'static Provider, Endpoint)>, SetupError> {
        let env = &|name: &str| environment(name).filter(|value| !value.trim().is_empty());
        let provider = match provider.or(self.provider.as_deref()) {
            Some(name) => named(name)?,
            // Guessing whose they are could send a key to someone else's server.
            None if self.has_own_server() => return Err(SetupError::NoProvider),
            None => detected(env)?,
        };
        let main = Self { name: env("PIPO_MODELO").or(self.name.clone()), ..self.clone() };
        let mut endpoints = vec![(provider, main.endpoint(provider, env, net)?)];
        if let Some(reserve) = &self.reserve {
            let provider = named(reserve.provider.as_deref().ok_or(SetupError::NoProvider)?)?;
            let env: Environment = if reserve.has_own_server() { &|_| None } else { env };
            endpoints.push((provider, reserve.endpoint(provider, env, net)?));
        }
        Ok(endpoints)
    }

    fn has_own_server(&self) -> bool {
        self.key.is_some() || self.address.is_some()
    }

    fn endpoint(
        &self,
        provider: &Provider,
        env: Environment,
        net: &Net,
    ) -> Result<Endpoint, SetupError> {
        let (address, key) = self.server(provider, env)?;
        let name = self.name.as_deref().unwrap_or(provider.default_model).trim().to_owned();
        let local = provider.self_hosted && address.host_str().is_some_and(net::is_loopback);
        let known = self.price.or_else(|| Price::listed(&name));
        if known.is_some_and(|price| !(price.input_usd >= 0.0 && price.output_usd >= 0.0)) {
            return Err(SetupError::BrokenPrice);
        }
        // Nobody can bill a server that takes no key.
        let is_own =
            provider.self_hosted && !address.as_str().starts_with(provider.default_address);
        let is_free = local || is_own && !is_real_key(&key);
        let price_is_assumed = known.is_none() && !is_free;
        let workspace = self.workspace.as_deref().map(str::trim).filter(|id| !id.is_empty());
        if workspace.is_some_and(|id| !id.chars().all(|c| c.is_ascii_graphic())) {
            return Err(SetupError::BrokenWorkspace);
        }
        let timeout_s = self.timeout_s.unwrap_or(if local { LOCAL_TIMEOUT_S } else { TIMEOUT_S });
        let digest = Sha256::digest(json!([address.as_str(), key, self]).to_string());
        let profile = Profile {
            name,
            price: if price_is_assumed { Price::dearest() } else { known },
            price_is_assumed,
            max_output_tokens: self.max_output_tokens.unwrap_or(MAX_OUTPUT_TOKENS),
            ample_output_tokens: self.max_output_tokens.is_none().then_some(AMPLE_OUTPUT_TOKENS),
            fingerprint: hex(digest.into_iter().take(8)),
        };
        let (timeout, extra_fields) = (Duration::from_secs(timeout_s), self.extra_fields.clone());
        let workspace = workspace.map(str::to_owned);
        Ok(Endpoint { net: net.clone(), address, key, workspace, timeout, extra_fields, profile })
    }

    /// The environment wins, but a key and an address written together are never split.
    fn server(&self, provider: &Provider, env: Environment) -> Result<(Url, Secret), SetupError> {
        let env_key = env(provider.key_variable).map(Secret::from);
        let (address, key) = match (env(provider.address_variable), self.address.clone()) {
            (Some(address), Some(_)) => (Some(address), env_key),
            (None, Some(address)) => (Some(address), self.key.clone().or(env_key)),
            (address, None) => (address, env_key.or(self.key.clone())),
        };
        if key.is_none() && !(provider.self_hosted && address.is_some()) {
            return Err(SetupError::NoKey(provider.key_variable));
        }
        let key = key.unwrap_or_else(|| String::new().into());
        if !key.expose().chars().all(|c| c.is_ascii_graphic()) {
            return Err(SetupError::BrokenKey(provider.key_variable));
        }
        let address = address.as_deref().unwrap_or(provider.default_address);
        let address = Url::parse(address.trim().trim_matches(['"', '\''])).ok();
        let address = address.filter(|url| matches!(url.scheme(), "http" | "https"));
        Ok((address.ok_or(SetupError::BrokenAddress(provider.address_variable))?, key))
    }
}

fn named(name: &str) -> Result<&'static Provider, SetupError> {
    let found = PROVIDERS.iter().find(|provider| provider.name == fold(name));
    found.ok_or(SetupError::UnknownProvider)
}

fn detected(env: Environment) -> Result<&'static Provider, SetupError> {
    let is_set = |provider: &&Provider| provider.announced_by().any(|name| env(name).is_some());
    PROVIDERS.iter().find(is_set).ok_or(SetupError::NoCredentials)
}

fn provider_names() -> String {
    PROVIDERS.iter().map(|provider| provider.name).collect::<Vec<_>>().join(" ou ")
}

#[cfg(test)]
mod tests {
    use tokio_util::sync::CancellationToken;

    use super::*;

    fn endpoints(
        toml: &str,
        environment: &str,
    ) -> Result<Vec<(&'static Provider, Endpoint)>, SetupError> {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let net = Net::new(runtime.handle().clone(), CancellationToken::new());
        let env = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        toml::from_str::<ModelSettings>(toml).unwrap().endpoints(None, &env, &net)
    }

    /// `expected` is each model's name, address and key, or a part of the error.
    #[track_caller]
    fn check(toml: &str, environment: &str, expected: &str) {
        match endpoints(toml, environment) {
            Err(error) => assert!(error.to_string().contains(expected), "{error}"),
            Ok(found) => {
                let show = |(_, e): &(_, Endpoint)| {
                    format!("{} {} [{}]", e.profile.name, e.base(), e.key.expose())
                };
                assert_eq!(found.iter().map(show).collect::<Vec<_>>().join(", "), expected);
            }
        }
    }

    #[test]
    fn the_setting_then_anthropics_key_then_openais_choose_the_provider() {
        let both = "ANTHROPIC_API_KEY=a OPENAI_API_KEY=o";
        check("", both, "claude-haiku-5-5 https://api.anthropic.com [a]");
        check("", "OPENAI_API_KEY=o", "gpt-6-luna https://api.openai.com/v1 [o]");
        check("provedor = 'OpenAI'\nnome = 'm'", both, "m https://api.openai.com/v1 [o]");
        check(
            "nome = 'm'",
            "ANTHROPIC_API_KEY= OPENAI_BASE_URL=http://x/v1/ PIPO_MODELO=n",
            "n http://x/v1 []",
        );
    }

    #[test]
    fn a_key_never_goes_to_someone_elses_address() {
        let own = "provedor = 'openai'\nnome = 'm'\nendereco = 'http://x'\nchave = 'mine'";
        check(own, "OPENAI_API_KEY=o", "m http://x [mine]");
        check(own, "OPENAI_BASE_URL=http://y ANTHROPIC_API_KEY=a", "m http://y []");
        check("endereco = 'http://x'", "ANTHROPIC_API_KEY=a", "ponha `provedor`");
        check(
            "nome = 'm'\n[reserva]\nprovedor = 'openai'\nnome = 'r'\nendereco = 'http://x'",
            "OPENAI_API_KEY=o",
            "m https://api.openai.com/v1 [o], r http://x []",
        );
    }

    #[test]
    fn a_broken_set_up_names_its_cause() {
        check("", "", "pipo falar");
        check("", "", "defina ANTHROPIC_API_KEY, OPENAI_API_KEY ou OPENAI_BASE_URL, ou");
        check("provedor = 'gemini'", "", "anthropic ou openai");
        check("provedor = 'anthropic'", "OPENAI_API_KEY=o", "defina ANTHROPIC_API_KEY");
        check("", "OPENAI_API_KEY=a\nb", "quebra de linha");
        check("", "OPENAI_BASE_URL=localhost:11434", "OPENAI_BASE_URL");
        check("preco = { entrada = -1, saida = 1 }", "OPENAI_API_KEY=o", "negativo");
        check("workspace = 'meu espaço'", "ANTHROPIC_API_KEY=a", "modelo.workspace");
    }

    #[test]
    fn an_unlisted_model_counts_as_the_dearest_wherever_it_can_be_billed() {
        let price =
            |environment| endpoints("nome = 'novo'", environment).unwrap()[0].1.profile.price;
        assert_eq!(price("ANTHROPIC_API_KEY=a"), Price::dearest());
        assert_eq!(price("OPENAI_BASE_URL=https://x OPENAI_API_KEY=sk-12345678"), Price::dearest());
        assert_eq!(price("OPENAI_BASE_URL=http://localhost OPENAI_API_KEY=sk-12345678"), None);
        assert_eq!(price("OPENAI_BASE_URL=http://sala:11434 OPENAI_API_KEY=ollama"), None);
    }
}
