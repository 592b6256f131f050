//! JSON as a Postgres `jsonb` column gives it back.

use serde_json::Value;

/// Keys go shortest first, and separators gain a space. `None` if there is a NUL anywhere.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(string) => quoted(string),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(text).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|&(name, _)| (name.len(), name));
            let fields: Option<Vec<_>> = fields
                .into_iter()
                .map(|(name, value)| Some(format!("{}: {}", quoted(name)?, text(value)?)))
                .collect();
            Some(format!("{{{}}}", fields?.join(", ")))
        }
        _ => Some(value.to_string()),
    }
}

fn quoted(string: &str) -> Option<String> {
    (!string.contains('\0')).then(|| Value::from(string).to_string())
}
