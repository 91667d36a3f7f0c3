// A matrix product in which each thread keeps 1, 4 or 16 sums in an array of its own, and one that sums in memory.
const int N = 512;
const int DEPTH = 128;

template <int side> __global__ void product(const float *a, const float *b, float *c) {
    const int tile = 16 * side;
    __shared__ float left[tile][16];
    __shared__ float right[16][tile];
    int x = threadIdx.x;
    int y = threadIdx.y;
    float sums[side][side] = {};
    for (int at = 0; at < DEPTH; at += 16) {
        for (int i = 0; i < side; i++) {
            left[y + 16 * i][x] = a[(blockIdx.y * tile + y + 16 * i) * DEPTH + at + x];
            right[y][x + 16 * i] = b[(at + y) * N + blockIdx.x * tile + x + 16 * i];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            for (int i = 0; i < side; i++) {
                for (int j = 0; j < side; j++) sums[i][j] += left[y + 16 * i][k] * right[k][x + 16 * j];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < side; i++) {
        for (int j = 0; j < side; j++) {
            c[(blockIdx.y * tile + y + 16 * i) * N + blockIdx.x * tile + x + 16 * j] = sums[i][j];
        }
    }
}

__global__ void inMemory(const float *a, const float *b, float *c, int depth) {
    int col = blockIdx.x * 16 + threadIdx.x;
    int row = blockIdx.y * 16 + threadIdx.y;
    c[row * N + col] = 0;
    for (int k = 0; k < depth; k++) c[row * N + col] += a[row * depth + k] * b[k * N + col];
}

int main() {
    float *a, *b, *c;
    cudaMalloc(&a, N * DEPTH * sizeof(float));
    cudaMalloc(&b, N * DEPTH * sizeof(float));
    cudaMalloc(&c, N * N * sizeof(float));
    cudaMemset(a, 0, N * DEPTH * sizeof(float));
    cudaMemset(b, 0, N * DEPTH * sizeof(float));
    dim3 block(16, 16);
    product<1><<<dim3(N / 16, N / 16), block>>>(a, b, c);
    product<2><<<dim3(N / 32, N / 32), block>>>(a, b, c);
    product<4><<<dim3(N / 64, N / 64), block>>>(a, b, c);
    inMemory<<<dim3(N / 16, N / 16), block>>>(a, b, c, DEPTH);
    return cudaDeviceSynchronize();
}
