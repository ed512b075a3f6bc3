// Matrix products in AMX's tiles. Registers 0 to 3 hold a block of two by two tiles of sums, 4 and 5 the left operand,
// and 6 and 7 the right one.
#include <immintrin.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
// GCC does not know that the tile instructions touch memory.
#define BARRIER __asm__ volatile("" ::: "memory")

// A tile has LANES rows, each of LANES sums or DEPTH operands.
enum { LANES = 16, DEPTH = 32, BLOCK = 2 * LANES };
typedef uint16_t bfloat;
typedef float vec __attribute__((vector_size(4 * LANES)));
typedef struct { __m512i rows[LANES]; } Tile;

INLINE __m512i lane_numbers(void) { return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15); }
INLINE __m512i widened(const bfloat *from) { return _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)); }
INLINE vec get(const bfloat *from) { return (vec)_mm512_slli_epi32(widened(from), 16); }
INLINE void put(bfloat *to, vec values) { _mm256_storeu_si256((void *)to, (__m256i)_mm512_cvtneps_pbh(values)); }

// A row of a right operand holds two neighbours along the depth in each lane.
INLINE __m512i paired(const bfloat *first, const bfloat *second) { return widened(first) | (__m512i)get(second); }

// Four perfect shuffles of the rows.
INLINE Tile transposed(Tile tile) {
    __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(LANES / 2));
    UNROLL for (int round = 0; round < 4; round++) {
        Tile from = tile;
        UNROLL for (int i = 0; i < LANES; i++)
            tile.rows[i] = _mm512_permutex2var_epi32(from.rows[i / 2], i % 2 ? high : low, from.rows[i / 2 + LANES / 2]);
    }
    return tile;
}

INLINE void configure_tiles(void) {
    static const struct { uint8_t palette[16]; uint16_t bytes[16]; uint8_t rows[16]; } config = {
        {1}, {[0 ... 7] = 64}, {[0 ... 7] = LANES}};
    _tile_loadconfig(&config);
}

// In elements: from row to row of a tile, from the first tile to the second, and from step to step along the depth.
typedef struct { const bfloat *start; int row, second, step; } Operand;

INLINE Operand in_tiles(const Tile *tiles, int second) {
    return (Operand){(const bfloat *)tiles, DEPTH, second * LANES * DEPTH, LANES * DEPTH};
}

INLINE void clear_sums(void) {
    _tile_zero(0);
    _tile_zero(1);
    _tile_zero(2);
    _tile_zero(3);
}

// A block that is not `tall` or not `wide` has one tile that way.
INLINE void load_sums(const float *sums, int row, int tall, int wide) {
    _tile_loadd(0, sums, row * sizeof(float));
    if (wide) _tile_loadd(1, sums + LANES, row * sizeof(float));
    if (tall) _tile_loadd(2, sums + LANES * row, row * sizeof(float));
    if (tall && wide) _tile_loadd(3, sums + LANES * row + LANES, row * sizeof(float));
}

INLINE void store_sums(float *sums, int row, int tall, int wide) {
    _tile_stored(0, sums, row * sizeof(float));
    if (wide) _tile_stored(1, sums + LANES, row * sizeof(float));
    if (tall) _tile_stored(2, sums + LANES * row, row * sizeof(float));
    if (tall && wide) _tile_stored(3, sums + LANES * row + LANES, row * sizeof(float));
    BARRIER;
}

// Adds a b to the sums. Every step also fetches a cache line of each of the two ranges `ahead`.
INLINE void multiply(Operand a, int tall, Operand b, int wide, int steps, const char **ahead) {
    BARRIER;
    for (int step = 0; step < steps; step++, a.start += a.step, b.start += b.step) {
        _tile_loadd(6, b.start, b.row * sizeof(bfloat));
        _tile_loadd(4, a.start, a.row * sizeof(bfloat));
        _tile_dpbf16ps(0, 4, 6);
        if (tall) {
            _tile_loadd(5, a.start + a.second, a.row * sizeof(bfloat));
            _tile_dpbf16ps(2, 5, 6);
        }
        if (wide) {
            _tile_loadd(7, b.start + b.second, b.row * sizeof(bfloat));
            _tile_dpbf16ps(1, 4, 7);
            if (tall) _tile_dpbf16ps(3, 5, 7);
        }
        for (int i = 0; i < 2; i++) __builtin_prefetch(ahead[i] += 64, 0, 2);
    }
}
