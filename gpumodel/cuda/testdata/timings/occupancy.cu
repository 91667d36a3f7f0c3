// One copy, with shared memory that it does not need limiting the blocks on an SM, and then with four loads at once.
#include <initializer_list>
const int N = 1 << 22;

__global__ void oneEach(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * in[i];
}

__global__ void fourEach(const float *in, float *out) {
    int first = 4 * blockIdx.x * blockDim.x + threadIdx.x;
    float held[4];
    for (int k = 0; k < 4; k++) held[k] = in[first + k * blockDim.x];
    for (int k = 0; k < 4; k++) out[first + k * blockDim.x] = 2 * held[k];
}

__global__ void fourInTurn(const float *in, float *out) {
    int first = 4 * blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 4; k++) out[first + k * blockDim.x] = 2 * in[first + k * blockDim.x];
}

__global__ void fourRestricted(const float *__restrict__ in, float *__restrict__ out) {
    int first = 4 * blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 4; k++) out[first + k * blockDim.x] = 2 * in[first + k * blockDim.x];
}

int main() {
    const int most = 48 * 1024;
    float *in, *out;
    cudaMalloc(&in, N * sizeof(float));
    cudaMalloc(&out, N * sizeof(float));
    cudaMemset(in, 0, N * sizeof(float));
    for (int bytes : {0, most / 2, most}) oneEach<<<N / 128, 128, bytes>>>(in, out);
    fourEach<<<N / 512, 128, most>>>(in, out);
    fourInTurn<<<N / 512, 128, most>>>(in, out);
    fourRestricted<<<N / 512, 128, most>>>(in, out);
    return cudaDeviceSynchronize();
}
