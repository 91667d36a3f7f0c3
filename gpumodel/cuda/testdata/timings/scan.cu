// Running totals within each block: by one thread, by doubling, by a tree, and by shuffles.
const int N = 1 << 20;
const int BLOCK = 512;

__global__ void oneThread(const int *in, int *out) {
    __shared__ int s[BLOCK];
    int i = blockIdx.x * BLOCK + threadIdx.x;
    s[threadIdx.x] = in[i];
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int k = 1; k < BLOCK; k++) s[k] += s[k - 1];
    }
    __syncthreads();
    out[i] = s[threadIdx.x];
}

__global__ void doubling(const int *in, int *out) {
    __shared__ int s[BLOCK];
    int me = threadIdx.x;
    s[me] = in[blockIdx.x * BLOCK + me];
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        int before = me >= gap ? s[me - gap] : 0;
        __syncthreads();
        s[me] += before;
    }
    out[blockIdx.x * BLOCK + me] = s[me];
}

__global__ void tree(const int *in, int *out) {
    __shared__ int s[BLOCK];
    int me = threadIdx.x;
    s[me] = in[blockIdx.x * BLOCK + me];
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        int at = (me + 1) * 2 * gap - 1;
        if (at < BLOCK) s[at] += s[at - gap];
    }
    for (int gap = blockDim.x / 4; gap > 0; gap /= 2) {
        __syncthreads();
        int at = (me + 1) * 2 * gap - 1;
        if (at + gap < BLOCK) s[at + gap] += s[at];
    }
    __syncthreads();
    out[blockIdx.x * BLOCK + me] = s[me];
}

__device__ int warpTotals(int x) {
    for (int gap = 1; gap < 32; gap *= 2) {
        int before = __shfl_up_sync(0xffffffff, x, gap);
        if (threadIdx.x % 32 >= gap) x += before;
    }
    return x;
}

__global__ void shuffles(const int *in, int *out) {
    __shared__ int totals[32];
    int me = threadIdx.x;
    int x = warpTotals(in[blockIdx.x * BLOCK + me]);
    if (me % 32 == 31) totals[me / 32] = x;
    __syncthreads();
    if (me < 32) totals[me] = warpTotals(me < BLOCK / 32 ? totals[me] : 0);
    __syncthreads();
    out[blockIdx.x * BLOCK + me] = me < 32 ? x : x + totals[me / 32 - 1];
}

int main() {
    int *in, *out;
    cudaMalloc(&in, N * sizeof(int));
    cudaMalloc(&out, N * sizeof(int));
    cudaMemset(in, 0, N * sizeof(int));
    oneThread<<<N / BLOCK, BLOCK>>>(in, out);
    doubling<<<N / BLOCK, BLOCK>>>(in, out);
    tree<<<N / BLOCK, BLOCK>>>(in, out);
    shuffles<<<N / BLOCK, BLOCK>>>(in, out);
    return cudaDeviceSynchronize();
}
