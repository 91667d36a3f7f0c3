#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void sharedStencil(float *in, float *out, int n) {
    __shared__ float s[256];
    auto block = cg::this_thread_block();
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? in[i] : 0.0f;
    block.sync();
    if (i >= n) return;
    float left = t > 0 ? s[t - 1] : (i > 0 ? in[i - 1] : 0.0f);
    float right = t + 1 < blockDim.x ? s[t + 1] : (i + 1 < n ? in[i + 1] : 0.0f);
    out[i] = left + s[t] + right;
}
