// The pull of every body on every other: with a root and a division, with rsqrtf, through tiles, and in smaller blocks.
#include <math.h>
const int N = 2048;

__global__ void plain(const float *x, const float *y, float *pull) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int j = 0; j < N; j++) {
        float dx = x[j] - x[i];
        float dy = y[j] - y[i];
        float distance = sqrtf(dx * dx + dy * dy + 0.01f);
        sum += (dx + 1) / (distance * distance * distance);
    }
    pull[i] = sum;
}

__global__ void reciprocal(const float *x, const float *y, float *pull) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int j = 0; j < N; j++) {
        float dx = x[j] - x[i];
        float dy = y[j] - y[i];
        float inverse = rsqrtf(dx * dx + dy * dy + 0.01f);
        sum += (dx + 1) * inverse * inverse * inverse;
    }
    pull[i] = sum;
}

__global__ void tiled(const float *x, const float *y, float *pull) {
    __shared__ float xs[1024], ys[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float myX = x[i];
    float myY = y[i];
    float sum = 0;
    for (int first = 0; first < N; first += blockDim.x) {
        xs[threadIdx.x] = x[first + threadIdx.x];
        ys[threadIdx.x] = y[first + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < blockDim.x; j++) {
            float dx = xs[j] - myX;
            float dy = ys[j] - myY;
            float inverse = rsqrtf(dx * dx + dy * dy + 0.01f);
            sum += (dx + 1) * inverse * inverse * inverse;
        }
        __syncthreads();
    }
    pull[i] = sum;
}

int main() {
    float *x, *y, *pull;
    cudaMalloc(&x, N * sizeof(float));
    cudaMalloc(&y, N * sizeof(float));
    cudaMalloc(&pull, N * sizeof(float));
    cudaMemset(x, 0, N * sizeof(float));
    cudaMemset(y, 0, N * sizeof(float));
    plain<<<N / 128, 128>>>(x, y, pull);
    reciprocal<<<N / 128, 128>>>(x, y, pull);
    tiled<<<N / 128, 128>>>(x, y, pull);
    tiled<<<N / 1024, 1024>>>(x, y, pull);
    return cudaDeviceSynchronize();
}
