//! From the survey and reading to a verdict on each chain, in five steps.
//!
//! In the diagrams `X` is black and `O` white, and a stone in lower case is one that the step finds
//! dead. Each shows the top left corner of a board, and the outer stones are alive.

use std::cmp::Reverse;

use super::chain::SurveyedChain;
use super::effort::Effort;
use super::fights::{Fights, Question};
use super::survey::Survey;
use crate::board::{Board, Color, PointSet, Suicide};
use crate::game::Marks;
use crate::net::Kernel;
use crate::platform::Instant;
use crate::score::FinalPosition;
use crate::solve::{Side, Terms};

/// The nodes of reading for one question. A capture can take a long sequence of sacrifices.
const USUAL_NODES: u64 = 2_000;
/// The same for a chain that looks dead, but not clearly.
const NODES_IN_DOUBT: u64 = 5_000;
/// The same for a big eye, which is filled and emptied several times before it dies.
const NODES_FOR_A_NAKADE: u64 = 20_000;

/// The marks, and the points whose owner is proved, whatever the survey makes of them.
pub(super) fn marks(
    board: &Board,
    suicide: Suicide,
    survey: &Survey,
    effort: Effort,
    kernel: Kernel,
    deadline: Option<Instant>,
) -> (Marks, PointSet) {
    let benson = Benson::of(board, suicide);
    let trial = Trial::new(board, survey, &benson, effort, kernel, deadline);

    let mut verdict = Verdict::new(board, benson.dead | trial.dead_by_survey());
    let proved_dead = trial.condemn_the_capturable(&mut verdict);
    trial.condemn_the_eyeless_outside_seki(&mut verdict);
    let marks = Marks {
        dead: verdict.dead - trial.on_open_borders(&verdict),
        seki: verdict.in_seki - benson.settled,
    };
    // Their captors are safe, or the capture would not have been proved.
    let graves = (board.empty_points() | marks.dead).reached_from(proved_dead & marks.dead);
    let captors = Color::BOTH.map(|color| board.stone_set(color).reached_from(graves.grown()));
    (
        marks,
        benson.settled | graves | captors.into_iter().collect(),
    )
}

/// Step 1: what Benson's algorithm proves. Black lives here even if it never moves again:
///
/// ```text
/// . o . X . X O
/// X X X X X X O
/// O O O O O O O
/// ```
struct Benson {
    /// The pass-alive stones of both colours, and their territory.
    settled: PointSet,
    /// The stones inside the other colour's pass-alive territory.
    dead: PointSet,
}

impl Benson {
    fn of(board: &Board, suicide: Suicide) -> Self {
        let mut settled = PointSet::EMPTY;
        let mut dead = PointSet::EMPTY;
        for color in Color::BOTH {
            let pass_alive = board.pass_alive(color, suicide);
            settled |= pass_alive.stones | pass_alive.territory;
            dead |= pass_alive.territory & board.stone_set(color.opponent());
        }
        Self { settled, dead }
    }
}

/// The chains that Benson's algorithm leaves open, and the means to read their fights.
struct Trial<'a> {
    board: &'a Board,
    /// The largest first.
    chains: Vec<SurveyedChain>,
    fights: Fights<'a>,
    effort: Effort,
}

impl<'a> Trial<'a> {
    fn new(
        board: &'a Board,
        survey: &Survey,
        benson: &Benson,
        effort: Effort,
        kernel: Kernel,
        deadline: Option<Instant>,
    ) -> Self {
        let mut chains: Vec<SurveyedChain> = Color::BOTH
            .into_iter()
            .flat_map(|color| SurveyedChain::all_of(color, board, survey))
            .filter(|chain| !chain.stones.meets(benson.settled))
            .collect();
        chains.sort_by_key(|chain| Reverse(chain.stones.len()));
        let looking_dead: PointSet = chains
            .iter()
            .filter(|chain| chain.looks_dead())
            .map(|chain| chain.stones)
            .collect();
        Self {
            board,
            chains,
            fights: Fights::new(board, looking_dead | benson.dead, kernel, deadline),
            effort,
        }
    }

    /// Step 2: what looks dead is dead, unless reading shows that it survives.
    ///
    /// The stone on the right is in the open, where nothing can be read, so the survey decides. The
    /// white group may look just as dead to a network, but it lives in seki:
    ///
    /// ```text
    /// . X X X . O X . . .
    /// O O O O O O X . o .
    /// X X X X X X X . . .
    /// ```
    fn dead_by_survey(&self) -> PointSet {
        self.chains
            .iter()
            .filter(|chain| chain.looks_dead())
            .map(|chain| self.loser_in_fight_of(chain))
            .collect()
    }

    /// The stones that die in the fight over a chain that looks dead: usually that chain.
    fn loser_in_fight_of(&self, chain: &SurveyedChain) -> PointSet {
        // A group with territory and some hope gets the benefit of the doubt, and moves first.
        let first = if chain.has_hope() && chain.holds_territory {
            chain.color
        } else {
            chain.color.opponent()
        };
        let nodes = if chain.has_hope() {
            NODES_IN_DOUBT
        } else {
            USUAL_NODES
        };
        match self.read(chain, first, nodes) {
            Fate::Survives => PointSet::EMPTY,
            Fate::Unknown if chain.looks_alive() => {
                // It would live by moving first. A capture that the opponent cannot prevent is as
                // good as the first move, and then it is the captured stones that are dead.
                let captives = chain.doomed_neighbours(self.board);
                if captives.is_empty() {
                    chain.stones
                } else {
                    captives
                }
            }
            Fate::Captured | Fate::Unknown => chain.stones,
        }
    }

    /// Step 3: a chain without two eyes is dead if reading captures it even when it moves first.
    ///
    /// This looks like a seki, but Black can add a fifth stone. Its capture leaves White a bulky
    /// five, which is one eye:
    ///
    /// ```text
    /// X X . o X
    /// X X o o X
    /// . o o X X
    /// o o X X .
    /// X X X . .
    /// ```
    ///
    /// The largest chains go first. Once they are dead, the stones inside them have eyes around
    /// them and are not asked about. Returns the chains that it condemns.
    fn condemn_the_capturable(&self, verdict: &mut Verdict) -> PointSet {
        let dead_before = verdict.dead;
        for chain in &self.chains {
            if chain.stones.meets(verdict.eyeless)
                && self.read(chain, chain.color, USUAL_NODES) == Fate::Captured
            {
                *verdict = Verdict::new(self.board, verdict.dead | chain.stones);
            }
        }
        verdict.dead - dead_before
    }

    /// Step 4: a chain without two eyes that is not in seki is dead, unless the survey vouches for
    /// it.
    ///
    /// The network may have no opinion of this stone, but Black has two eyes, so it is no seki:
    ///
    /// ```text
    /// . X . X . . . .
    /// X X X X . . o .
    /// . . . . . . . .
    /// ```
    ///
    /// The smallest chains go first, since lifting them can give a larger group its eyes.
    fn condemn_the_eyeless_outside_seki(&self, verdict: &mut Verdict) {
        for chain in self.chains.iter().rev() {
            let has_no_way_to_live = chain.stones.meets(verdict.eyeless - verdict.in_seki);
            if has_no_way_to_live && !chain.is_vouched_for() {
                *verdict = Verdict::new(self.board, verdict.dead | chain.stones);
            }
        }
    }

    /// Step 5: the stones that one move would connect to a group with two eyes. They are spared,
    /// unless the survey is certain of their loss.
    ///
    /// The lone white stone may look lost, but the border at `a` is open. So it is not inside
    /// Black's territory, and players would not take it off the board:
    ///
    /// ```text
    /// . . . X O . .
    /// . . O a O . .
    /// . . . X O . .
    /// ```
    fn on_open_borders(&self, verdict: &Verdict) -> PointSet {
        let with_two_eyes = self.board.occupied() - verdict.dead - verdict.eyeless;
        let can_connect = |chain: &SurveyedChain| {
            let friends = with_two_eyes & self.board.stone_set(chain.color);
            chain.can_connect_to(friends, self.board)
        };
        self.chains
            .iter()
            .filter(|chain| !chain.is_certainly_lost() && can_connect(chain))
            .map(|chain| chain.stones)
            .collect()
    }

    /// Reads whether the chain is captured when `first` moves first. A full judgement may take this
    /// many `nodes` over it.
    fn read(&self, chain: &SurveyedChain, first: Color, nodes: u64) -> Fate {
        // Stones that look alive, and that only a ko could kill, were left alive. Otherwise there
        // are no threats elsewhere, as in the Japanese rules.
        let terms = if chain.looks_alive() {
            Terms::KILL_OUTRIGHT
        } else {
            Terms::KILL_WITHOUT_THREATS
        };
        let answer = self.fights.read(Question {
            chain: chain.stones,
            owner: chain.color,
            first,
            terms,
            nodes: self.effort.reading_nodes(nodes),
        });
        match answer.map(|answer| answer.winner) {
            Some(Side::Attacker) if !self.is_nakade(chain) => Fate::Captured,
            Some(_) => Fate::Survives,
            None => Fate::Unknown,
        }
    }

    /// Whether a larger chain beside this one would die of capturing it. White can take these five
    /// stones, but would be left with one eye, so it is a seki:
    ///
    /// ```text
    /// O O O O X
    /// O . . O X
    /// O X X O X
    /// O X X O X
    /// O O X O X
    /// X O O O X
    /// ```
    fn is_nakade(&self, chain: &SurveyedChain) -> bool {
        let is_neighbour = |other: &&SurveyedChain| {
            other.color != chain.color && other.stones.meets(chain.stones.grown())
        };
        let Some(largest) = self.chains.iter().find(is_neighbour) else {
            return false;
        };
        let liberties = chain.stones.grown() & self.board.empty_points();
        if largest.stones.len() <= chain.stones.len() || !largest.stones.grown().meets(liberties) {
            return false;
        }
        let mut stones = self.board.stone_sets();
        stones[chain.color] -= chain.stones;
        // Dead stones in its other eyes would go first.
        for other in &self.chains {
            if other.color == chain.color
                && other.looks_dead()
                && !other.stones.grown().meets(liberties)
            {
                stones[chain.color] -= other.stones;
            }
        }
        stones[largest.color] |= liberties;
        let Ok(after_capture) = Board::new(self.board.size()).with_stones(stones) else {
            return false;
        };
        let answer = self.fights.on(&after_capture).read(Question {
            chain: stones[largest.color].reached_from(largest.stones),
            owner: largest.color,
            first: chain.color,
            terms: Terms::KILL_WITHOUT_THREATS,
            nodes: self.effort.reading_nodes(NODES_FOR_A_NAKADE),
        });
        answer.is_some_and(|answer| answer.winner == Side::Attacker)
    }
}

/// What reading says of a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Captured,
    Survives,
    /// The fight is too open or too long to read.
    Unknown,
}

/// The dead stones so far, and what follows from them.
struct Verdict {
    dead: PointSet,
    /// The living stones of the groups that have fewer than two eyes once the dead are lifted.
    eyeless: PointSet,
    /// Those of them that are in seki.
    in_seki: PointSet,
}

impl Verdict {
    fn new(board: &Board, dead: PointSet) -> Self {
        let eyeless = FinalPosition::with_dead(board, dead).seki_stones();
        let black = eyeless & board.stone_set(Color::Black);
        let white = eyeless & board.stone_set(Color::White);
        let open = board.empty_points() | dead;
        Self {
            dead,
            eyeless,
            in_seki: in_seki(black, white, open) | in_seki(white, black, open),
        }
    }
}

/// Which of `ours` are in seki, given each side's eyeless stones and the `open` points, which are
/// empty or have dead stones.
///
/// Seki takes two: an eyeless group is in seki only if it touches an eyeless enemy, or space that
/// such an enemy borders on. Here the three stones and the white group share the liberties `a`. The
/// outer black wall has its own eyes, and is no part of the seki:
///
/// ```text
/// a X X X a O X .
/// O O O O O O X .
/// X X X X X X X .
/// ```
fn in_seki(ours: PointSet, theirs: PointSet, open: PointSet) -> PointSet {
    let their_space = theirs | open.reached_from(theirs.grown());
    let in_contact = ours & their_space.grown();
    // Our other eyeless chains that share space with those are in the same seki.
    ours & (ours | open).reached_from(in_contact)
}
