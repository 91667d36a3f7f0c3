package assignment

// These checks are made before an assignment goes out, and not when it is graded. They only warn, since an instructor
// may mean what they find.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// Review returns what the instructor should look at, each with its line.
func (a *Assignment) Review(ctx context.Context) ([]string, error) {
	doubts := a.idleSettings()
	for i, task := range a.Tasks {
		r := entryReader{entry: a.entries[i], reading: a.reading, key: entryKey(i), doubts: &doubts}
		r.doubtIdleKeys(kindOf(task))
		r.doubtVariation(task)
		r.doubtValues(task)
		doubts = append(doubts, task.doubts...)
		if err := r.doubtStarter(ctx, task); err != nil {
			return nil, err
		}
	}
	var warnings []string
	for _, doubt := range doubts {
		warnings = append(warnings, doubt.Error()+".")
	}
	return warnings, nil
}

// idleSettings tells of those at the top of the file that have no effect.
func (a *Assignment) idleSettings() (doubts []error) {
	isFunction := func(e *judge.Exercise) bool {
		s := e.Signature()
		return !s.IsValue() && !s.Takes(trial.KernelThread)
	}
	if a.PartialCredit > 0 && !a.HasAny(isFunction) {
		doubts = append(doubts, a.source.Errorf("partial_credit",
			"partial_credit has no effect, since it is only for functions that are not kernels"))
	}
	if a.ShowKeys != nil && !a.HasAny((*judge.Exercise).IsQuestion) && !a.HasAny((*judge.Exercise).IsProgram) {
		doubts = append(doubts, a.source.Errorf("show_keys",
			"show_keys has no effect, since there is no question or program"))
	}
	const guessable = 1e13
	if a.Varies() && a.seed < guessable {
		doubts = append(doubts, a.source.Errorf("seed",
			"with a short seed or none, a student can work out everybody's variant; give it 16 random digits"))
	}
	return doubts
}

// keysByKind has the keys that each kind of exercise heeds, beside its id and its points, and caseKeysByKind those of
// its cases.
var (
	keysByKind = map[kind]string{
		functionKind: "title prompt hints vary starter cases reference declares examples",
		kernelKind: "title prompt hints vary starter cases reference declares examples " +
			"values share_work tolerance criterion",
		programKind: "title prompt hints vary starter cases solution harness files " +
			"allow_findings share_work tolerance criterion",
		questionKind: "title prompt hints vary variable answer key tolerance choices working",
		writtenKind:  "title prompt vary manual rubric",
	}
	caseKeysByKind = map[kind]string{
		functionKind: "visible grid block args buffers",
		kernelKind:   "visible grid block args buffers constants shared",
		programKind:  "visible argv stdin stdin_file",
	}
)

func (r entryReader) doubtIdleKeys(k kind) {
	heeded := strings.Fields("id points manual " + keysByKind[k])
	for _, key := range r.source.KeysOf(r.key) {
		if !slices.Contains(heeded, key) {
			r.doubt(key, "%s has no effect on %s", key, k)
		}
	}
	heeded = strings.Fields(caseKeysByKind[k])
	for i := range r.Cases {
		for _, key := range r.source.KeysOf(r.key + "." + caseKey(i)) {
			if !slices.Contains(heeded, key) {
				r.doubt(caseKey(i)+"."+key, "%s has no effect on a case of %s", key, k)
				heeded = append(heeded, key) // Once is enough.
			}
		}
	}
}

// doubtVariation warns of a prompt that does not show its variant, or in which something was not filled in.
func (r entryReader) doubtVariation(task Task) {
	if len(r.Vary) == 0 || kindOf(task) == builtInKind {
		return
	}
	if left := placeholder().FindString(task.Title + task.FullPrompt()); left != "" {
		r.doubt("prompt", "%s was not filled in, since it is no expression of the names in vary", left)
	}
	texts := []string{r.Title, r.Prompt, r.Starter, r.Reference, r.Solution, fmt.Sprint(r.Cases, r.Choices)}
	for _, file := range r.folder.filesRead() {
		texts = append(texts, string(file.Data))
	}
	filled := word().FindAllString(strings.Join(placeholder().FindAllString(strings.Join(texts, "\n"), -1), " "), -1)
	for _, key := range r.source.KeysOf(r.key + ".vary") {
		if !slices.ContainsFunc(filled, func(name string) bool { return strings.EqualFold(name, key) }) {
			r.doubt("vary."+key, "%s varies, but nothing that students get has {{%s}}", key, key)
		}
	}
	if task.IsQuestion() && r.Key == "" && !placeholder().MatchString(fmt.Sprint(r.Answer, r.Choices)) {
		r.doubt("answer", "the question varies, and its answer does not; compute it with key, or write it as {{…}}")
	}
}

// doubtValues tells of an exercise whose values were chosen for it.
func (r entryReader) doubtValues(task Task) {
	if task.OnDigits != nil {
		r.doubt("cases", "%s does not set values, so its floats have fractions, and are negative too if the "+
			"reference runs on those. Check that the reference is right for them: a maximum cannot start "+
			`from 0. Then set values to "signed", "positive" or "digits"`, task.ID)
	}
}

// doubtStarter tries the instructor's starter as an answer that has been touched, and no more.
func (r entryReader) doubtStarter(ctx context.Context, task Task) error {
	if r.Starter == "" || task.Starter == "" {
		return nil
	}
	worker := &trial.Remote{Command: r.worker}
	defer worker.Close()
	marking, err := task.Mark(func(request trial.Request) (trial.Result, error) {
		request.Starter = ""
		if request.Program != nil {
			request.Program.Starter = ""
		}
		name := r.nameOfCode(r.Starter, "the starter")
		request.Cells = []trial.Cell{{Name: name, Source: task.Starter, CUDA: !IsGo(task.Starter), Checks: task.ID}}
		return worker.Try(ctx, request)
	})
	switch {
	case err != nil:
		return err
	case marking.Passed:
		r.doubt("starter", "the starter would pass, with any change at all")
	case marking.Credit > 0 && task.HasParts():
		r.doubt("starter", "the starter would earn %s of %s, with any change at all",
			gradebook.Points(marking.Credit*task.Points), PointsInWords(task.Points))
	case marking.Mistake == string(trial.WrongSignature):
		r.doubt("starter", "the starter does not have the reference's heading: %s",
			strings.TrimSuffix(marking.Message, "."))
	}
	return nil
}
