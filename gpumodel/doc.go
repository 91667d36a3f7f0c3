// Package gpumodel counts what a GPU does with a kernel launch: which thread
// takes which element, how threads form warps, how many blocks fit on a
// streaming multiprocessor (SM), and in how many waves they run.
//
// Start from a [Device] and a [Launch]:
//
//	gpu := gpumodel.MustDevice("T4")
//	launch := gpumodel.Launch1D(2, 128)
//	gpu.Check(launch)
//	gpu.Occupancy(128, 32, 0)
//
// Results are plain data that explain themselves through String and Markdown.
// A launch that a card would refuse is an answer, so [Device.Check] and
// [Device.Occupancy] report it as [Problem] values. A question that has no
// answer, such as the owner of an element outside the data, gives an error.
//
// Sizes come in one order throughout: grid, block, registers for each thread,
// then bytes of shared memory for each block. Zero registers means "not known",
// and limits nothing.
package gpumodel
