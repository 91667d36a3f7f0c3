__global__ void scaleAdd(float factor, float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * i + 3 < n) {
        float4 p = reinterpret_cast<const float4 *>(x)[i];
        float4 q = reinterpret_cast<float4 *>(y)[i];
        q.x += factor * p.x;
        q.y += factor * p.y;
        q.z += factor * p.z;
        q.w += factor * p.w;
        reinterpret_cast<float4 *>(y)[i] = q;
    } else {
        for (int k = 4 * i; k < n; k++) y[k] += factor * x[k];
    }
}
