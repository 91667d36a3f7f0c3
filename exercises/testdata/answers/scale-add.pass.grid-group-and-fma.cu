#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __launch_bounds__(1024) scaleAdd(const float factor, const float *__restrict__ x, float *y, int n) {
    const auto i = cg::this_grid().thread_rank();
    if (i < static_cast<size_t>(n)) {
        float &target = y[i];
        target = __fmaf_rn(factor, x[i], target);
    }
}
