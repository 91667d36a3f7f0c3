__device__ void visit(int i);

__device__ void gridStride(int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        visit(i);
    }
}
