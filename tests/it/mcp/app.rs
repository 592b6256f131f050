//! A chat app's side of `pipo mcp`. Every line that it reads must be JSON-RPC.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::stage::Stage;
use crate::support::wait_until;

pub(super) struct App {
    server: Child,
    lines: Receiver<String>,
    requests: u64,
}

impl App {
    pub(super) fn on(stage: &Stage) -> Self {
        Self::start(stage.command(&["mcp"]).env("RUST_LOG", "debug"))
    }

    pub(super) fn start(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let (output, (sender, lines)) = (server.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let mut app = Self { server, lines, requests: 0 };
        let client = json!({"name": "teste", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        assert_eq!(app.request("initialize", hello)["result"]["serverInfo"]["name"], "pipo");
        app.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        app
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        self.send(
            &json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}),
        );
        let line = self.lines.recv_timeout(Duration::from_secs(60)).unwrap();
        let answer: Value = serde_json::from_str(&line).expect(&line);
        assert_eq!(answer["id"], self.requests, "{line}");
        answer
    }

    /// The text of a call that must succeed.
    #[track_caller]
    pub(super) fn call(&mut self, tool: &str, arguments: Value) -> String {
        self.try_call(tool, arguments).unwrap()
    }

    #[track_caller]
    pub(super) fn is_refused(&mut self, tool: &str, arguments: Value, cause: &str) {
        let why = self.try_call(tool, arguments).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }

    pub(super) fn read(&mut self) -> String {
        self.call("ler_caixa", json!({}))
    }

    /// Closes the server's input, and gives its exit code.
    pub(super) fn quit(mut self) -> Option<i32> {
        drop(self.server.stdin.take());
        wait_until("the server ends", || self.server.try_wait().unwrap().is_some());
        self.server.wait().unwrap().code()
    }

    fn try_call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let answer = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = answer["result"]["content"][0]["text"].as_str().unwrap().to_owned();
        if answer["result"]["isError"] == true { Err(text) } else { Ok(text) }
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
