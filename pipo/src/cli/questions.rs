//! Asking the operator for something, on a terminal.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pipo_inbox::fold;

use crate::cli::output;
use crate::sys::error_message::explain;

const MAX_TRIES: usize = 3;
/// Lines that come closer together than this were pasted at once.
const PASTE_GAP: Duration = Duration::from_millis(100);

pub(super) struct Questions {
    lines: Receiver<String>,
    /// Every line so far, and how many of them questions have used up.
    heard: RefCell<(Vec<String>, usize)>,
}

impl Questions {
    pub(super) fn can_be_asked() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub(super) fn new() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { lines, heard: RefCell::default() }
    }

    /// The first line that `read` accepts. A pasted message may have many, and what is left of one
    /// may answer the next question.
    pub(super) fn ask<T>(&self, question: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        let rest_of_paste =
            || std::iter::from_fn(|| self.next_line(PASTE_GAP)).find_map(|line| read(&line).ok());
        let mut tries = 0;
        let mut answer = rest_of_paste();
        loop {
            if let Some(answer) = answer {
                return Ok(answer);
            }
            output::verbatim(format_args!("{question}\n> "));
            io::stdout().flush()?;
            let line = self
                .next_line(Duration::MAX)
                .context("fiquei sem resposta; rode o comando de novo")?;
            tries += 1;
            answer = match read(&line).or_else(|error| rest_of_paste().ok_or(error)) {
                Err(error) if tries < MAX_TRIES => {
                    tracing::warn!("{}", explain(&error));
                    None
                }
                last => Some(last?),
            };
        }
    }

    /// Yes, unless the operator says no. A blank line in the middle of a paste answers nothing.
    pub(super) fn confirm(&self, question: &str) -> Result<bool> {
        self.all_so_far();
        {
            let (lines, used) = &mut *self.heard.borrow_mut();
            *used = lines.len().saturating_sub(1).max(*used);
        }
        self.ask(&format!("{question} [S/n]"), |line| match &*fold(line) {
            "" | "s" | "sim" | "y" | "yes" => Ok(true),
            "n" | "nao" | "no" => Ok(false),
            _ => bail!("responda s ou n"),
        })
    }

    /// All that has been typed, with the rest of a paste, which is left for the next question.
    pub(super) fn all_so_far(&self) -> String {
        let (lines, _) = &mut *self.heard.borrow_mut();
        lines.extend(std::iter::from_fn(|| self.lines.recv_timeout(PASTE_GAP).ok()));
        lines.join("\n")
    }

    fn next_line(&self, patience: Duration) -> Option<String> {
        let (lines, used) = &mut *self.heard.borrow_mut();
        if *used == lines.len() {
            lines.push(self.lines.recv_timeout(patience).ok()?);
        }
        *used += 1;
        lines.get(*used - 1).cloned()
    }
}

/// What is left of a paste would otherwise be run by the shell.
impl Drop for Questions {
    fn drop(&mut self) {
        while self.lines.recv_timeout(PASTE_GAP).is_ok() {}
    }
}
