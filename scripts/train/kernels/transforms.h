// Winograd's F(5, 3) along one line. The points are 0, 1, -1, 2, -2, 1/2 and infinity.
#include "product.h"

enum { TAPS = 3, TILE = 5, SPAN = 7, POINTS = SPAN * SPAN };

static const float FILTER[SPAN][TAPS] = {
    {-1 / 2., 0, 0},
    {-1 / 3., -1 / 3., -1 / 3.},
    {1 / 9., -1 / 9., 1 / 9.},
    {1 / 36., 2 / 36., 4 / 36.},
    {-1 / 60., 2 / 60., -4 / 60.},
    {32 / 45., 16 / 45., 8 / 45.},
    {0, 0, 1},
};

// Seven inputs to the seven points.
INLINE void from_patch(const vec *d, vec *m) {
    vec e[SPAN - 1];
    UNROLL for (int i = 0; i < SPAN - 1; i++) e[i] = d[i + 1] - 0.5f * d[i];
    vec even_one = e[4] - 4 * e[2], odd_one = e[3] - 4 * e[1], even_two = e[4] - e[2], odd_two = e[3] - e[1];
    m[0] = 4 * (e[0] - e[2]) + even_two;
    m[1] = even_one + odd_one, m[2] = even_one - odd_one;
    m[3] = even_two + 2 * odd_two, m[4] = even_two - 2 * odd_two;
    m[5] = 4 * (d[1] - d[3]) + (d[5] - d[3]);
    m[6] = (e[5] - e[3]) - 4 * odd_two;
}

// The seven points to five outputs.
INLINE void to_tile(const vec *m, vec *y) {
    vec even_one = m[1] + m[2], odd_one = m[1] - m[2], even_two = m[3] + m[4], odd_two = m[3] - m[4];
    y[0] = m[0] + even_one + even_two + m[5];
    y[1] = odd_one + 2 * odd_two + 0.5f * m[5];
    y[2] = even_one + 4 * even_two + 0.25f * m[5];
    y[3] = odd_one + 8 * odd_two + 0.125f * m[5];
    y[4] = even_one + m[6] + 16 * even_two + 0.0625f * m[5];
}

// The transpose of to_tile.
INLINE void from_tile(const vec *y, vec *m) {
    vec even_one = y[0] + y[2] + y[4], odd_one = y[1] + y[3];
    vec even_two = y[0] + 4 * y[2] + 16 * y[4], odd_two = y[1] + 4 * y[3];
    m[0] = y[0];
    m[1] = even_one + odd_one, m[2] = even_one - odd_one;
    m[3] = even_two + 2 * odd_two, m[4] = even_two - 2 * odd_two;
    m[5] = y[0] + 0.5f * (y[1] + 0.5f * (y[2] + 0.5f * (y[3] + 0.5f * y[4])));
    m[6] = y[4];
}

// Applies FILTER, or its transpose, along both axes of a square whose elements are `step` apart.
INLINE void filter_square(int transposed, const vec *in, int step, vec *out) {
    int from = transposed ? SPAN : TAPS, to = transposed ? TAPS : SPAN;
    vec half[SPAN][SPAN];
    UNROLL for (int i = 0; i < to; i++)
        UNROLL for (int x = 0; x < from; x++) {
            vec sum = {0};
            UNROLL for (int y = 0; y < from; y++)
                sum += (transposed ? FILTER[y][i] : FILTER[i][y]) * in[(y * from + x) * step];
            half[i][x] = sum;
        }
    UNROLL for (int i = 0; i < to; i++)
        UNROLL for (int j = 0; j < to; j++) {
            vec sum = {0};
            UNROLL for (int x = 0; x < from; x++) sum += (transposed ? FILTER[x][j] : FILTER[j][x]) * half[i][x];
            out[i * to + j] = sum;
        }
}
