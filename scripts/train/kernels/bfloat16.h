// Operands in bfloat16, for AVX-512. See operands.h.
enum { PACKED = 2, STORED = 2, BLOCK = 3 };
typedef uint16_t operand;

INLINE void put(operand *to, vec values) { _mm256_storeu_si256((void *)to, (__m256i)_mm512_cvtneps_pbh(values)); }
INLINE __m512i widened(const operand *from) { return _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)); }

INLINE Packed packed_down(const operand *rows, int count, int width, vec *spare) {
    vec *to = spare;
    for (int row = 0; row < count; row += PACKED)
        for (int n = 0; n < width; n++) {
            const operand *upper = rows + (row * width + n) * LANES;
            *to++ = (vec)(widened(upper) | _mm512_slli_epi32(widened(upper + width * LANES), 16));
        }
    return (Packed){spare, 1};
}

INLINE Packed packed_along(const operand *rows, int count, int width, vec *spare) { return (Packed){rows, 1}; }

INLINE vec multiply_add(vec sum, const word *a, vec b) {
    return _mm512_dpbf16_ps(sum, (__m512bh)_mm512_set1_ps(*a), (__m512bh)b);
}

INLINE vec finished(vec sum, float unit) { return sum; }
