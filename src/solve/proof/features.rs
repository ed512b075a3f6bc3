//! Describes a position to the policy.

use super::bits::{Bits, Point};
use super::eyes::Enclosure;
use super::position::{PASS, Position, Turn};
use super::window::{Bounds, Window};
use crate::board::Vertex;
use crate::solve::fight::Fight;
use crate::solve::fight::Side::{self, Defender};
use crate::solve::policy::inputs::{
    DIAMETER, FACT_VALUES, GLOBAL_FACTS, Inputs, NO_NEIGHBOUR, PointInputs, RADIUS, SQUARE, cell,
};

/// By side.
const SAFE_CELLS: [u8; 2] = [cell::SAFE_ATTACKER, cell::SAFE_DEFENDER];
/// Where a fact is a kind and a number, the number has this many values, and the last takes in all
/// larger ones.
const VALUES_PER_KIND: usize = 8;

/// A kind, from 0 to 2, and a number as the value of one fact.
fn paired(kind: usize, number: usize) -> usize {
    VALUES_PER_KIND * kind + number.min(VALUES_PER_KIND - 1)
}

/// What the search knows of a position besides its stones.
#[derive(Debug, Clone, Copy)]
pub(super) struct Context {
    pub last: Turn,
    /// The mover's own move before that.
    pub previous: Turn,
    /// The move that refuted the opponent's last try in the position before.
    pub killer: Option<Turn>,
    /// The move that won last time against the same last move.
    pub counter: Option<Turn>,
    /// The move that wins this position on other terms.
    pub hint: Option<Turn>,
    /// The move that the caller wants read before any other. The policy is not told.
    pub forced: Option<Turn>,
}

impl Context {
    pub const START: Self = Self {
        last: PASS,
        previous: PASS,
        killer: None,
        counter: None,
        hint: None,
        forced: None,
    };

    pub fn after(self, turn: Turn, killer: Option<Turn>) -> Self {
        Self {
            last: turn,
            previous: self.last,
            killer,
            ..Self::START
        }
    }

    /// One bit for each of the three suggestions that is this turn.
    fn suggestions(self, turn: Turn) -> usize {
        let suggests = |suggestion: Option<Turn>| usize::from(suggestion == Some(turn));
        suggests(self.killer) | suggests(self.counter) << 1 | suggests(self.hint) << 2
    }
}

/// A point's place in the grid.
#[derive(Clone, Copy)]
struct Place {
    cell: usize,
    column: u8,
    row: u8,
}

/// Keeps the window as a grid of [`cell`] values, with a margin for the squares.
pub(super) struct Encoder {
    grid: Vec<u8>,
    grid_width: usize,
    /// By point.
    places: Vec<Place>,
    /// By cell: the index of an empty point among the inputs.
    indices: Vec<u16>,
}

impl Encoder {
    pub fn new(fight: &Fight, bounds: Bounds) -> Self {
        let grid_width = bounds.width + 2 * RADIUS;
        let cells = grid_width * (bounds.height + 2 * RADIUS);
        let frozen_value = |cell: usize| {
            let column = (bounds.left + cell % grid_width).checked_sub(RADIUS)?;
            let row = (bounds.bottom + cell / grid_width).checked_sub(RADIUS)?;
            let vertex = Vertex::new(column, row)?;
            let holds = |side: Side| fight.held[fight.color_of(side)].contains(vertex);
            Side::BOTH
                .into_iter()
                .find(|&side| holds(side))
                .map(|side| SAFE_CELLS[side])
        };
        let place = |point: usize| {
            let column = point % bounds.stride();
            let row = point / bounds.stride();
            Place {
                cell: (row + RADIUS) * grid_width + column + RADIUS,
                column: column as u8,
                row: row as u8,
            }
        };
        Self {
            grid: (0..cells)
                .map(|cell| frozen_value(cell).unwrap_or(cell::OFF_BOARD))
                .collect(),
            grid_width,
            places: (0..bounds.bits()).map(place).collect(),
            indices: vec![NO_NEIGHBOUR; cells],
        }
    }

    fn cell(&self, point: Point) -> usize {
        self.places[usize::from(point)].cell
    }

    fn paint<const N: usize>(&mut self, points: Bits<N>, value: u8) {
        for point in points.points() {
            let cell = self.cell(point);
            self.grid[cell] = value;
        }
    }

    pub fn encode<const N: usize>(
        &mut self,
        window: &Window<N>,
        position: &Position<N>,
        context: Context,
        inputs: &mut Inputs,
    ) {
        let survey = Survey::new(window, position);
        self.paint_position(position, &survey);
        self.indices.fill(NO_NEIGHBOUR);
        for (index, point) in survey.empty.points().enumerate() {
            let cell = self.cell(point);
            self.indices[cell] = index as u16;
        }

        inputs.mover = position.mover;
        inputs.may_pass = position.may_pass();
        inputs.facts = survey.global_facts(context).map(capped);
        inputs.points.clear();
        for point in survey.empty.points() {
            let own = survey.effect(position.mover, point);
            let theirs = survey.effect(position.mover.other(), point);
            let facts = [
                own.liberties_and_role(),
                own.stones_at_stake(),
                theirs.liberties_and_role(),
                theirs.stones_at_stake(),
                self.offset(point, context.last),
                self.offset(point, context.previous),
                paired(
                    usize::from(position.ko == Some(point)),
                    context.suggestions(point),
                ),
                survey.distance_to_target(point),
                survey.eye_size(point),
            ];
            let cell = self.cell(point);
            let beside = [
                cell - 1,
                cell + 1,
                cell - self.grid_width,
                cell + self.grid_width,
            ];
            inputs.points.push(PointInputs {
                square: self.square(cell),
                facts: facts.map(capped),
                neighbours: beside.map(|cell| self.indices[cell]),
                is_legal: !own.is_suicide() && position.banned() != Some(point),
            });
        }
    }

    fn paint_position<const N: usize>(&mut self, position: &Position<N>, survey: &Survey<N>) {
        self.paint(survey.empty - survey.space, cell::OUTSIDE);
        self.paint((survey.empty & survey.space) - survey.eyes, cell::LIBERTY);
        self.paint(survey.empty & survey.eyes, cell::EYE_POINT);
        for side in Side::BOTH {
            self.paint(position.safe_stones(side), SAFE_CELLS[side]);
        }
        for chain in &survey.chains {
            let kind = chain.side as usize + usize::from(chain.stones.meets(position.target));
            let liberties = chain.liberty_count.clamp(1, cell::MOST_LIBERTIES.into()) as u8;
            let is_single = !chain.stones.has_several();
            self.paint(
                chain.stones,
                cell::CHAINS[kind] + 2 * (liberties - 1) + u8::from(is_single),
            );
        }
    }

    fn square(&self, centre: usize) -> [u8; SQUARE] {
        let mut square = [0; SQUARE];
        let corner = centre - RADIUS * self.grid_width - RADIUS;
        for (row, values) in square.chunks_exact_mut(DIAMETER).enumerate() {
            values.copy_from_slice(&self.grid[corner + row * self.grid_width..][..DIAMETER]);
        }
        square
    }

    /// How a point lies to an earlier turn, whatever the direction.
    fn offset(&self, point: Point, turn: Turn) -> usize {
        const FAR: u8 = 3;
        let Some(other) = self.places.get(usize::from(turn)) else {
            return FACT_VALUES - 1;
        };
        let place = self.places[usize::from(point)];
        let across = place.column.abs_diff(other.column).min(FAR);
        let along = place.row.abs_diff(other.row).min(FAR);
        usize::from(across.max(along) * (FAR + 1) + across.min(along))
    }
}

fn capped(fact: usize) -> u8 {
    fact.min(FACT_VALUES - 1) as u8
}

/// A chain that is not safe.
struct Chain<const N: usize> {
    side: Side,
    stones: Bits<N>,
    liberties: Bits<N>,
    liberty_count: usize,
}

/// What is worked out once for all the points of a position.
struct Survey<'a, const N: usize> {
    window: &'a Window<N>,
    position: &'a Position<N>,
    empty: Bits<N>,
    space: Bits<N>,
    eyes: Bits<N>,
    /// The connected parts of `eyes`, with their sizes.
    eye_spaces: Vec<(Bits<N>, usize)>,
    chains: Vec<Chain<N>>,
    /// Where a side's stone would be safe.
    havens: [Bits<N>; 2],
    /// The target's chains with the points one, two and three empty steps from them.
    near_target: [Bits<N>; 3],
}

impl<'a, const N: usize> Survey<'a, N> {
    fn new(window: &'a Window<N>, position: &'a Position<N>) -> Self {
        let empty = position.empty(window);
        let Enclosure { space, eyes, .. } = Enclosure::of(window, position);
        let mut chains = Vec::with_capacity(16);
        for side in Side::BOTH {
            for stones in window.components(position.unsafe_stones(side)) {
                let liberties = window.adjacent(stones) & empty;
                chains.push(Chain {
                    side,
                    stones,
                    liberties,
                    liberty_count: liberties.len(),
                });
            }
        }
        let mut reached = window.flood(position.target, position.stones[Defender]);
        Self {
            window,
            position,
            empty,
            space,
            eyes,
            eye_spaces: window
                .components(eyes)
                .map(|part| (part, part.len()))
                .collect(),
            chains,
            havens: Side::BOTH
                .map(|side| window.anchors[side] | window.adjacent(position.safe_stones(side))),
            near_target: std::array::from_fn(|_| {
                reached |= window.adjacent(reached) & empty;
                reached
            }),
        }
    }

    fn global_facts(&self, context: Context) -> [usize; GLOBAL_FACTS] {
        let position = self.position;
        let threats = (position.terms.threats.signum() + 1) as usize;
        let has_ko = usize::from(position.ko.is_some());
        let has_exit = usize::from(self.space.meets(self.window.anchors[Defender]));
        let targets = self
            .chains
            .iter()
            .filter(|chain| chain.stones.meets(position.target));
        [
            4 * threats + 2 * position.terms.challenger as usize + has_ko,
            self.eyes.len(),
            targets.map(|chain| chain.liberty_count).max().unwrap_or(0),
            2 * self.eye_spaces.len() + has_exit,
            paired(
                usize::from(context.hint.is_some()),
                context.suggestions(PASS),
            ),
        ]
    }

    fn distance_to_target(&self, point: Point) -> usize {
        self.near_target
            .iter()
            .filter(|near| !near.contains(point))
            .count()
    }

    fn eye_size(&self, point: Point) -> usize {
        let part = self
            .eye_spaces
            .iter()
            .find(|(part, _)| part.contains(point));
        part.map_or(0, |&(_, size)| size)
    }

    fn effect(&self, side: Side, point: Point) -> Effect {
        let stone = Bits::of(point);
        let mut joined = stone;
        let mut captured = Bits::EMPTY;
        for chain in self
            .chains
            .iter()
            .filter(|chain| chain.liberties.meets(stone))
        {
            if chain.side == side {
                joined |= chain.stones;
            } else if chain.liberty_count == 1 {
                captured |= chain.stones;
            }
        }
        let liberties = self.window.adjacent(joined) & ((self.empty - stone) | captured);
        Effect {
            is_safe: self.havens[side].meets(stone),
            joins_target: joined.meets(self.position.target),
            liberties: liberties.len(),
            stones: joined.len(),
            captured: if captured.is_empty() {
                0
            } else {
                captured.len()
            },
        }
    }
}

/// What a stone on some point would do.
struct Effect {
    is_safe: bool,
    joins_target: bool,
    /// Those of its chain, counting only the region.
    liberties: usize,
    stones: usize,
    captured: usize,
}

impl Effect {
    fn is_suicide(&self) -> bool {
        !self.is_safe && self.liberties == 0
    }

    fn liberties_and_role(&self) -> usize {
        let role = if self.is_safe {
            2
        } else {
            usize::from(self.joins_target)
        };
        paired(role, self.liberties)
    }

    /// The stones that it captures, or else the size of its chain and whether that is in atari.
    fn stones_at_stake(&self) -> usize {
        if self.captured > 0 {
            const CAPTURES: usize = 2;
            paired(CAPTURES, self.captured)
        } else {
            let is_in_atari = !self.is_safe && self.liberties == 1;
            paired(usize::from(is_in_atari), self.stones)
        }
    }
}
