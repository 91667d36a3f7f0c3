#include <iostream>
#include <vector>
#include <limits>

__managed__ bool changed;

__global__ void relax(const int2 *edges, int m, const int *level, int *next, int depth) {
  int e = threadIdx.x;
  if (e >= m)
    return;
  int2 uv = edges[e];
  if (level[uv.x] == depth && level[uv.y] > depth) {
    atomicMin(next + uv.y, depth + 1);
    changed = true;
  }
}

int main() {
  std::vector<std::vector<int>> adj = {{1, 2}, {3}, {3, 4}, {5}, {5}, {}, {0}};
  std::vector<int2> edges;
  for (size_t u = 0; u < adj.size(); ++u)
    for (int v : adj[u])
      edges.push_back(make_int2(u, v));
  std::vector<int> level(adj.size(), std::numeric_limits<int>::max());
  level[0] = 0;
  int2 *de;
  int *dl, *dn;
  size_t bytes = level.size() * sizeof(int);
  cudaMalloc(&de, edges.size() * sizeof(int2));
  cudaMalloc(&dl, bytes);
  cudaMalloc(&dn, bytes);
  cudaMemcpy(de, edges.data(), edges.size() * sizeof(int2), cudaMemcpyHostToDevice);
  cudaMemcpy(dn, level.data(), bytes, cudaMemcpyHostToDevice);
  int depth = 0;
  do {
    changed = false;
    cudaMemcpy(dl, dn, bytes, cudaMemcpyDeviceToDevice);
    relax<<<1, 32>>>(de, edges.size(), dl, dn, depth++);
    cudaDeviceSynchronize();
  } while (changed);
  cudaMemcpy(level.data(), dn, bytes, cudaMemcpyDeviceToHost);
  for (auto it = level.begin(); it != level.end(); ++it)
    std::cout << *it << " ";
  std::cout << "\n";
}
