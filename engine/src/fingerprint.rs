//! A short hash by which two clients can tell that they see the same world.

use serde_json::Value;

use crate::World;
use crate::dice::fnv;

impl World {
    /// Eight hex digits over [`Self::canonical_json`].
    pub fn fingerprint(&self) -> String {
        format!("{:08x}", fnv(self.canonical_json()))
    }

    /// The state as JavaScript would write it, with every object's keys sorted.
    pub fn canonical_json(&self) -> String {
        let mut json = String::new();
        write(&serde_json::to_value(self).unwrap_or_default(), &mut json);
        json
    }
}

fn write(value: &Value, out: &mut String) {
    match value {
        Value::Number(number) => {
            out.push_str(ryu_js::Buffer::new().format(number.as_f64().unwrap_or_default()));
        }
        Value::Array(items) => write_list(['[', ']'], items, out, write),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
            write_list(['{', '}'], &fields, out, |(key, value), out| {
                write_text(key, out);
                out.push(':');
                write(value, out);
            });
        }
        Value::String(text) => write_text(text, out),
        Value::Null | Value::Bool(_) => out.push_str(&value.to_string()),
    }
}

fn write_text(text: &str, out: &mut String) {
    out.push_str(&serde_json::to_string(text).unwrap_or_default());
}

fn write_list<T>(ends: [char; 2], items: &[T], out: &mut String, each: impl Fn(&T, &mut String)) {
    out.push(ends[0]);
    for (i, item) in items.iter().enumerate() {
        if i > 0 {
            out.push(',');
        }
        each(item, out);
    }
    out.push(ends[1]);
}
