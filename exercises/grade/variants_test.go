package grade_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

const variedLab = `version = 1
title = "Lab 1"
seed = 8100000000000081
roster = "class.csv"
[[exercise]]
id = "blocks"
prompt = "How many blocks of {{size}} cover {{n}} elements, on {{card}}?"
variable = "blocks"
key = "gpumodel.Cover(gpumodel.Dim(n), gpumodel.Dim(size)).Grid.X"
vary = { n = { from = 1000, to = 900000 }, size = [128, 256], card = ["a T4", "an H100"] }
[[exercise]]
id = "shift"
points = 2
prompt = "Add {{k}} to each element."
reference = "__global__ void shift(int *v) { int by[1][2] = {{1, 2}}; v[threadIdx.x] += {{k}} * by[0][0]; }"
cases = [{ grid = 1, block = "{{k}}", buffers = ["{{k}}"] }, { grid = 1, block = "{{2 * k}}", buffers = ["{{2 * k}}"] }]
vary.k = { from = 10, to = 500, step = 10 }
`

const classList = `login,name,email
ada,Ada Quill,aq@example.edu
bo,Bo Reed,br@example.edu
cy,Cy Stone,cs@example.edu
`

var variedPrompts = regexp.MustCompile(`(?s)blocks of (\d+) cover (\d+) elements, on an? [TH].*Add (\d+) to`)

// solveVariant returns a released notebook, with the answers that its prompts ask for.
func solveVariant(t *testing.T, path string) string {
	t.Helper()
	match := variedPrompts.FindStringSubmatch(testenv.Read(t, path))
	if match == nil {
		t.Fatalf("the prompts of %s were not filled in", path)
	}
	size, _ := strconv.Atoi(match[1])
	n, _ := strconv.Atoi(match[2])
	question := "// Variant " + variantCode.FindString(testenv.Read(t, path)) + "\nvar blocks"
	return answered(t, path, map[string]string{
		question:               fmt.Sprint("var blocks = ", (n+size-1)/size),
		"%%cuda --check shift": "__global__ void shift(int *v) { v[threadIdx.x] += " + match[3] + "; }",
	})
}

var variantCode = regexp.MustCompile(`[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}`)

// releaseVariants returns the assignment's path, and each student's own right work.
func releaseVariants(t *testing.T) (assignment string, work files) {
	t.Helper()
	lab := strings.Replace(variedLab, "seed", "language = 'cuda'\nseed", 1)
	assignment = filepath.Join(writeFolder(t, files{"lab.toml": lab, "class.csv": classList}), "lab.toml")
	dir, warnings := release(t, assignment)
	if warnings != "" {
		t.Errorf("release warns:\n%s", warnings)
	}
	work = files{}
	for _, student := range []string{"ada", "bo", "cy"} {
		work[student] = solveVariant(t, filepath.Join(dir, student, "lab.ipynb"))
	}
	return assignment, work
}

func TestEachStudentIsGradedOnTheirOwnVariant(t *testing.T) {
	assignment, work := releaseVariants(t)
	testenv.Says(t, runNotebook(t, writeFile(t, "lab.ipynb", work["bo"])), "blocks: answered", "✓ shift")

	// Nobody's variant changes when the class does, or with the list that it is graded by.
	longer := strings.Replace(classList, "ada,", "al,Al Young,ay@example.edu\nada,", 1)
	if err := os.WriteFile(filepath.Join(filepath.Dir(assignment), "class.csv"), []byte(longer), 0o600); err != nil {
		t.Fatal(err)
	}
	job := jobFor(t, assignment, writeFolder(t, files{
		"quillada_1_71_lab.ipynb": work["ada"],
		"reedbo_2_72_lab.ipynb":   variantCode.ReplaceAllString(work["bo"], ""),
	}))
	job.Gradebook = writeFile(t, "export.csv", "Student,ID,SIS Login ID,Lab 1 (7710)\nPoints Possible,,,3\n"+
		"\"Quill, Ada\",1,ada,\n\"Reed, Bo\",2,other,\n")
	results := requireGrades(t, job, grades{"quillada_1": "graded 3", "reedbo_2": "graded 3"})
	if len(results.Warnings) > 0 {
		t.Errorf("there is nothing to warn of, but got %q", results.Warnings)
	}
}

func TestAnothersVariantIsFlagged(t *testing.T) {
	assignment, work := releaseVariants(t)
	cysCode := variantCode.FindString(work["cy"])
	job := jobFor(t, assignment, writeFolder(t, files{
		"ada.ipynb":      work["ada"],
		"bo.ipynb":       work["ada"],
		"cy.ipynb":       variantCode.ReplaceAllString(work["ada"], cysCode),
		"stranger.ipynb": work["bo"],
	}))
	results := requireGrades(t, job,
		grades{"ada": "graded 3", "bo": "graded 0", "cy": "graded 0", "stranger": "graded 0"})
	testenv.Says(t, results.String(),
		"bo: This work bears the code of another's variant, that of ada.",
		"cy: The answer to blocks is wrong for this student's variant, and right for another's",
		"cy: The answer to shift is wrong for this student's variant, and right for another's: that with k = ",
		"stranger: This work fits nobody on the assignment's roster", "released to bo")
	testenv.Says(t, readOutput(t, job, "grades.csv"), "stranger,graded,0,3,pending,pending")
	if notes := results.Students[0].Notes; notes != nil {
		t.Errorf("Ada has the notes %q", notes)
	}
}

func TestWorkFromOtherVariantsThanTodaysIsPending(t *testing.T) {
	assignment, work := releaseVariants(t)
	reseeded := strings.Replace(testenv.Read(t, assignment), "seed = 8", "seed = 7", 1)
	if err := os.WriteFile(assignment, []byte(reseeded), 0o600); err != nil {
		t.Fatal(err)
	}
	job := jobFor(t, assignment, writeFolder(t, files{"ada.ipynb": work["ada"]}))
	testenv.Says(t, mustGrade(t, job).String(), "ada: This work bears a code that is nobody's")
	testenv.Says(t, readOutput(t, job, "grades.csv"), "ada,graded,0,3,pending,pending")
}

func TestAVariantsHiddenDataReachesOnlyTheGrader(t *testing.T) {
	lab := strings.NewReplacer(
		"version = 1", "version = 1\nroster = 'class.csv'",
		`["data"]`, `["data/open.txt", "1.txt", "2.txt", "3.txt"]`+"\nvary.k = [1, 2, 3]",
		`argv = ["data/secret.txt"]`, `argv = ["{{k}}.txt"]`,
	).Replace(doublingLab)
	assignment := writeDoublingLab(t, files{
		"lab.toml": lab, "class.csv": classList, "1.txt": "7770001", "2.txt": "7770002", "3.txt": "7770003",
	})
	dir, _ := release(t, assignment)
	requireAbsent(t, fmt.Sprint(readFolder(t, dir)), "777000")
	results := gradeOnGradescope(t, assignment, "hidden", files{
		"submission/double.cu":     doubling(),
		"submission_metadata.json": `{"users": [{"email": "cs@example.edu"}]}`,
	})
	if results.Score != 2 {
		t.Errorf("got %+v", results)
	}
}

func TestGradescopeSaysWhoseVariantItIs(t *testing.T) {
	assignment, work := releaseVariants(t)
	handIn := func(email string) gradescopeResults {
		return gradeOnGradescope(t, assignment, "after_published", files{
			"submission/lab.ipynb":     work["bo"],
			"submission_metadata.json": fmt.Sprintf(`{"users": [{"email": %q, "id": 7, "name": "Bo Reed"}]}`, email),
		})
	}
	if own := handIn("BR@example.edu"); own.Score != 3 {
		t.Errorf("Bo got %+v", own)
	}
	testenv.Says(t, handIn("aq@example.edu").Output, "not the variant that was released to you")
	testenv.Says(t, handIn("x@example.edu").Output, "Status: incomplete", "not on the assignment's class list")
}

func TestAMistakeInVariantsIsPointedOut(t *testing.T) {
	labWith := func(old, replacement string) string {
		lab := strings.Replace(variedLab, old, replacement, 1)
		return filepath.Join(writeFolder(t, files{"lab.toml": lab, "class.csv": classList}), "lab.toml")
	}
	for _, c := range []struct{ old, replacement, want string }{
		{`roster = "class.csv"`, "", "line 10: to vary an exercise by student, name the class list"},
		{"to = 500", "to = 5", "line 17: k cannot vary"},
		{"Grid.X", "Grid.W", "line 9: the key cannot be computed"},
		{`["{{2 * k}}"]`, `["{{k}}"]`, "That is in the variant with k = "},
	} {
		_, err := grader.Release(t.Context(), labWith(c.old, c.replacement), t.TempDir())
		testenv.Says(t, fmt.Sprint(err), c.want)
	}
	for _, c := range []struct{ old, replacement, want string }{
		{"{{size}}", "{{sise}}", "line 7: {{sise}} was not filled in"},
		{"{{size}}", "some", "line 10: size varies, but nothing that students get has {{size}}"},
		{"seed = 8100000000000081", "seed = 2027", "with a short seed or none, a student can work out"},
		{`key = "gpumodel.Cover(gpumodel.Dim(n), gpumodel.Dim(size)).Grid.X"`, "answer = 4", "its answer does not"},
	} {
		_, warnings := release(t, labWith(c.old, c.replacement))
		testenv.Says(t, warnings, c.want)
	}
}
