package gpumodel

import (
	"errors"
	"fmt"
	"math"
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
	c := LaunchCheck{Device: d, Launch: l, Problems: append([]Problem{}, d.problems(l)...), Warnings: []string{}}
	if c.OK = len(c.Problems) == 0; !c.OK {
		return c
	}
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

func overflowWarning(what string, index int) string {
	if index <= math.MaxInt32 {
		return ""
	}
	return fmt.Sprintf("%s is past %d, so it would overflow CUDA's 32-bit int. Compute it in 64 bits: `(size_t)blockIdx.x * blockDim.x + threadIdx.x`.",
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
	return errors.New(strings.Join(append(lines, c.Problems[0].Fix), "\n"))
}

func (c LaunchCheck) String() string { return c.explain().String() }

// Markdown explains the check for a notebook.
func (c LaunchCheck) Markdown() string { return c.explain().Markdown() }

func (c LaunchCheck) explain() *prose.Doc {
	var doc prose.Doc
	if len(c.Problems) > 0 {
		doc.Lead("%s refuses `%s`.", prose.Capital(c.Device.the()), c.Launch.CUDA())
		explainProblems(&doc, c.Problems)
		doc.Lines("A refused launch runs no thread at all, and nothing says so unless the program calls cudaGetLastError().", c.Device.Note)
		return &doc
	}
	doc.Lead("`%s` runs on %s: %s, %s in all.", c.Launch.CUDA(), c.Device.the(), c.Launch.inWords(), c.Launch.threadCount())
	o := c.Occupancy
	facts := []string{describeBlockWarps(c.Launch.Block.Count())}
	if o.Regs > 0 || o.SharedMem > 0 {
		facts = append(facts, fmt.Sprintf("Each block is %s.", describeNeeds(o.BlockSize, o.Regs, o.SharedMem)))
	}
	if o.BlocksPerSM > 0 {
		held := fmt.Sprintf("An SM holds %s at once, limited by %s", prose.Count(o.BlocksPerSM, "such block"), o.limitWords())
		if o.Ratio > 0 {
			held += fmt.Sprintf(": %s occupancy when it has that many", prose.Percent(o.Ratio))
		}
		facts = append(facts, held+".")
	}
	if c.Waves > 0 {
		facts = append(facts, c.facts(c.Launch.Block.Count())...)
	} else if c.Device.SMs == 0 {
		facts = append(facts, fmt.Sprintf("Waves depend on the SM count, which %s does not fix. Name a card, or give the count (`--sms` or `WithSMs`).", c.Device.the()))
	}
	doc.List(facts...)
	doc.Lines(append(c.Warnings[:len(c.Warnings):len(c.Warnings)], c.Device.Note)...)
	return &doc
}

// Comparison is several launches on one device, printed side by side.
type Comparison []LaunchCheck

// Compare checks each launch.
func (d Device) Compare(launches ...Launch) Comparison {
	checks := make(Comparison, len(launches))
	for i, l := range launches {
		checks[i] = d.Check(l)
	}
	return checks
}

func (c Comparison) String() string { return c.explain().String() }

// Markdown prints the comparison as a table for a notebook.
func (c Comparison) Markdown() string { return c.explain().Markdown() }

func (c Comparison) explain() *prose.Doc {
	var doc prose.Doc
	if len(c) == 0 {
		doc.Say("There are no launches to compare.")
		return &doc
	}
	doc.Lead("Launches on %s", c[0].Device.the())
	doc.Table(c.rows())
	for _, check := range c {
		if err := check.Err(); err != nil {
			doc.Say("`%s`: %v", check.Launch.CUDA(), err)
		}
	}
	doc.Lines("A block lives on one SM, so more blocks reach more SMs. The occupancy is what an SM would reach with enough such blocks; a small grid does not.", c[0].Device.Note)
	return &doc
}

func (c Comparison) rows() [][]string {
	rows := [][]string{{"Launch", "Threads", "Warps", "Idle lanes", "SMs used", "Waves", "Full SM's occupancy"}}
	for _, check := range c {
		l, name := check.Launch, "`"+check.Launch.CUDA()+"`"
		if !check.OK {
			rows = append(rows, prose.Row(name, "refused", "", "", "", "", ""))
			continue
		}
		inGrid := func(each int) any { return exactProduct(l.Grid.X, l.Grid.Y, l.Grid.Z, each) }
		sms, waves := "?", "?"
		if check.Waves > 0 {
			sms, waves = fmt.Sprintf("%d of %d", check.SMsUsed, check.Device.SMs), fmt.Sprint(check.Waves)
		}
		rows = append(rows, prose.Row(name, inGrid(l.Block.Count()), inGrid(ceilDiv(l.Block.Count(), WarpSize)),
			inGrid(check.Occupancy.IdleLanes), sms, waves, prose.Percent(check.Occupancy.Ratio)))
	}
	return rows
}
