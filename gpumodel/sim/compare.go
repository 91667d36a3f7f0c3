package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// Comparison sets the estimates of some launches side by side. It takes them to do the same job.
type Comparison struct {
	Estimates []Estimate // in the order in which they were given, each with a Name of its own
	Notes     []string   // on how far the estimates can be trusted
	Err       error      // why the launches cannot be compared, or nil
}

// Launched is a launch that has run: a *[Report], or a *Launch of package cuda.
type Launched interface{ LaunchReport() *Report }

// LaunchReport returns the report itself, which makes it [Launched].
func (r *Report) LaunchReport() *Report { return r }

// Compare estimates which of some launches would be fastest on a real card, and says why.
func Compare(launches ...Launched) Comparison {
	if len(launches) == 0 {
		return Comparison{Err: errors.New("there is no launch to compare")}
	}
	var c Comparison
	for i, launch := range launches {
		if launch == nil || launch.LaunchReport() == nil || launch.LaunchReport().Estimate == nil {
			return Comparison{Err: fmt.Errorf("launch %d has no report; give Compare what Launch returned", i+1)}
		}
		report := launch.LaunchReport()
		if report.Estimate.Unfinished {
			return Comparison{Err: fmt.Errorf("%s did not run to its end, so it has no time to compare; "+
				"mend its finding first", prose.CodeSpan(report.Estimate.Name))}
		}
		c.Estimates = append(c.Estimates, *report.Estimate)
	}
	c.shortenNames()
	c.numberNamesakes()
	for i, launch := range launches {
		c.addNotes(c.Estimates[i], launch.LaunchReport())
	}
	first := c.Estimates[0]
	for _, e := range c.Estimates {
		if e.Card != first.Card && min(e.Microseconds, first.Microseconds) == 0 {
			return Comparison{Err: errors.New("launches on different cards can be compared only if the rates of " +
				"both are known; run them on one card")}
		}
	}
	return c
}

// shortenNames leaves out the shape of a launch whose kernel is in the comparison only once.
func (c *Comparison) shortenNames() {
	kernelOf := func(e Estimate) string { return e.Name[:max(strings.LastIndex(e.Name, "<<<"), 0)] }
	launchesOf := map[string]int{}
	for _, e := range c.Estimates {
		launchesOf[kernelOf(e)]++
	}
	for i, e := range c.Estimates {
		if kernel := kernelOf(e); kernel != "" && launchesOf[kernel] == 1 {
			c.Estimates[i].Name = kernel
		}
	}
}

// numberNamesakes tells launches apart that have one name, by their cards or else by their order.
func (c *Comparison) numberNamesakes() {
	cardsDiffer := slices.ContainsFunc(c.Estimates, func(e Estimate) bool { return e.Card != c.Estimates[0].Card })
	namesakes := map[string][]int{}
	for i, e := range c.Estimates {
		if cardsDiffer {
			c.Estimates[i].Name += " on " + e.Card
		}
		namesakes[c.Estimates[i].Name] = append(namesakes[c.Estimates[i].Name], i)
	}
	for name, indices := range namesakes {
		for n, i := range indices {
			if len(indices) > 1 {
				c.Estimates[i].Name = fmt.Sprintf("%s #%d", name, n+1)
			}
		}
	}
}

func (c *Comparison) addNotes(e Estimate, report *Report) {
	notes := e.caveats()
	if !report.OK() {
		notes = append(notes, "A launch here has a finding, and a wrong kernel's speed counts for nothing.")
	}
	for _, note := range notes {
		if !slices.Contains(c.Notes, note) {
			c.Notes = append(c.Notes, note)
		}
	}
}

// Names returns the comparison with its launches named, in order.
func (c Comparison) Names(names ...string) Comparison {
	if c.Err == nil && len(names) != len(c.Estimates) {
		return Comparison{Err: fmt.Errorf("give a name for each of the %s; %d will not do",
			prose.Count(len(c.Estimates), "launch"), len(names))}
	}
	c.Estimates = slices.Clone(c.Estimates)
	for i := range c.Estimates {
		c.Estimates[i].Name = names[i]
	}
	return c
}

// byTime returns the estimates from the fastest.
func (c Comparison) byTime() []Estimate {
	return slices.SortedStableFunc(slices.Values(c.Estimates), func(a, b Estimate) int {
		return cmp.Compare(a.nanoseconds, b.nanoseconds)
	})
}

// Verdict says in a sentence how the fastest launch compares with the slowest, and why.
func (c Comparison) Verdict() string {
	sorted := c.byTime()
	switch len(sorted) {
	case 0:
		return prose.Capital(cmp.Or(c.Err, errors.New("there is no launch to compare")).Error()) + "."
	case 1:
		return fmt.Sprintf("%s has no rival. %s", prose.CodeSpan(sorted[0].Name), sorted[0].summary()[0])
	}
	return verdict(&sorted[0], &sorted[len(sorted)-1])
}

// noticeable is the least ratio of two estimates that means anything.
const noticeable = 1.15

func verdict(fast, slow *Estimate) string {
	fastName, slowName := prose.CodeSpan(fast.Name), prose.CodeSpan(slow.Name)
	ratio := slow.nanoseconds / fast.nanoseconds
	if ratio < noticeable {
		return fmt.Sprintf("By the estimate, %s and %s take about as long%s.", fastName, slowName, whyAlike(fast, slow))
	}
	// The reason lies in the bound that has grown most.
	grown := slices.MaxFunc(slow.Bounds, func(a, b TimeBound) int {
		return cmp.Compare(growth(a, fast, slow), growth(b, fast, slow))
	})
	lead := fmt.Sprintf("By the estimate, %s is about %s times as fast as %s, mostly because of %s",
		fastName, about(ratio), slowName, grown.Need.Title())
	theirs := fast.bound(grown.Need)
	i := tellingFactor(theirs, grown)
	if i < 0 {
		return lead + "."
	}
	return fmt.Sprintf("%s: the slower %s, and the faster %s.", lead, grown.factors[i].clause, theirs.factors[i].clause)
}

// growth returns by how much a bound of the slower launch passes that of the faster. The one that binds counts for
// more, as it does in the estimate.
func growth(b TimeBound, fast, slow *Estimate) float64 {
	more := b.nanoseconds - fast.bound(b.Need).nanoseconds
	if b.Need == slow.Bound {
		return 2 * more
	}
	return more
}

// tellingFactor returns the first factor that accounts for most of the ratio of two bounds, or else the one that
// accounts for more than any other. It returns -1 if none differs.
func tellingFactor(fast, slow TimeBound) (index int) {
	const most = 0.7
	index = -1
	largest := noticeable
	for i, f := range slow.factors {
		ratio := f.weight / fast.factors[i].weight // It may be infinite, or NaN, which passes no test.
		if f.clause == fast.factors[i].clause {
			continue
		}
		if ratio > noticeable && ratio >= most*slow.nanoseconds/fast.nanoseconds {
			return i
		}
		if ratio > largest {
			index = i
			largest = ratio
		}
	}
	return index
}

func whyAlike(a, b *Estimate) string {
	switch {
	case a.Bound != b.Bound:
		return fmt.Sprintf(", though the first is bound by %s and the second by %s", a.Bound.Title(), b.Bound.Title())
	case a.Bound == NeedLaunch:
		return ": they do so little that starting a launch takes most of the time"
	}
	return fmt.Sprintf(": both are bound by %s, and need about as much of that", a.Bound.Title())
}

func (c Comparison) String() string { return c.explain().String() }

// Markdown explains the comparison for a notebook.
func (c Comparison) Markdown() string { return c.explain().Markdown() }

func (c Comparison) explain() *prose.Doc {
	var doc prose.Doc
	doc.Lead("%s", c.Verdict())
	sorted := c.byTime()
	if len(sorted) == 0 {
		return &doc
	}
	rows := [][]string{{"Launch", "Estimate", "Bound by", "Mostly on"}}
	for _, e := range c.Estimates {
		line := ""
		if e.Line > 0 {
			line = fmt.Sprint("line ", e.Line)
		}
		rows = append(rows, prose.Row(prose.CodeSpan(e.Name), e.Time(), e.Bound.Title(), line))
	}
	doc.Table(rows)
	var others []string
	for i := 1; i < len(sorted)-1; i++ {
		others = append(others, prose.Capital(strings.TrimPrefix(verdict(&sorted[0], &sorted[i]), "By the estimate, ")))
	}
	doc.List(others...)
	if fastest := sorted[0]; fastest.Bound != NeedLaunch {
		doc.Say("To speed up %s: %s", prose.CodeSpan(fastest.Name), fastest.Advice)
	}
	doc.Lines(c.Notes...)
	return &doc
}
