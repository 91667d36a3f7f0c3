package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// gradingSection grades a class and a very large class, beside nbgrader.
func gradingSection(b *bench) error {
	nbgrader, err := b.python("nbgrader_bench.py")
	if err != nil {
		return err
	}
	answers, err := sampleAnswers()
	if err != nil {
		return err
	}
	exercises := strings.Join(slices.Sorted(maps.Keys(answers)), ",")

	t := newTable("Grading", "Submissions", "Seconds", "ms each", "Faster by", "Largest process")
	addRow := func(grader string, submissions, seconds float64, fasterBy, memory string) {
		millisecondsEach := 1000 * seconds / submissions
		t.add(grader, decimal(submissions, 0), decimal(seconds, 1), decimal(millisecondsEach, 0), fasterBy, memory)
	}
	addRow("nbgrader", nbgrader["submissions"], nbgrader["seconds"], "", "")
	nbgraderRate := nbgrader["submissions"] / nbgrader["seconds"]

	for _, students := range []int{300, 3000} {
		class := filepath.Join(b.scratch, strconv.Itoa(students))
		if err := writeClass(class, students, answers); err != nil {
			return err
		}
		done, err := b.run(b.program, "grade", class, "--exercises", exercises, "-o", class+"-results")
		if err != nil {
			return err
		}
		rate := float64(students) / done.seconds
		addRow("warpbook", float64(students), done.seconds, decimal(rate/nbgraderRate, 0)+"×", peakMemory(done.state))
	}
	fmt.Println(t)
	return nil
}

// peakMemory reads a field that only Unix systems have. Linux counts it in KiB.
func peakMemory(state *os.ProcessState) string {
	peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss")
	if !peak.IsValid() {
		return "not measured"
	}
	return fmt.Sprintf("%d MiB", peak.Int()>>10)
}

// sampleAnswers returns the tests' answers, right and wrong, by exercise.
func sampleAnswers() (map[string][]string, error) {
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
	return answers, nil
}

// writeClass writes a notebook for each student, with one of the answers to every exercise.
func writeClass(dir string, students int, answers map[string][]string) error {
	exercises := slices.Sorted(maps.Keys(answers))
	random := rand.New(rand.NewPCG(1, 1))
	for student := range students {
		notebook := ipynb.New()
		for _, id := range exercises {
			source := answers[id][random.IntN(len(answers[id]))]
			// A statement of the student's own makes every notebook differ.
			source = strings.Replace(source, "{\n", fmt.Sprintf("{\n\t_ = %d\n", student), 1)
			notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
		}
		path := filepath.Join(dir, fmt.Sprintf("student%d.ipynb", student))
		if err := notebook.WriteFile(path); err != nil {
			return err
		}
	}
	return nil
}
