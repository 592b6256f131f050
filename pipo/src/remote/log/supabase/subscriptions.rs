//! The browsers that have asked for pushes.

use anyhow::Result;
use pipo_engine::{InviteKey, PlayerId};
use serde_json::{Value, json};

use super::{Failure, Reply, Supabase};
use crate::remote::push::Subscription;
use crate::text::pasted_key;

/// A village has nine players, and anyone with its key can add rows.
const MAX_SUBSCRIPTIONS: usize = 100;

impl Supabase {
    /// A row of the wrong shape spoils no other.
    pub(super) fn read_subscriptions(&self, key: &InviteKey) -> Result<Option<Vec<Subscription>>> {
        let rows: Option<Vec<Value>> = match self.ask("ler_avisos", key, json!({}), Reply::json)? {
            Err(Failure::NoFunctions) => return Ok(None),
            rows => rows?,
        };
        let sound = rows.into_iter().flatten().filter_map(|row| serde_json::from_value(row).ok());
        Ok(Some(sound.take(MAX_SUBSCRIPTIONS).collect()))
    }

    pub(super) fn delete_subscription(&self, key: &InviteKey, player: &PlayerId) -> Result<()> {
        Ok(self.ask("apagar_aviso", key, json!({ "p_jogador": player }), |_| Ok(()))??)
    }

    /// A refusal may quote the invite key.
    fn ask<T>(
        &self,
        function: &str,
        key: &InviteKey,
        mut arguments: Value,
        parse: fn(&Reply) -> Result<T, Failure>,
    ) -> Result<Result<T, Failure>> {
        arguments["p_chave"] = key.expose().into();
        Ok(self.net.wait(self.http.rpc(function, arguments.to_string(), parse))?.map_err(
            |failure| match failure {
                Failure::Rejected { status, detail } => {
                    Failure::Rejected { status, detail: pasted_key::hide(&detail, key) }
                }
                other => other,
            },
        ))
    }
}
