// Simpson's rule for a damped wave over many separate ranges. Compares double, float and fast intrinsics with a
// thread per range, and float with a warp per range.
#include <cuda_runtime.h>
#include <math.h>

const int RANGES = 2048;
const int STEPS = 512;
const float WIDTH = 0.5f;

__device__ int weight(int k) {
    if (k == 0 || k == STEPS) {
        return 1;
    }
    return k % 2 == 1 ? 4 : 2;
}

__global__ void simpson_double(const float *start, float *area) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    double h = (double)WIDTH / STEPS;
    double sum = 0.0;
    for (int k = 0; k <= STEPS; k++) {
        double x = start[r] + k * h;
        sum += weight(k) * exp(-0.25 * x) * cos(3.0 * x);
    }
    area[r] = (float)(sum * h / 3.0);
}

__global__ void simpson_float(const float *start, float *area) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    float h = WIDTH / STEPS;
    float sum = 0.0f;
    for (int k = 0; k <= STEPS; k++) {
        float x = start[r] + k * h;
        sum += weight(k) * expf(-0.25f * x) * cosf(3.0f * x);
    }
    area[r] = sum * h / 3.0f;
}

__global__ void simpson_fast(const float *start, float *area) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    float h = WIDTH / STEPS;
    float sum = 0.0f;
    for (int k = 0; k <= STEPS; k++) {
        float x = start[r] + k * h;
        sum += weight(k) * __expf(-0.25f * x) * __cosf(3.0f * x);
    }
    area[r] = sum * h / 3.0f;
}

__global__ void simpson_warp(const float *start, float *area) {
    int r = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    float h = WIDTH / STEPS;
    float sum = 0.0f;
    for (int k = lane; k <= STEPS; k += 32) {
        float x = start[r] + k * h;
        sum += weight(k) * expf(-0.25f * x) * cosf(3.0f * x);
    }
    for (int mask = 16; mask > 0; mask >>= 1) {
        sum += __shfl_xor_sync(0xffffffff, sum, mask);
    }
    if (lane == 0) {
        area[r] = sum * h / 3.0f;
    }
}

int main() {
    float start[RANGES];
    for (int r = 0; r < RANGES; r++) {
        start[r] = r * 0.004f;
    }

    float *d_start, *d_area;
    cudaMalloc(&d_start, sizeof(start));
    cudaMalloc(&d_area, RANGES * sizeof(float));
    cudaMemcpy(d_start, start, sizeof(start), cudaMemcpyHostToDevice);

    simpson_double<<<RANGES / 128, 128>>>(d_start, d_area);
    simpson_float<<<RANGES / 128, 128>>>(d_start, d_area);
    simpson_fast<<<RANGES / 128, 128>>>(d_start, d_area);
    simpson_warp<<<RANGES * 32 / 128, 128>>>(d_start, d_area);
    return cudaDeviceSynchronize();
}
