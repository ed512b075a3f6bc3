// y = conv3x3(relu(x + bias)) + residual and its gradients, on Intel's AMX. See amx_layers.py.
// Boards are [board][y][x][channel] in bfloat16, and channel counts are multiples of 16.
// The unit is so fast that plain sums beat Winograd's method, and they round less.
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tiles.h"

// A board is spread out in rows of `pitch` points, with a zero between rows, so that a tap is a constant offset.
// `points` is rounded up to whole blocks, and has a `margin` of zeros at each end.
typedef struct { int height, width, pitch, points, margin; } Shape;

INLINE int rounded_up(int count, int unit) { return (count + unit - 1) / unit * unit; }

INLINE Shape shape_of(int height, int width) {
    return (Shape){height, width, width + 1, rounded_up(height * (width + 1), BLOCK), width + 2};
}

// Zeros for a spread board, and for the products that read a little beyond it.
static bfloat *blank_board(Shape shape, int channels) {
    size_t bytes = rounded_up((shape.points + 2 * shape.margin + 2) * channels * sizeof(bfloat), 64);
    bfloat *board = aligned_alloc(64, bytes);
    return board ? memset(board, 0, bytes) : NULL;
}

// Copies the first `count` of x's `channels`: relu(x + bias) or, with no bias, x.
INLINE void spread(Shape shape, const bfloat *x, int channels, int count, const float *bias, bfloat *board) {
    for (int row = 0; row < shape.height; row++) {
        bfloat *to = board + (shape.margin + row * shape.pitch) * count;
        for (int column = 0; column < shape.width; column++, x += channels, to += count)
            for (int c = 0; c < count; c += LANES) {
                vec value = get(x + c);
                if (bias) value = _mm512_max_ps(value + _mm512_loadu_ps(bias + c), (vec){0});
                put(to + c, value);
            }
    }
}

// Linux lends the unit only to a process that has asked for it.
int request_tiles(void) {
    enum { REQUEST_PERMISSION = 0x1023, TILE_DATA = 18 };
    return syscall(SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA);
}

// [3][3][inputs][outputs] to tiles, [outputs / 16][3][steps]: a row's three taps are one run of a spread board.
// With `mirrored` the filters are [3][3][outputs][inputs], and the tiles take a gradient back through them.
int pack_filters(int inputs, int outputs, int mirrored, const float *filters, Tile *tiles) {
    int depth = rounded_up(3 * inputs, DEPTH), by_input = mirrored ? 1 : outputs, by_output = mirrored ? inputs : 1;
    __m512i lanes = _mm512_mullo_epi32(lane_numbers(), _mm512_set1_epi32(by_output));
    __m512i *to = tiles->rows;
    for (int output = 0; output < outputs; output += LANES)
        for (int row = 0; row < 3; row++)
            for (int k = 0; k < depth; k += 2) {
                bfloat pair[2][LANES] = {0};
                int tap = 3 * row + k / inputs;
                const float *from = filters + (mirrored ? 8 - tap : tap) * inputs * outputs + output * by_output;
                for (int i = 0; i < 2 && k < 3 * inputs; i++)
                    put(pair[i], _mm512_i32gather_ps(lanes, from + (k % inputs + i) * by_input, sizeof(float)));
                *to++ = paired(pair[0], pair[1]);
            }
    return 0;
}

// The sums of the block of points from `first`, as [point][output]. Meanwhile `ahead` is fetched.
INLINE void convolve_block(Shape shape, const bfloat *board, int first, int inputs, int outputs, const Tile *weights,
                           float *sums, const char **ahead) {
    int steps = rounded_up(3 * inputs, DEPTH) / DEPTH;
    for (int output = 0; output < outputs; output += BLOCK) {
        int wide = outputs - output > LANES;
        clear_sums();
        for (int row = 0; row < 3; row++) {
            Operand points = {board + (first + row * shape.pitch) * inputs, inputs, LANES * inputs, DEPTH};
            Operand filters = in_tiles(weights + (output / LANES * 3 + row) * steps, 3 * steps);
            multiply(points, 1, filters, wide, steps, ahead);
        }
        store_sums(sums + output, outputs, 1, wide);
    }
}

// Where a point of a spread board is in a dense one, or -1 between rows and after the last.
INLINE int dense_index(Shape shape, int point) {
    int row = point / shape.pitch;
    return row < shape.height && point % shape.pitch < shape.width ? point - row : -1;
}

// Reads the first `inputs` of x's `channels`. `residual` may be null.
int convolve(int boards, int height, int width, int channels, int inputs, int outputs, const bfloat *x,
             const float *bias, const Tile *weights, const bfloat *residual, bfloat *y) {
    Shape shape = shape_of(height, width);
    bfloat *board = blank_board(shape, inputs);
    if (!board) return 1;
    _Alignas(64) float sums[BLOCK * outputs];
    configure_tiles();
    for (long index = 0, area = height * width; index < boards; index++) {
        spread(shape, x + index * area * channels, channels, inputs, bias + index * inputs, board);
        const char *ahead[2] = {(char *)(x + (index + 1) * area * channels), (char *)(y + index * area * outputs)};
        for (int first = 0; first < shape.points; first += BLOCK) {
            convolve_block(shape, board, first, inputs, outputs, weights, sums, ahead);
            for (int point = 0; point < BLOCK; point++) {
                int dense = dense_index(shape, first + point);
                long at = (index * area + dense) * outputs;
                for (int c = 0; c < outputs && dense >= 0; c += LANES) {
                    vec sum = _mm512_load_ps(sums + point * outputs + c);
                    put(y + at + c, residual ? sum + get(residual + at + c) : sum);
                }
            }
        }
    }
    _tile_release();
    free(board);
    return 0;
}

// Adds one board's share to the filters' gradient. The sums run over the points, so each point of the first half is
// paired with one of the second.
INLINE void add_filter_gradient(Shape shape, const bfloat *active, const bfloat *dy, int inputs, int outputs,
                                Tile *scratch, float *dfilters, const char **ahead) {
    int half = shape.points / 2, steps = half / LANES, span = half + 2 * shape.margin;
    __m512i *pairs = scratch[inputs / LANES * steps].rows;
    for (int c = 0; c < inputs; c += LANES)
        for (int step = 0; step < steps; step++) {
            const bfloat *from = active + (shape.margin + step * LANES) * inputs + c;
            Tile tile;
            UNROLL for (int i = 0; i < LANES; i++) tile.rows[i] = paired(from + i * inputs, from + (half + i) * inputs);
            scratch[c / LANES * steps + step] = transposed(tile);
        }
    for (int c = 0; c < outputs; c += LANES)
        for (int point = 0; point < span; point++)
            pairs[c / LANES * span + point] = paired(dy + point * outputs + c, dy + (half + point) * outputs + c);
    for (int output = 0; output < outputs; output += BLOCK)
        for (int input = 0; input < inputs; input += BLOCK)
            for (int tap = 0; tap < 9; tap++) {
                int tall = inputs - input > LANES, wide = outputs - output > LANES;
                int shift = (2 - tap / 3) * shape.pitch + 2 - tap % 3;
                Operand shifted = {(bfloat *)(pairs + output / LANES * span + shift), DEPTH, span * DEPTH, LANES * DEPTH};
                float *sums = dfilters + (tap * inputs + input) * outputs + output;
                load_sums(sums, outputs, tall, wide);
                multiply(in_tiles(scratch + input / LANES * steps, steps), tall, shifted, wide, steps, ahead);
                store_sums(sums, outputs, tall, wide);
            }
}

// Adds to `dfilters`. Unless `dx` is null, also sets its first `inputs` channels from the mirrored `weights`, and adds
// to `dbias`.
int convolve_back(int boards, int height, int width, int channels, int inputs, int outputs, const bfloat *x,
                  const float *bias, const Tile *weights, const bfloat *dy, bfloat *dx, float *dbias, float *dfilters) {
    Shape shape = shape_of(height, width);
    bfloat *active = blank_board(shape, inputs), *board = blank_board(shape, outputs);
    Tile *scratch = aligned_alloc(64, (inputs + outputs) / LANES * (shape.points / 2 + 2 * shape.margin) * 64);
    int failed = !active || !board || !scratch;
    _Alignas(64) float sums[BLOCK * inputs];
    configure_tiles();
    for (long index = 0, area = height * width; index < boards && !failed; index++) {
        spread(shape, x + index * area * channels, channels, inputs, bias + index * inputs, active);
        spread(shape, dy + index * area * outputs, outputs, outputs, NULL, board);
        const char *ahead[2] = {(char *)(x + (index + 1) * area * channels), (char *)(dy + (index + 1) * area * outputs)};
        add_filter_gradient(shape, active, board, inputs, outputs, scratch, dfilters, ahead);
        ahead[0] = ahead[1] = dx ? (char *)(dx + index * area * channels) : NULL;
        for (int first = 0; first < shape.points && dx; first += BLOCK) {
            convolve_block(shape, board, first, outputs, inputs, weights, sums, ahead);
            for (int point = 0; point < BLOCK; point++) {
                int dense = dense_index(shape, first + point);
                for (int c = 0; c < inputs && dense >= 0; c += LANES) {
                    __mmask16 fired = _mm512_cmpneq_ps_mask(get(active + (shape.margin + first + point) * inputs + c), (vec){0});
                    vec sum = _mm512_maskz_load_ps(fired, sums + point * inputs + c);
                    put(dx + (index * area + dense) * channels + c, sum);
                    float *total = dbias + index * inputs + c;
                    _mm512_storeu_ps(total, _mm512_loadu_ps(total) + sum);
                }
            }
        }
    }
    _tile_release();
    free(active), free(board), free(scratch);
    return failed;
}
