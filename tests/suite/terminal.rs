//! `play` on a real terminal: a pseudo-terminal, of which the test holds the other end.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::folder::Folder;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const ENDLESS_THOUGHT: &str = "play --size 19 --threads 1 --move-time 100000";
const CTRL_C: &str = "\x03";
const MOUSE_OFF: &str = "\x1b[?1000l";
const MAIN_SCREEN: &str = "\x1b[?1049l";
const WINDOW: Winsize = Winsize {
    ws_row: 24,
    ws_col: 80,
    ws_xpixel: 0,
    ws_ypixel: 0,
};

struct Terminal {
    child: Child,
    keyboard: File,
    /// The program's end, whose modes show whether it is raw.
    device: File,
    output: Receiver<Vec<u8>>,
    /// What the program has written since the last text that was waited for.
    unread: String,
}

impl Terminal {
    /// The folder itself is the one that games are kept in.
    fn run(folder: &Folder, arguments: &str) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).unwrap();
        unlockpt(&master).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let device = OpenOptions::new()
            .read(true)
            .write(true)
            .open(name)
            .unwrap();
        tcsetwinsize(&device, WINDOW).unwrap();

        let child = folder
            .command(arguments)
            .env("TERM", "xterm")
            .env("GO_GTP_GAMES", folder.path(""))
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .stderr(device.try_clone().unwrap())
            .spawn()
            .unwrap();

        let keyboard = File::from(master);
        let output = read_in_background(keyboard.try_clone().unwrap());
        Self {
            child,
            keyboard,
            device,
            output,
            unread: String::new(),
        }
    }

    /// Returns what came before the text.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.split_once(text) {
                let before = before.to_owned();
                self.unread = after.to_owned();
                return before;
            }
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {text:?} in {:?}", self.unread)
            };
            self.unread += &String::from_utf8_lossy(&bytes);
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for the program to end, and checks that it has left the terminal as it found it.
    #[track_caller]
    fn wait_until_restored(&mut self) -> ExitStatus {
        self.wait_for(MOUSE_OFF);
        self.wait_for(MAIN_SCREEN);
        let status = self.child.wait().unwrap();
        let modes = tcgetattr(&self.device).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A read of the terminal cannot time out, and a wait on a channel can.
fn read_in_background(mut screen: File) -> Receiver<Vec<u8>> {
    let (sender, output) = channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = screen.read(&mut bytes) {
            _ = sender.send(bytes[..count].to_vec());
        }
    });
    output
}

#[test]
fn ctrl_c_leaves_while_the_bot_thinks_and_the_move_before_it_is_kept() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::run(&folder, ENDLESS_THOUGHT);
    terminal.wait_for("resign");
    terminal.press("Q16\r");
    // The move has been drawn once its bracket appears.
    terminal.wait_for("(");
    terminal.press(CTRL_C);
    assert!(terminal.wait_until_restored().success());
    terminal.wait_for("The game is kept");

    let names = folder.names();
    let kept = names.iter().find(|name| name.ends_with(".unfinished.sgf"));
    assert!(folder.read(kept.unwrap()).contains(";B[pd])"));
}

#[test]
fn a_signal_gives_the_terminal_back_whoever_is_to_move() {
    for (color, shown, signal) in [
        ("black", "resign", Signal::TERM),
        ("black", "resign", Signal::HUP),
        ("white", "Thinking", Signal::TERM),
        ("white", "Thinking", Signal::INT),
    ] {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::run(&folder, &format!("{ENDLESS_THOUGHT} --color {color}"));
        terminal.wait_for(shown);
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        let status = terminal.wait_until_restored();
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
}

#[test]
fn a_limit_in_katagos_terms_ends_each_of_the_bots_moves() {
    for limit in ["maxVisits=2", "maxPlayouts=2", "maxTime=0.05"] {
        let folder = Folder::with(&[]);
        let arguments = format!("{ENDLESS_THOUGHT} --plain --param {limit}");
        let mut terminal = Terminal::run(&folder, &arguments);
        terminal.press("A1\n");
        terminal.wait_for("Black, move 3>");
        terminal.press("T1\n");
        terminal.wait_for("Black, move 5>");
    }
}

#[test]
fn a_review_shows_its_progress_on_the_screen_and_draws_no_bar_over_it() {
    let folder = Folder::with(&[("over.sgf", "(;SZ[5]RE[W+R];B[aa];W[cc];B[ee];W[bb])")]);
    let mut terminal = Terminal::run(&folder, "play --threads 1 --resume over.sgf");
    terminal.wait_for("rematch");
    terminal.press("review\r");
    let meanwhile = terminal.wait_for(".html");
    assert!(meanwhile.contains('%'), "{meanwhile:?}");
    assert!(!meanwhile.contains(['█', '░']), "{meanwhile:?}");
}

#[test]
fn each_unfinished_game_is_offered_once_and_keeps_its_opponent() {
    let game = |rank: &str| format!("(;SZ[9]PW[go-gtp {rank}];B[ee];W[cc])");
    let folder = Folder::with(&[("1.unfinished.sgf", &game("20k"))]);
    fs::write(folder.path("2.unfinished.sgf"), game("10k")).unwrap();

    for (offered, answer, opponent) in [("10k", "no\n", "1d"), ("20k", "\n", "20k")] {
        let mut terminal = Terminal::run(&folder, "play --plain --size 5 --rank 1d --color black");
        terminal.wait_for(&format!("against go-gtp {offered}, at move 3.\r\n"));
        terminal.wait_for("Resume it? [Y/n]");
        terminal.press(answer);
        terminal.wait_for(&format!("against go-gtp {opponent};"));
    }

    let mut terminal = Terminal::run(&folder, "play --plain --resume");
    terminal.wait_for("against go-gtp 10k;");
}

#[test]
fn an_offered_game_does_not_load_the_network_again() {
    let game = "(;SZ[9]PW[go-gtp 2 visits]BOTMODEL[own.bin];B[ee];W[cc])";
    let folder = Folder::with(&[("1.unfinished.sgf", game)]);
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/src/net/embedded.bin");
    fs::copy(network, folder.path("own.bin")).unwrap();

    let mut terminal = Terminal::run(&folder, "play --plain --threads 1 --model own.bin");
    terminal.wait_for("Resume it? [Y/n]");
    fs::remove_file(folder.path("own.bin")).unwrap();
    terminal.press("y\nA1\n");
    terminal.wait_for("Black, move 5>");
    assert!(
        folder
            .read("1.unfinished.sgf")
            .contains("BOTMODEL[own.bin]")
    );
}

#[test]
fn a_terminal_is_told_once_how_to_get_better_advice() {
    const REMEDY: &str = "networks fetch b10c384";
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::run(&folder, "play --plain --size 5 --threads 1");
    terminal.press("hint\rhint\rhelp\r");
    let shown = terminal.wait_for("play on that point");
    assert_eq!(shown.matches("Network: embedded").count(), 2, "{shown}");
    assert_eq!(shown.matches(REMEDY).count(), 1, "{shown}");

    let folder = Folder::with(&[("game.sgf", "(;SZ[5];B[cc];W[aa])")]);
    Terminal::run(&folder, "review game.sgf --visits 2 --threads 1").wait_for(REMEDY);
}
