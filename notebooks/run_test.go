package notebooks_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/kernel/worker"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// The test binary is also the worker that saved answers are tried in.
func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

// save writes the lessons in a folder, and returns that.
func save(t *testing.T, lessons []lesson) string {
	folder := t.TempDir()
	for _, l := range lessons {
		if err := l.WriteFile(filepath.Join(folder, l.name)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func progressOf(t *testing.T, lessons []lesson) exercises.Standings {
	remote := trial.Remote{Command: testenv.WorkerCommand()}
	defer remote.Close()
	standings, err := exercises.ProgressIn(save(t, lessons), func(request trial.Request) (trial.Result, error) {
		return remote.Try(t.Context(), request)
	})
	if err != nil || standings.Warnings != nil {
		t.Fatal(err, standings.Warnings)
	}
	return standings
}

// run runs a lesson in a folder, and returns all that it shows in words.
func (l lesson) run(t *testing.T, folder string) string {
	t.Helper()
	if err := kernel.Run(t.Context(), l.Notebook, kernel.RunOptions{Folder: folder}); err != nil {
		t.Fatalf("%s: %v", l.name, err)
	}
	var shown strings.Builder
	for _, cell := range l.Cells {
		for _, output := range cell.Outputs {
			shown.WriteString(output.Text + output.Data.Text("text/plain") + "\n")
		}
	}
	return shown.String()
}

func isFigure(output ipynb.Output) bool { return output.Data.Text("image/svg+xml") != "" }

func TestLessonsRunUnsolved(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		folder := save(t, lessons)
		for _, l := range lessons {
			shown := l.run(t, folder)
			testenv.Says(t, shown, shownByLesson[l.label]...)
			figures := 0
			for _, cell := range l.Cells {
				draws := slices.ContainsFunc(cell.Outputs, isFigure)
				if draws {
					figures++
				}
				if strings.Contains(cell.Source, "charts.") && !draws {
					t.Errorf("%s draws no figure for\n%s", l.name, cell.Source)
				}
				if id := exerciseOf(cell); id != "" {
					requireHints(t, cell, id)
					testenv.Says(t, shown, "○ "+id+": not answered yet.")
				}
			}
			if figures == 0 {
				t.Errorf("%s draws no figure", l.name)
			}
		}
	})
}

// requireHints looks under the verdict of a cell that has run.
func requireHints(t *testing.T, cell ipynb.Cell, id string) {
	verdict := cell.Outputs[len(cell.Outputs)-1].Data.Text("text/markdown")
	if !strings.HasPrefix(id, "predict-") {
		testenv.Says(t, verdict, "<summary>Hint 1 of", "<summary>Hint 2 of")
	}
	if word := goWords.FindString(verdict); word != "" && strings.HasPrefix(cell.Source, "%%cuda") {
		t.Errorf("the hints of %s in CUDA C have %q", id, word)
	}
}

// shownByLesson has what the prose of a lesson says that its cells will show.
var shownByLesson = map[string][]string{
	"0":  {"0 solved, 0 wrong"},
	"2":  {"Out-of-bounds at", "`Y[0]`, which nothing had written"},
	"3":  {"12 taken more than once"},
	"8":  {"Race at", "A stepper"},
	"8b": {"Race at", "A stepper"},
	"10": {"the last square: 1521", "threadIdx.x - 1 is 4294967295", "62.5% of lanes at work"},
	"11": {"Out-of-bounds at", "Invalid-pointer at", "Launch at", "Race at", "The sum is 496"},
	"12": {
		"38 µs           12 million bytes, at 320 GB/s",
		"the slower uses 1 of the 40 SMs, and the faster uses 4",
		"`parity<<<2, 1>>>` is about 1.9 times as fast",
		"the slower uses 3 of the 16 SMs",
		"the slower uses 2 of the 16 SMs",
		"bound by atomics that meet",
	},
	"13": {"out of memory", "at once: no error", "an illegal memory access"},
	"14": {"= 528", "To speed up `eachWarp`: The launch is near the memory's limit"},
	"15": {"`evenSpread` is about", "`privatised` is about"},
	"16": {"7 9 10 11 11"},
	"17": {"`tiled` is about", "There are few bank conflicts, but many accesses"},
	"18": {"Race at"},
	"19": {"7% of lanes at work"},
	"20": {"copy in   800 µs", "Race at"},
	"21": {"about 2.1 ms, bound by waits that are not hidden"},
}

func TestLessonsPassWithTheirSolutions(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		for _, l := range lessons[1:] {
			var passes []string
			for i, cell := range l.Cells {
				if id := exerciseOf(cell); id != "" {
					l.Cells[i].Source = solved(t, cell, id)
					passes = append(passes, "✓ "+id+": right.")
				}
			}
			testenv.Says(t, l.run(t, ""), passes...)
		}
		for _, e := range progressOf(t, lessons).Exercises {
			if e.Status != exercises.Solved {
				t.Errorf("with its solution, %s is %s (%s)", e.ID, e.Status, e.Mistake)
			}
		}
	})
}

// solved returns a cell with the solution in place of its starter.
func solved(t *testing.T, cell ipynb.Cell, id string) string {
	e, err := exercises.Find(id)
	if err != nil {
		t.Fatal(err)
	}
	path := "../exercises/testdata/solutions/" + id
	switch {
	case !strings.HasPrefix(cell.Source, "%%cuda"):
		return strings.Replace(cell.Source, e.Starter, testenv.Read(t, path+".go.txt"), 1)
	case e.CUDAStarter != "":
		return strings.Replace(cell.Source, e.CUDAStarter, testenv.Read(t, path+".cu"), 1)
	}
	_, answer, _ := strings.Cut(testenv.Read(t, path+".go.txt"), "=")
	return strings.Replace(cell.Source, `""`, strings.TrimSpace(answer), 1)
}

func TestEveryExerciseRunsAloneAfterARestart(t *testing.T) {
	for _, l := range lessonsOf(t, courses["go"]) {
		for _, cell := range l.Cells {
			if id := exerciseOf(cell); id != "" {
				cell.Source = solved(t, cell, id)
				alone := lesson{Notebook: ipynb.New(cell), name: id}
				testenv.Says(t, alone.run(t, ""), "✓ "+id+": right.")
			}
		}
	}
}

// The closing lesson draws the estimate after each of its steps.
func TestTheClosingFigureHasTheSolutionsEstimates(t *testing.T) {
	lessons := lessonsOf(t, courses["cuda"])
	estimate := regexp.MustCompile(`Estimated time of the kernels: ([\d.]+) µs`)
	starter, _ := exercises.Find("speed-up-1")
	sources := []string{starter.CUDAStarter + "\nint touched;"}
	for _, step := range []string{"1", "2", "3"} {
		sources = append(sources, testenv.Read(t, "../exercises/testdata/solutions/speed-up-"+step+".cu"))
	}
	var bars []string
	for _, source := range sources {
		figure := estimate.FindStringSubmatch(exercises.Check("speed-up-1", exercises.CUDA(source)).Message)[1]
		microseconds, _ := strconv.ParseFloat(figure, 64)
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", microseconds), 64)
		bars = append(bars, fmt.Sprint(rounded))
	}
	testenv.Says(t, lessons[len(lessons)-1].text(), "{"+strings.Join(bars, ", ")+", 13}")
}
