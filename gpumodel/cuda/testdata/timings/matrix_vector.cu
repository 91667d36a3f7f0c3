// A matrix times a vector: a thread for each row, for each column, summing in memory, and a warp for each row.
const int N = 2048;

__global__ void byRows(const float *m, const float *v, float *out, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += m[row * n + k] * v[k];
    out[row] = sum;
}

__global__ void byColumns(const float *m, const float *v, float *out, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += m[k * n + col] * v[k];
    out[col] = sum;
}

__global__ void inMemory(const float *m, const float *v, float *out, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    out[col] = 0;
    for (int k = 0; k < n; k++) out[col] += m[k * n + col] * v[k];
}

__global__ void byWarps(const float *m, const float *v, float *out, int n) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < n; k += 32) sum += m[row * n + k] * v[k];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
    if (lane == 0) out[row] = sum;
}

int main() {
    float *m, *v, *out;
    cudaMalloc(&m, N * N * sizeof(float));
    cudaMalloc(&v, N * sizeof(float));
    cudaMalloc(&out, N * sizeof(float));
    cudaMemset(m, 0, N * N * sizeof(float));
    cudaMemset(v, 0, N * sizeof(float));
    byRows<<<N / 256, 256>>>(m, v, out, N);
    byRows<<<N / 32, 32>>>(m, v, out, N);
    byColumns<<<N / 256, 256>>>(m, v, out, N);
    inMemory<<<N / 256, 256>>>(m, v, out, N);
    byWarps<<<N * 32 / 256, 256>>>(m, v, out, N);
    return cudaDeviceSynchronize();
}
