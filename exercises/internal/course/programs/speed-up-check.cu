#include "check.h"

void squaredDistances(const float *points, const float *query, float *result, int count, int length);

static float *onDevice(const std::vector<float> &values) {
    float *device;
    cudaMalloc(&device, values.size() * sizeof(float));
    cudaMemcpy(device, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
    return device;
}

int main(int argc, char **argv) {
    int count = atoi(argv[1]), length = atoi(argv[2]);
    std::vector<float> points = someNumbers<float>(count * length, 1), query = someNumbers<float>(length, 777);
    // Halves show a lost fraction, and their sums are still exact in any order.
    for (float &value : query) value += 0.5f;

    std::vector<float> result(count, -999), want(count);
    const float *p = points.data(), *q = query.data();
    for (int row = 0; row < count; row++) {
        float sum = 0;
        for (int k = 0; k < length; k++) {
            float d = p[row * length + k] - q[k];
            sum += d * d;
        }
        want[row] = sum;
    }

    float *deviceResult = onDevice(result);
    squaredDistances(onDevice(points), onDevice(query), deviceResult, count, length);
    cudaMemcpy(result.data(), deviceResult, count * sizeof(float), cudaMemcpyDeviceToHost);
    return differs("result", result.data(), want, 1e-5) || pass();
}
