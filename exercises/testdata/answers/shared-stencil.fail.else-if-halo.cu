// Mistake: uninitialized
__global__ void sharedStencil(float *in, float *out, int n) {
    __shared__ float s[258];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t + 1] = i < n ? in[i] : 0;
    if (t == 0) s[0] = i > 0 && i <= n ? in[i - 1] : 0;
    else if (t == blockDim.x - 1) s[t + 2] = i + 1 < n ? in[i + 1] : 0;
    __syncthreads();
    if (i < n) out[i] = s[t] + s[t + 1] + s[t + 2];
}
