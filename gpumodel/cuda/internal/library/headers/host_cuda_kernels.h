// The CUDA runtime's calls about one kernel: its attributes and its occupancy. Package host carries out the functions
// without a body. A launch is not here, because <<<>>> is part of the language.

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual,
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout,
};

// The simulator has no caches, so these have no effect.
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) { return __status(); }
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference) { return __status(); }

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value);

// __blocksPerSM returns how many blocks of a kernel fit on an SM, by their threads and shared memory.
int __blocksPerSM(const void *kernel, int block_size, size_t shared_bytes);

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size,
                                                          size_t shared_bytes) {
  *blocks = __blocksPerSM(kernel, block_size, shared_bytes);
  return __status();
}

// It tries the largest block and then each smaller multiple of a warp, and keeps the first that fills an SM best.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
  int largest = __property("maxThreadsPerBlock");
  if (limit > 0) {
    largest = min(limit, largest);
  }
  int most_threads = 0;
  for (int size = largest; size > 0; size = (size - 1) / 32 * 32) {
    int blocks = __blocksPerSM(kernel, size, shared_bytes);
    if (blocks * size > most_threads) {
      most_threads = blocks * size;
      *block_size = size;
      *grid_size = blocks * __property("multiProcessorCount");
    }
  }
  return __status();
}
