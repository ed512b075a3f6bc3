// y = conv3x3(relu(x + bias)) + residual and its gradients, by Winograd's F(5x5, 3x3).
// Tensors are [board][y][x][channel], and channel counts are multiples of 8. See convolution.py.
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")
#ifdef __AVX__  // GCC would rather load a weight again for each row, which halves the speed.
#define KEEP_IN_REGISTER(value) __asm__("" : "+x"(value))
#else
#define KEEP_IN_REGISTER(value)
#endif

enum { TILE = 5, SPAN = 7, POINTS = SPAN * SPAN, TILES_AT_ONCE = 28 };
typedef float vec __attribute__((vector_size(32), aligned(4)));
typedef int mask __attribute__((vector_size(32)));
typedef const float matrix[SPAN][SPAN];

// The points are 0, 1, -1, 2, -2, 1/2 and infinity.
static matrix INPUT = {
    {-2, 4, 2.5, -5, -0.5, 1, 0}, {0, 2, -2, -4.5, 0.5, 1, 0}, {0, -2, 6, -3.5, -1.5, 1, 0},
    {0, 1, -1.5, -2, 1.5, 1, 0},  {0, -1, 2.5, 0, -2.5, 1, 0}, {0, 4, 0, -5, 0, 1, 0},
    {0, -2, 4, 2.5, -5, -0.5, 1}};
static matrix OUTPUT = {
    {1, 1, 1, 1, 1, 1, 0},      {0, 1, -1, 2, -2, 0.5, 0},    {0, 1, 1, 4, 4, 0.25, 0},
    {0, 1, -1, 8, -8, 0.125, 0}, {0, 1, 1, 16, 16, 0.0625, 1}};

// A run of boards, and the scratch space of its tiles: `slot` vectors for each of the 49 points.
typedef struct { int side, across, first, tiles, slot; } Run;
typedef struct { int board, top, left; } Corner;

INLINE Corner corner(Run run, int tile) {
    int across = run.across;
    return (Corner){run.first + tile / (across * across), tile / across % across * TILE, tile % across * TILE};
}

// The row of a point, or -1 off the board.
INLINE long row_at(Run run, Corner at, int y, int x) {
    y += at.top, x += at.left;
    return (unsigned)y < run.side && (unsigned)x < run.side ? ((long)at.board * run.side + y) * run.side + x : -1;
}

INLINE void line(matrix m, int transposed, int from, int to, const vec *in, int in_step, vec *out, int out_step) {
    vec values[SPAN];
    UNROLL for (int j = 0; j < from; j++) values[j] = in[j * in_step];
    UNROLL for (int i = 0; i < to; i++) {
        vec sum = {0};
        UNROLL for (int j = 0; j < from; j++) sum += (transposed ? m[j][i] : m[i][j]) * values[j];
        out[i * out_step] = sum;
    }
}

// Applies the matrix along both axes of a square whose elements are `in_step` apart.
INLINE void square(matrix m, int transposed, int from, int to, const vec *in, int in_step, vec *out, int out_step) {
    vec half[SPAN][SPAN];
    for (int x = 0; x < from; x++) line(m, transposed, from, to, in + x * in_step, from * in_step, &half[0][x], SPAN);
    for (int y = 0; y < to; y++) line(m, transposed, from, to, half[y], 1, out + y * to * out_step, out_step);
}

INLINE vec where_positive(vec test, vec value) { return (vec)((mask)value & (test > 0)); }

INLINE void block(int vectors, int depth, const float *a, int a_row, int a_step, const vec *b, int width, vec *c, int add) {
    vec sums[4][3];
    UNROLL for (int r = 0; r < 4; r++)
        UNROLL for (int n = 0; n < vectors; n++) sums[r][n] = add ? c[r * width + n] : (vec){0};
    for (int k = 0; k < depth; k++) {
        vec weights[3];
        UNROLL for (int n = 0; n < vectors; n++) {
            weights[n] = b[k * width + n];
            KEEP_IN_REGISTER(weights[n]);
        }
        UNROLL for (int r = 0; r < 4; r++)
            UNROLL for (int n = 0; n < vectors; n++) sums[r][n] += a[r * a_row + k * a_step] * weights[n];
    }
    UNROLL for (int r = 0; r < 4; r++)
        UNROLL for (int n = 0; n < vectors; n++) c[r * width + n] = sums[r][n];
}

// c = a b, or c += a b. Rows are computed four at a time, and `width` counts vectors.
static void multiply(int rows, int depth, const vec *a, int a_row, int a_step, const vec *b, int width, vec *c, int add) {
    for (int n = 0, vectors; n < width; n += vectors) {
        vectors = width - n == 4 ? 2 : width - n < 3 ? width - n : 3;
        for (int r = 0; r < rows; r += 4) {
            const float *from = (const float *)a + r * a_row;
            if (vectors == 3) block(3, depth, from, a_row, a_step, b + n, width, c + r * width + n, add);
            else if (vectors == 2) block(2, depth, from, a_row, a_step, b + n, width, c + r * width + n, add);
            else block(1, depth, from, a_row, a_step, b + n, width, c + r * width + n, add);
        }
    }
}

// Transforms tiles of relu(x + bias), or with no bias the tiles of an output gradient.
INLINE void gather(Run run, int activates, const vec *x, const vec *bias, int width, vec *slots) {
    int span = activates ? SPAN : TILE;
    vec outside[width], half[SPAN][SPAN], column[SPAN];
    const vec *rows[SPAN][SPAN];
    for (int tile = 0; tile < run.tiles; tile++) {
        Corner at = corner(run, tile);
        for (int c = 0; c < width; c++) outside[c] = activates ? -bias[at.board * width + c] : (vec){0};
        for (int i = 0; i < span; i++)
            for (int j = 0; j < span; j++) {
                long row = row_at(run, at, i - activates, j - activates);
                rows[i][j] = row < 0 ? outside : x + row * width;
            }
        for (int c = 0; c < width; c++) {
            for (int j = 0; j < span; j++) {
                UNROLL for (int i = 0; i < span; i++) {
                    vec value = rows[i][j][c] - outside[c];
                    column[i] = activates ? where_positive(value, value) : value;
                }
                line(activates ? INPUT : OUTPUT, !activates, span, SPAN, column, 1, &half[0][j], SPAN);
            }
            for (int i = 0; i < SPAN; i++)
                line(activates ? INPUT : OUTPUT, !activates, span, SPAN, half[i], 1,
                     slots + i * SPAN * run.slot + tile * width + c, run.slot);
        }
    }
}

static Run next_run(int side, int first, int boards, int width, int *count) {
    int across = (side + TILE - 1) / TILE, most = TILES_AT_ONCE / (across * across);
    *count = boards - first < most ? boards - first : most;
    return (Run){side, across, first, *count * across * across, TILES_AT_ONCE * width + 2};
}

static vec *scratch(int width) {
    static __thread vec *memory;
    static __thread int widest;
    if (width > widest) {
        size_t bytes = 2 * (POINTS + 1) * (TILES_AT_ONCE * width + 2) * sizeof(vec);
        free(memory);
        memory = memset(aligned_alloc(64, bytes), 0, bytes), widest = width;
    }
    return memory;
}

// `weights` is [49][inputs][outputs]; `residual` may be null.
void forward(int boards, int side, int inputs, int outputs, const vec *x, const vec *bias, const vec *weights,
             const vec *residual, vec *y) {
    int in = inputs / 8, out = outputs / 8, width = in > out ? in : out, count;
    vec *slots = scratch(width), result[out][TILE * TILE];
    for (int first = 0; first < boards; first += count) {
        Run run = next_run(side, first, boards, width, &count);
        gather(run, 1, x, bias, in, slots + run.slot);
        for (int p = 0; p < POINTS; p++) {
            multiply(run.tiles, inputs, slots + (p + 1) * run.slot, inputs, 1, weights + p * inputs * out, out,
                     slots + p * run.slot, 0);
        }
        for (int tile = 0; tile < run.tiles; tile++) {
            Corner at = corner(run, tile);
            for (int c = 0; c < out; c++) square(OUTPUT, 0, SPAN, TILE, slots + tile * out + c, run.slot, result[c], 1);
            for (int i = 0; i < TILE * TILE; i++) {
                long row = row_at(run, at, i / TILE, i % TILE);
                for (int c = 0; c < out && row >= 0; c++)
                    y[row * out + c] = result[c][i] + (residual ? residual[row * out + c] : (vec){0});
            }
        }
    }
}

// `transposed` is [49][outputs][inputs]. Adds to `dweights` and `dbias`, and sets `dx` unless it is null.
void backward(int boards, int side, int inputs, int outputs, const vec *x, const vec *bias, const vec *transposed,
              const vec *dy, vec *dx, vec *dbias, vec *dweights) {
    int in = inputs / 8, out = outputs / 8, width = in > out ? in : out, count, area = side * side;
    vec *slots = scratch(width), result[in][POINTS];
    for (int first = 0; first < boards; first += count) {
        Run run = next_run(side, first, boards, width, &count);
        vec *gradients = slots + POINTS * run.slot;
        gather(run, 1, x, bias, in, slots);
        gather(run, 0, dy, NULL, out, gradients);
        for (int p = 0; p < POINTS; p++) {
            vec *slot = slots + p * run.slot, *gradient = gradients + p * run.slot;
            multiply(inputs, run.tiles, slot, 1, inputs, gradient, out, dweights + p * inputs * out, 1);
            if (dx) multiply(run.tiles, outputs, gradient, outputs, 1, transposed + p * outputs * in, in, slot, 0);
        }
        if (!dx) continue;
        memset(dx + (long)first * area * in, 0, count * area * in * sizeof(vec));
        for (int tile = 0; tile < run.tiles; tile++) {
            Corner at = corner(run, tile);
            for (int c = 0; c < in; c++) square(INPUT, 1, SPAN, SPAN, slots + tile * in + c, run.slot, result[c], 1);
            for (int i = 0; i < POINTS; i++) {
                long row = row_at(run, at, i / SPAN - 1, i % SPAN - 1);
                for (int c = 0; c < in && row >= 0; c++) dx[row * in + c] += result[c][i];
            }
        }
        for (int board = first; board < first + count; board++)
            for (long i = (long)board * area * in; i < (board + 1L) * area * in; i += in)
                for (int c = 0; c < in; c++)
                    dbias[board * in + c] += dx[i + c] = where_positive(x[i + c] + bias[board * in + c], dx[i + c]);
    }
}
