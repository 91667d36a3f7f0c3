void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    void (*makers[2])(cudaStream_t) = {makeRight, makeLeft};
    cudaStream_t streams[2] = {first, second};
    cudaEvent_t done[2];
    for (int k = 0; k < 2; ++k) {
        cudaEventCreateWithFlags(&done[k], cudaEventDisableTiming);
        makers[k](streams[k]);
        cudaEventRecord(done[k], streams[k]);
    }
    for (cudaEvent_t event : done) {
        cudaStreamWaitEvent(second, event);
        cudaEventDestroy(event);
    }
    combine(second);
}
