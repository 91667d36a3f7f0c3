package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// MaxListedThreads is the largest launch whose threads are visited one by one,
// by [Launch.EachThread] and [Launch.Branch].
const MaxListedThreads = 1 << 26

// Launch is CUDA's <<<grid, block>>>, with what the kernel needs of an SM.
type Launch struct {
	Grid      Dim3 `json:"grid"`   // in blocks
	Block     Dim3 `json:"block"`  // in threads
	Regs      int  `json:"regs"`   // registers for each thread; 0 if not known
	SharedMem int  `json:"smem"`   // bytes of shared memory for each block, static and dynamic
	OptIn     bool `json:"opt_in"` // the kernel asked for more than the default shared memory
}

// Launch1D returns <<<blocks, threads>>>.
func Launch1D(blocks, threads int) Launch { return NewLaunch(Dim(blocks), Dim(threads)) }

// NewLaunch returns <<<grid, block>>>.
func NewLaunch(grid, block Dim3) Launch { return Launch{Grid: grid, Block: block} }

// Cover returns the smallest launch of such blocks that has a thread for each
// element of data.
func Cover(data, block Dim3) Launch {
	grid := Dim3{
		X: ceilDiv(data.X, max(block.X, 1)),
		Y: ceilDiv(data.Y, max(block.Y, 1)),
		Z: ceilDiv(data.Z, max(block.Z, 1)),
	}
	return NewLaunch(grid, block)
}

// WithRegs returns the launch for a kernel of so many registers a thread.
func (l Launch) WithRegs(regs int) Launch {
	l.Regs = regs
	return l
}

// WithSharedMem returns the launch with so many bytes of shared memory a block.
func (l Launch) WithSharedMem(bytes int) Launch {
	l.SharedMem = bytes
	return l
}

// WithOptIn returns the launch for a kernel that has raised its limit on shared
// memory, as cudaFuncSetAttribute does.
func (l Launch) WithOptIn() Launch {
	l.OptIn = true
	return l
}

// Threads returns the number of threads in all, as [Dim3.Count] does.
func (l Launch) Threads() int { return times(l.Grid.Count(), l.Block.Count()) }

// span is the launch's size along each axis, in threads.
func (l Launch) span() Dim3 {
	return Dim3{
		X: times(l.Grid.X, l.Block.X),
		Y: times(l.Grid.Y, l.Block.Y),
		Z: times(l.Grid.Z, l.Block.Z),
	}
}

// EachThread calls visit for every thread: block by block, and x first in both.
// A card promises no such order.
func (l Launch) EachThread(visit func(t Thread)) error {
	if err := l.checkListable(); err != nil {
		return err
	}
	blockSize := l.Block.Count()
	for block := range l.Grid.Count() {
		t := Thread{BlockIdx: l.Grid.unflatten(block), BlockDim: l.Block, GridDim: l.Grid}
		for thread := range blockSize {
			halt.Poll()
			t.ThreadIdx = l.Block.unflatten(thread)
			visit(t)
		}
	}
	return nil
}

// checkListable says why the threads cannot be visited one by one, if they cannot.
func (l Launch) checkListable() error {
	if err := l.checkHasThreads(); err != nil {
		return err
	}
	if l.Threads() > MaxListedThreads {
		return fmt.Errorf("%s has %s, and at most %d can be visited one by one; try fewer blocks",
			l.CUDA(), l.threadsInWords(), MaxListedThreads)
	}
	return nil
}

func (l Launch) checkHasThreads() error {
	if l.Threads() == 0 {
		return fmt.Errorf("%s has no threads: %s", l.CUDA(), everyAxisPositive)
	}
	return nil
}

// everyAxisPositive is the rule that an empty launch or empty data breaks.
const everyAxisPositive = "every axis must be at least 1, which gpumodel.Dim sees to for unused ones"

// threadsInWords returns "256 threads", with the true count however large.
func (l Launch) threadsInWords() string {
	if l.Threads() < tooMany {
		return prose.Count(l.Threads(), "thread")
	}
	return exactProduct(l.Grid.X, l.Grid.Y, l.Grid.Z, l.Block.X, l.Block.Y, l.Block.Z).String() + " threads"
}

// CUDA prints the launch as CUDA C spells it, such as "<<<2, 128>>>". It leaves
// out shared memory: only the dynamic part of that belongs in a launch.
func (l Launch) CUDA() string {
	return fmt.Sprintf("<<<%s, %s>>>", l.Grid.cuda(), l.Block.cuda())
}

// inWords returns "2 blocks of 128 threads" or "a 4 × 4 grid of 16 × 16 blocks".
func (l Launch) inWords() string {
	rank := max(l.Grid.rank(), l.Block.rank())
	if rank == 1 {
		return prose.Count(l.Grid.X, "block") + " of " + prose.Count(l.Block.X, "thread")
	}
	grid := l.Grid.join(rank, " × ")
	block := l.Block.join(rank, " × ")
	return fmt.Sprintf("%s %s grid of %s blocks", article(l.Grid.X), grid, block)
}

// article returns "a" or "an", as it is said before the number n.
func article(n int) string {
	for n >= 1000 { // Only the group of digits that is said first matters.
		n /= 1000
	}
	startsWithEight := n == 8 || n == 18 || n/10 == 8 || n/100 == 8
	if startsWithEight || n == 11 {
		return "an"
	}
	return "a"
}

func (l Launch) String() string { return l.explain().String() }

// Markdown describes the launch for a notebook.
func (l Launch) Markdown() string { return l.explain().Markdown() }

func (l Launch) explain() *prose.Doc {
	var doc prose.Doc
	if err := l.checkHasThreads(); err != nil {
		doc.Say("%v.", err)
		return &doc
	}
	blockSize := l.Block.Count()
	doc.Lines(
		fmt.Sprintf("`%s` is %s: %s in all.", l.CUDA(), l.inWords(), l.threadsInWords()),
		fmt.Sprintf("A launch has one blockDim, so every block has the same %s, in %s.",
			prose.Count(blockSize, "thread"), prose.Count(warpsFor(blockSize), "warp")))
	return &doc
}
