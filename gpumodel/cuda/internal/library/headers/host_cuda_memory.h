// The CUDA runtime's memory: allocating, copying and setting it. Package host carries out the functions without a
// body, and checks their pointers and sizes. The rest are written on top of those.

// Package host knows these by their numbers.
enum {
  __onDevice,
  __managed,
  __pinned,
};

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};

// Allocating and freeing.

// __allocate puts in *pointer the address of new memory, which is __onDevice, __managed or __pinned.
cudaError_t __allocate(void **pointer, size_t bytes, int where);

template <class T>
cudaError_t cudaMalloc(T **pointer, size_t bytes) {
  return __allocate((void **)pointer, bytes, __onDevice);
}

template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
  return cudaMalloc(pointer, bytes);
}

template <class T>
cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return __allocate((void **)pointer, bytes, __managed);
}

template <class T>
cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
  return __allocate((void **)pointer, bytes, __pinned);
}

template <class T>
cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
  return cudaMallocHost(pointer, bytes);
}

// Host and device share one address space.
template <class T>
cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned flags) {
  *pointer = (T *)host;
  return __status();
}

template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  const size_t row_alignment = 512;
  *pitch = (width + row_alignment - 1) / row_alignment * row_alignment;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaFree(void *memory);
cudaError_t cudaFreeHost(void *memory);
cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream) { return cudaFree(memory); }
cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *memory) { return __status(); }
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);

// Copying and setting.

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0);
cudaError_t cudaMemset(void *to, int value, size_t bytes);

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream = 0) {
  return cudaMemset(to, value, bytes);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  bool rows_fit = width <= to_pitch && width <= from_pitch;
  cudaError_t error = __status(rows_fit ? cudaSuccess : cudaErrorInvalidPitchValue);
  for (size_t row = 0; row < height && !error; row++) {
    error = cudaMemcpy((char *)to + row * to_pitch, (char *)from + row * from_pitch, width, kind);
  }
  return error;
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0) {
  return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  cudaError_t error = __status();
  for (size_t row = 0; row < height && !error; row++) {
    error = cudaMemset((char *)to + row * pitch, value, width);
  }
  return error;
}

// Symbols, which are __device__ and __constant__ variables. Host code may take their addresses but not read them.

// __checkSymbol reports a finding, and returns an error, unless the address is that of a symbol.
cudaError_t __checkSymbol(const void *address);

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  cudaError_t error = __checkSymbol(&symbol);
  if (error) {
    return error;
  }
  return cudaMemcpy((char *)&symbol + offset, from, bytes, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  cudaError_t error = __checkSymbol(&symbol);
  if (error) {
    return error;
  }
  return cudaMemcpy(to, (char *)&symbol + offset, bytes, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
  *pointer = (void *)&symbol;
  return __checkSymbol(&symbol);
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
  *bytes = sizeof(T);
  return __checkSymbol(&symbol);
}

// Hints about managed memory, which have no effect here.

enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost,
};

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseSetPreferredLocation = 3,
  cudaMemAdviseSetAccessedBy = 5,
};

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t bytes, int device, cudaStream_t stream = 0) {
  return __status();
}

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t bytes, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream = 0) {
  return __status();
}

// The location is a device's number up to CUDA 12, and a cudaMemLocation from CUDA 13.
template <class Location>
cudaError_t cudaMemAdvise(const void *memory, size_t bytes, cudaMemoryAdvise advice, Location location) {
  return __status();
}
