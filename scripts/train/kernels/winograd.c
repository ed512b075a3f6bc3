// y = conv3x3(relu(x + bias)) + residual and its gradients, in tiles of 5x5 points. See layers.py.
// Tensors are [board][y][x][channel], and channel counts are multiples of 16.
#include <stdlib.h>
#include <string.h>

#include "transforms.h"

// Tiles are worked on in runs whose transforms stay in the cache.
enum { RUN = 8 * ROWS };

// `width` vectors of each row, which is `stride` vectors long.
typedef struct { const vec *rows; int width, stride; } View;

// The transforms of a run live in slots of `slot` vectors, one for each of the 49 points.
typedef struct { int height, width, down, across, first, tiles, slot; } Run;
typedef struct { int board, top, left; } Corner;

INLINE Corner corner(Run run, int tile) {
    int across = run.across, index = run.first + tile;
    return (Corner){index / (run.down * across), index / across % run.down * TILE, index % across * TILE};
}

INLINE long row_at(Run run, Corner at, int y, int x) {
    return ((long)at.board * run.height + at.top + y) * run.width + at.left + x;
}

INLINE vec where(mask test, vec value) { return (vec)((mask)value & test); }
INLINE vec relu(vec value) { return where(value > 0, value); }
INLINE int is_within(int line, int lines) { return (unsigned)line < (unsigned)lines; }
INLINE int tiles_along(int lines) { return (lines + TILE - 1) / TILE; }
INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int whole_blocks(int rows) { return (rows + ROWS - 1) / ROWS * ROWS; }

// Transforms squares of `span` points: patches or tiles, of relu(x + bias) or, with no bias, of x.
INLINE void gather(Run run, int span, int activates, View x, const vec *bias, operand *slots) {
    int margin = span == SPAN, width = x.width;
    vec outside[width], half[SPAN][SPAN], line[SPAN], points[SPAN];
    const vec *rows[SPAN][SPAN];
    for (int tile = 0; tile < run.tiles; tile++) {
        Corner at = corner(run, tile);
        for (int c = 0; c < width; c++) outside[c] = activates ? -bias[at.board * width + c] : (vec){0};
        UNROLL for (int j = 0; j < span; j++)
            UNROLL for (int i = 0; i < span; i++) {
                int inside = is_within(at.top + i - margin, run.height) & is_within(at.left + j - margin, run.width);
                rows[j][i] = inside ? x.rows + row_at(run, at, i - margin, j - margin) * x.stride : outside;
            }
        for (int c = 0; c < width; c++) {
            vec shift = outside[c];
            for (int j = 0; j < span; j++) {
                UNROLL for (int i = 0; i < span; i++) line[i] = activates ? relu(rows[j][i][c] - shift) : rows[j][i][c];
                margin ? from_patch(line, points) : from_tile(line, points);
                UNROLL for (int i = 0; i < SPAN; i++) half[i][j] = points[i];
            }
            operand *to = slots + (tile * width + c) * LANES;
            for (int i = 0; i < SPAN; i++) {
                margin ? from_patch(half[i], points) : from_tile(half[i], points);
                UNROLL for (int j = 0; j < SPAN; j++) put(to, points[j]), to += run.slot * LANES * STORED;
            }
        }
    }
    // Rows that only fill the last block must add nothing to a sum over the tiles.
    for (int p = 0; p < POINTS && run.tiles % ROWS; p++)
        memset(slots + (p * run.slot * STORED + run.tiles * width) * LANES, 0,
               (ROWS - run.tiles % ROWS) * width * LANES * sizeof(operand));
}

// y = the products' tiles + `added`, which may be null. Going backwards they are first gated by x + bias > 0, and
// summed into `dbias`. `added` and y are laid out as x is.
INLINE void scatter(Run run, int gates, const vec *slots, View x, const vec *bias, vec *dbias, const vec *added, vec *y) {
    vec half[TILE][SPAN], points[SPAN], line[TILE];
    for (int tile = 0; tile < run.tiles; tile++) {
        Corner at = corner(run, tile);
        int height = min(TILE, run.height - at.top), length = min(TILE, run.width - at.left);
        for (int c = 0; c < x.width; c++) {
            for (int j = 0; j < SPAN; j++) {
                UNROLL for (int i = 0; i < SPAN; i++) points[i] = slots[(i * SPAN + j) * run.slot + tile * x.width + c];
                to_tile(points, line);
                UNROLL for (int i = 0; i < TILE; i++) half[i][j] = line[i];
            }
            vec sum = {0}, threshold = gates ? -bias[at.board * x.width + c] : sum;
            for (int i = 0; i < height; i++) {
                to_tile(half[i], line);
                long index = row_at(run, at, i, 0) * x.stride + c;
                UNROLL for (int j = 0; j < TILE; j++, index += x.stride) {
                    if (j >= length) break;
                    vec value = gates ? where(x.rows[index] > threshold, line[j]) : line[j];
                    sum += value;
                    y[index] = added ? value + added[index] : value;
                }
            }
            if (gates) dbias[at.board * x.width + c] += sum;
        }
    }
}

// This thread's scratch space, or null if there is no memory.
static vec *scratch(size_t vectors) {
    static __thread vec *memory;
    static __thread size_t held;
    if (vectors > held) {
        free(memory);
        memory = aligned_alloc(sizeof(vec), vectors * sizeof(vec));
        held = memory ? vectors : 0;
    }
    return memory;
}

// [3][3][depth][outputs] to [49][depth / PACKED][outputs], followed by the 49 units.
int transform_filters(int depth, int outputs, const vec *filters, vec *weights) {
    int width = outputs / LANES, matrix = depth / PACKED * width, slot = depth * width + 1;
    vec points[POINTS], *slots = scratch(POINTS * slot);
    if (!slots) return 1;
    for (int i = 0; i < depth * width; i++) {
        filter_square(0, filters + i, depth * width, points);
        for (int p = 0; p < POINTS; p++) put((operand *)(slots + p * slot) + i * LANES, points[p]);
    }
    for (int p = 0; p < POINTS; p++) {
        Packed packed = packed_down((operand *)(slots + p * slot), depth, width, weights + p * matrix);
        if (PACKED == 1) memcpy(weights + p * matrix, packed.words, matrix * sizeof(vec));
        ((float *)(weights + POINTS * matrix))[p] = packed.unit;
    }
    return 0;
}

INLINE Packed weights_at(int p, const vec *weights, int matrix) {
    return (Packed){weights + p * matrix, ((const float *)(weights + POINTS * matrix))[p]};
}

int is_bfloat16(void) { return STORED > 1; }

// Where to fetch from while point `p` is multiplied, so that by the last point the run's rows are all in the cache.
INLINE const char *share_of(Run run, int later, const vec *rows, int stride, int p) {
    Corner from = corner(run, later * RUN), to = corner(run, (later + 1) * RUN);
    long first = row_at(run, from, 0, 0), last = row_at(run, to, 0, 0);
    return (const char *)(rows + (first + (last - first) * p / POINTS) * stride);
}

// Reads the first `inputs` of x's `channels`. `weights` are transformed filters; `residual` may be null.
int convolve(int boards, int height, int width, int channels, int inputs, int outputs, const vec *x, const vec *bias,
             const vec *weights, const vec *residual, vec *y) {
    int down = tiles_along(height), across = tiles_along(width), tiles = boards * down * across;
    int in = inputs / LANES, out = outputs / LANES, slot = RUN * (in > out ? in : out) + 1, matrix = inputs / PACKED * out;
    vec *spare = scratch((POINTS + 2) * slot);
    if (!spare) return 1;
    vec *slots = spare + slot;
    for (int first = 0; first < tiles; first += RUN) {
        Run run = {height, width, down, across, first, min(RUN, tiles - first), slot};
        int rows = whole_blocks(run.tiles);
        // Each product goes to the slot before its input, which is free by then and still in the cache.
        gather(run, SPAN, 1, (View){x, in, channels / LANES}, bias, (operand *)(slots + slot));
        for (int p = 0; p < POINTS; p++) {
            Packed patches = packed_along((operand *)(slots + (p + 1) * slot), rows, in, spare);
            Product product = {rows, inputs / PACKED, out, 0, patches, inputs / PACKED, 1, weights_at(p, weights, matrix),
                               slots + p * slot};
            multiply(product, (Ahead){(char *)(weights + (p + 1) * matrix), share_of(run, 0, y, out, p)});
        }
        scatter(run, 0, slots, (View){NULL, out, out}, NULL, NULL, residual, y);
    }
    return 0;
}

// The gradient of x is a convolution of dy with the mirrored filters, [3][3][outputs][inputs], and their gradient shares
// its transform of dy. Sets `dmirrored`; unless `dx` is null, also sets it from the mirrored `weights`, and adds to `dbias`.
int convolve_back(int boards, int height, int width, int channels, int inputs, int outputs, const vec *x, const vec *bias,
                  const vec *weights, const vec *dy, vec *dx, vec *dbias, vec *dmirrored) {
    int down = tiles_along(height), across = tiles_along(width), tiles = boards * down * across;
    int in = inputs / LANES, out = outputs / LANES, matrix = outputs / PACKED * in, sum = outputs * in;
    int patches = RUN * out / STORED, both = patches + RUN * in / STORED, slot = (both > RUN * in ? both : RUN * in) + 1;
    vec *sums = scratch(POINTS * sum + (POINTS + 2) * slot);
    if (!sums) return 1;
    vec *spare = sums + POINTS * sum, *slots = spare + slot;
    View input = {x, in, channels / LANES};
    for (int first = 0; first < tiles; first += RUN) {
        Run run = {height, width, down, across, first, min(RUN, tiles - first), slot};
        int rows = whole_blocks(run.tiles);
        gather(run, SPAN, 0, (View){dy, out, out}, NULL, (operand *)(slots + slot));
        gather(run, TILE, 1, input, bias, (operand *)(slots + slot + patches));
        for (int p = 0; p < POINTS; p++) {
            operand *of_dy = (operand *)(slots + (p + 1) * slot), *of_x = (operand *)((vec *)of_dy + patches);
            Product of_filters = {outputs, rows / PACKED, in, first > 0, packed_down(of_dy, rows, out, spare), 1, outputs,
                                  packed_down(of_x, rows, in, spare + patches), sums + p * sum};
            multiply(of_filters, (Ahead){(char *)(dx ? weights + p * matrix : sums), share_of(run, 1, x, input.stride, p)});
            if (!dx) continue;
            Product of_input = {rows, outputs / PACKED, in, 0, packed_along(of_dy, rows, out, spare), outputs / PACKED, 1,
                                weights_at(p, weights, matrix), slots + p * slot};
            multiply(of_input, (Ahead){(char *)(sums + (p + 1) * sum), share_of(run, 1, dy, out, p)});
        }
        if (dx) scatter(run, 1, slots, input, bias, dbias, NULL, dx);
    }
    for (int i = 0; i < sum; i++) {
        vec taps[TAPS * TAPS];
        filter_square(1, sums + i, sum, taps);
        for (int tap = 0; tap < TAPS * TAPS; tap++) dmirrored[tap * sum + i] = taps[tap];
    }
    return 0;
}
