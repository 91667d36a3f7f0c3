// Package strip runs the loops of host code many turns at a time. It is only a fast path: it reports nothing, and
// whatever it is not sure of, it leaves to package host, which takes one turn at a time.
//
// A strip is up to 512 turns of one loop. The body runs once for all of them, and each operation works on a [value]
// that has a number for every turn. Counters and addresses mostly rise by a fixed step, and then cost nothing for each
// turn.
//
// The turns of a strip must all go the way that the first goes. So the strip is cut short before the first turn that
// branches otherwise, or that would need a check: one that leaves an array, reads an unset value or divides by zero. If
// that is the first turn, or the way leads to something with no compiled form here, such as printf, the strip is given
// up.
//
// Nothing changes while a strip runs. What it reads and writes is kept in a [place] for each variable and each run of
// elements. At the end, the places show whether the turns depended on each other in a way that was not foreseen. Only
// then are the results of the remaining turns written. The host goes on with the next turn, and finds its fault, if
// any.
//
// The files follow that order:
//
//	loop.go                                   one strip from start to end, and when another is worth trying
//	statement.go, expression.go, call.go      the closures for the tree
//	value.go, operator.go, kernels.go         arithmetic on all the turns
//	place.go, sum.go                          variables, and what one turn hands to the next
//	memory.go, scatter.go, overlap.go         arrays
//	inner.go                                  loops within the strip's own
//	random.go                                 rand
package strip
