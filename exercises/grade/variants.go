package grade

// A student's variant follows from their label in the assignment's roster. Who they are comes from the download and
// the class list, as for any assignment, and never from inside a file. The code that a released file bears serves only
// to notice that it was released to somebody else.

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
)

// variants is an assignment's roster, with what each person on it is set.
type variants struct {
	roster *gradebook.Book
	labels []string
	owners map[string]string // the label for each code
	// These are set by [readAllVariants].
	byLabel map[string]*assignment.Assignment
	ofTask  map[string][]taskVariant // by the exercise's id
}

// A taskVariant is one form of an exercise, and who has it.
type taskVariant struct {
	assignment.Task
	owners []string
}

// studentsVariant is zero if the assignment has none, or if the student's is not known.
type studentsVariant struct {
	*variants
	label      string
	partners   []string // the labels of all whose work it is, with their own
	assignment *assignment.Assignment
	isAnothers bool // the work bears the code of somebody else's
	isStale    bool // or one that is nobody's
}

func (v studentsVariant) isKnown() bool { return v.label != "" && !v.isStale }

func readVariants(a *assignment.Assignment) (*variants, error) {
	roster, err := gradebook.Read(a.Roster)
	if err != nil {
		return nil, err
	}
	v := &variants{roster: roster, owners: map[string]string{}}
	for _, person := range roster.People {
		code := a.CodeOf(person.Label)
		if _, isTaken := v.owners[code]; isTaken {
			return nil, fmt.Errorf("%s lists %s twice, so their variant could not be told; give the class list "+
				"a column of logins", a.Roster, person.Label)
		}
		v.owners[code] = person.Label
		v.labels = append(v.labels, person.Label)
	}
	return v, nil
}

// readAllVariants also runs the solutions of every variant.
func readAllVariants(ctx context.Context, a *assignment.Assignment) (*variants, error) {
	v, err := readVariants(a)
	if err != nil {
		return nil, err
	}
	all := make([]*assignment.Assignment, len(v.labels))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, label := range v.labels {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			all[i], err = a.For(ctx, label)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	v.byLabel = map[string]*assignment.Assignment{}
	v.ofTask = map[string][]taskVariant{}
	for i, label := range v.labels {
		v.byLabel[label] = all[i]
		for _, task := range all[i].Tasks {
			forms := v.ofTask[task.ID]
			at := slices.IndexFunc(forms, func(form taskVariant) bool { return form.Paper == task.Paper })
			if at < 0 {
				at, forms = len(forms), append(forms, taskVariant{Task: task})
			}
			forms[at].owners = append(forms[at].owners, label)
			v.ofTask[task.ID] = forms
		}
	}
	return v, nil
}

func (v *variants) hasAddresses() bool {
	return slices.ContainsFunc(v.roster.People, func(p *gradebook.Person) bool {
		return strings.Contains(strings.Join(p.Logins(), " "), "@")
	})
}

// labelsOf finds some people on the roster, each by the first of their names that fits one row. It gives "" for the
// rest.
func (v *variants) labelsOf(names [][]string) []string {
	labels := make([]string, len(names))
	taken := map[string]bool{}
	for round := 0; slices.ContainsFunc(names, func(n []string) bool { return round < len(n) }); round++ {
		var identities []submission.Identity
		var asked []int
		for i := range names {
			if labels[i] == "" && round < len(names[i]) && names[i][round] != "" {
				identities = append(identities, identityOfLogin(names[i][round]))
				asked = append(asked, i)
			}
		}
		for k, match := range v.roster.Match(identities) {
			if len(match.People) == 1 && !taken[match.People[0].Label] {
				labels[asked[k]] = match.People[0].Label
				taken[match.People[0].Label] = true
			}
		}
	}
	return labels
}

// assignVariants gives each student their own. A group has that of its member who comes first on the roster.
func (c *class) assignVariants(ctx context.Context) error {
	if !c.assignment.Varies() {
		return nil
	}
	v, err := readAllVariants(ctx, c.assignment)
	if err != nil {
		return err
	}
	names := make([][]string, len(c.students))
	for i, s := range c.students {
		if s.person != nil {
			names[i] = slices.Concat([]string{s.person.Label}, s.person.Logins(), []string{s.person.Name})
		}
	}
	labels := v.labelsOf(names)
	partners := map[string][]string{} // by author
	for i, s := range c.students {
		if labels[i] != "" {
			partners[s.author()] = append(partners[s.author()], labels[i])
		}
	}
	for _, s := range c.students {
		s.variant.variants = v
		if together := partners[s.author()]; together != nil {
			label := v.firstOf(together)
			s.variant = studentsVariant{variants: v, label: label, partners: together, assignment: v.byLabel[label]}
		} else if s.work != nil {
			s.flag("This work fits nobody on the assignment's roster, so its variant is not known, and the " +
				"exercises that vary are pending. Add the student to the roster, or give the work a login in " +
				overridesFile + ".")
		}
	}
	return nil
}

func (v *variants) firstOf(labels []string) string {
	byRow := func(a, b string) int { return slices.Index(v.labels, a) - slices.Index(v.labels, b) }
	return slices.MinFunc(labels, byRow)
}

var variantCode = lazy.Pattern(`[Vv]ariant,? ([0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4})\b`)

// flagOthersCodes tells of work that was released to another student. Work that was released to nobody shows that the
// variants have changed since, so the student's own is then not known.
func (s *student) flagOthersCodes(cells []trial.Cell) {
	if s.variant.variants == nil {
		return
	}
	for _, cell := range cells {
		for _, match := range variantCode().FindAllStringSubmatch(cell.Source, -1) {
			owner, isReleased := s.variant.owners[match[1]]
			switch {
			case !isReleased:
				s.variant.isStale = true
				s.flag("This work bears a code that is nobody's, so the exercises that vary are pending. " +
					"Unless the student has changed it, put the seed and the roster back as they were at the release.")
			case owner == s.variant.label:
			case s.variant.label == "":
				s.flag(fmt.Sprintf("This work bears the code of the variant that was released to %s.", owner))
			case slices.Contains(s.variant.partners, owner):
				s.flag(fmt.Sprintf("This is the variant of %s, and a group is graded on that of its member who comes "+
					"first on the roster, %s. Check the marks.", owner, s.variant.label))
			default:
				s.variant.isAnothers = true
				s.flag(fmt.Sprintf("This work bears the code of another's variant, that of %s. "+
					"It was graded on this student's own.", owner))
			}
		}
	}
}

// flagIfRightForOthers tries a wrong answer on the exercise's other variants, since a code is easily taken out. That
// changes no mark. It leaves out choices, which are often right by chance, and whatever would take long.
func (s *student) flagIfRightForOthers(
	ctx context.Context, worker *trial.Remote, task assignment.Task, cells []trial.Cell, own judgement,
) error {
	const mostToRun = 16
	if s.variant.assignment == nil || s.variant.isAnothers || task.Values == "" || !own.ranAndWasWrong() {
		return nil
	}
	forms := s.variant.ofTask[task.ID]
	question, isQuestion := task.Rules.(judge.Question)
	if len(question.Choices) > 0 || !isQuestion && len(forms) > mostToRun {
		return nil
	}
	for _, form := range forms {
		if form.Paper == task.Paper {
			continue
		}
		judged := judgement{}
		if isQuestion {
			judged.Verdict = form.Judge(trial.Result{Value: own.Value})
		} else {
			var err error
			if judged, err = judgeCells(ctx, worker, form.Paper, cells); err != nil {
				return err
			}
		}
		if judged.Passed {
			s.flag(fmt.Sprintf("The answer to %s is wrong for this student's variant, and right for another's: that "+
				"with %s, of %s. That may be chance.", task.ID, form.Values, prose.JoinSome(form.owners, namesShown)))
			return nil
		}
	}
	return nil
}
