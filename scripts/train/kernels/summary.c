// What the heads and the global pooling take from relu(x + bias), and the gradients. See layers.py.
// x is [board][point][channels], of which `count` are read from `first` on; all three are multiples of 16.
#include "vectors.h"

// Sets each board's mean and maximum of each channel, and each point's product with `weights`.
int summarise(int boards, int side, int channels, int first, int count, const vec *x, const vec *bias,
              const vec *weights, vec *means, vec *maxima, float *points) {
    int area = side * side, width = count / LANES, stride = channels / LANES;
    for (int board = 0; board < boards; board++, bias += width, means += width, maxima += width) {
        const vec *row = x + (long)board * area * stride + first / LANES;
        for (int c = 0; c < width; c++) means[c] = maxima[c] = (vec){0};
        for (int point = 0; point < area; point++, row += stride) {
            vec products = {0};
            for (int c = 0; c < width; c++) {
                vec value = relu(row[c] + bias[c]);
                means[c] += value * (1.0f / area);
                maxima[c] = (vec)((mask)where(value > maxima[c], value) | (mask)where(value <= maxima[c], maxima[c]));
                if (weights) products += value * weights[c];
            }
            if (weights) *points++ = total(products);
        }
    }
    return 0;
}

// Adds to `dx`, `dbias` and `dweights`. Of points that tie for a maximum, the first takes its gradient.
int summarise_back(int boards, int side, int channels, int first, int count, const vec *x, const vec *bias,
                   const vec *weights, const vec *maxima, const vec *dmeans, const vec *dmaxima, const float *dpoints,
                   vec *dx, vec *dbias, vec *dweights) {
    int area = side * side, width = count / LANES, stride = channels / LANES;
    for (int board = 0; board < boards; board++)
        for (int c = 0; c < width; c++) {
            long own = board * width + c, index = (long)board * area * stride + first / LANES + c;
            vec shared = dmeans[own] / (float)area, unclaimed = dmaxima[own], sum = {0}, products = {0};
            for (int point = 0; point < area; point++, index += stride) {
                vec value = relu(x[index] + bias[own]), claimed = where(value == maxima[own], unclaimed);
                vec gradient = shared + claimed;
                unclaimed -= claimed;
                if (weights) {
                    gradient += dpoints[board * area + point] * weights[c];
                    products += dpoints[board * area + point] * value;
                }
                gradient = where(value > 0, gradient);
                dx[index] += gradient, sum += gradient;
            }
            dbias[own] += sum;
            if (weights) dweights[c] += products;
        }
    return 0;
}
