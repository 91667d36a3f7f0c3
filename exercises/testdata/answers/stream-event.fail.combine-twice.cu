// Mistake: wrong-calls
void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    cudaEvent_t e;
    cudaEventCreate(&e);
    makeLeft(first);
    makeRight(second);
    cudaEventRecord(e, second);
    cudaStreamWaitEvent(first, e);
    combine(first);
    combine(first);
    cudaEventDestroy(e);
}
