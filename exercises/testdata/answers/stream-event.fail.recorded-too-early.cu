// Mistake: race
void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done, second);
    makeLeft(first);
    makeRight(second);
    cudaStreamWaitEvent(first, done, 0);
    combine(first);
    cudaEventDestroy(done);
}
