// Marking the primes by trial division: every number against odd numbers only, 32-bit against 64-bit
// arithmetic, and dividing only by a table of small primes.
#include <cuda_runtime.h>

const int LIMIT = 1 << 17;
const int MOST_PRIMES = 128;

template <typename Number>
__global__ void everyNumber(unsigned char *isPrime) {
    Number n = blockIdx.x * blockDim.x + threadIdx.x;
    bool prime = n >= 2;
    for (Number d = 2; d * d <= n; d++) {
        if (n % d == 0) {
            prime = false;
            break;
        }
    }
    isPrime[n] = prime;
}

__global__ void oddOnly(unsigned char *isPrime) {
    unsigned n = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + 1;
    bool prime = n >= 3;
    for (unsigned d = 3; d * d <= n; d += 2) {
        if (n % d == 0) {
            prime = false;
            break;
        }
    }
    isPrime[n - 1] = n == 3;
    isPrime[n] = prime;
}

__global__ void byTable(unsigned char *isPrime, const unsigned *primes, int count) {
    unsigned n = blockIdx.x * blockDim.x + threadIdx.x;
    bool prime = n >= 2;
    for (int k = 0; k < count && primes[k] * primes[k] <= n; k++) {
        if (n % primes[k] == 0) {
            prime = false;
            break;
        }
    }
    isPrime[n] = prime;
}

int main() {
    unsigned hostPrimes[MOST_PRIMES];
    int count = 0;
    for (int n = 2; n * n < LIMIT; n++) {
        int k = 0;
        while (k < count && n % hostPrimes[k] != 0) {
            k++;
        }
        if (k == count) {
            hostPrimes[count] = n;
            count++;
        }
    }
    unsigned *primes;
    unsigned char *isPrime;
    cudaMalloc(&primes, count * sizeof(unsigned));
    cudaMalloc(&isPrime, LIMIT);
    cudaMemcpy(primes, hostPrimes, count * sizeof(unsigned), cudaMemcpyHostToDevice);

    everyNumber<unsigned><<<LIMIT / 256, 256>>>(isPrime);
    everyNumber<unsigned long long><<<LIMIT / 256, 256>>>(isPrime);
    oddOnly<<<LIMIT / 512, 256>>>(isPrime);
    byTable<<<LIMIT / 256, 256>>>(isPrime, primes, count);
    return cudaDeviceSynchronize();
}
