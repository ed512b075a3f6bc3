// The vector type and the matrix product. Where the CPU has bfloat16, operands are rounded to it, which doubles the
// speed; sums are always 32-bit. Define EXACT to keep the operands whole.
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

#ifdef __AVX512F__
#include <immintrin.h>
enum { LANES = 16, ROWS = 8 };
#else
enum { LANES = 8, ROWS = 4 };
#endif
typedef float vec __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t mask __attribute__((vector_size(4 * LANES)));

// A word is 32 bits, and holds PACKED operands that are neighbours along a product's depth.
typedef float word;
#if defined(__AVX512BF16__) && !defined(EXACT)
enum { PACKED = 2 };
typedef uint16_t operand;
INLINE void put(operand *to, vec values) { _mm256_storeu_si256((void *)to, (__m256i)_mm512_cvtneps_pbh(values)); }
INLINE __m512i widened(const operand *from) { return _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)); }
INLINE vec words(const operand *row, int stride) {
    return (vec)(widened(row) | _mm512_slli_epi32(widened(row + stride), 16));
}
INLINE vec multiply_add(vec sum, const word *a, vec b) {
    return _mm512_dpbf16_ps(sum, (__m512bh)_mm512_set1_ps(*a), (__m512bh)b);
}
#else
enum { PACKED = 1 };
typedef float operand;
INLINE void put(operand *to, vec values) { *(vec *)to = values; }
INLINE vec words(const operand *row, int stride) { return *(const vec *)row; }
INLINE vec multiply_add(vec sum, const word *a, vec b) { return sum + *a * b; }
#endif

#ifdef __AVX__  // GCC would rather load a weight again for each row, which halves the speed.
#define KEEP_IN_REGISTER(value) __asm__("" : "+v"(value))
#else
#define KEEP_IN_REGISTER(value)
#endif

INLINE vec where(mask test, vec value) { return (vec)((mask)value & test); }
INLINE vec relu(vec value) { return where(value > 0, value); }

// Turns `count` rows of `width` vectors into words that run down the rows.
INLINE void pack_rows(const operand *rows, int count, int width, vec *to) {
    for (int row = 0; row < count; row += PACKED)
        for (int n = 0; n < width; n++) *to++ = words(rows + (row * width + n) * LANES, width * LANES);
}

// Two ranges of memory that are wanted soon. A product fetches a cache line of each for every step of its depth.
typedef struct { const char *near, *far; } Ahead;

// c = a b, or c += a b. Word k of row r of `a` is at r * a_row + k * a_step; `width` counts the vectors of b and c.
typedef struct {
    int rows, depth, width, adds;
    const word *a;
    int a_row, a_step;
    const vec *b;
    vec *c;
} Product;

INLINE void multiply_block(Product p, int vectors, Ahead *ahead) {
    vec sums[ROWS][3], weights[3];
    UNROLL for (int r = 0; r < ROWS; r++)
        UNROLL for (int n = 0; n < vectors; n++) sums[r][n] = p.adds ? p.c[r * p.width + n] : (vec){0};
    for (int k = 0; k < p.depth; k++) {
        __builtin_prefetch(ahead->near), __builtin_prefetch(ahead->far, 0, 2);
        ahead->near += LANES * sizeof(word), ahead->far += LANES * sizeof(word);
        UNROLL for (int n = 0; n < vectors; n++) {
            weights[n] = p.b[k * p.width + n];
            KEEP_IN_REGISTER(weights[n]);
        }
        UNROLL for (int r = 0; r < ROWS; r++)
            UNROLL for (int n = 0; n < vectors; n++)
                sums[r][n] = multiply_add(sums[r][n], p.a + r * p.a_row + k * p.a_step, weights[n]);
    }
    UNROLL for (int r = 0; r < ROWS; r++)
        UNROLL for (int n = 0; n < vectors; n++) p.c[r * p.width + n] = sums[r][n];
}

// The rows must be a multiple of ROWS.
INLINE void multiply(Product whole, Ahead ahead) {
    for (int n = 0, vectors; n < whole.width; n += vectors) {
        int left = whole.width - n;
        vectors = left == 4 ? 2 : left < 3 ? left : 3;
        for (int r = 0; r < whole.rows; r += ROWS) {
            Product block = whole;
            block.a += r * whole.a_row, block.b += n, block.c += r * whole.width + n;
            if (vectors == 3) multiply_block(block, 3, &ahead);
            else if (vectors == 2) multiply_block(block, 2, &ahead);
            else multiply_block(block, 1, &ahead);
        }
    }
}
