package course

// The closing lesson's three exercises are one program, with a lower limit on its estimate each time.

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/cudalab"
)

func init() {
	addSpeedUp(1, "More threads", 300, "Only the launch of `addSquares` has to change.",
		"The estimate of `addSquares` is bound by waits, with one warp on the whole card. How many rows could be "+
			"worked on at once?",
		"Its loop over the rows has a grid's stride, so any launch is right. Launch a thread for each row.",
	)
	addSpeedUp(2, "Coalesce the loads", 70,
		"Start from your last answer: copy it in, below this cell's first line.",
		"With a thread for each row, neighbouring lanes are a whole row apart. Give each row a warp instead, "+
			"as in lesson 19.",
		"Launch `count * 32` threads. With the global index `i`, the row is `i / 32`, and the lane takes elements "+
			"`i % 32`, `i % 32 + 32` and so on, into a variable of its own.",
		"Add up the lanes' sums with five shuffles, and let lane 0 store the result.",
	)
	addSpeedUp(3, "Move fewer bytes", 30, "Again copy your last answer in, and keep this cell's first line.",
		"Both kernels are now bound by bandwidth. Which array is written only to be read back once?",
		"Work out each difference where it is squared. Then `subtract`, and the array between the two, can go.",
	)
}

func addSpeedUp(step int, title string, microseconds float64, start string, hints ...string) {
	addProgram(program{
		id:    fmt.Sprint("speed-up-", step),
		title: title,
		calls: "squaredDistances",
		files: "speed-up",
		prompt: fmt.Sprintf("Keep `squaredDistances` right for any sizes, with all its arithmetic in kernels. For "+
			"1024 rows of 1024, bring their estimates on a T4 down to %v µs in all. %s", microseconds, start),
		hints:  hints,
		cases:  [][]int{{37, 45}, {9001, 3}, {3, 20000}, {1024, 1024}},
		sizes:  []string{"count", "length"},
		copied: onlyTheHarnessCopies,
		limit:  cudalab.Entry{Metric: cudalab.Estimate, Amount: microseconds},
	})
}

// onlyTheHarnessCopies counts the points and the query, which go in, and the results, which go in and out.
func onlyTheHarnessCopies(sizes []int) (least, most int) {
	count, length := sizes[0], sizes[1]
	return 0, floatSize * (count*length + length + 2*count)
}
