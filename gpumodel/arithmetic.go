package gpumodel

import (
	"math"
	"math/big"
	"math/bits"
)

// A student may type any number, and must get an explanation in place of a
// result that has wrapped around. So sums and products of sizes saturate: they
// stop at tooMany, which then breaks whichever limit it is compared with.

// tooMany is where sums and products saturate. It exceeds every real limit.
const tooMany = math.MaxInt

// times multiplies sizes without wrapping. A size below one gives zero.
func times(sizes ...int) int {
	product := 1
	for _, size := range sizes {
		if size <= 0 {
			return 0
		}
		high, low := bits.Mul(uint(product), uint(size))
		if high != 0 || low > tooMany {
			product = tooMany
		} else {
			product = int(low)
		}
	}
	return product
}

// plus adds sizes of zero or more without wrapping.
func plus(a, b int) int {
	if a > tooMany-b {
		return tooMany
	}
	return a + b
}

// exactProduct is for messages, which quote the true figure however large.
func exactProduct(sizes ...int) *big.Int {
	product := big.NewInt(1)
	for _, size := range sizes {
		product.Mul(product, big.NewInt(int64(size)))
	}
	return product
}

// ceilDiv returns how many units it takes to hold n, or 0 if either is below one.
func ceilDiv(n, unit int) int {
	if n <= 0 || unit <= 0 {
		return 0
	}
	return (n-1)/unit + 1
}

// roundUp raises n to a multiple of unit.
func roundUp(n, unit int) int { return times(ceilDiv(n, unit), unit) }

// exceeds reports whether n breaks a limit, where zero is no limit.
func exceeds(n, limit int) bool { return limit > 0 && n > limit }

// capped lowers n to a limit, where zero is no limit.
func capped(n, limit int) int {
	if exceeds(n, limit) {
		return limit
	}
	return n
}

// largest returns the greatest n in [low, high] that satisfies ok, or low-1.
// Once ok fails, it must fail for every greater n. It is a binary search that,
// unlike sort.Search, also takes a range that ends at tooMany.
func largest(low, high int, ok func(n int) bool) int {
	found := low - 1
	for found < high {
		middle := high - (high-found-1)/2
		if ok(middle) {
			found = middle
		} else {
			high = middle - 1
		}
	}
	return found
}
