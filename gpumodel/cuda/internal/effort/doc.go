// Package effort reckons what each statement of device code costs a warp, for the estimate of a launch's time.
//
// The simulator runs the source as it is written, but a card runs what nvcc makes of it, which is far less. So a
// function is read once, in order, by a few rules that stand for that compiler:
//
//   - An operator is one instruction, and a product with a sum is one. Slow operations have their prices in prices.go.
//   - What is the same in every turn of a loop is done before it. Arithmetic on a loop's counter folds into addresses.
//   - A load that repeats an earlier one is left out.
//   - A loop that only counts is unrolled: wholly if its bounds are constants, and otherwise a few turns at a time.
//   - An instruction starts when its operands are ready. So loads that do not depend on each other make one wait,
//     unless a branch, a barrier or a store that might change them lies between.
//
// A statement is charged with its instructions, and with how much it lengthens the longest chain so far. The executor
// then has only to count how often each statement runs.
package effort
