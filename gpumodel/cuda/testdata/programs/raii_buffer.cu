#include <iostream>
#include <string>
#include <sstream>
#include <stdexcept>
#include <vector>

template <typename T>
class Buffer {
  T *p_ = nullptr;
  size_t n_;
  std::string name_;

 public:
  explicit Buffer(size_t n, const std::string &name = "buffer") : n_(n), name_(name) {
    if (cudaMalloc(&p_, n * sizeof(T)))
      throw std::runtime_error("no memory");
  }

  ~Buffer() {
    cudaFree(p_);
    std::cout << "freed " + name_ + "/" + std::to_string(n_) << '\n';
  }

  T *get() const { return p_; }

  std::vector<T> read() const;
};

template <typename T>
std::vector<T> Buffer<T>::read() const {
  std::vector<T> v(n_);
  cudaMemcpy(v.data(), p_, n_ * sizeof(T), cudaMemcpyDeviceToHost);
  return v;
}

namespace kernels {
__global__ void squares(long *v) { v[threadIdx.x] = threadIdx.x * threadIdx.x; }
}  // namespace kernels

int main() {
  try {
    Buffer<long> a(6, "a"), b(1);
    kernels::squares<<<1, 6>>>(a.get());
    std::ostringstream out;
    for (const auto &v : a.read())
      out << std::hex << v << ",";
    std::cout << out.str() << std::string(5, '-') << std::endl;
  } catch (const std::exception &e) {
    std::cerr << e.what();
  }
}
