// Streams run in order: each call has finished when it returns.
typedef struct CUstream_st { int priority; } *cudaStream_t;
typedef struct CUevent_st { long time; bool recorded, untimed; } *cudaEvent_t;
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum {
  cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2, cudaHostAllocWriteCombined = 4,
  cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1, cudaHostRegisterMapped = 2, cudaMemAttachGlobal = 1, cudaMemAttachHost = 2,
  cudaStreamDefault = 0, cudaStreamNonBlocking = 1, cudaEventDefault = 0, cudaEventBlockingSync = 1, cudaEventDisableTiming = 2,
  cudaDeviceScheduleAuto = 0, cudaDeviceScheduleBlockingSync = 4, cudaDeviceMapHost = 8, cudaCpuDeviceId = -1,
  cudaComputeModeDefault = 0, cudaComputeModeProhibited = 2
};
#define cudaStreamPerThread ((cudaStream_t)0)

enum { __onDevice, __managed, __pinned };
cudaError_t __allocate(void **pointer, size_t bytes, int where);
template <class T> cudaError_t cudaMalloc(T **pointer, size_t bytes) { return __allocate((void **)pointer, bytes, __onDevice); }
template <class T> cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t) { return cudaMalloc(pointer, bytes); }
template <class T> cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned = 1) { return __allocate((void **)pointer, bytes, __managed); }
template <class T> cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned = 0) { return __allocate((void **)pointer, bytes, __pinned); }
template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned) { return cudaMallocHost(pointer, bytes); }
template <class T> cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned) { return *pointer = (T *)host, __status(); }
template <class T> cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(pointer, *pitch * height);
}
cudaError_t cudaFree(void *), cudaFreeHost(void *), cudaHostRegister(void *, size_t, unsigned), cudaMemGetInfo(size_t *free, size_t *total);
cudaError_t cudaFreeAsync(void *memory, cudaStream_t) { return cudaFree(memory); }
cudaError_t cudaHostUnregister(void *) { return __status(); }

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind), cudaMemset(void *to, int value, size_t bytes);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t = 0);
cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t = 0) { return cudaMemset(to, value, bytes); }
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, cudaMemcpyKind kind) {
  cudaError_t error = __status(width > toPitch || width > fromPitch ? cudaErrorInvalidPitchValue : cudaSuccess);
  for (size_t row = 0; row < height && !error; row++) error = cudaMemcpy((char *)to + row * toPitch, (char *)from + row * fromPitch, width, kind);
  return error;
}
cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t = 0) {
  return cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, kind);
}
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  cudaError_t error = __status();
  for (size_t row = 0; row < height && !error; row++) error = cudaMemset((char *)to + row * pitch, value, width);
  return error;
}

cudaError_t __checkSymbol(const void *address);
template <class T> cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  cudaError_t error = __checkSymbol(&symbol);
  return error ? error : cudaMemcpy((char *)&symbol + offset, from, bytes, kind);
}
template <class T> cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  cudaError_t error = __checkSymbol(&symbol);
  return error ? error : cudaMemcpy(to, (char *)&symbol + offset, bytes, kind);
}
template <class T> cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t = 0) {
  return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}
template <class T> cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) { return *pointer = (void *)&symbol, __checkSymbol(&symbol); }
template <class T> cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) { return *bytes = sizeof(T), __checkSymbol(&symbol); }

enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaMemoryAdvise { cudaMemAdviseSetReadMostly = 1, cudaMemAdviseSetPreferredLocation = 3, cudaMemAdviseSetAccessedBy = 5 };
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int device, cudaStream_t = 0) { return __status(); }
cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation, unsigned flags, cudaStream_t = 0) { return __status(); }
template <class Place> cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, Place) { return __status(); }

cudaError_t cudaDeviceSynchronize(), cudaDeviceReset();
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaGetDeviceCount(int *count) { return *count = 1, __status(); }
cudaError_t cudaGetDevice(int *device) { return *device = 0, __status(); }
cudaError_t cudaSetDevice(int device) { return __status(device ? cudaErrorInvalidDevice : cudaSuccess); }
cudaError_t cudaSetDeviceFlags(unsigned) { return __status(); }
cudaError_t cudaDriverGetVersion(int *version) { return *version = CUDA_VERSION, cudaSuccess; }
cudaError_t cudaRuntimeGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }
cudaError_t cudaProfilerStart() { return __status(); }
cudaError_t cudaProfilerStop() { return __status(); }

cudaError_t cudaStreamCreate(cudaStream_t *stream) { return *stream = new CUstream_st, __status(); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) { return cudaStreamCreate(stream); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned, int) { return cudaStreamCreate(stream); }
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) { return *least = 0, *greatest = -5, __status(); }
cudaError_t cudaStreamDestroy(cudaStream_t) { return __status(); }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamQuery(cudaStream_t) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return __status(); }
cudaError_t cudaLaunchHostFunc(cudaStream_t, void (*call)(void *), void *data) { return cudaDeviceSynchronize(), call(data), __status(); }
cudaError_t cudaStreamAddCallback(cudaStream_t stream, void (*call)(cudaStream_t, cudaError_t, void *), void *data, unsigned) {
  return call(stream, cudaDeviceSynchronize(), data), __status();
}
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = 0) { return *event = new CUevent_st{0, false, (flags & 2) != 0}, __status(); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) { return cudaEventCreate(event, flags); }
cudaError_t cudaEventDestroy(cudaEvent_t) { return __status(); }
long __eventTime();
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t = 0) {
  if (event) event->time = __eventTime(), event->recorded = true;
  return __status(event ? cudaSuccess : cudaErrorInvalidResourceHandle);
}
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaDeviceSynchronize(); }
cudaError_t cudaEventQuery(cudaEvent_t) { return cudaDeviceSynchronize(); }
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  if (!start || !stop || !start->recorded || !stop->recorded || start->untimed || stop->untimed) return __status(cudaErrorInvalidResourceHandle);
  return __nanoseconds(), *milliseconds = (stop->time - start->time) / 1e6, __status();
}

#define __PROPERTIES(X) \
  X(int, major, ComputeCapabilityMajor) X(int, minor, ComputeCapabilityMinor) X(int, multiProcessorCount, MultiProcessorCount) \
  X(int, warpSize, WarpSize) X(int, maxThreadsPerBlock, MaxThreadsPerBlock) X(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor) \
  X(int, maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor) X(int, regsPerBlock, MaxRegistersPerBlock) \
  X(int, regsPerMultiprocessor, MaxRegistersPerMultiprocessor) X(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock) \
  X(size_t, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin) X(size_t, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor) \
  X(size_t, reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock) X(size_t, totalConstMem, TotalConstantMemory) X(size_t, memPitch, MaxPitch) \
  X(size_t, textureAlignment, TextureAlignment) X(int, clockRate, ClockRate) X(int, memoryClockRate, MemoryClockRate) \
  X(int, memoryBusWidth, GlobalMemoryBusWidth) X(int, l2CacheSize, L2CacheSize) X(int, asyncEngineCount, AsyncEngineCount) \
  X(int, deviceOverlap, GpuOverlap) X(int, concurrentKernels, ConcurrentKernels) X(int, canMapHostMemory, CanMapHostMemory) \
  X(int, unifiedAddressing, UnifiedAddressing) X(int, managedMemory, ManagedMemory) X(int, concurrentManagedAccess, ConcurrentManagedAccess) \
  X(int, cooperativeLaunch, CooperativeLaunch) X(int, ECCEnabled, EccEnabled) X(int, integrated, Integrated) X(int, computeMode, ComputeMode) \
  X(int, kernelExecTimeoutEnabled, KernelExecTimeout) X(int, pciBusID, PciBusId) X(int, pciDeviceID, PciDeviceId) X(int, pciDomainID, PciDomainId) \
  X(int, tccDriver, TccDriver) X(int, isMultiGpuBoard, IsMultiGpuBoard) X(int, pageableMemoryAccess, PageableMemoryAccess)
#define __PROPERTY_FIELD(T, field, attribute) T field;
#define __PROPERTY_ATTRIBUTE(T, field, attribute) cudaDevAttr##attribute,
#define __PROPERTY_FILL(T, field, attribute) p->field = __property(#field);
#define __PROPERTY_CASE(T, field, attribute) case cudaDevAttr##attribute: *value = p.field; break;
struct cudaDeviceProp { char name[256]; size_t totalGlobalMem; int maxThreadsDim[3], maxGridSize[3]; __PROPERTIES(__PROPERTY_FIELD) };
enum cudaDeviceAttr {
  cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
  __PROPERTIES(__PROPERTY_ATTRIBUTE)
};
long __property(const char *name, int axis = 0);
void __deviceName(char *to);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *p, int device) {
  if (device) return __status(cudaErrorInvalidDevice);
  __deviceName(p->name);
  p->totalGlobalMem = __property("totalGlobalMem");
  for (int axis = 0; axis < 3; axis++) p->maxThreadsDim[axis] = __property("maxThreadsDim", axis), p->maxGridSize[axis] = __property("maxGridSize", axis);
  __PROPERTIES(__PROPERTY_FILL)
  return cudaSuccess;
}
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp p;
  cudaError_t error = cudaGetDeviceProperties(&p, device);
  switch (attribute) {
    __PROPERTIES(__PROPERTY_CASE)
    default: *value = attribute < 3 ? p.maxThreadsDim[attribute] : p.maxGridSize[attribute - 3];
  }
  return error;
}
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *) { return cudaGetDevice(device); }

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout };
cudaError_t cudaDeviceSetLimit(cudaLimit, size_t) { return __status(); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return __status(); }
cudaError_t cudaFuncSetCacheConfig(const void *, cudaFuncCache) { return __status(); }
cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute, int value);
int __blocksPerSM(const void *kernel, int blockSize, size_t sharedBytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize, size_t sharedBytes) {
  return *blocks = __blocksPerSM(kernel, blockSize, sharedBytes), __status();
}
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, const void *kernel, size_t sharedBytes = 0, int limit = 0) {
  int most = 0, largest = __property("maxThreadsPerBlock");
  for (int size = limit > 0 ? min(limit, largest) : largest; size > 0; size = (size - 1) / 32 * 32) {
    int blocks = __blocksPerSM(kernel, size, sharedBytes);
    if (blocks * size > most) most = blocks * size, *blockSize = size, *gridSize = blocks * __property("multiProcessorCount");
  }
  return __status();
}
