package engine

import "syscall"

// preferHugePages saves most of the page faults of a large array, which otherwise
// take a third of a short launch's time.
func preferHugePages(data []byte) {
	_ = syscall.Madvise(data, syscall.MADV_HUGEPAGE) // it is only advice
}
