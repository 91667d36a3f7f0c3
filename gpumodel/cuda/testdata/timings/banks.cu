// Reads of shared memory at growing strides, and reads of constant memory at one address or at many.
#include <initializer_list>
__constant__ float table[1024];

__global__ void strided(float *out, int stride, int turns) {
    __shared__ float s[2048];
    for (int k = threadIdx.x; k < 2048; k += blockDim.x) s[k] = k;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < turns; k++) sum += s[threadIdx.x % 32 * stride + k];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void constants(float *out, int stride, int turns) {
    float sum = 0;
    for (int k = 0; k < turns; k++) sum += table[threadIdx.x % 32 * stride + k];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main() {
    float *out;
    cudaMalloc(&out, 528 * 256 * sizeof(float));
    for (int stride : {1, 2, 8, 32, 33}) strided<<<528, 256>>>(out, stride, 400);
    for (int stride : {0, 1}) constants<<<528, 256>>>(out, stride, 400);
    return cudaDeviceSynchronize();
}
