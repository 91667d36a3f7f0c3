package cuda_test

import (
	"encoding/csv"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// This test holds the estimate to times that were measured on an H100. The README in testdata/timings has the method.

// A timedLaunch has both its times, in microseconds.
type timedLaunch struct {
	name                string
	measured, estimated float64
}

// timedFamilies runs each program of a folder, and returns its launches.
func timedFamilies(t *testing.T, folder string) (families [][]timedLaunch) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(folder, "h100.csv")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for rows = rows[1:]; len(rows) > 0; {
		var family []timedLaunch
		program := rows[0][0]
		for i, launch := range runRivals(t, filepath.Join(folder, program)) {
			row := rows[0]
			rows = rows[1:]
			measured, err := strconv.ParseFloat(row[3], 64)
			if err != nil || row[0] != program || row[1] != strconv.Itoa(i) {
				t.Fatalf("launch %d of %s has the row %q", i, program, row)
			}
			name := program + " " + row[1] + " " + row[2]
			estimated := launch.Estimate.Microseconds
			family = append(family, timedLaunch{name: name, measured: measured, estimated: estimated})
		}
		families = append(families, family)
	}
	return families
}

func runRivals(t *testing.T, path string) []*cuda.Launch {
	t.Helper()
	program := compile(t, read(t, path))
	result, err := program.Run(cuda.Options{Untraced: true})
	if err != nil || !result.OK() || len(result.Launches) == 0 {
		t.Fatalf("%s: %v\n%v", path, err, result)
	}
	return result.Launches
}

func TestEstimatesAgreeWithAnH100(t *testing.T) {
	for _, folder := range []string{"testdata/timings", "testdata/timings/aside"} {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			var launches, near, pairs, ordered int
			for _, family := range timedFamilies(t, folder) {
				for _, slow := range family {
					launches++
					if slow.estimated <= 2*slow.measured && slow.measured <= 2*slow.estimated {
						near++
					} else {
						t.Logf("%s took %g µs, and is estimated at %g", slow.name, slow.measured, slow.estimated)
					}
					for _, fast := range family {
						if slow.measured < 1.5*fast.measured {
							continue
						}
						pairs++
						if slow.estimated > fast.estimated {
							ordered++
						} else {
							t.Logf("%s is slower than %s, but not by the estimate", slow.name, fast.name)
						}
					}
				}
			}
			t.Logf("%d of %d launches are within a factor of two; %d of %d pairs are in order",
				near, launches, ordered, pairs)
			if 100*near < 90*launches || 100*ordered < 95*pairs {
				t.Error("at least 90% of launches must be near, and 95% of pairs in order")
			}
		})
	}
}
