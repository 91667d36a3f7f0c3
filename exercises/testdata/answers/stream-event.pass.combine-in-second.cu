void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    cudaEvent_t e;
    cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
    makeRight(second);
    makeLeft(first);
    cudaEventRecord(e, first);
    cudaStreamWaitEvent(second, e);
    cudaEventDestroy(e);
    combine(second);
}
