#include <stdio.h>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;
__device__ unsigned tickets = 0;

__global__ void k(int *o) {
  int t = threadIdx.x;
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  int v = t;
  for (int d = tile.size() / 2; d; d /= 2)
    v += tile.shfl_down(v, d);
  int up = __shfl_up_sync(~0u, t, 3, 16), n = __syncthreads_count(t % 3 == 0), i = 0;
again:
  if (++i < t % 4)
    goto again;
  atomicInc(&tickets, 40);
  o[t] = v * 1000000 + up * 10000 + n * 100 + i * 10 + __popc(__match_any_sync(~0u, t / 5));
}

int main() {
  int *o;
  cudaMallocManaged(&o, 256);
  k<<<1, 64>>>(o);
  cudaDeviceSynchronize();
  unsigned h;
  cudaMemcpyFromSymbol(&h, tickets, 4);
  for (int i = 0; i < 64; i += 3)
    printf("%d ", o[i]);
  printf("%u\n", h);
}
