// Package wholeblock runs all the threads of a block together. It is only a fast path for package warp: it reports
// nothing, and a block of which it is not sure is undone, and run again there, a warp at a time.
//
// A kernel is compiled, with its calls inlined, to closures that each do one operation for the whole block. That alone
// saves little. The gain comes from what blocks have in common:
//
//   - An index such as blockIdx.x*blockDim.x + threadIdx.x is a base, which differs from block to block, plus a
//     [shape], which does not. Arithmetic on it is arithmetic on the base.
//   - So an access has the same [pattern] in every block. Its sectors, its bank conflicts and the quickest way to move
//     its data are worked out once, and its bounds are checked at its two ends.
//   - So the accesses between two barriers are the same in every block too, and are searched for races only once.
//
// Running all the warps in step gives what running them in turn would, as long as no thread uses what another writes
// before the next barrier. That is checked at each barrier, and at the end. Only then does the engine hear of the
// block, and look for races with other blocks.
//
// The files follow that order:
//
//	plan.go, kernel.go, commit.go                what package warp gives, and a block from its start to its end
//	threads.go, value.go, variable.go, memo.go   the state of the running block, with counter.go
//	compile.go, statement.go, expression.go      the closures for the tree, with condition.go, call.go and shuffle.go
//	arithmetic.go, offset.go, fused.go           operations on shapes and on rows, with loops.go and compare.go
//	access.go, pattern.go, move.go               loads and stores, with copy.go and atomic.go
//	buffer.go, use.go, sweep.go                  what is noted of them
//	local.go                                     a thread's own arrays and structs
//	hazard.go                                    the search for races within a block
//	written.go                                   which allocations a launch may write
//	crew.go, ahead.go                            the use of several cores
package wholeblock
