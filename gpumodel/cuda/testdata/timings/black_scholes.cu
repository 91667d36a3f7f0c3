// Black-Scholes call prices averaged over a range of volatilities: in doubles, in floats, with fast intrinsics,
// and with fast intrinsics on a grid of only eight blocks.
#include <cuda_runtime.h>
#include <math.h>
#include <vector>

#define SCENARIOS 12

struct Option {
    float spot;
    float strike;
    float years;
};

__device__ double normalDouble(double d) {
    return 0.5 * erfc(-d * 0.7071067811865476);
}

__global__ void priceDouble(const Option *options, float *prices, int n, double rate) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) {
        double spot = options[i].spot;
        double strike = options[i].strike;
        double years = options[i].years;
        double total = 0.0;
        for (int s = 0; s < SCENARIOS; s++) {
            double sigma = 0.1 + 0.02 * s;
            double d1 = (log(spot / strike) + (rate + 0.5 * sigma * sigma) * years) / (sigma * sqrt(years));
            double d2 = d1 - sigma * sqrt(years);
            total += spot * normalDouble(d1) - strike * exp(-rate * years) * normalDouble(d2);
        }
        prices[i] = (float)(total / SCENARIOS);
    }
}

__device__ float normalFloat(float d) {
    return 0.5f * erfcf(-d * 0.70710678f);
}

__global__ void priceFloat(const Option *options, float *prices, int n, float rate) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) {
        Option o = options[i];
        float total = 0.0f;
        for (int s = 0; s < SCENARIOS; s++) {
            float sigma = 0.1f + 0.02f * s;
            float drift = (rate + 0.5f * sigma * sigma) * o.years;
            float d1 = (logf(o.spot / o.strike) + drift) / (sigma * sqrtf(o.years));
            float d2 = d1 - sigma * sqrtf(o.years);
            total += o.spot * normalFloat(d1) - o.strike * expf(-rate * o.years) * normalFloat(d2);
        }
        prices[i] = total / SCENARIOS;
    }
}

// The polynomial approximation of Abramowitz and Stegun.
__device__ inline float normalFast(float d) {
    float k = __fdividef(1.0f, 1.0f + 0.2316419f * fabsf(d));
    float poly = k * (0.31938153f + k * (-0.35656378f + k * (1.78147794f + k * (-1.82125598f + k * 1.33027443f))));
    float tail = 0.39894228f * __expf(-0.5f * d * d) * poly;
    return d > 0.0f ? 1.0f - tail : tail;
}

__global__ void priceFast(const Option *options, float *prices, int n, float rate) {
    for (int i = blockDim.x * blockIdx.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        Option o = options[i];
        float logRatio = __logf(__fdividef(o.spot, o.strike));
        float root = o.years * rsqrtf(o.years);
        float discounted = o.strike * __expf(-rate * o.years);
        float total = 0.0f;
        for (int s = 0; s < SCENARIOS; s++) {
            float sigma = 0.1f + 0.02f * s;
            float d1 = __fdividef(logRatio + (rate + 0.5f * sigma * sigma) * o.years, sigma * root);
            total += o.spot * normalFast(d1) - discounted * normalFast(d1 - sigma * root);
        }
        prices[i] = total * (1.0f / SCENARIOS);
    }
}

int main() {
    const int n = 200000;
    std::vector<Option> book(n);
    for (int i = 0; i < n; i++) {
        book[i].spot = 80.0f + (i * 37 % 400) * 0.1f;
        book[i].strike = 70.0f + (i * 11 % 61);
        book[i].years = 0.25f * (1 + i % 12);
    }
    Option *options;
    float *prices;
    cudaMalloc(&options, n * sizeof(Option));
    cudaMalloc(&prices, n * sizeof(float));
    cudaMemcpy(options, book.data(), n * sizeof(Option), cudaMemcpyHostToDevice);

    int blocks = (n + 127) / 128;
    priceDouble<<<blocks, 128>>>(options, prices, n, 0.03);
    priceFloat<<<blocks, 128>>>(options, prices, n, 0.03f);
    priceFast<<<blocks, 128>>>(options, prices, n, 0.03f);
    priceFast<<<8, 512>>>(options, prices, n, 0.03f);
    return cudaDeviceSynchronize();
}
