//! The binary on a pseudo-terminal: questions, colour, and the family's control characters.

mod guide;

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use serde_json::json;

use crate::support::stage::{KEY, MARTA, Run, Stage};
use crate::support::supabase::API_KEY;
use crate::support::wait_until;

const ESCAPE: char = '\x1b';

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
    answered: usize,
}

impl Terminal {
    fn run(mut command: Command) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&ours, FdFlags::CLOEXEC).and(grantpt(&ours)).and(unlockpt(&ours)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(ptsname(&ours, []).unwrap(), flags, Mode::empty()).unwrap();
        // The guide must find no real scheduler to install a service into.
        if command.get_envs().all(|(name, _)| name != "PATH") {
            command.env("PATH", "");
        }
        let end = || theirs.try_clone().unwrap();
        let child = command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()).spawn();
        let (keyboard, screen) = (File::from(ours), Arc::new(Mutex::new(Vec::new())));
        let (mut output, shown) = (keyboard.try_clone().unwrap(), screen.clone());
        let reader = thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                shown.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { child: child.unwrap(), keyboard, screen, reader, answered: 0 }
    }

    #[track_caller]
    fn answer(&mut self, question: &str, typed: &str) {
        wait_until(question, || {
            let screen = self.screen.lock().unwrap();
            let new = String::from_utf8_lossy(&screen[self.answered..]);
            let is_asked = new.contains(question) && new.ends_with("> ");
            self.answered = if is_asked { screen.len() } else { self.answered };
            is_asked
        });
        self.keyboard.write_all(format!("{typed}\n").as_bytes()).unwrap();
    }

    /// All that was shown, by a run that must have succeeded.
    #[track_caller]
    fn ok(mut self) -> String {
        wait_until("the command ends", || self.child.try_wait().unwrap().is_some());
        self.reader.join().unwrap();
        let screen = String::from_utf8(self.screen.lock().unwrap().clone()).unwrap();
        assert!(self.child.wait().unwrap().success(), "{screen}");
        screen
    }
}

#[test]
fn entrar_asks_for_what_is_missing_and_again_for_what_is_wrong() {
    let stage = Stage::empty();
    let mut terminal = Terminal::run(stage.bare(&["entrar"]));
    terminal.answer("convite", "VILA-M0GZY-8KQE0");
    terminal.answer("caractere trocado", &format!("Vem jogar!\n{KEY}\nbeijos"));
    terminal.answer("Cole o SUPABASE_URL", &stage.server.url());
    terminal.answer("Cole a SUPABASE_KEY", "antiga");
    terminal.answer("recusou a chave", &format!("const SUPABASE_URL = '{}';", stage.server.url()));
    terminal.answer("Cole a SUPABASE_KEY", &format!("const SUPABASE_KEY = '{API_KEY}';"));
    terminal.answer("[S/n]", "n");
    terminal.answer("Como quer receber?", "5");
    terminal.answer("Cole a chave", "");
    assert!(terminal.ok().contains("agora mora em Vila do Ipê"));
    Run::of(&mut stage.bare(&["rotina"])).ok();
}

#[test]
fn colour_is_for_a_terminal_whose_owner_has_not_refused_it() {
    let stage = Stage::new();
    for arguments in [&["rotina"][..], &["doutor"], &["--help"]] {
        assert!(Terminal::run(stage.command(arguments)).ok().contains(ESCAPE), "{arguments:?}");
        let mut refusing = stage.command(arguments);
        refusing.env("NO_COLOR", "1");
        assert!(!Terminal::run(refusing).ok().contains(ESCAPE), "{arguments:?}");
        assert!(!Run::of(stage.command(arguments).env("TERM", "xterm")).ok().contains(ESCAPE));
    }
}

#[test]
fn no_control_character_of_the_familys_reaches_the_terminal() {
    let (stage, controls) = (Stage::new(), "\x1b[2J\x07\u{9b}\x08\u{202e}");
    stage.play("primo-0001", json!({"tipo": "ENTRAR", "nome": format!("Zé{controls}")}));
    stage.say("primo-0001", &format!("oi{controls}"));
    stage.play(
        MARTA,
        json!({"tipo": "SENTIR", "emocao": "irritou", "texto": format!("oi{controls}")}),
    );
    let commands = [
        "rotina",
        "caixa",
        "caixa --json",
        "caixa --todas",
        "exportar",
        "sentir",
        "sentir --json",
        "relatorio",
        "pensar --briefing",
    ];
    for arguments in commands {
        let screen = Terminal::run(stage.command(&arguments.split(' ').collect::<Vec<_>>())).ok();
        assert!(
            (screen.contains("oi") || screen.contains("Zé")) && !screen.contains("\x1b[2J"),
            "{arguments}: {screen:?}"
        );
        assert!(
            !screen.contains(['\x07', '\u{9b}', '\x08', '\u{202e}']),
            "{arguments}: {screen:?}"
        );
    }
}
