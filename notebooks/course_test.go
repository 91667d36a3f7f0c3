package notebooks_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks"
	"github.com/warpbook/warpbook/notebooks/internal/source"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// A lesson is a notebook of one language's course.
type lesson struct {
	*ipynb.Notebook
	name  string
	label string // such as "8b"; the index has "0"
}

var courses = map[string]fs.FS{"go": notebooks.FS, "cuda": notebooks.CUDA()}

// lessonsOf returns a course, with its index first.
func lessonsOf(t *testing.T, course fs.FS) (lessons []lesson) {
	t.Helper()
	names, _ := fs.Glob(course, "*.ipynb")
	for _, name := range names {
		data, _ := fs.ReadFile(course, name)
		notebook, err := ipynb.Parse(data)
		if err != nil {
			t.Fatal(name, err)
		}
		prefix, _, _ := strings.Cut(name, "-")
		lessons = append(lessons, lesson{notebook, name, strings.TrimPrefix(prefix, "0")})
	}
	if len(lessons) < 19 {
		t.Fatalf("the course is only %q", names)
	}
	return lessons
}

func inBothLanguages(t *testing.T, test func(t *testing.T, lessons []lesson)) {
	for language, course := range courses {
		t.Run(language, func(t *testing.T) { test(t, lessonsOf(t, course)) })
	}
}

// text returns that of all the cells, prose and code, with each run of spaces and line breaks as one space.
func (l lesson) text() string {
	var words []string
	for _, cell := range l.Cells {
		words = append(words, strings.Fields(cell.Source)...)
	}
	return strings.Join(words, " ")
}

var checkOfCell = regexp.MustCompile(`^%%cuda --check (\S+)|\n\nexercises\.Check\("(.+)", \w+\)$`)

// exerciseOf returns the id that a cell checks, or "".
func exerciseOf(cell ipynb.Cell) string {
	groups := checkOfCell.FindStringSubmatch(cell.Source)
	if groups == nil {
		return ""
	}
	return groups[1] + groups[2]
}

func TestTheNotebooksAreThoseOfTheirSource(t *testing.T) {
	files, err := source.Course(os.DirFS("lessons"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range slices.Concat(testenv.Glob(t, "*.ipynb"), testenv.Glob(t, "cuda/*.ipynb")) {
		if !bytes.Equal(files[path], []byte(testenv.Read(t, path))) {
			t.Errorf("%s is not what the folder lessons gives; edit that, and run go generate ./notebooks", path)
		}
		delete(files, path)
	}
	for path := range files {
		t.Errorf("%s is missing; run go generate ./notebooks", path)
	}
}

func TestReleasedLessonsKeepTheirNames(t *testing.T) {
	released := []string{
		"00-start-here", "01-threads-and-blocks", "02-launches-and-guards", "03-dimensions-and-limits",
		"04-warps-and-divergence", "05-sms-and-waves", "06-occupancy", "07-coalescing", "08-shared-memory",
		"09-capstone", "10-port-to-cuda-c", "11-find-the-bugs", "12-which-is-faster",
	}
	for language, course := range courses {
		for _, name := range released {
			if _, err := fs.Stat(course, name+".ipynb"); err != nil {
				t.Errorf("the course in %s: %v", language, err)
			}
		}
	}
}

func TestEachLessonHasEveryPart(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		for _, l := range lessons[1:] {
			testenv.Says(t, l.text(), "By the end of this lesson", "### Predict", "### Exercise", "## Recap")
			if l.HasOutputs() {
				t.Errorf("%s has outputs", l.name)
			}
			if leftOver := regexp.MustCompile(`\{\{|\}\}| @\w`).FindString(l.text()); leftOver != "" {
				t.Errorf("%s still has %q of its source's marks", l.name, leftOver)
			}
		}
	})
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	notebookLink := regexp.MustCompile(`\]\(([^)]+\.ipynb)\)`)
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		index := lessons[0].text()
		for _, l := range lessons {
			for _, link := range notebookLink.FindAllStringSubmatch(l.text(), -1) {
				if !slices.ContainsFunc(lessons, func(other lesson) bool { return other.name == link[1] }) {
					t.Errorf("%s links to %s", l.name, link[1])
				}
			}
		}
		for _, l := range lessons[1:] {
			testenv.Says(t, index, fmt.Sprintf("[%s](%s)", l.title(), l.name))
		}
		// The index has a table that leads from each common question to its lesson.
		for question := 1; question <= 18; question++ {
			testenv.Says(t, index, fmt.Sprintf("| | %d | ", question))
		}
	})
}

func (l lesson) title() string {
	heading, _, _ := strings.Cut(l.Cells[0].Source, "\n")
	return strings.TrimPrefix(heading, "# ")
}

// A lesson may set an earlier lesson's exercise again, for practice.
func TestTheLessonsFollowTheSyllabus(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		var set, listed []string
		seen := map[string]bool{"": true}
		for _, l := range lessons {
			for _, cell := range l.Cells {
				if id := exerciseOf(cell); !seen[id] {
					seen[id] = true
					set = append(set, l.label+" "+id)
				}
			}
		}
		standings := progressOf(t, lessons)
		for _, e := range standings.Exercises {
			listed = append(listed, fmt.Sprint(e.Lesson, e.Part, " ", e.ID))
			if e.Status != exercises.Untried {
				t.Errorf("as it is handed out, %s is %s", e.ID, e.Status)
			}
		}
		if !slices.Equal(set, listed) {
			t.Errorf("the lessons set\n%q\nand the syllabus has\n%q", set, listed)
		}
		for _, l := range lessons[1:] {
			testenv.Says(t, standings.String(), l.title())
		}
	})
}

// goWords are those that a student of CUDA C should never have to read.
var goWords = regexp.MustCompile(`\b(?:ThreadIdx|BlockIdx|BlockDim|GridDim|SyncThreads|AtomicAdd|CopyIn|float32|` +
	`gophernotes)\b|\.[GS]et\(|(?:gpumodel|sim)\.Thread|exercises\.(?:Check|Hint)|\bimport [("]`)

func TestTheCourseInCUDAHasNoneOfGosWords(t *testing.T) {
	for _, l := range lessonsOf(t, notebooks.CUDA()) {
		if word := goWords.FindString(l.text()); word != "" {
			t.Errorf("%s has %q", l.name, word)
		}
	}
}
