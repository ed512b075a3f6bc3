// Vectors, and the operands of a product. Where the CPU multiplies 16-bit numbers twice as fast as floats, they are
// rounded to those; sums are always 32-bit. Define EXACT to keep them whole.
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

#ifdef __AVX__
#include <immintrin.h>
#endif
#ifdef __AVX512F__
enum { LANES = 16, ROWS = 8 };
#else
enum { LANES = 8, ROWS = 4 };
#endif
typedef float vec __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t mask __attribute__((vector_size(4 * LANES)));

// A word is 32 bits, and holds PACKED operands that are neighbours along a product's depth. Before they are packed,
// 32 bits hold STORED of them. A block of a product has up to BLOCK vectors in each of its ROWS.
typedef float word;

// A matrix of words, and what a 1 in it stands for.
typedef struct { const void *words; float unit; } Packed;

// Each kind of operand has:
// - put, which stores a vector of them;
// - packed_down and packed_along, which make words of `count` rows of `width` vectors, in `spare` if they must move;
// - multiply_add and finished, which make a sum and turn it into floats.
#if !defined(EXACT) && defined(__AVX512BF16__)
#include "bfloat16.h"
#elif !defined(EXACT) && defined(__AVX2__) && !defined(__AVX512F__)
#include "integers.h"
#else
enum { PACKED = 1, STORED = 1, BLOCK = 3 };
typedef float operand;
INLINE void put(operand *to, vec values) { *(vec *)to = values; }
INLINE Packed packed_down(const operand *rows, int count, int width, vec *spare) { return (Packed){rows, 1}; }
INLINE Packed packed_along(const operand *rows, int count, int width, vec *spare) { return (Packed){rows, 1}; }
INLINE vec multiply_add(vec sum, const word *a, vec b) { return sum + *a * b; }
INLINE vec finished(vec sum, float unit) { return sum; }
#endif
