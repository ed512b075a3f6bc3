//! 3×3 convolution by Winograd's minimal filtering, in tiles of 4×4 or 5×5 points.
//!
//! The interpolation points are 0, ±1, ±2 and ∞, and for the larger tile also ½.

use super::matmul::Product;
use super::pointwise::Sink;
use super::{Activation, Buffer, CACHED_WIDTH, Epilogue, GROUP, Job, Lanes, padded};

/// The side of the patch that the larger tile reads.
const MAX_SPAN: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::net) enum Tile {
    Four = 4,
    Five = 5,
}

impl Tile {
    /// The tile that needs the fewest multiplications on a board.
    pub fn best_for(side: usize) -> Self {
        let cost = |tile: Self| side.div_ceil(tile as usize) * tile.span();
        if cost(Self::Five) < cost(Self::Four) { Self::Five } else { Self::Four }
    }

    pub fn per_board(self, side: usize) -> usize {
        side.div_ceil(self as usize).pow(2)
    }

    fn span(self) -> usize {
        self as usize + 2
    }

    /// The filter transform: a row for each finite point in the order of the input transform, and ∞ sixth.
    fn filter_rows(self) -> Vec<[f32; 3]> {
        let points = &[0.0, 1.0, -1.0, 2.0, -2.0, 0.5_f64][..self as usize + 1];
        let row = |&point: &f64| {
            let scale: f64 = points.iter().filter(|&&other| other != point).map(|other| point - other).product();
            [1.0, point, point * point].map(|power| (power / scale) as f32)
        };
        let mut rows: Vec<_> = points.iter().map(row).collect();
        rows.insert(5, [0.0, 0.0, 1.0]);
        rows
    }
}

/// One packed matrix for each point of the transformed tile.
pub(in crate::net) struct WinogradWeights {
    tile: Tile,
    inputs: usize,
    outputs: usize,
    weights: Buffer,
}

impl WinogradWeights {
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// `filters` is `[3][3][inputs][outputs]`, with `outputs` already padded.
    pub fn new(tile: Tile, inputs: usize, outputs: usize, filters: &[f32]) -> Self {
        type Group = [f32; GROUP];
        assert!(outputs.is_multiple_of(GROUP));
        let combine = |[a, b, c]: [f32; 3], [x, y, z]: [&Group; 3]| -> Group {
            std::array::from_fn(|lane| a * x[lane] + b * y[lane] + c * z[lane])
        };
        let (rows, groups) = (tile.filter_rows(), outputs / GROUP);
        let mut weights = Buffer::zeroed(rows.len().pow(2) * inputs * outputs);
        let (filters, packed) = (filters.as_chunks::<GROUP>().0, weights.as_chunks_mut::<GROUP>().0);
        let mut half: Vec<[Group; 3]> = Vec::with_capacity(inputs);
        for group in 0..groups {
            let tap = |y: usize, x: usize, input: usize| &filters[((y * 3 + x) * inputs + input) * groups + group];
            for (i, &down) in rows.iter().enumerate() {
                half.clear();
                half.extend(
                    (0..inputs).map(|input| [0, 1, 2].map(|x| combine(down, [0, 1, 2].map(|y| tap(y, x, input))))),
                );
                for (j, &across) in rows.iter().enumerate() {
                    let panel = &mut packed[((i * rows.len() + j) * groups + group) * inputs..];
                    panel.iter_mut().zip(&half).for_each(|(slot, half)| *slot = combine(across, half.each_ref()));
                }
            }
        }
        Self { tile, inputs, outputs, weights }
    }
}

/// Convolves `boards` boards of `side × side` rows, each row `padded(inputs)` wide.
pub(in crate::net) struct Winograd<'a> {
    pub input: &'a [f32],
    pub side: usize,
    pub boards: usize,
    pub weights: &'a WinogradWeights,
    pub scratch: &'a mut Buffer,
    pub epilogue: Epilogue<'a>,
}

impl Job for Winograd<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanes>(self) {
        // SAFETY: the instructions are the caller's promise.
        unsafe {
            match self.weights.tile {
                Tile::Four => self.convolve::<V, 4>(),
                Tile::Five => self.convolve::<V, 5>(),
            }
        }
    }
}

impl Winograd<'_> {
    #[inline(always)]
    unsafe fn convolve<V: Lanes, const M: usize>(self) {
        let WinogradWeights { tile, inputs, outputs, ref weights } = *self.weights;
        let (side, width, points) = (self.side, padded(inputs), (M + 2) * (M + 2));
        let (rows, tiles) = (self.boards * side * side, self.boards * tile.per_board(side));
        assert!(tiles > 0 && rows * width <= self.input.len() && outputs == self.epilogue.norm.width());
        let sink = self.epilogue.into_sink(rows);
        // Each product goes to the slot before its input, which is free by then and still in the cache.
        // An odd number of cache lines a slot spreads one tile's points over the cache's sets.
        let slot = (tiles * width.max(outputs)) | GROUP;
        let (zeros, slots) = self.scratch.sized(width + (points + 1) * slot).split_at_mut(width);
        zeros.fill(0.0);
        let slots = slots.as_mut_ptr();
        let across = side.div_ceil(M);
        let corner =
            |tile: usize| (tile / (across * across) * side * side, tile / across % across * M, tile % across * M);

        // SAFETY: a slot holds `tiles` rows of either width, and there is one more slot than points. Board rows are
        // only addressed for y and x below `side`, and their number was checked against the input and the sink.
        unsafe {
            for tile in 0..tiles {
                let (board, top, left) = corner(tile);
                let mut patch = [[zeros.as_ptr(); MAX_SPAN]; MAX_SPAN];
                for y in top.saturating_sub(1)..side.min(top + M + 1) {
                    for x in left.saturating_sub(1)..side.min(left + M + 1) {
                        patch[y + 1 - top][x + 1 - left] = self.input.as_ptr().add((board + y * side + x) * width);
                    }
                }
                transform_input::<V, M>(&patch, width, slots.add(slot + tile * width), slot);
            }
            for point in 0..points {
                let (input, output) = (slots.add((point + 1) * slot), slots.add(point * slot));
                let weights = weights.as_ptr().add(point * inputs * outputs);
                Product { input, input_stride: width, weights, output, rows: tiles, inputs, outputs }.multiply::<V>();
            }
            for tile in 0..tiles {
                let (board, top, left) = corner(tile);
                let target = Target {
                    start: (board + top * side + left) * outputs,
                    side,
                    width: outputs,
                    rows: M.min(side - top),
                    columns: M.min(side - left),
                };
                let products = slots.add(tile * outputs);
                // ReLU is spelt out, so that the common case is compiled without the others' branches.
                match (sink.activation, outputs > CACHED_WIDTH) {
                    (Activation::Relu, false) => {
                        transform_output::<V, M>(products, slot, target, sink.with(Activation::Relu), false);
                    }
                    (Activation::Relu, true) => {
                        transform_output::<V, M>(products, slot, target, sink.with(Activation::Relu), true);
                    }
                    _ => transform_output::<V, M>(products, slot, target, sink, true),
                }
            }
        }
    }
}

/// The part of the output that one tile covers.
#[derive(Clone, Copy)]
struct Target {
    start: usize,
    side: usize,
    width: usize,
    rows: usize,
    columns: usize,
}

#[inline(always)]
unsafe fn transform_input<V: Lanes, const M: usize>(
    patch: &[[*const f32; MAX_SPAN]; MAX_SPAN],
    width: usize,
    to: *mut f32,
    slot: usize,
) {
    // SAFETY: every row of the patch is `width` long, and `to` has that much room in each slot.
    unsafe {
        let zeros = [V::splat(0.0); MAX_SPAN];
        let mut columns = [zeros; MAX_SPAN];
        for channel in (0..width).step_by(V::WIDTH) {
            for x in 0..M + 2 {
                let mut line = zeros;
                for y in 0..M + 2 {
                    line[y] = V::load(patch[y][x].add(channel));
                }
                columns[x] = input_line::<V, M>(line);
            }
            let mut to = to.add(channel);
            for i in 0..M + 2 {
                for value in &input_line::<V, M>(across(&columns, i))[..M + 2] {
                    value.store(to);
                    to = to.wrapping_add(slot);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn transform_output<V: Lanes, const M: usize>(
    from: *const f32,
    slot: usize,
    target: Target,
    sink: Sink,
    prefetches: bool,
) {
    // SAFETY: `from` has `width` floats in each slot, and the target lies on the board.
    unsafe {
        let zeros = [V::splat(0.0); MAX_SPAN];
        let mut columns = [[V::splat(0.0); 5]; MAX_SPAN];
        for channel in (0..target.width).step_by(V::WIDTH) {
            for (j, column) in columns.iter_mut().enumerate().take(M + 2) {
                let mut line = zeros;
                for (i, value) in line.iter_mut().enumerate().take(M + 2) {
                    *value = V::load(from.add((i * (M + 2) + j) * slot + channel));
                }
                *column = output_line::<V, M>(line);
            }
            for y in 0..target.rows {
                let line = output_line::<V, M>(across(&columns, y));
                for (x, &value) in line.iter().enumerate().take(M) {
                    if x < target.columns {
                        let row_start = target.start + (y * target.side + x) * target.width;
                        sink.put(row_start, channel, value);
                        if prefetches {
                            sink.prefetch::<V>(row_start + M * target.width + channel);
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn across<V: Copy, const N: usize>(columns: &[[V; N]; MAX_SPAN], row: usize) -> [V; MAX_SPAN] {
    std::array::from_fn(|column| columns[column][row])
}

/// `x * factor + addend`
#[inline(always)]
unsafe fn fma<V: Lanes>(x: V, factor: f32, addend: V) -> V {
    // SAFETY: arithmetic only.
    unsafe { x.mul_add(V::splat(factor), addend) }
}

#[inline(always)]
unsafe fn input_line<V: Lanes, const M: usize>(d: [V; MAX_SPAN]) -> [V; MAX_SPAN] {
    // SAFETY: arithmetic only.
    unsafe {
        // The point ½ multiplies every other row's polynomial by (x − ½); the rest is the smaller tile's transform.
        let mut e = d;
        if M == 5 {
            for i in 0..6 {
                e[i] = fma(d[i], -0.5, d[i + 1]);
            }
        }
        let (even_one, odd_one) = (fma(e[2], -4.0, e[4]), fma(e[1], -4.0, e[3]));
        let (even_two, odd_two) = (e[4].sub(e[2]), e[3].sub(e[1]));
        [
            fma(e[0].sub(e[2]), 4.0, even_two),
            even_one.add(odd_one),
            even_one.sub(odd_one),
            fma(odd_two, 2.0, even_two),
            fma(odd_two, -2.0, even_two),
            fma(odd_two, -4.0, e[5].sub(e[3])),
            fma(d[1].sub(d[3]), 4.0, d[5].sub(d[3])),
        ]
    }
}

#[inline(always)]
unsafe fn output_line<V: Lanes, const M: usize>(m: [V; MAX_SPAN]) -> [V; 5] {
    // SAFETY: arithmetic only.
    unsafe {
        let (even_one, odd_one, even_two, odd_two) = (m[1].add(m[2]), m[1].sub(m[2]), m[3].add(m[4]), m[3].sub(m[4]));
        let mut y = [
            m[0].add(even_one).add(even_two),
            fma(odd_two, 2.0, odd_one),
            fma(even_two, 4.0, even_one),
            fma(odd_two, 8.0, odd_one),
            fma(even_two, 16.0, even_one),
        ];
        y[M - 1] = y[M - 1].add(m[5]);
        if M == 5 {
            y[0] = y[0].add(m[6]);
            for (power, value) in y.iter_mut().enumerate().skip(1) {
                *value = fma(m[6], 1.0 / (1 << power) as f32, *value);
            }
        }
        y
    }
}
