#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void distance(const float *points, const float *query, float *result, int count, int length) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= count) return;
    float sum = 0.0f;
    for (int k = warp.thread_rank(); k < length; k += warp.size()) {
        const float d = points[(size_t)row * length + k] - query[k];
        sum = fmaf(d, d, sum);
    }
    for (int d = warp.size() / 2; d; d >>= 1) {
        sum += warp.shfl_down(sum, d);
    }
    if (warp.thread_rank() == 0) result[row] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count > 0) distance<<<(count + 3) / 4, dim3(32, 4)>>>(points, query, result, count, length);
}
