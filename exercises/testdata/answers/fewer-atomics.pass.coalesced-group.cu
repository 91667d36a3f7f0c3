#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void sumPerThread(float *in, float *total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = 0;
    for (; i < n; i += gridDim.x * blockDim.x) v += in[i];
    cg::coalesced_group g = cg::coalesced_threads();
    v = cg::reduce(g, v, cg::plus<float>());
    if (g.thread_rank() == 0) atomicAdd(total, v);
}
