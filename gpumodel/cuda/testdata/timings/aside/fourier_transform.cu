// The discrete Fourier transform of a real signal. A thread per frequency computes its sines, looks them up in a
// table or rotates a phasor, and the last kernel gives each frequency a whole block.
#include <cuda_runtime.h>
#include <math.h>

#define LEN 1024
#define TWO_PI 6.2831853f

__global__ void dft_direct(const float *signal, float2 *spectrum, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    float re = 0;
    float im = 0;
    for (int t = 0; t < n; t++) {
        float angle = TWO_PI * k * t / n;
        re += signal[t] * cosf(angle);
        im -= signal[t] * sinf(angle);
    }
    spectrum[k] = make_float2(re, im);
}

__global__ void dft_table(const float *signal, const float2 *twiddle, float2 *spectrum, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    float re = 0;
    float im = 0;
    for (int t = 0; t < n; t++) {
        float2 w = twiddle[(k * t) % n];
        re += signal[t] * w.x;
        im += signal[t] * w.y;
    }
    spectrum[k] = make_float2(re, im);
}

__global__ void dft_phasor(const float *signal, const float2 *twiddle, float2 *spectrum, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    float2 step = twiddle[k];
    float c = 1;
    float s = 0;
    float re = 0;
    float im = 0;
    for (int t = 0; t < n; t++) {
        re += signal[t] * c;
        im += signal[t] * s;
        float next = c * step.x - s * step.y;
        s = c * step.y + s * step.x;
        c = next;
    }
    spectrum[k] = make_float2(re, im);
}

__global__ void dft_block(const float *signal, float2 *spectrum, int n)
{
    __shared__ float part_re[128];
    __shared__ float part_im[128];
    int k = blockIdx.x;
    int me = threadIdx.x;
    float re = 0;
    float im = 0;
    for (int t = me; t < n; t += blockDim.x) {
        float angle = TWO_PI * k * t / n;
        re += signal[t] * cosf(angle);
        im -= signal[t] * sinf(angle);
    }
    part_re[me] = re;
    part_im[me] = im;
    __syncthreads();
    if (me == 0) {
        for (int i = 1; i < blockDim.x; i++) {
            re += part_re[i];
            im += part_im[i];
        }
        spectrum[k] = make_float2(re, im);
    }
}

int main(void)
{
    float signal[LEN];
    float2 twiddle[LEN];
    for (int t = 0; t < LEN; t++) {
        float angle = TWO_PI * t / LEN;
        signal[t] = sinf(5 * angle) + 0.5f * cosf(40 * angle);
        twiddle[t] = make_float2(cosf(angle), -sinf(angle));
    }

    float *d_signal;
    float2 *d_twiddle, *d_spectrum;
    cudaMalloc(&d_signal, LEN * sizeof(float));
    cudaMalloc(&d_twiddle, LEN * sizeof(float2));
    cudaMalloc(&d_spectrum, LEN * sizeof(float2));
    cudaMemcpy(d_signal, signal, LEN * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_twiddle, twiddle, LEN * sizeof(float2), cudaMemcpyHostToDevice);

    dft_direct<<<LEN / 128, 128>>>(d_signal, d_spectrum, LEN);
    dft_table<<<LEN / 128, 128>>>(d_signal, d_twiddle, d_spectrum, LEN);
    dft_phasor<<<LEN / 128, 128>>>(d_signal, d_twiddle, d_spectrum, LEN);
    dft_block<<<LEN, 128>>>(d_signal, d_spectrum, LEN);
    return cudaDeviceSynchronize();
}
