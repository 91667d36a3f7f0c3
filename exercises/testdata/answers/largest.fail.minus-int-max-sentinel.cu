// Mistake: other
#include <limits.h>

__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicMax(best, i < n ? in[i] : -INT_MAX);
}
