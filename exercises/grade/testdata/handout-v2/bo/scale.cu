__constant__ float by[1];
__global__ void scale(const unsigned char *in, float *out, float gain) {
    out[threadIdx.x] = gain * by[0] * in[threadIdx.x];
}
