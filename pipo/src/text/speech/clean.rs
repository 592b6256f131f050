//! Turning what a model wrote into one line of plain chat.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

const THINKING: &str = "think|thinking|thought|thoughts|reasoning|reflection|analysis|scratchpad\
                        |pensamento|raciocinio";
const DOMAINS: &str =
    "com|net|org|br|io|app|dev|gg|me|ly|co|tv|xyz|info|site|link|online|ru|pt|ai|be";
/// Removing one piece of markup can join the halves of another.
const MAX_ROUNDS: usize = 4;

type Rules = Vec<(Regex, &'static str)>;

static THOUGHTS: LazyLock<Rules> = LazyLock::new(|| {
    let open = format!(r"[<\[◁]\s*(?:{THINKING})(?:\s[^<>]*)?[>\]▷]");
    let close = format!(r"[<\[◁]\s*/\s*(?:{THINKING})\s*[>\]▷]");
    rules([
        // gpt-oss thinks and answers in named channels.
        (r"(?s)^.*<\|channel\|>\s*final\s*<\|message\|>|<\|channel\|>\s*analysis.*", ""),
        (&format!("(?is){open}.*?{close}"), " "),
        (&format!("(?is)^.*{close}"), ""),
        (&format!("(?is){open}.*"), ""),
    ])
});

static LINK: LazyLock<String> = LazyLock::new(|| {
    let spelt_out = r"(?i:\b(?:[a-z]+://|www\.|mailto:))\S*|\S+@\S+\.\w+";
    format!(r"{spelt_out}|\b[\w.-]+\.(?:{DOMAINS})(?:/\S*|[\s.,!?)]|$)|\b[\w.-]+\.[a-z]{{2,}}/\S*")
});

static MARKUP: LazyLock<Rules> = LazyLock::new(|| {
    rules([
        (r"(?is)<(?:tool_\w+|function\w*|script|style)\b.*?(?:</[^<>]*>|$)", " "),
        (r#"(?s)\[?\{\s*".*(?:\}\]?|$)"#, " "),
        (r"<\|[^<>]*\|>|</?[a-zA-Z!][^<>]*>|</?[a-zA-Z_]+$|\[/?[A-Z_]{4,}\]", " "),
        (r"!?\[([^\]]*)\]\([^)]*\)", "$1"),
        (&LINK, " "),
        (r"```\w*\n|`+|\*{2,}|_{2,}|~~|(?m)^\s*(?:#{1,6}|[>*-])\s", ""),
        (r"\*([^*\s][^*]*)\*", "$1"),
        (r"(^|\s)_([^_]+)_", "$1$2"),
    ])
});

static TERMINAL_CODES: LazyLock<Rules> = LazyLock::new(|| rules([(r"\x1b\[[0-9;?]*[a-zA-Z]", "")]));

/// `text` with no thinking, markup, links or control characters. It may come out empty.
pub(crate) fn clean(text: &str) -> String {
    let mut text: String =
        apply(&TERMINAL_CODES, text).nfc().filter(|c| !is_invisible(*c)).collect();
    for _ in 0..MAX_ROUNDS {
        let cleaner = apply(&MARKUP, &without_thinking(&text));
        if cleaner == text {
            return text.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        text = cleaner;
    }
    String::new()
}

pub(crate) fn has_link(text: &str) -> bool {
    apply(&rules([(&LINK, "")]), text) != text
}

/// Drops thinking: a closed block, all before a lone end tag, and all after an unclosed start.
pub(crate) fn without_thinking(text: &str) -> String {
    apply(&THOUGHTS, text)
}

/// Control and direction marks. The joiner that holds an emoji together is not among them.
pub(super) fn is_invisible(c: char) -> bool {
    c.is_control() && !c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200c}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

fn apply(rules: &Rules, text: &str) -> String {
    rules.iter().fold(text.to_owned(), |text, (rule, to)| rule.replace_all(&text, *to).into_owned())
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile them")]
fn rules<const N: usize>(rules: [(&str, &'static str); N]) -> Rules {
    rules.map(|(pattern, to)| (Regex::new(pattern).expect("a valid pattern"), to)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        assert_eq!(clean(text), expected);
    }

    #[test]
    fn thinking_goes_and_the_rest_stays() {
        check("<think>ela quer\ntrigo</think>Oi, Bia!", "Oi, Bia!");
        check("Oi, Bia! <THINK>será que", "Oi, Bia!");
        check("ela quer trigo</think> Oi, Bia!", "Oi, Bia!");
        check("Oi,<thought>hm</thought>Bia!", "Oi, Bia!");
        check("<think>a<think>b</think>c</think>Oi", "Oi");
        check("<|channel|>analysis<|message|>hm<|end|><|channel|>final<|message|>Oi", "Oi");
        check("Oi <|channel|>analysis<|message|>hm", "Oi");
        check("<th\0ink>só isso</think>", "");
    }

    #[test]
    fn markup_goes() {
        check("# **Oi**, *Bia*! `trigo` <b>bom</b><|im_end|>", "Oi, Bia! trigo bom");
        check("```text\nOi\n```", "Oi");
        check(r#"Oi <tool_call>{"name":"nada"}</tool_call>"#, "Oi");
        check(r#"Oi {"name": "falar", "argum"#, "Oi");
    }

    #[test]
    fn links_go() {
        check("veja [a foto](http://x.test/a) https://x.test/b?c=1 www.x.test", "veja a foto");
        check("entra em golpe.com.br ou t.me/x, a@b.test", "entra em ou");
    }

    #[test]
    fn control_characters_go() {
        check("O\0i\r\n\x1b[31mBia\u{202e}", "Oi Bia");
    }

    #[test]
    fn ordinary_chat_is_untouched() {
        for text in ["te amo <3", "3 * 4 > 10, né?", "👨‍👩‍👧‍👦 ^_^", "1.500 moedas... ai, que bom"]
        {
            check(text, text);
        }
    }
}
