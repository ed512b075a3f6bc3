//! The subcommands.

use super::flags::EngineFlags;
use super::{
    bench, katago, label, label_games, networks, play, review, score, show, solve, train_solver,
};
use crate::bot::Level;

fn after_help() -> String {
    let numbers: String = Level::all().map(|level| format!("{level:>5}")).collect();
    let ranks: String = Level::all()
        .map(|level| format!("{:>5}", level.rank()))
        .collect();
    format!(include_str!("help.txt"), numbers = numbers, ranks = ranks)
}

/// A Go engine for the CPU. With no command it speaks GTP on standard input and output.
#[derive(Debug, clap::Parser)]
#[command(name = "go-gtp", version, after_help = after_help(), max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) engine: EngineFlags,
    /// Log seeds and moves to standard error
    #[arg(long, short, global = true)]
    pub verbose: bool,
}

impl Arguments {
    /// KaTrain takes a status of 1 for a deliberate stop, and shows nothing.
    pub fn status_on_failure(&self) -> u8 {
        if matches!(self.command, Some(Command::Analysis(_))) {
            3
        } else {
            1
        }
    }
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Play a game against the bot in this terminal
    Play(play::Args),
    /// Count finished games from their records
    Score(score::Args),
    /// Find the costliest moves of games, or follow one player through many
    Review(review::Args),
    /// Show one position of a game: a diagram, who leads and the best moves
    Show(show::Args),
    /// Solve life-and-death problems, by proof
    Solve(solve::Args),
    /// List the networks that --model knows by name, or download one
    Networks(networks::Args),
    /// Speak GTP in KataGo's place, with its command line and config file
    Gtp(katago::ConfigArgs),
    /// Answer KataGo's JSON queries, as KaTrain and Ogatak send them
    Analysis(katago::AnalysisArgs),
    /// Time whole searches at several thread counts, as KataGo does
    Benchmark(katago::benchmark::Args),
    /// Print the release of KataGo whose protocols are spoken
    Version,
    /// Measure evaluations and visits a second, and print a signature of the moves chosen
    Bench(bench::Args),
    /// Label positions with a teacher network, to train the embedded one
    #[command(hide = true)]
    Label(label::Args),
    /// Turn people's games into examples, to train the human-style network
    #[command(hide = true)]
    LabelGames(label_games::Args),
    /// Train the policy of the life-and-death solver on its own proofs
    #[command(hide = true)]
    TrainSolver(train_solver::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}
