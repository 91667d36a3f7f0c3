#include <climits>

__device__ void raiseTo(int *place, int value) {
    int seen = INT_MIN;
    while (seen < value) {
        const int old = atomicCAS(place, seen, value);
        if (old == seen) break;
        seen = old;
    }
}

__global__ void findLargest(const int *in, int *best, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) raiseTo(best, in[i]);
}
