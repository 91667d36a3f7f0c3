package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func (b *bench) grading() {
	peer := b.python("nbgrader_bench.py")
	each := peer["seconds"] / peer["submissions"]
	rows := []string{fmt.Sprintf("nbgrader | %.0f | %.1f | %.0f | | ", peer["submissions"], peer["seconds"], each*1e3)}
	for _, students := range []int{300, 3000} {
		class := filepath.Join(b.scratch, fmt.Sprint(students))
		ids, err := writeClass(class, students)
		b.err = cmp.Or(b.err, err)
		start := time.Now()
		command, _ := b.run(b.program, "grade", class, "--exercises", strings.Join(ids, ","), "-o", class+"-results")
		if seconds := time.Since(start).Seconds(); b.err == nil {
			rows = append(rows, fmt.Sprintf("warpbook | %d | %.1f | %.0f | %.0f× | %s", students, seconds, seconds/float64(students)*1e3, each*float64(students)/seconds, peakMemory(command.ProcessState)))
		}
	}
	b.table("Grading | Submissions | Seconds | ms each | Faster by | Largest process", rows...)
}

// peakMemory reads a field that only Unix systems have. Linux counts it in KiB.
func peakMemory(state *os.ProcessState) string {
	if peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss"); peak.IsValid() {
		return fmt.Sprintf("%d MiB", peak.Int()>>10)
	}
	return "not measured"
}

// writeClass writes notebooks that all differ, each with a sample answer to every
// exercise, right or wrong. It returns the exercises' ids.
func writeClass(dir string, students int) ([]string, error) {
	samples, err := os.ReadFile("exercises/testdata/answers.jsonl")
	if err != nil {
		return nil, err
	}
	answers := map[string][]string{}
	for line := range strings.Lines(string(samples)) {
		var sample struct{ Exercise, Source string }
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			return nil, err
		}
		answers[sample.Exercise] = append(answers[sample.Exercise], sample.Source)
	}
	ids, random := slices.Sorted(maps.Keys(answers)), rand.New(rand.NewPCG(1, 1))
	for student := range students {
		notebook := ipynb.New()
		for _, id := range ids {
			source := answers[id][random.IntN(len(answers[id]))]
			source = strings.Replace(source, "{\n", fmt.Sprintf("{\n\t_ = %d\n", student), 1)
			notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
		}
		if err := notebook.WriteFile(filepath.Join(dir, fmt.Sprintf("student%d.ipynb", student))); err != nil {
			return nil, err
		}
	}
	return ids, nil
}
