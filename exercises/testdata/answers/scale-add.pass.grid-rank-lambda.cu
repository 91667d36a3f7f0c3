#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void scaleAdd(const float factor, const float *__restrict__ x, float *__restrict__ y, const int n) {
    auto update = [=](size_t i) {
        y[i] = fmaf(factor, x[i], y[i]);
    };
    const size_t i = cg::this_grid().thread_rank();
    if (i < (size_t)n) update(i);
}
