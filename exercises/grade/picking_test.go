package grade_test

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Answers to block-count.
const (
	wrongCount   = "func blockCount(n, size int) int { return n / size }\n"
	starterCount = "func blockCount(n int,\n\tblockSize int,\n) int {\n\t/* to do */ return 0 // later\n}\n"
	rightCountC  = "int blockCount(int n, int size) { return (n - 1) / size + 1; }\n"
	wrongCountC  = "int blockCount(int n, int size) { return n / size; }\n"
	starterC     = "__host__ __device__ int blockCount(int n, int blockSize)\n{ return 0; }\n"
	usesUp       = "func blockCount(n, size int) int { return up(n, size) }\n"
	usesUpC      = "int blockCount(int n, int size) { return up(n, size); }\n"
	cuda         = "%%cuda\n"
)

// withCell returns a notebook that has those code cells, and then one of another type.
func withCell(last ipynb.Cell, code ...string) string {
	n, err := ipynb.Parse([]byte(notebook(code...)))
	if err != nil {
		panic(err)
	}
	n.Cells = append(n.Cells, last)
	data, err := n.Marshal()
	if err != nil {
		panic(err)
	}
	return string(data)
}

func markdown(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: source} }

func inNotebook(cells ...string) files { return files{"lab.ipynb": notebook(cells...)} }

// handIns are one student's files each. A note of "" means that nothing is to be said.
var handIns = map[string]struct {
	files  files
	passes bool
	note   string
}{
	"starter last":           {inNotebook(rightCount, starterCount), true, ""},
	"starter in CUDA C last": {inNotebook(rightCount, cuda+starterC), true, ""},
	"starter in Go last":     {inNotebook(cuda+rightCountC, starterCount), true, ""},
	"starter in a later file": {
		files{"a.cu": rightCountC, "b.ipynb": notebook(starterCount), "c.cu": starterC}, true, "",
	},
	"one answer twice": {
		files{"a.go": rightCount, "b.ipynb": notebook("// again\n" + strings.ReplaceAll(rightCount, "{ ", "{\n"))},
		true, "",
	},
	"two answers": {
		inNotebook(wrongCount, rightCount), true,
		"`blockCount` has 2 different answers, and the last counts: cell 2. Not graded: cell 1.",
	},
	"two files": {
		files{"a.ipynb": notebook(rightCount), "b.ipynb": notebook(wrongCount)}, false,
		"the last counts: cell 1 of b.ipynb. Not graded: cell 1 of a.ipynb.",
	},
	"two files of one name": {
		files{"draft/a.go": wrongCount, "final/a.go": rightCount}, true, "final/a.go. Not graded: line 1 of",
	},
	"two answers, of which the last ends its worker": {
		inNotebook(rightCount, "func blockCount(n, b int) int {\nvar all [][]byte\n"+
			"for { all = append(all, make([]byte, 1<<20)) } }"),
		false, "the last counts: cell 2.",
	},
	"two languages": {inNotebook(wrongCount, cuda+rightCountC), true, "Not graded: cell 1 (in Go)."},
	"two files that differ in a helper": {
		files{
			"a.go": usesUp + "func up(a, b int) int { return a / b }",
			"b.go": usesUp + "func up(a, b int) int { return (a+b-1) / b }",
		},
		true, "2 different answers",
	},

	"Markdown": {
		files{"lab.ipynb": withCell(markdown("My answer:\n```go\n"+rightCount+"```"), starterCount)}, false,
		"An answer for `blockCount` in cell 2 was not graded: it is a Markdown cell",
	},
	"raw": {
		files{"lab.ipynb": withCell(ipynb.Cell{Type: "raw", Source: cuda + rightCountC}, wrongCount)}, false,
		"it is a raw cell",
	},
	"Markdown that quotes the answer": {files{"lab.ipynb": withCell(markdown(rightCount), rightCount)}, true, ""},
	"Markdown with the starter":       {files{"lab.ipynb": withCell(markdown(starterCount), starterCount)}, false, ""},
	"Markdown that names it": {
		files{"lab.ipynb": withCell(markdown("Write `func blockCount(n, b int) int`, for {1, 2}."), starterCount)},
		false, "",
	},
	"misspelt": {
		inNotebook(starterCount, strings.Replace(rightCount, "blockCount", "blokcCount", 1)), false,
		"`blokcCount` in cell 2 was not graded: if it is the answer, its name must be `blockCount`.",
	},
	"misspelt in CUDA C": {
		files{"a.cu": strings.Replace(rightCountC, "blockCount", "block_count", 1)}, false, "`block_count` in a.cu",
	},
	"a file of another kind": {
		files{"lab.ipynb": notebook(starterCount), "answer.cpp": rightCountC}, false,
		"in answer.cpp was not graded: it is not a notebook, a .go file or a .cu file",
	},
	"a scan":             {files{"a.go": starterCount, "scan.pdf": "%PDF-1.4"}, false, "cannot look inside scan.pdf"},
	"a report beside it": {files{"a.go": rightCount, "report.pdf": "%PDF-1.4", "README.md": "# Lab"}, true, ""},
	"a string": {
		inNotebook("exercises.Check(\"block-count\", exercises.CUDA(`" + rightCountC + "`))"), false, "in a string",
	},

	"no magic": {inNotebook("__device__ " + rightCountC), true, ""},
	"plain C":  {inNotebook(rightCountC), true, ""},
	"plain C with a helper": {
		inNotebook("static int up(int a, int b)\n{ return (a + b - 1) / b; }", usesUpC),
		true, "",
	},
	"writefile": {inNotebook("%%writefile lab.cu\n" + rightCountC), true, ""},

	"writefile after a comment": {inNotebook("#@title Lab\n%%writefile -a 'my lab.cu'\n" + rightCountC), true, ""},

	"before GoNB's main": {inNotebook(rightCount + "\n%%\nprintln(blockCount(1, 1))"), true, ""},

	"cu after a comment": {inNotebook("# Lab 1\n%%cu\n" + rightCountC), true, ""},
	"a header": {
		files{"a.cu": "#include \"lib/up.cuh\"\n" + usesUpC, "up.cuh": "int up(int a, int b) { return (a+b-1)/b; }"},
		true, "",
	},
	"a helper in another file": {
		files{"a.go": usesUp, "b.go": "func up(a, b int) int { return (a+b-1) / b }"}, true, "",
	},
	"a namesake in another file": {
		files{
			"a.ipynb": notebook("func up(a, b int) int { return 1 }"),
			"b.ipynb": notebook(usesUp, "func up(a, b int) int { return (a+b-1) / b }"),
			"c.ipynb": notebook("func up(a, b int) int { return 2 }"),
		},
		true, "",
	},
	"helpers in earlier CUDA C cells": {
		inNotebook(
			cuda+"int up(int a, int b) { return 0; }",
			cuda+"#define size 7\n#define ONE (TWO - 1)\n#define TWO 2\nconst int less = 1;\n"+
				"int up(int a, int b) { return (a + b - less) / b; }\nint main() { broken }",
			cuda+"const int less = 0;\nint up(int a, int b);\n"+
				"int blockCount(int n, int size) { return ONE * up(n, size) + less; }",
			cuda+"int up(int a, int b) { return 0; }"),
		true, "",
	},
	"a helper only in a later CUDA C cell": {
		inNotebook(cuda+usesUpC, cuda+"int up(int a, int b) { return (a+b-1)/b; }"), false, "",
	},
	"a draft in an unclosed #if 0": {inNotebook(cuda+rightCountC, cuda+"#if 0\n"+wrongCountC), true, ""},
}

var tag = regexp.MustCompile(`<[^>]*>`)

func withoutBackquotes(text string) string { return strings.ReplaceAll(text, "`", "") }

func TestWhatIsPickedAndWhatIsSaid(t *testing.T) {
	class := files{}
	for student, handIn := range handIns {
		class[student+".zip"] = zipped(t, handIn.files)
	}
	job := grade.Job{
		Submissions: writeFolder(t, class),
		Exercises:   []string{"block-count"},
		Out:         filepath.Join(t.TempDir(), "out"),
	}
	results, err := grader.Grade(t.Context(), job)
	if err != nil || len(results.Students) != len(handIns) {
		t.Fatal(results, err)
	}
	notes := readNotes(t, job)
	summary := strings.Join(results.Warnings, "\n")
	for _, s := range results.Students {
		t.Run(s.Student, func(t *testing.T) {
			want := handIns[s.Student]
			checked, err := grader.Check(t.Context(), "block-count", writeFolder(t, want.files))
			if err != nil {
				t.Fatal(err)
			}
			if s.Marks[0].Passed != want.passes || checked.Passed != want.passes {
				t.Errorf("the mark is %+v, and the check says %v", s.Marks[0], checked)
			}
			if want.note == "" && notes[s.Student] != "" {
				t.Errorf("there is nothing to say, but got %q", notes[s.Student])
			}
			page := html.UnescapeString(tag.ReplaceAllString(readOutput(t, job, s.Feedback), ""))
			for _, text := range []string{notes[s.Student], summary, checked.Message, page} {
				testenv.Says(t, withoutBackquotes(text), withoutBackquotes(want.note))
			}
		})
	}
}

// A lesson has prose, examples and other exercises, none of which may be taken for an answer.
func TestTheCourseAsHandedOutRaisesNoNotes(t *testing.T) {
	solved := files{}
	for language, pattern := range map[string]string{"go": "*.ipynb", "cuda": "cuda/*.ipynb"} {
		course := files{}
		for _, path := range testenv.Glob(t, "../../notebooks/"+pattern) {
			course[filepath.Base(path)] = testenv.Read(t, path)
		}
		solved[language+".zip"] = zipped(t, course)
	}
	var ids []string
	var solutions []string
	for _, e := range exercises.List() {
		ids = append(ids, e.ID)
		path := "../testdata/solutions/" + e.ID
		if inGo, err := os.ReadFile(path + ".go.txt"); err == nil {
			solutions = append(solutions, string(inGo))
		} else {
			solutions = append(solutions, "%%cuda --check "+e.ID+"\n"+testenv.Read(t, path+".cu"))
		}
	}
	// Each of these lacks half of the answers, and has all the other names.
	for half, name := range []string{"even.ipynb", "odd.ipynb"} {
		var cells []string
		for i := half; i < len(solutions); i += 2 {
			cells = append(cells, solutions[i])
		}
		solved[name] = notebook(cells...)
	}
	results, err := grader.Grade(t.Context(), grade.Job{
		Submissions: writeFolder(t, solved),
		Exercises:   ids,
		Out:         filepath.Join(t.TempDir(), "out"),
	})
	if err != nil || len(results.Students) != len(solved) {
		t.Fatal(results, err)
	}
	for _, s := range results.Students {
		if s.Status != grade.Graded || len(s.Notes) > 0 {
			t.Errorf("%s is %s: %q", s.Student, s.Status, s.Notes)
		}
	}
}
