// One-hot encoding of class labels, with a thread per sample, a block per sample, a thread per output value and a
// thread per four output values.
#include <cuda_runtime.h>
#include <stdlib.h>

__global__ void one_hot_by_sample(const int* labels, float* out, int samples, int classes) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s < samples) {
        for (int c = 0; c < classes; c++) {
            out[s * classes + c] = 0.0f;
        }
        out[s * classes + labels[s]] = 1.0f;
    }
}

__global__ void one_hot_by_block(const int* labels, float* out, int classes) {
    int label = labels[blockIdx.x];
    for (int c = threadIdx.x; c < classes; c += blockDim.x) {
        out[blockIdx.x * classes + c] = c == label ? 1.0f : 0.0f;
    }
}

__global__ void one_hot_by_value(const int* labels, float* out, size_t total, size_t classes) {
    size_t idx = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < total) {
        size_t label = labels[idx / classes];
        out[idx] = idx % classes == label ? 1.0f : 0.0f;
    }
}

// The number of classes must be a multiple of four.
__global__ void one_hot_by_four(const int* labels, float4* out, int samples, int classes) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    int groups = classes / 4;
    if (idx < samples * groups) {
        int place = labels[idx / groups] - idx % groups * 4;
        out[idx] = make_float4(place == 0, place == 1, place == 2, place == 3);
    }
}

int main() {
    int samples = 20000;
    int classes = 100;
    int total = samples * classes;
    int* labels_h = (int*)malloc(samples * sizeof(int));
    unsigned int state = 7;
    for (int s = 0; s < samples; s++) {
        state = state * 1103515245u + 12345u;
        labels_h[s] = (state >> 16) % classes;
    }

    int* labels_d;
    float* out_d;
    cudaMalloc((void**)&labels_d, samples * sizeof(int));
    cudaMalloc((void**)&out_d, total * sizeof(float));
    cudaMemcpy(labels_d, labels_h, samples * sizeof(int), cudaMemcpyHostToDevice);

    one_hot_by_sample<<<(samples + 255) / 256, 256>>>(labels_d, out_d, samples, classes);
    one_hot_by_block<<<samples, 64>>>(labels_d, out_d, classes);
    one_hot_by_value<<<(total + 255) / 256, 256>>>(labels_d, out_d, total, classes);
    one_hot_by_four<<<(total / 4 + 255) / 256, 256>>>(labels_d, (float4*)out_d, samples, classes);

    free(labels_h);
    return cudaDeviceSynchronize();
}
