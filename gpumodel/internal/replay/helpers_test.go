package replay_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
	"github.com/warpbook/warpbook/internal/offline"
)

// stepProgram runs a program with a launch recorded.
func stepProgram(t *testing.T, source string, step cuda.Step) *cuda.Result {
	t.Helper()
	program, err := cuda.Compile("k.cu", source)
	if err != nil {
		t.Fatal(err)
	}
	result, err := program.Run(cuda.Options{Step: &step})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func pageOf(t *testing.T, stepper *replay.Stepper) string {
	t.Helper()
	page, ok := offline.Unframe(stepper.HTML())
	if !ok {
		t.Fatalf("there is no page: %v", stepper)
	}
	return page
}

// A recording is what a page's script is given.
type recording struct{ replay.PageData }

func recordingOf(t *testing.T, stepper *replay.Stepper) (r recording) {
	t.Helper()
	_, packed, _ := strings.Cut(pageOf(t, stepper), `id="data">`)
	packed, _, _ = strings.Cut(packed, "<")
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.NewDecoder(text).Decode(&r.PageData); err != nil {
		t.Fatal(err)
	}
	return r
}

// lane returns all that a step shows of one lane, as in "i=3 read a[3] = 7".
func (r recording) lane(step replay.StepData, lane int) string {
	var words []string
	for _, v := range step.Variables {
		if value := r.Columns[v.Column][lane]; value != "" {
			words = append(words, v.Name+"="+value)
		}
	}
	for _, a := range step.Accesses {
		if element := r.Columns[a.Column][lane]; element != "" {
			words = append(words, a.Verb+" "+element)
		}
	}
	return strings.Join(words, " ")
}

// onLine returns the steps of the first block's first warp on a line.
func (r recording) onLine(line int) []replay.StepData {
	return slices.DeleteFunc(slices.Clone(r.Blocks[0].Steps), func(s replay.StepData) bool {
		return s.Line != line || s.Warp != 0
	})
}

// moments returns what the culprit does at each moment of the first finding.
func (r recording) moments() (moments []string) {
	for _, m := range r.Findings[0].Moments {
		moments = append(moments, m.Label+": "+r.lane(r.Blocks[m.Block].Steps[m.Step], m.Lane))
	}
	return moments
}

func (r recording) stepCount() (steps int) {
	for _, b := range r.Blocks {
		steps += len(b.Steps)
	}
	return steps
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func expectAll(t *testing.T, got []string, want ...string) {
	t.Helper()
	expect(t, strings.Join(got, "\n     "), strings.Join(want, "\n     "))
}
