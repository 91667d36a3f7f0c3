namespace detail {
__device__ inline int exclusive(const int *scan, int i) {
    return i ? scan[i - 1] : 0;
}
}

__global__ void keepPositive(const int *in, const int *kept, int *out, int n) {
    const int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i >= n) return;
    if (const int place = detail::exclusive(kept, i); place != kept[i]) {
        out[place] = in[i];
    }
}
