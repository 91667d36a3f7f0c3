package gpumodel

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// LaunchCheck is what a device makes of a launch.
type LaunchCheck struct {
	Device   Device    `json:"device"`
	Launch   Launch    `json:"launch"`
	OK       bool      `json:"ok"`
	Problems []Problem `json:"problems"` // every reason for a refusal
	Warnings []string  `json:"warnings"` // about a launch that runs
	// Occupancy is of one SM, given enough blocks to fill it.
	Occupancy Occupancy `json:"occupancy,omitzero"`
	// Schedule is zero for a refused launch, or if the SM count is not known.
	Schedule
}

// Check tests a launch against every limit of the device and, if it runs, says
// how its blocks spread over the SMs. Its cost does not depend on the grid.
func (d Device) Check(l Launch) LaunchCheck {
	// The lists are never nil, so that JSON has [] for them and not null.
	c := LaunchCheck{Device: d, Launch: l, Problems: []Problem{}, Warnings: []string{}}
	if problems := d.problems(l); len(problems) > 0 {
		c.Problems = problems
		return c
	}
	c.OK = true
	c.Occupancy = d.Occupancy(l.Block.Count(), l.Regs, l.SharedMem)
	if warning := overflowWarning("The launch's highest thread index", l.Threads()-1); warning != "" {
		c.Warnings = append(c.Warnings, warning)
	}
	switch {
	case l.Grid.Count() == tooMany:
		c.Warnings = append(c.Warnings, "The grid has too many blocks to count its waves.")
	case d.SMs > 0 && c.Occupancy.BlocksPerSM > 0:
		c.Schedule = newSchedule(l.Grid.Count(), d.SMs, c.Occupancy.BlocksPerSM)
	}
	return c
}

// overflowWarning warns of an index that CUDA's int cannot hold. It returns "" for one that fits.
func overflowWarning(what string, index int) string {
	if index <= math.MaxInt32 {
		return ""
	}
	return fmt.Sprintf("%s is past %d, so it would overflow CUDA's 32-bit int. "+
		"Compute it in 64 bits: `(size_t)blockIdx.x * blockDim.x + threadIdx.x`.",
		what, math.MaxInt32)
}

// Err returns the refusal as an error, or nil if the launch runs.
func (c LaunchCheck) Err() error {
	if len(c.Problems) == 0 {
		return nil
	}
	var lines []string
	for _, p := range c.Problems {
		lines = append(lines, p.Message)
	}
	lines = append(lines, c.Problems[0].Fix) // All the problems have the same fix.
	return errors.New(strings.Join(lines, "\n"))
}

func (c LaunchCheck) String() string { return c.explain().String() }

// Markdown explains the check for a notebook.
func (c LaunchCheck) Markdown() string { return c.explain().Markdown() }

func (c LaunchCheck) explain() *prose.Doc {
	var doc prose.Doc
	l := c.Launch
	if len(c.Problems) > 0 {
		doc.Lead("%s refuses `%s`.", prose.Capital(c.Device.inSentence()), l.CUDA())
		explainProblems(&doc, c.Problems)
		doc.Lines(
			"A refused launch runs no thread at all, and nothing says so unless the program calls cudaGetLastError().",
			c.Device.Note)
		return &doc
	}
	doc.Lead("`%s` runs on %s: %s, %s in all.", l.CUDA(), c.Device.inSentence(), l.inWords(), l.threadsInWords())
	doc.List(slices.Concat(c.blockFacts(), c.gridFacts())...)
	doc.Lines(append(slices.Clone(c.Warnings), c.Device.Note)...)
	return &doc
}

// blockFacts says what a block takes, and how many blocks an SM holds.
func (c LaunchCheck) blockFacts() []string {
	o := c.Occupancy
	facts := []string{describeBlockWarps(c.Launch.Block.Count())}
	if o.Regs > 0 || o.SharedMem > 0 {
		facts = append(facts, fmt.Sprintf("Each block is %s.", o.describeNeeds()))
	}
	if o.BlocksPerSM > 0 {
		blocks := prose.Count(o.BlocksPerSM, "such block")
		held := fmt.Sprintf("An SM holds %s at once, limited by %s", blocks, o.limitWords())
		if o.Ratio > 0 {
			held += fmt.Sprintf(": %s occupancy when it has that many", prose.Percent(o.Ratio))
		}
		facts = append(facts, held+".")
	}
	return facts
}

// gridFacts says how the blocks spread over the SMs, where that is known.
func (c LaunchCheck) gridFacts() []string {
	switch {
	case c.Waves > 0:
		return []string{
			c.describeReach(),
			c.describeWaves(c.Launch.Block.Count()),
			"CUDA promises neither which SM takes a block nor in what order blocks run.",
		}
	case c.Device.SMs == 0:
		return []string{fmt.Sprintf("Waves depend on the SM count, which %s does not fix. "+
			"Name a card, or give the count (`--sms` or `WithSMs`).", c.Device.inSentence())}
	}
	return nil
}
