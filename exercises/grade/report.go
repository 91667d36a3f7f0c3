package grade

import (
	"cmp"
	"maps"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
)

// report is what the template "report" and the deck show.
type report struct {
	*Results
	Headline string
	Rows     []row
	Counted  int              // how many students the statistics are about
	Figures  []*charts.Figure // of the whole assignment
	Topics   []topic

	// These say which LMS takes feedback.zip, if any does.
	ForCanvas, ForMoodle bool
}

// row is a student's line in the table.
type row struct {
	StudentResult
	Cells []cell
}

// Label is their name, as far as it is known.
func (r row) Label() string { return cmp.Or(r.Name, r.Student) }

// Scored reports whether there is a score to show.
func (r row) Scored() bool { return r.isScored() }

// IsPending reports whether the score waits for a mark.
func (r row) IsPending() bool { return r.pending() != nil }

// IsTotalSet reports whether the instructor set that score.
func (r row) IsTotalSet() bool { return r.isTotalSet }

// cell is a mark in the table.
type cell struct {
	Mark
	State string // see [Mark.state]
}

// IsShown reports whether there is a mark to show.
func (c cell) IsShown() bool { return c.Passed || c.Mistake != "" || c.Overridden || c.isByMarker }

// topic is how the class did on one exercise.
type topic struct {
	assignment.Task
	Right    int
	Mistakes []mistake // commonest first
}

// MarkingPage returns the name of the page with everyone's written answers.
func (t topic) MarkingPage() string { return markingPageName(t.Task) }

// mistake is one way in which an exercise went wrong, and who made it.
type mistake struct {
	Name string
	explanation
	Students []row
}

func newReport(c *class, results *Results, examples *mistakeExamples, parcels []parcel) *report {
	counted := results.counted()
	r := &report{Results: results, Headline: results.headline(), Counted: len(counted)}
	for _, s := range c.students {
		r.Rows = append(r.Rows, newRow(s))
	}
	for i, task := range c.assignment.Tasks {
		r.Topics = append(r.Topics, newTopic(task, i, r.Rows, examples))
	}
	if len(counted) > 0 {
		r.Figures = append(r.Figures, scoreFigure(counted, results.MaxScore))
		r.Figures = append(r.Figures, passFigures(r.Topics, len(counted))...)
	}
	for _, p := range parcels {
		r.ForCanvas = r.ForCanvas || p.work().Layout == submission.Canvas
		r.ForMoodle = r.ForMoodle || p.work().Layout == submission.Moodle
	}
	return r
}

func newRow(s *student) row {
	r := row{StudentResult: s.resultForInstructor()}
	for _, mark := range s.result.Marks {
		r.Cells = append(r.Cells, cell{Mark: mark, State: mark.state()})
	}
	return r
}

// newTopic sums up the task at a position in the assignment.
func newTopic(task assignment.Task, position int, rows []row, examples *mistakeExamples) topic {
	t := topic{Task: task}
	makers := map[string][]row{} // by mistake
	for _, r := range rows {
		mark := r.Marks[position]
		switch {
		case !r.counts(), mark.Pending, task.IsWritten() && !mark.Passed:
		case mark.Passed:
			t.Right++
		default:
			makers[mark.Mistake] = append(makers[mark.Mistake], r)
		}
	}

	commonestFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(len(makers[b]), len(makers[a])), cmp.Compare(a, b))
	}
	for _, name := range slices.SortedFunc(maps.Keys(makers), commonestFirst) {
		t.Mistakes = append(t.Mistakes, mistake{
			Name:        name,
			explanation: explain(task, name, examples.of(task.ID, name)),
			Students:    makers[name],
		})
	}
	return t
}
