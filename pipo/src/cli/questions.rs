//! Asking the operator for something, on a terminal.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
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

    /// Like [`Self::ask`], where a bare Enter, or three wrong answers, mean none.
    pub(super) fn ask_if_wanted<T>(
        &self,
        question: &str,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let misses = Cell::new(0);
        self.ask_afresh(question, |line| match line.trim() {
            "" => Ok(None),
            line => read(line).map(Some).or_else(|error| {
                misses.update(|misses| misses + 1);
                ensure!(misses.get() >= MAX_TRIES, error);
                tracing::warn!("{}; deixei para depois", explain(&error));
                Ok(None)
            }),
        })
    }

    /// A bare Enter gives `usual`.
    pub(super) fn confirm(&self, question: &str, usual: bool) -> Result<bool> {
        let choices = if usual { "[S/n]" } else { "[s/N]" };
        self.ask_afresh(&format!("{question} {choices}"), |line| {
            match fold(line).trim_matches(['.', '!']) {
                "" => Ok(usual),
                "s" | "sim" | "y" | "yes" => Ok(true),
                "n" | "nao" | "no" => Ok(false),
                _ => bail!("responda s ou n"),
            }
        })
    }

    /// The place of one of `options`, which are shown numbered.
    pub(super) fn choose(&self, question: &str, options: &[impl Display]) -> Result<Option<usize>> {
        options.iter().zip(1..).for_each(|(option, n)| output::line(format!("  {n}. {option}")));
        self.ask_afresh(question, |line| match line.trim().trim_end_matches('.') {
            "" => Ok(None),
            number => match number.parse::<usize>() {
                Ok(n) if (1..=options.len()).contains(&n) => Ok(Some(n - 1)),
                _ => bail!("responda com um número de 1 a {}", options.len()),
            },
        })
    }

    /// Like [`Self::ask`], where what is left of a paste answers nothing.
    pub(super) fn ask_afresh<T>(
        &self,
        question: &str,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        self.all_so_far();
        let heard = self.heard.borrow().0.len();
        self.heard.borrow_mut().1 = heard;
        self.ask(question, read)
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
