__global__ void subtract(const float *points, const float *query, float *diff,
                         int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count * length)
        diff[i] = points[i] - query[i % length];
}

__global__ void addSquares(const float *diff, float *result,
                           int count, int length) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int row = first; row < count; row += gridDim.x * blockDim.x) {
        float sum = 0;
        for (int k = 0; k < length; k++) {
            float d = diff[row * length + k];
            sum += d * d;
        }
        result[row] = sum;
    }
}

// All three arrays are on the device. result does not start at 0.
void squaredDistances(const float *points, const float *query, float *result,
                      int count, int length) {
    float *diff;
    cudaMalloc(&diff, count * length * sizeof(float));
    subtract<<<(count * length + 255) / 256, 256>>>(points, query, diff, count, length);
    addSquares<<<(count + 255) / 256, 256>>>(diff, result, count, length);
    cudaFree(diff);
}

int main() {
    const int count = 1024, length = 1024;
    float *points, *query, *result;
    cudaMalloc(&points, count * length * sizeof(float));
    cudaMalloc(&query, length * sizeof(float));
    cudaMalloc(&result, count * sizeof(float));
    cudaMemset(points, 0, count * length * sizeof(float));
    cudaMemset(query, 0, length * sizeof(float));
    squaredDistances(points, query, result, count, length);
}
