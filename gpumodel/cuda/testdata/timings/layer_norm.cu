// Layer normalisation of each row of a matrix: a thread a row, a block a row, a warp a row in three passes,
// and a warp a row that keeps the row in registers.
#include <cuda_runtime.h>
#include <math.h>
#include <vector>

constexpr int ROWS = 2048;
constexpr int COLS = 512;
constexpr float EPSILON = 1e-5f;

__global__ void threadPerRow(const float *in, const float *gain, float *out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    const float *x = in + row * COLS;
    float mean = 0.0f;
    for (int c = 0; c < COLS; c++) {
        mean += x[c];
    }
    mean /= COLS;
    float variance = 0.0f;
    for (int c = 0; c < COLS; c++) {
        variance += (x[c] - mean) * (x[c] - mean);
    }
    float scale = rsqrtf(variance / COLS + EPSILON);
    for (int c = 0; c < COLS; c++) {
        out[row * COLS + c] = (x[c] - mean) * scale * gain[c];
    }
}

__device__ float blockSum(float value, float *scratch) {
    scratch[threadIdx.x] = value;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step) {
            scratch[threadIdx.x] += scratch[threadIdx.x + step];
        }
        __syncthreads();
    }
    float total = scratch[0];
    __syncthreads();
    return total;
}

__global__ void blockPerRow(const float *in, const float *gain, float *out) {
    __shared__ float scratch[COLS];
    int at = blockIdx.x * COLS + threadIdx.x;
    float x = in[at];
    float centred = x - blockSum(x, scratch) / COLS;
    float variance = blockSum(centred * centred, scratch) / COLS;
    out[at] = centred * rsqrtf(variance + EPSILON) * gain[threadIdx.x];
}

__device__ float warpSum(float value) {
    for (int mask = 16; mask > 0; mask >>= 1) {
        value += __shfl_xor_sync(0xffffffff, value, mask);
    }
    return value;
}

__global__ void warpPerRow(const float *in, const float *gain, float *out, int cols) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    const float *x = in + row * cols;
    float sum = 0.0f;
    for (int c = lane; c < cols; c += 32) {
        sum += x[c];
    }
    float mean = warpSum(sum) / cols;
    float squares = 0.0f;
    for (int c = lane; c < cols; c += 32) {
        squares += (x[c] - mean) * (x[c] - mean);
    }
    float scale = rsqrtf(warpSum(squares) / cols + EPSILON);
    for (int c = lane; c < cols; c += 32) {
        out[row * cols + c] = (x[c] - mean) * scale * gain[c];
    }
}

__global__ void warpInRegisters(const float *__restrict__ in, const float *__restrict__ gain,
                                float *__restrict__ out) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    float x[COLS / 32];
    float sum = 0.0f;
#pragma unroll
    for (int k = 0; k < COLS / 32; k++) {
        x[k] = in[row * COLS + k * 32 + lane];
        sum += x[k];
    }
    float mean = warpSum(sum) / COLS;
    float squares = 0.0f;
#pragma unroll
    for (int k = 0; k < COLS / 32; k++) {
        x[k] -= mean;
        squares += x[k] * x[k];
    }
    float scale = rsqrtf(warpSum(squares) / COLS + EPSILON);
#pragma unroll
    for (int k = 0; k < COLS / 32; k++) {
        out[row * COLS + k * 32 + lane] = x[k] * scale * gain[k * 32 + lane];
    }
}

int main() {
    std::vector<float> hostIn(ROWS * COLS);
    std::vector<float> hostGain(COLS);
    for (int i = 0; i < ROWS * COLS; i++) {
        hostIn[i] = (i % 251) * 0.02f - 2.0f;
    }
    for (int c = 0; c < COLS; c++) {
        hostGain[c] = 1.0f + 0.001f * c;
    }
    float *in, *gain, *out;
    cudaMalloc(&in, ROWS * COLS * sizeof(float));
    cudaMalloc(&gain, COLS * sizeof(float));
    cudaMalloc(&out, ROWS * COLS * sizeof(float));
    cudaMemcpy(in, hostIn.data(), ROWS * COLS * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(gain, hostGain.data(), COLS * sizeof(float), cudaMemcpyHostToDevice);

    threadPerRow<<<ROWS / 128, 128>>>(in, gain, out);
    blockPerRow<<<ROWS, COLS>>>(in, gain, out);
    warpPerRow<<<ROWS / 4, 128>>>(in, gain, out, COLS);
    warpInRegisters<<<ROWS / 4, 128>>>(in, gain, out);
    return cudaDeviceSynchronize();
}
