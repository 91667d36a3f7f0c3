// Mistake: race
void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    cudaEvent_t done;
    cudaEventCreate(&done);
    makeLeft(first);
    cudaEventRecord(done, first);
    makeRight(second);
    cudaEventRecord(done, second);
    cudaStreamWaitEvent(second, done, 0);
    combine(second);
    cudaEventDestroy(done);
}
