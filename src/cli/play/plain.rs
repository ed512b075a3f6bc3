//! The game as lines of text, for pipes and screen readers.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::host::{Host, Next};
use super::wording;
use crate::bot::CancelToken;
use crate::cli::picture::Painter;
use crate::cli::terminal::{note, progress_bar, show_progress};
use crate::game::Game;
use crate::text::printable;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 4096;

/// Nothing is cancelled here: Ctrl-C is a signal, and ends the program.
pub fn run(host: &mut Host) -> anyhow::Result<()> {
    let mut input = io::stdin().lock();
    let is_typed = input.is_terminal();
    let painter = Painter::for_stdout();
    let mut out = painter.stdout();
    // The game as it was last drawn.
    let mut shown: Option<Game> = None;

    let terms = wording::terms(host.table());
    writeln!(out, "{terms} Type help for the commands.")?;
    loop {
        if let Some(news) = host.keep() {
            note(news);
        }
        if let Some(news) = host.advance(CancelToken::new())? {
            writeln!(out, "{news}")?;
            continue;
        }
        let game = host.table().game();
        if shown.as_ref() != Some(game) {
            writeln!(out, "\n{}", board(painter, game))?;
            writeln!(out, "{}", wording::standing(game))?;
            shown = Some(game.clone());
        }
        write!(out, "{}> ", wording::prompt(host.table()))?;
        out.flush()?;

        let Some(line) = read_line(&mut input)? else {
            writeln!(out)?;
            return Ok(());
        };
        // A terminal has echoed the line already.
        if !is_typed {
            writeln!(out, "{}", printable(&line))?;
        }
        match obey(host, &line) {
            Next::Continue => {}
            Next::Draw => shown = None,
            Next::Say(text) => writeln!(out, "{text}")?,
            Next::Estimate(estimate) => writeln!(out, "{}", wording::estimate(&estimate))?,
            Next::Quit => match host.reason_to_stay() {
                Some(reason) if is_typed => writeln!(out, "{reason}")?,
                _ => return Ok(()),
            },
        }
    }
}

/// A review shows its progress as a bar on standard error.
fn obey(host: &mut Host, line: &str) -> Next {
    let mut bar = None;
    let next = host.obey(line, CancelToken::new(), &mut |_, progress| {
        let bar = bar.get_or_insert_with(|| progress_bar(1));
        show_progress(bar, progress);
    });
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    next
}

/// The line is trimmed. None at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let mut limited = input.take(MAX_LINE_BYTES as u64);
    if limited.read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim().to_owned()))
}

fn board(painter: Painter, game: &Game) -> String {
    match wording::marks_to_show(game) {
        Some(marks) => painter.count(game, marks),
        None => painter.position(game),
    }
}
