// Package warp runs device code a warp at a time, as a card does.
//
// Each function is compiled once, from its ir tree to a tree of Go closures. A
// closure does its operation for all 32 lanes of a warp. It takes its operands from
// registers, which hold a value for each lane, and leaves its result in another.
//
// A warp has a mask of the lanes that are active, and control flow only changes that
// mask. An "if" runs one branch with the lanes for which its condition held, then the
// other with the rest, and joins them again. A loop turns until no lane is left in it.
//
// Blocks run one after another, and so do the warps of a block, until some lanes have
// to wait: at a barrier, for others at a shuffle, or in a loop. Those lanes are parked
// with their registers, others run, and later they enter the kernel again at the place
// where they left it. Every access to global, shared or constant memory goes to package
// engine, which checks and counts it, before the data is moved here.
//
// The files follow that order:
//
//	register.go, warp.go          the state of a running warp
//	compile.go, local.go          functions, and where their variables live
//	statement.go, expression.go   the closures for the tree, with loop.go, arithmetic.go,
//	                              fused.go, float16.go, access.go, copy.go and call.go
//	builtin.go                    library functions with no body, with crosslane.go,
//	                              atomic.go and printf.go
//	path.go, resume.go            how lanes are parked and go on; meeting.go, tile.go and
//	                              poll.go say when, and badwait.go words what goes wrong
//	traits.go, wait.go            which code can wait, and manner.go what the engine is told
//	device.go, launch.go          a launch, with block.go, backwards.go and usage.go
//	unset.go                      values that were never set, with unsetlanes.go,
//	                              unsetmemory.go, choice.go and forgive.go
//	library.go, curand.go         Thrust's kernels, and cuRAND's numbers
//	virtual.go, heap.go           virtual calls, and a kernel's malloc
//	wholeblock.go                 the fast path, which runs a whole block at once
//	profile.go                    the counts for each line
//	record.go                     the steps for the stepper, with scope.go, shown.go
//	                              and elements.go
package warp
