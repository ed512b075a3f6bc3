//! The questions of a file, which may hold many problems.

use super::Args;
use crate::board::Color;
use crate::cli::flags::EngineFlags;
use crate::cli::listing::ListedFile;
use crate::cli::printer::Source;
use crate::game::Game;
use crate::sgf::{Record, Warning};
use crate::solve::has_target;

/// One position, with one colour to move.
pub struct Question {
    pub game: Game,
    pub to_move: Color,
    /// The record's moves before it.
    pub played: usize,
}

impl Question {
    /// Which of the record's positions this is, for a message.
    pub fn moment(&self) -> String {
        match self.played {
            0 => "before the first move".to_owned(),
            played => format!("after move {played}"),
        }
    }
}

/// One question, or why there is none.
pub struct Entry {
    pub source: Source,
    pub question: Result<Question, String>,
    pub warnings: Vec<Warning>,
}

/// A file that cannot be read makes one entry. Each problem is set up only when it is asked for.
pub fn of_file<'a>(
    file: ListedFile,
    args: &'a Args,
    flags: &'a EngineFlags,
) -> Box<dyn Iterator<Item = Entry> + 'a> {
    let collection = match file.read() {
        Ok(collection) => collection,
        Err(cause) => return Box::new([failure(Source::whole_file(&file), cause)].into_iter()),
    };
    let roots = collection.problem_roots();
    let count = roots.len();
    Box::new(
        roots
            .into_iter()
            .enumerate()
            .flat_map(move |(index, root)| {
                let source = Source::game(&file, index, count);
                of_problem(&collection.extract_problem(root), &source, args, flags)
                    .unwrap_or_else(|cause| vec![failure(source, cause)])
            }),
    )
}

fn failure(source: Source, cause: String) -> Entry {
    Entry {
        source,
        question: Err(cause),
        warnings: Vec::new(),
    }
}

/// There are two entries if nothing says who is to move.
fn of_problem(
    record: &Record,
    source: &Source,
    args: &Args,
    flags: &EngineFlags,
) -> Result<Vec<Entry>, String> {
    let moves = record.move_count();
    let problem = match args.played {
        Some(played) if played > moves => return Err(format!("the record has only {moves} moves")),
        Some(played) => record.to_problem_after(played, flags.settings()),
        None => record.to_problem(flags.settings()),
    };
    let problem = problem.map_err(|cause| cause.to_string())?;
    let played = args
        .played
        .unwrap_or(if problem.game.moves().next().is_some() {
            moves
        } else {
            0
        });

    // The komi and the rules have no part in life and death.
    let mut warnings = record.warnings();
    warnings.retain(|warning| {
        !matches!(
            warning,
            Warning::UnknownRules(_) | Warning::Komi { .. } | Warning::UsualKomi
        )
    });
    let colors = match args.to_move.or(problem.to_move) {
        Some(color) => vec![color],
        // That there is nothing to solve is said once.
        None if !has_target(problem.game.board(), args.target) => vec![Color::Black],
        None => Color::BOTH.to_vec(),
    };
    let entry = |to_move: Color| Entry {
        source: source.clone(),
        question: Ok(Question {
            game: problem.game.clone(),
            to_move,
            played,
        }),
        warnings: std::mem::take(&mut warnings),
    };
    Ok(colors.into_iter().map(entry).collect())
}
