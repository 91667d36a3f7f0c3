package cudalab

import "slices"

// Metric is something that a run is counted in, as an assignment names it.
type Metric string

// The metrics.
const (
	GlobalSectors     Metric = "global_sectors"
	SharedWavefronts  Metric = "shared_wavefronts"
	DivergentBranches Metric = "divergent_branches"
	GlobalAtomics     Metric = "global_atomics"
	SharedAtomics     Metric = "shared_atomics"
	Launches          Metric = "launches"
	BytesCopied       Metric = "bytes_copied"
	Estimate          Metric = "estimate"
)

// Metrics returns them all.
func Metrics() []Metric {
	return []Metric{
		GlobalSectors, SharedWavefronts, DivergentBranches, GlobalAtomics, SharedAtomics,
		Launches, BytesCopied, Estimate,
	}
}

// Costs is what some launches cost.
type Costs struct {
	// InGo says that they were of a Go kernel, whose branches and arithmetic are not counted.
	InGo    bool    `json:"in_go,omitempty"`
	Entries []Entry `json:"entries,omitempty"` // one for each metric and line

	places map[entryKey]int // in Entries
}

// Entry is what one line cost in one metric.
type Entry struct {
	Metric Metric  `json:"metric"`
	Amount float64 `json:"amount"`
	Line
}

// Line is a line of a program. Its number is 0 if no one line is to blame.
type Line struct {
	Source string `json:"source,omitempty"`
	Number int    `json:"line,omitempty"`
	Text   string `json:"text,omitempty"`
}

type entryKey struct {
	metric Metric
	line   Line
}

// Add counts an amount against a line.
func (c *Costs) Add(metric Metric, line Line, amount float64) {
	if amount == 0 {
		return
	}
	if c.places == nil {
		c.places = map[entryKey]int{}
	}
	key := entryKey{metric: metric, line: line}
	place, found := c.places[key]
	if !found {
		place = len(c.Entries)
		c.places[key] = place
		c.Entries = append(c.Entries, Entry{Metric: metric, Line: line})
	}
	c.Entries[place].Amount += amount
}

// Merge adds the costs of more launches, which may be nil.
func (c *Costs) Merge(more *Costs) {
	if more == nil {
		return
	}
	c.InGo = c.InGo || more.InGo
	for _, entry := range more.Entries {
		c.Add(entry.Metric, entry.Line, entry.Amount)
	}
}

// Total returns the sum in one metric.
func (c *Costs) Total(metric Metric) float64 {
	total := 0.0
	for _, entry := range c.Entries {
		if entry.Metric == metric {
			total += entry.Amount
		}
	}
	return total
}

// Dearest returns the line that costs most in a metric, and any others of its source that cost as much, in order.
func (c *Costs) Dearest(metric Metric) (dearest []Entry) {
	for _, entry := range c.Entries {
		switch {
		case entry.Metric != metric || entry.Number <= 0:
		case dearest == nil || entry.Amount > dearest[0].Amount:
			dearest = []Entry{entry}
		case entry.Amount == dearest[0].Amount && entry.Source == dearest[0].Source:
			dearest = append(dearest, entry)
		}
	}
	slices.SortFunc(dearest, func(a, b Entry) int { return a.Number - b.Number })
	return dearest
}

// Totals returns the same sums with no lines, so that nothing of the source goes with them.
func (c *Costs) Totals() *Costs {
	totals := &Costs{InGo: c.InGo}
	for _, entry := range c.Entries {
		totals.Add(entry.Metric, Line{}, entry.Amount)
	}
	return totals
}
