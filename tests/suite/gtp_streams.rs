//! GTP where time matters: streams of analysis, and input that arrives during a search.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use go_gtp::gtp::Engine;

use crate::helpers::{ask, engine};

/// An engine on a thread, behind pipes.
struct LiveEngine {
    input: PipeWriter,
    output: BufReader<PipeReader>,
    thread: JoinHandle<io::Result<()>>,
}

impl LiveEngine {
    fn start(commands: &'static str) -> Self {
        let (reader, input) = io::pipe().unwrap();
        let (output, writer) = io::pipe().unwrap();
        Self {
            input,
            output: BufReader::new(output),
            thread: thread::spawn(move || engine(commands).run(reader, writer)),
        }
    }

    fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        self.input.write_all(line.as_bytes()).unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        let length = self.output.read_line(&mut line).unwrap();
        assert!(length > 0, "the engine has ended");
        line.trim_end_matches('\n').to_owned()
    }

    fn line_after_info(&mut self) -> String {
        loop {
            let line = self.line();
            if !line.starts_with("info ") {
                return line;
            }
        }
    }

    /// The lines of the next response, joined by spaces.
    fn response(&mut self) -> String {
        let lines = std::iter::repeat_with(|| self.line());
        let lines: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        lines.join(" ")
    }
}

/// All that the engine writes for this input.
fn output_for(engine: &mut Engine, input: &str) -> String {
    let mut output = Vec::new();
    engine.run(input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// The words after the first `key`.
fn after<'a>(line: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(' ').skip_while(move |&word| word != key).skip(1)
}

fn number_after(line: &str, key: &str) -> u32 {
    after(line, key).next().unwrap().parse().unwrap()
}

#[test]
fn an_analysis_streams_until_the_next_line() {
    let mut engine = LiveEngine::start("level 1");
    engine.send("7 lz-analyze b 1");
    assert_eq!(engine.line(), "=7");
    let info = engine.line();
    assert!(number_after(&info, "winrate") <= 10_000, "{info}");
    assert_eq!(after(&info, "pv").next(), after(&info, "move").next());

    engine.send("8 list_stones b");
    assert_eq!(engine.line_after_info(), "");
    assert_eq!(engine.response(), "=8 ");
}

#[test]
fn quit_returns_although_the_input_is_still_open() {
    let mut engine = LiveEngine::start("");
    engine.send("quit");
    assert_eq!(engine.line(), "= ");
    engine.thread.join().unwrap().unwrap();
}

#[test]
fn the_end_of_input_stops_an_analysis_but_not_a_queued_move() {
    let mut engine = engine("");
    let input = "kata-analyze 1000\n\n1 genmove b\n2 lz-analyze 1000";
    let output = output_for(&mut engine, input);
    let (_, choice) = engine.game().moves().next().unwrap();
    assert_eq!(output, format!("=\n\n=1 {choice}\n\n=2\n\n"));
}

#[test]
fn a_closed_output_ends_the_loop_with_an_error() {
    let mut engine = LiveEngine::start("");
    drop(engine.output);
    engine.input.write_all(b"kata-analyze 1\n").unwrap();
    drop(engine.input);
    let error = engine.thread.join().unwrap().unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
}

#[test]
fn an_interrupt_ends_a_long_search() {
    let mut engine = LiveEngine::start("gogui-interrupt;level 10;time_settings 0 100000 1");
    engine.send("lz-genmove_analyze b 1");
    assert_eq!(engine.line(), "=");
    engine.send("# interrupt");
    assert!(engine.line_after_info().starts_with("play "));
}

#[test]
fn a_line_over_the_limit_is_refused_and_a_long_comment_is_not() {
    let long = "x".repeat(5 << 20);
    let input = format!("1 play {long}\n2 name #{long}\n");
    let output = output_for(&mut engine(""), &input);
    assert_eq!(output, "?1 line longer than 4 MB\n\n=2 go-gtp\n\n");
}

#[test]
fn ownership_is_for_the_colour_analysed_and_starts_at_the_top_left() {
    let mut engine = engine("set_free_handicap B8 C8 B7 C7 D8 B6");
    for (color, sign) in [("b", 1.0), ("w", -1.0)] {
        let command = format!("kata-analyze {color} 1 ownership true");
        let info = ask(&mut engine, &command);
        let owners: Vec<f32> = after(&info, "ownership")
            .map(|owner| owner.parse().unwrap())
            .collect();
        assert_eq!(owners.len(), 81);
        assert!(sign * owners[0] > 0.5, "{info}");
    }
}

#[test]
fn avoid_and_allow_restrict_the_candidates() {
    let candidates = |options: &str| -> Vec<String> {
        let command = format!("kata-analyze 5 {options}");
        let report = ask(&mut engine("play b E5"), &command);
        let first_word = |info: &str| info.split(' ').next().unwrap().to_owned();
        report.split("info move ").skip(1).map(first_word).collect()
    };
    let mut allowed = candidates("allow w A1,B1 1");
    allowed.sort();
    assert_eq!(allowed, ["A1", "B1"]);
    let best = candidates("").remove(0);
    assert!(!candidates(&format!("avoid w {best} 1")).contains(&best));
}

#[test]
fn mirror_images_are_marked_so_that_visits_add_up() {
    let report = ask(&mut engine(""), "kata-analyze rootInfo True");
    let (infos, root) = report.split_once("rootInfo").unwrap();
    assert!(infos.contains("isSymmetryOf"), "{report}");
    let mut searched = 0;
    for info in infos.split("info ").skip(1) {
        if !info.contains("isSymmetryOf") {
            searched += number_after(info, "visits");
        }
    }
    // The root's own evaluation is a visit too.
    assert_eq!(searched + 1, number_after(root, "visits"), "{report}");
}

#[test]
fn genmove_analyze_reports_and_plays_the_move_of_genmove() {
    let choice = ask(&mut engine(""), "genmove b");
    let mut engine = engine("");
    let response = engine.handle("kata-genmove_analyze b 100000 ownership true");
    let ending = format!("\nplay {choice}\n\n");
    assert!(response.starts_with("=\ninfo move "), "{response}");
    assert!(response.ends_with(&ending), "{response}");
    assert_eq!(engine.game().moves().count(), 1);
}

#[test]
fn a_cancellable_search_ends_at_the_next_line_and_plays_nothing() {
    let mut engine = LiveEngine::start("level 10;time_settings 0 1000 1");
    engine.send("kata-search_analyze_cancellable b 1");
    assert_eq!(engine.line(), "=");
    engine.send("list_stones b");
    assert_eq!(engine.line_after_info(), "play cancelled");
    assert_eq!(engine.line(), "");
    assert_eq!(engine.response(), "= ");
}

/// The visits of a search of two playouts, after pondering under this setting for so long.
fn visits_after_pondering(setting: &str, milliseconds: u64) -> u32 {
    let mut engine = LiveEngine::start(
        "level 10;kata-set-param maxPlayouts 2;kata-set-param ponderingEnabled true",
    );
    // Pondering goes on after `komi`, and must keep its count.
    for command in [
        &format!("kata-set-param {setting}"),
        "genmove b",
        "komi 6.5",
    ] {
        engine.send(command);
        engine.response();
        thread::sleep(Duration::from_millis(milliseconds / 3));
    }
    engine.send("kata-search_analyze w rootInfo true");
    let report = engine.response();
    let (_, root) = report.split_once("rootInfo").unwrap();
    number_after(root, "visits")
}

/// The visits once they are more than ten. A busy machine gets longer.
fn visits_once_pondered(setting: &str) -> Option<u32> {
    let visits_after = |milliseconds| visits_after_pondering(setting, milliseconds);
    [150, 900, 6000]
        .into_iter()
        .map(visits_after)
        .find(|&visits| visits > 10)
}

#[test]
pub fn pondering_leaves_a_tree_for_the_next_search() {
    assert!(visits_once_pondered("maxTimePondering 60").is_some());
}

#[test]
pub fn pondering_stops_at_each_of_its_limits() {
    assert_eq!(visits_after_pondering("maxTimePondering 0", 150), 2);
    assert_eq!(visits_once_pondered("maxVisitsPondering 10"), Some(11));
    assert_eq!(visits_once_pondered("maxPlayoutsPondering 9"), Some(11));
}
