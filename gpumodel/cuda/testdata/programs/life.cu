#include <stdio.h>
#include <stdint.h>
#include <utility>

#define W 12
#define AT(x, y) ((((y) + W) % W) * W + ((x) + W) % W)

enum class Cell : uint8_t {
  Dead,
  Alive
};

__global__ void life(const Cell *in, Cell *out) {
  int x = threadIdx.x, y = threadIdx.y, n = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) {
      if (!dx && !dy)
        continue;
      n += static_cast<int>(in[AT(x + dx, y + dy)]);
    }
  out[AT(x, y)] = n == 3 || (n == 2 && in[AT(x, y)] == Cell::Alive) ? Cell::Alive : Cell::Dead;
}

int main() {
  Cell h[W * W] = {}, *a, *b;
  for (int i : {1, W + 2, 2 * W, 2 * W + 1, 2 * W + 2})
    h[i] = Cell::Alive;
  cudaMalloc(&a, sizeof h);
  cudaMalloc(&b, sizeof h);
  cudaMemcpy(a, h, sizeof h, cudaMemcpyDefault);
  for (int t = 0; t < 9; t++) {
    life<<<1, {W, W}>>>(a, b);
    std::swap(a, b);
  }
  cudaMemcpy(h, a, sizeof h, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 6 * W; i++) {
    putchar(".#"[(int)h[i]]);
    if (i % W == W - 1)
      putchar('\n');
  }
}
