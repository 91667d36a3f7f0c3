void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

static void follow(cudaStream_t waiter, cudaStream_t leader) {
    cudaEvent_t event;
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaEventRecord(event, leader);
    cudaStreamWaitEvent(waiter, event);
    cudaEventDestroy(event);
}

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    cudaStream_t third;
    cudaStreamCreate(&third);
    makeRight(first);
    makeLeft(second);
    follow(third, first);
    follow(third, second);
    combine(third);
    follow(first, third);
    follow(second, third);
    cudaStreamDestroy(third);
}
