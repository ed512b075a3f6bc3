//! The one rule for files: go-gtp replaces or deletes only what it wrote and nobody has changed
//! since.

use std::fs;

use go_gtp::game::Settings;
use go_gtp::sgf::Record;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::folder::{Folder, Run};
use crate::helpers::{WALLS, seeded};

const SHORT: &str = "(;SZ[9];B[ee];W[aa];B[cc];W[gg])";
const REVIEW: &str = "review --threads 1 --visits 1";
const PLAY: &str = "play --threads 1 --seed 1";
const RESUME: &str = "play --threads 1 --seed 1 --resume";
const NEW_GAME: &str = "play --threads 1 --seed 1 --size 9 --rank 15k";

/// Runs the program with the folder itself as the one that games are kept in.
fn run(folder: &Folder, arguments: &str, input: &str) -> Run {
    let mut command = folder.command(arguments);
    command.env("GO_GTP_GAMES", folder.path(""));
    Run::of(&mut command, input)
}

#[track_caller]
fn succeed(folder: &Folder, arguments: &str, input: &str) -> Run {
    let run = run(folder, arguments, input);
    assert!(run.succeeded, "{arguments}: {}", run.err);
    run
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text}");
}

/// Changes a file as a person would, and returns its new contents.
#[track_caller]
fn edit(folder: &Folder, name: &str, from: &str, to: &str) -> String {
    let text = folder.read(name);
    assert_contains(&text, from);
    let edited = text.replacen(from, to, 1);
    fs::write(folder.path(name), &edited).unwrap();
    edited
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// A folder with one unfinished game of two moves, kept under this name.
fn with_kept_game(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    succeed(&folder, NEW_GAME, "E5\n");
    rename(&folder, &folder.names()[0], name);
    folder
}

fn moves_in(folder: &Folder, name: &str) -> usize {
    let record = Record::parse(folder.read(name).as_bytes()).unwrap();
    let game = record.to_game(Settings::default()).unwrap();
    game.moves().count()
}

#[test]
fn each_output_replaces_its_own_and_needs_force_for_an_edited_or_a_foreign_file() {
    let over_gtp = "loadsgf game.sgf\nprintsgf out.sgf\n";
    for (command, input, name) in [
        (format!("{REVIEW} game.sgf --sgf out.sgf"), "", "out.sgf"),
        (format!("{REVIEW} game.sgf --html out.html"), "", "out.html"),
        ("score game.sgf --svg out.svg".to_owned(), "", "out.svg"),
        (String::new(), over_gtp, "out.sgf"),
    ] {
        let folder = Folder::with(&[("game.sgf", WALLS), (name, "")]);
        succeed(&folder, &command, input);
        let first = folder.read(name);
        assert!(!first.is_empty(), "{command}");

        fs::write(folder.path("game.sgf"), SHORT).unwrap();
        succeed(&folder, &command, input);
        let second = folder.read(name);
        assert_ne!(second, first, "{command}");

        let edited = format!("{second}my notes");
        for (protected, cause) in [
            (edited.as_str(), "edited since"),
            ("mine", "already exists"),
        ] {
            fs::write(folder.path(name), protected).unwrap();
            let refused = run(&folder, &command, input);
            // Over GTP the refusal is a reply.
            let said = refused.out + &refused.err;
            assert_contains(&said, cause);
            assert_contains(&said, "--force");
            assert_eq!(folder.read(name), protected);

            succeed(&folder, &format!("{command} --force"), input);
            assert_eq!(folder.read(name), second);
        }
    }
}

#[test]
fn a_shells_wildcard_does_not_make_a_saved_game_the_output() {
    let folder = Folder::with(&[("other.sgf", SHORT)]);
    succeed(&folder, NEW_GAME, "E5\nsave mine.sgf\n");
    let saved = folder.read("mine.sgf");
    for command in ["review --sgf", "review --html", "score --svg"] {
        let refused = run(&folder, &format!("{command} mine.sgf other.sgf"), "");
        assert!(!refused.succeeded, "{command}");
        assert_contains(&refused.err, "holds a game that was played here");
    }
    assert_eq!(folder.read("mine.sgf"), saved);
}

#[test]
fn a_folder_is_reviewed_into_itself_again_and_an_edited_review_stays() {
    let folder = Folder::with(&[("a.sgf", SHORT), ("b.sgf", WALLS)]);
    let review = format!("{REVIEW} . --sgf .");
    succeed(&folder, &review, "");
    succeed(&folder, &review, "");
    let mut names = vec!["a-reviewed.sgf", "a.sgf", "b-reviewed.sgf", "b.sgf"];
    assert_eq!(folder.names(), names);

    let edited = edit(&folder, "a-reviewed.sgf", "SZ[", "GC[my notes]SZ[");
    assert_contains(&succeed(&folder, &review, "").err, "a-reviewed-2.sgf");
    succeed(&folder, &review, "");
    names.insert(0, "a-reviewed-2.sgf");
    assert_eq!(folder.names(), names);
    assert_eq!(folder.read("a-reviewed.sgf"), edited);
}

#[test]
fn the_review_of_one_game_does_not_take_the_name_made_for_anothers() {
    let folder = Folder::with(&[
        ("mon/r1.sgf", SHORT),
        ("tue/r1.sgf", WALLS),
        ("tue/r2.sgf", WALLS),
    ]);
    for day in ["mon", "tue", "mon", "tue"] {
        let review = format!("{REVIEW} {day}/r1.sgf --sgf . --html .");
        succeed(&folder, &review, "");
    }
    assert_eq!(
        folder.names().join(" "),
        "mon r1-2.html r1-reviewed-2.sgf r1-reviewed.sgf r1.html tue"
    );

    let review = format!("{REVIEW} --sgf r1-reviewed.sgf tue/r2.sgf");
    assert_contains(&run(&folder, &review, "").err, "of another game");
    assert_eq!(moves_in(&folder, "r1-reviewed.sgf"), 4);
}

#[test]
fn save_replaces_earlier_saves_but_not_a_finished_game_that_is_played_anew() {
    let folder = Folder::with(&[]);
    let typed = "E5\nsave \"a b.sgf\"\nA1\nsave c.sgf\nresign\nsave a b.sgf\n";
    let out = folder.run(NEW_GAME, typed).out;
    assert_eq!(out.matches("Saved as").count(), 3, "{out}");
    let finished = folder.read("a b.sgf");
    assert_contains(&finished, "RE[W+R]");

    rename(&folder, "a b.sgf", "over.sgf");
    folder.run(&format!("{RESUME} over.sgf"), "undo\nundo\nsave\n");
    assert_eq!(folder.read("over.sgf"), finished);
    assert_eq!(moves_in(&folder, "game-1.sgf"), 2);
}

#[test]
fn records_of_one_name_each_get_an_output_in_a_folder_that_is_made_for_them() {
    let folder = Folder::with(&[
        ("in/mon/r7.sgf", SHORT),
        ("in/tue/R7.sgf", SHORT),
        ("in/tue/R7.gib", SHORT),
        ("in/tue/final.sgf", SHORT),
    ]);
    succeed(&folder, &format!("{REVIEW} in --html out/pages"), "");
    for name in ["mon-r7", "tue-R7", "tue-R7-2", "final"] {
        let page = folder.path(&format!("out/pages/{name}.html"));
        assert!(page.is_file(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_review_takes_more_records_than_it_may_have_files_open() {
    const RECORDS: usize = 60;
    const OPEN_FILES: usize = 32;
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("in")).unwrap();
    for number in 0..RECORDS {
        fs::write(folder.path(&format!("in/{number}.sgf")), "(;SZ[3];B[bb])").unwrap();
    }
    let script = format!("ulimit -n {OPEN_FILES} && \"$0\" {REVIEW} in --sgf out");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_go-gtp")])
        .env("GO_GTP_NETWORKS", folder.path("no networks"))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), RECORDS);
}

#[test]
fn a_resumed_game_keeps_its_names_comments_and_variations() {
    let kept = "club.unfinished.sgf";
    let folder = with_kept_game(kept);
    edit(&folder, kept, "PW[go-gtp 15k]", "PB[Ann]PW[Robbie]");
    edit(&folder, kept, ";B[ee]", "(;B[ee]C[tengen]");
    let edited = edit(&folder, kept, ")\n", ")(;B[aa]C[not this]))\n");

    // Merely looking at the game writes nothing.
    succeed(&folder, RESUME, "");
    assert_eq!(folder.names(), [kept]);
    assert_eq!(folder.read(kept), edited);

    let out = succeed(&folder, RESUME, "A1\n").out;
    assert_contains(&out, "You are Black against go-gtp 15k");
    succeed(&folder, RESUME, "undo\nundo\n");
    assert_eq!(moves_in(&folder, kept), 0);
    succeed(&folder, RESUME, "C3\nresign\n");

    assert_eq!(folder.names(), ["club.edited.sgf", "club.sgf"]);
    assert_eq!(folder.read("club.edited.sgf"), edited);
    assert_eq!(moves_in(&folder, "club.sgf"), 2);
    let finished = folder.read("club.sgf");
    assert_contains(&finished, "PB[Ann]");
    assert_contains(&finished, "PW[Robbie]");
    assert_contains(&finished, "B[ee]C[tengen]");
    assert_contains(&finished, "B[aa]C[not this]");
    assert_contains(&finished, "RE[W+R]");
}

#[test]
fn a_record_from_elsewhere_is_saved_whole_with_the_terms_that_it_was_played_on() {
    let record =
        "(;SZ[9]EV[Club]B[ee]W[cc]C[two in a node];C[only words];B[gg];W[cg])(;SZ[5]GN[second])";
    let folder = Folder::with(&[("old.sgf", record)]);
    let resume = format!("{RESUME} old.sgf --rules aga --level 2 --color white");
    succeed(&folder, &resume, "undo\nundo\nsave\n");

    assert_eq!(folder.read("old.sgf"), record);
    assert_eq!(moves_in(&folder, "game-1.sgf"), 1);
    let saved = folder.read("game-1.sgf");
    assert_contains(&saved, "EV[Club]");
    assert_contains(&saved, "C[two in a node]");
    assert_contains(&saved, "C[only words]");
    assert_contains(&saved, "GN[second]");
    assert_contains(&saved, "RU[AGA]");
    assert_contains(&saved, "PB[go-gtp level 2]");
}

#[test]
fn a_game_that_ends_takes_no_name_that_is_in_use() {
    let folder = with_kept_game("club.2.unfinished.sgf");
    let others = ["club.sgf", "club.lock", "club.2.lock", "club.2-2.html"];
    for name in others {
        fs::write(folder.path(name), "mine").unwrap();
    }
    succeed(&folder, RESUME, "save club.2.sgf\nA1\nresign\nreview\n");

    assert_eq!(moves_in(&folder, "club.2.sgf"), 2);
    assert_eq!(moves_in(&folder, "club.2-2.sgf"), 4);
    assert!(folder.path("club.2-2-2.html").is_file());
    for name in others {
        assert_eq!(folder.read(name), "mine");
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_hide_the_unfinished_games() {
    let folder = with_kept_game("club.unfinished.sgf");
    fs::write(folder.path("zzz.unfinished.sgf"), "").unwrap();
    let resumed = succeed(&folder, RESUME, "");
    assert_contains(&resumed.out, "Black, move 3>");
    assert_contains(&resumed.err, "zzz.unfinished.sgf");
}

#[test]
fn a_kept_game_remembers_a_strength_in_visits() {
    let folder = Folder::with(&[]);
    succeed(&folder, &format!("{PLAY} --size 9 --visits 5"), "E5\n");
    let resumed = succeed(&folder, RESUME, "");
    assert_contains(&resumed.out, "against go-gtp 5 visits;");
}

/// Names that go-gtp gives to its own files, or nearly, so that they collide with them.
const NAMES: [&str; 10] = [
    "a.sgf",
    "a-reviewed.sgf",
    "a.html",
    "a.unfinished.sgf",
    "a.edited.sgf",
    "a.2.unfinished.sgf",
    "a.later.unfinished.sgf",
    "a.lock",
    "b.sgf",
    "game-1.sgf",
];
const TYPED_IN_PLAY: [&str; 8] = [
    "C3", "B2", "D4", "undo", "resign", "save", "review", "rematch",
];

/// Something that a user does in a folder. An `Index` picks one of the files that are there.
#[derive(Debug, Clone)]
enum Step {
    Create(&'static str),
    Edit(Index),
    Rename(Index, &'static str),
    NewGame(Vec<String>),
    ResumeLatest(Vec<String>),
    Resume(Index, Vec<String>),
    Review {
        flag: &'static str,
        output: Index,
        input: Index,
    },
    ReviewFolder,
    PrintSgf(&'static str),
}

fn any_step() -> impl Strategy<Value = Step> {
    let name = || select(&NAMES[..]);
    let file = any::<Index>;
    let line = prop_oneof![
        3 => select(&TYPED_IN_PLAY[..]).prop_map(str::to_owned),
        1 => name().prop_map(|name| format!("save {name}")),
    ];
    let lines = prop::collection::vec(line, 1..6);
    let flag = select(&["--sgf", "--html"][..]);
    let review = (flag, file(), file()).prop_map(|(flag, output, input)| Step::Review {
        flag,
        output,
        input,
    });
    prop_oneof![
        1 => name().prop_map(Step::Create),
        4 => file().prop_map(Step::Edit),
        3 => (file(), name()).prop_map(|(file, name)| Step::Rename(file, name)),
        2 => lines.clone().prop_map(Step::NewGame),
        3 => lines.clone().prop_map(Step::ResumeLatest),
        2 => (file(), lines).prop_map(|(file, lines)| Step::Resume(file, lines)),
        2 => review,
        1 => Just(Step::ReviewFolder),
        1 => name().prop_map(Step::PrintSgf),
    ]
}

/// Somebody who works in a folder, and remembers what they wrote there.
struct User {
    folder: Folder,
    /// The contents that the user has written, and has not overwritten since.
    work: Vec<String>,
}

impl User {
    fn new() -> Self {
        let mut user = Self {
            folder: Folder::with(&[]),
            work: Vec::new(),
        };
        user.write("a.sgf", "(;SZ[5]C[the first];B[cc];W[dd])".to_owned());
        user
    }

    /// The step's number makes what is written unlike anything else. A command may well be refused.
    fn take(&mut self, step: &Step, number: usize) {
        let names = self.folder.names();
        let pick = |file: &Index| file.get::<String>(&names);
        match step {
            Step::Create(name) => self.write(name, format!("(;SZ[5]C[new {number}];B[cc];W[bb])")),
            Step::Edit(file) => self.add_note(pick(file), number),
            Step::Rename(_, name) if self.folder.path(name).exists() => {}
            Step::Rename(file, name) => rename(&self.folder, pick(file), name),
            Step::NewGame(lines) => self.play("--size 5", lines),
            Step::ResumeLatest(lines) => self.play("--resume", lines),
            Step::Resume(file, lines) => self.play(&format!("--resume {}", pick(file)), lines),
            Step::Review {
                flag,
                output,
                input,
            } => self.review(&format!("{flag} {} {}", pick(output), pick(input))),
            Step::ReviewFolder => self.review(". --sgf . --html ."),
            Step::PrintSgf(name) => {
                run(&self.folder, "--size 5", &format!("printsgf {name}"));
            }
        }
    }

    fn write(&mut self, name: &str, text: String) {
        if self.folder.path(name).exists() {
            let overwritten = self.folder.read(name);
            self.work.retain(|earlier| *earlier != overwritten);
        }
        fs::write(self.folder.path(name), &text).unwrap();
        self.work.push(text);
    }

    /// A record stays a record, so that it can still be resumed.
    fn add_note(&mut self, name: &str, number: usize) {
        let text = self.folder.read(name);
        let noted = if text.contains("SZ[5]") {
            text.replacen("SZ[5]", &format!("SZ[5]GC[note {number}]"), 1)
        } else {
            format!("{text}{number}")
        };
        self.write(name, noted);
    }

    fn play(&self, arguments: &str, lines: &[String]) {
        let command = format!("{PLAY} --level 1 {arguments}");
        run(&self.folder, &command, &lines.join("\n"));
    }

    fn review(&self, arguments: &str) {
        run(&self.folder, &format!("{REVIEW} {arguments}"), "");
    }

    /// Something that the user wrote and that is in no file, under whatever name.
    fn lost_work(&self) -> Option<&String> {
        let names = self.folder.names();
        let on_disk: Vec<String> = names.iter().map(|name| self.folder.read(name)).collect();
        self.work.iter().find(|text| !on_disk.contains(text))
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_order_of_commands_edits_and_renames_loses_a_users_bytes(
        steps in prop::collection::vec(any_step(), 8..20),
    ) {
        let mut user = User::new();
        for (number, step) in steps.iter().enumerate() {
            user.take(step, number);
            prop_assert_eq!(user.lost_work(), None, "after step {}", number);
        }
    }
}
