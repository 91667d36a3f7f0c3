// Mistake: race
// Says: may start before both parts are made
void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    makeLeft(first);
    makeRight(second);
    combine(first);
}
