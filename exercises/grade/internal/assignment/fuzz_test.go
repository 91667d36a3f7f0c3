package assignment_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/internal/usertext"
	"github.com/warpbook/warpbook/kernel/worker"
)

func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

const sampleDeadline = `version = 1
partial_credit = 0.5
due = 2027-03-04T17:00:00
time_zone = "Europe/Paris"
[late]
percent_per_day = 10
grace_minutes = 15
max_days = 3
[extensions]
"a.b" = 2027-03-06
[[exercise]]
id = "block-count"
points = 2
`

const sampleQuestions = `version = 1
language = "cuda"
[[exercise]]
id = "sm"
prompt = "How much?"
variable = "percent"
answer = 66.7
tolerance = 0.5
[[exercise]]
id = "pick"
prompt = "Which?"
choices = ["a warp", "a block"]
answer = "b"
`

const sampleFunction = `version = 1
seed = 7
[[exercise]]
id = "fill"
prompt = "Fill it."
reference = 'func fill(t *sim.Thread, out *sim.Float32s, n int) { out.Set(t.ThreadIdx.X, 1) }'
examples = 1
cases = [{grid = 1, block = [2, 1], args = [2], buffers = [2]}, {grid = 1, block = 3, args = [3], buffers = [3]}]
`

// FuzzRead requires that a file is either refused at one of its lines, or gives an
// assignment that can be released and scored.
func FuzzRead(f *testing.F) {
	f.Add(sampleDeadline)
	f.Add(sampleQuestions)
	f.Add(sampleFunction)
	f.Add("version = 1\nexercise = [{id = \"index-1d\", points = 1e3}]\ndue = 2027-03-04T17:00:00-05:00\n")
	path := filepath.Join(f.TempDir(), "lab.toml")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		a, err := assignment.Read(t.Context(), path, testenv.WorkerCommand())
		if err != nil {
			requireLine(t, strings.TrimPrefix(err.Error(), path), usertext.Decode([]byte(text)))
			return
		}
		requireSoundTasks(t, a)
		requireSoundDeadline(t, a.Deadline)
	})
}

func requireLine(t *testing.T, message, text string) {
	t.Helper()
	var line int
	_, err := fmt.Sscanf(message, ", line %d:", &line)
	if err != nil || line < 1 || line > strings.Count(text, "\n")+1 {
		t.Errorf("the error names no line of the file: %s", message)
	}
}

func requireSoundTasks(t *testing.T, a *assignment.Assignment) {
	t.Helper()
	if len(a.Tasks) == 0 || !between(a.PartialCredit, 0, 1) {
		t.Errorf("there are %d tasks, with partial credit of %v", len(a.Tasks), a.PartialCredit)
	}
	ids := map[string]bool{}
	names := map[string]bool{}
	for _, task := range a.Tasks {
		name := task.Request.Signature.Name
		if name == "" || names[name] || ids[task.ID] {
			t.Errorf("the exercise %q, which declares %q, cannot be told from the others", task.ID, name)
		}
		ids[task.ID] = true
		names[name] = true

		if !between(task.Points, 0, assignment.MaxPoints) {
			t.Errorf("%s is worth %v", task.ID, task.Points)
		}
		if _, err := json.Marshal(task.SelfCheck); err != nil {
			t.Errorf("%s cannot be released: %v", task.ID, err)
		}
	}
}

func requireSoundDeadline(t *testing.T, d assignment.Deadline) {
	t.Helper()
	if !d.Due.IsZero() && d.Zone == nil {
		t.Error("there is a due date, but no zone")
	}
	if d.DaysLate(d.Due, d.Due) != 0 || d.Penalty(0) != 0 {
		t.Error("work that is on time is penalised")
	}
	for days := 1; days <= 10; days++ {
		if !between(d.Penalty(days), d.Penalty(days-1), 1) {
			t.Errorf("%d days cost %v, and a day less costs %v", days, d.Penalty(days), d.Penalty(days-1))
		}
	}
}

func between(x, low, high float64) bool {
	return x >= low && x <= high
}
