// Each block sorts its own numbers: by swapping neighbours, by a bitonic network, by counting, and by one thread.
const int BLOCK = 256;
const int BLOCKS = 132;

__device__ int numberOf(unsigned i) { return (i * i * 2654435761u >> 16) * BLOCK + i % BLOCK; }

__device__ void order(int *s, int low, int high) {
    if (s[low] > s[high]) {
        int kept = s[low];
        s[low] = s[high];
        s[high] = kept;
    }
}

__global__ void neighbours(int *out) {
    __shared__ int s[BLOCK];
    int me = threadIdx.x;
    s[me] = numberOf(blockIdx.x * BLOCK + me);
    __syncthreads();
    for (int round = 0; round < BLOCK; round++) {
        if (me % 2 == round % 2 && me + 1 < BLOCK) order(s, me, me + 1);
        __syncthreads();
    }
    out[blockIdx.x * BLOCK + me] = s[me];
}

__global__ void bitonic(int *out) {
    __shared__ int s[BLOCK];
    int me = threadIdx.x;
    s[me] = numberOf(blockIdx.x * BLOCK + me);
    __syncthreads();
    for (int size = 2; size <= BLOCK; size *= 2) {
        for (int gap = size / 2; gap > 0; gap /= 2) {
            int other = me ^ gap;
            if (other > me && (me & size) == 0) order(s, me, other);
            if (other > me && (me & size) != 0) order(s, other, me);
            __syncthreads();
        }
    }
    out[blockIdx.x * BLOCK + me] = s[me];
}

__global__ void counting(int *out) {
    __shared__ int s[BLOCK];
    int mine = numberOf(blockIdx.x * BLOCK + threadIdx.x);
    s[threadIdx.x] = mine;
    __syncthreads();
    int rank = 0;
    for (int k = 0; k < BLOCK; k++) {
        if (s[k] < mine) rank++;
    }
    out[blockIdx.x * BLOCK + rank] = mine;
}

__global__ void insertion(int *out) {
    int *s = out + blockIdx.x * BLOCK;
    for (int k = 0; k < BLOCK; k++) {
        int next = numberOf(blockIdx.x * BLOCK + k);
        int at = k;
        for (; at > 0 && s[at - 1] > next; at--) s[at] = s[at - 1];
        s[at] = next;
    }
}

int main() {
    int *out;
    cudaMalloc(&out, BLOCKS * BLOCK * sizeof(int));
    neighbours<<<BLOCKS, BLOCK>>>(out);
    bitonic<<<BLOCKS, BLOCK>>>(out);
    counting<<<BLOCKS, BLOCK>>>(out);
    insertion<<<16, 1>>>(out);
    return cudaDeviceSynchronize();
}
