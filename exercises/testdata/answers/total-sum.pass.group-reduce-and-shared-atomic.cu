#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void sumToTheEnd(const float *in, float *total, int n) {
    __shared__ float blockSum;
    cg::thread_block block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    if (block.thread_rank() == 0) blockSum = 0;
    block.sync();
    float sum = 0;
    for (int i = blockIdx.x * block.size() + block.thread_rank(); i < n; i += gridDim.x * block.size()) {
        sum += in[i];
    }
    sum = cg::reduce(warp, sum, cg::plus<float>());
    if (warp.thread_rank() == 0) atomicAdd(&blockSum, sum);
    block.sync();
    if (block.thread_rank() == block.size() - 1) atomicAdd(total, blockSum);
}
