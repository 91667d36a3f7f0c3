#include <iostream>
#include <iomanip>
#include <random>
#include <vector>

template <typename T>
__global__ void axpy(T a, const T *x, T *y, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

template <typename T>
void run(std::mt19937 &gen) {
  std::uniform_real_distribution<T> dist(-1.0, 1.0);
  std::vector<T> h(200);
  for (auto &v : h)
    v = dist(gen);
  T *d;
  cudaMalloc(&d, 200 * sizeof(T));
  cudaMemcpy(d, h.data(), 200 * sizeof(T), cudaMemcpyHostToDevice);
  axpy<T><<<1, 128>>>(T(0.3), d, d + 100, 100);
  cudaMemcpy(h.data(), d, 200 * sizeof(T), cudaMemcpyDeviceToHost);
  for (int i = 100; i < 112; i++)
    std::cout << std::setprecision(17) << h[i] << ' ';
  std::cout << std::endl;
}

int main() {
  std::mt19937 gen(42);
  run<float>(gen);
  run<double>(gen);
  std::uniform_int_distribution<> die(1, 6);
  std::default_random_engine e;
  std::mt19937_64 big{7};
  std::normal_distribution<float> bell(0, 1);
  for (int i = 0; i < 4; i++)
    std::cout << die(gen) << die(e) << die(big) << std::fixed << std::setprecision(4) << std::setw(9) << bell(gen)
              << "\n";
}
