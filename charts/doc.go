// Package charts draws what gpumodel counts. Each figure is one call:
//
//	gpu := gpumodel.MustDevice("T4")
//	charts.Occupancy(gpu, 256, 72, 0)
//
// A notebook shows the [Figure] that a cell ends with, and [Figure.Save] writes
// it as svg, png, pdf, html, csv or pptx:
//
//	charts.Occupancy(gpu, 256, 72, 0).Title("Why 72 registers hurt").Save("occupancy.pptx")
//
// No call returns an error beside its figure. One that cannot be drawn shows
// the reason in its place, and [Figure.Err] and Save return it.
//
// Arguments come in gpumodel's order: device, launch or block size, registers
// for each thread, then bytes of shared memory for each block.
package charts
