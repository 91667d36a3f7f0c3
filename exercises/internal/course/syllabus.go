package course

import (
	"fmt"
	"slices"
	"strings"
)

// Lesson is a notebook of the course.
type Lesson struct {
	Number int
	// Part tells apart the lessons that continue one with the same number. It is "", or a letter from "b".
	Part      string
	Title     string
	Exercises []string // their ids, in the lesson's order
}

// Label returns what the course calls the lesson, such as "8b".
func (l Lesson) Label() string { return fmt.Sprint(l.Number, l.Part) }

// FilePrefix returns how the name of the lesson's notebook starts, such as "08b-".
func (l Lesson) FilePrefix() string { return fmt.Sprintf("%02d%s-", l.Number, l.Part) }

// firstCUDALesson is the number from which the lessons are in CUDA C in both courses.
const firstCUDALesson = 10

// Lessons returns the syllabus. A test holds the notebooks to it.
func Lessons() []Lesson { return lessons }

var lessons = []Lesson{
	{1, "", "Threads, blocks and the global index", []string{
		"predict-element", "thread-count", "index-1d", "owner-1d", "predict-launch-shape",
	}},
	{2, "", "Choosing a launch, and guards", []string{
		"predict-blocks", "block-count", "spare-threads", "predict-no-guard", "guard-1d", "multiply",
	}},
	{3, "", "Two and three dimensions, and a card's limits", []string{
		"grid-2d", "predict-pixel", "index-2d", "index-3d", "predict-big-block", "block-fits",
	}},
	{4, "", "Warps and divergence", []string{
		"predict-idle-lanes", "warp-count", "warp-lane", "predict-two-threads", "whole-warps", "split-warps",
		"predict-split-warps",
	}},
	{5, "", "SMs, waiting blocks and waves", []string{
		"predict-five-blocks", "idle-sms", "predict-waiting", "predict-waves", "wave-count",
	}},
	{6, "", "Occupancy and latency hiding", []string{
		"predict-hiding", "predict-resident", "occupancy-warps",
	}},
	{6, "b", "Registers and shared memory as limits", []string{
		"predict-registers", "occupancy-registers", "predict-shared", "occupancy-shared", "tune-block-size",
	}},
	{7, "", "Coalescing and grid-stride loops", []string{
		"predict-sectors", "sector-count", "grid-stride", "several-elements",
	}},
	{8, "", "Shared memory, races and barriers", []string{
		"stencil", "predict-barrier", "shared-stencil",
	}},
	{8, "b", "Counting and summing together", []string{
		"predict-lost-update", "histogram", "predict-rounds", "reduction",
	}},
	{8, "c", "Banks, and a transpose", []string{
		"predict-banks", "bank-conflicts", "transpose",
	}},
	{8, "d", "The matrix product and the roofline", []string{
		"plain-matmul", "predict-ceiling",
	}},
	{8, "e", "Tiles", []string{
		"predict-tile-loads", "tiled-matmul",
	}},
	{9, "", "Your own card: choose and defend a launch", []string{
		"predict-fastest", "predict-own-card", "choose-launch",
	}},
	{10, "", "Whole programs in CUDA C", []string{
		"scale-add", "predict-unsigned", "difference",
	}},
	{11, "", "Find the bugs", []string{
		"bug-allocation", "bug-direction", "bug-refused", "predict-luck", "bug-luck",
	}},
	{12, "", "Which launch is faster?", []string{
		"predict-bound", "predict-more-blocks", "predict-second-wave", "fewer-atomics",
	}},
	{13, "", "Host code and error checks", []string{
		"host-add", "predict-error-place", "host-errors", "host-chain",
	}},
	{14, "", "Reduction to the end, with shuffles", []string{
		"predict-shuffle", "warp-sums", "total-sum",
	}},
	{15, "", "Atomics and privatisation", []string{
		"largest", "predict-private", "private-histogram",
	}},
	{16, "", "Convolution and constant memory", []string{
		"convolve-1d", "predict-halo", "convolve-2d",
	}},
	{17, "", "Tiling matrices of any shape", []string{
		"predict-steps", "matmul-any-shape",
	}},
	{17, "b", "Coarsening", []string{
		"predict-coarse", "matmul-coarse",
	}},
	{18, "", "Scan", []string{
		"predict-scan", "add-offsets", "block-scan", "compact",
	}},
	{19, "", "Sparse matrices", []string{
		"predict-row-length", "csr-rows", "ell-rows", "csr-warps",
	}},
	{20, "", "Copies and streams", []string{
		"predict-overlap", "stream-event", "stream-pipeline",
	}},
	{21, "", "Speed up a slow kernel", []string{
		"speed-up-1", "predict-next-step", "speed-up-2", "speed-up-3",
	}},
}

// IsReserved reports whether an instructor's exercise may not have an id. Only those of the first release are, since
// an assignment that had taken a later one must keep working.
func IsReserved(id string) bool { return slices.Contains(strings.Fields(reserved), id) }

const reserved = `bank-conflicts block-count block-fits choose-launch grid-2d grid-stride guard-1d histogram idle-sms
	index-1d index-2d index-3d multiply occupancy-registers occupancy-shared occupancy-warps owner-1d predict-banks
	predict-big-block predict-blocks predict-element predict-fastest predict-five-blocks predict-idle-lanes
	predict-launch-shape predict-no-guard predict-registers predict-resident predict-sectors predict-shared
	predict-split-warps predict-two-threads predict-waiting predict-waves reduction sector-count several-elements
	spare-threads split-warps stencil thread-count tiled-matmul transpose tune-block-size warp-count warp-lane
	wave-count whole-warps`
