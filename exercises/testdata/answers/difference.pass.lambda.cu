__global__ void changes(float *in, float *out, int n) {
    auto at = [=](long long k) {
        return k < 0 ? 0.0f : in[k];
    };
    for (long long i = blockIdx.x * blockDim.x
            + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = at(i) - at(i - 1);
}
