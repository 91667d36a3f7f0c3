// The CUDA runtime's streams, events and waits. The simulator runs all work at once and in order, whatever its stream,
// so every wait is cudaDeviceSynchronize. That is when kernels' text and errors reach the host.
// Package host carries out the functions without a body.

typedef struct CUstream_st {
  int priority;
} *cudaStream_t;

typedef struct CUevent_st {
  long time;  // in nanoseconds, when it was last recorded
  bool recorded;
  bool untimed;  // It was created with cudaEventDisableTiming.
} *cudaEvent_t;

#define cudaStreamPerThread ((cudaStream_t)0)

cudaError_t cudaDeviceSynchronize();
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  *stream = new CUstream_st;
  return __status();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) { return cudaStreamCreate(stream); }

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  *least = 0;
  *greatest = -5;
  return __status();
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return __status(); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0) { return __status(); }

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*callback)(void *), void *data) {
  cudaDeviceSynchronize();
  callback(data);
  return __status();
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, void (*callback)(cudaStream_t, cudaError_t, void *), void *data,
                                  unsigned flags) {
  cudaError_t error = cudaDeviceSynchronize();
  callback(stream, error, data);
  return __status();
}

// __eventTime reads the clock like __nanoseconds, but adds no note to the run: recording an event measures nothing yet.
long __eventTime();

cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = 0) {
  bool untimed = (flags & cudaEventDisableTiming) != 0;
  *event = new CUevent_st{0, false, untimed};
  return __status();
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) { return cudaEventCreate(event, flags); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return __status(); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) {
  if (!event) {
    return __status(cudaErrorInvalidResourceHandle);
  }
  event->time = __eventTime();
  event->recorded = true;
  return __status();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) { return cudaDeviceSynchronize(); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaDeviceSynchronize(); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  bool both_recorded = start && stop && start->recorded && stop->recorded;
  if (!both_recorded || start->untimed || stop->untimed) {
    return __status(cudaErrorInvalidResourceHandle);
  }
  __nanoseconds();  // This adds the note that the program's times are not a card's.
  *milliseconds = (stop->time - start->time) / 1e6;
  return __status();
}
