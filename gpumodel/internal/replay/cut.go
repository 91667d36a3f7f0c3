package replay

import (
	"cmp"
	"maps"
	"slices"
)

// Each step has a rank, and those of the lowest ranks are kept. First come the steps of a warp just before and after a
// finding. Then come the blocks that were asked for or have a finding. Their warps get equal shares, mostly from their
// beginning and a little from their end. If there is room to spare, a few more blocks are added whole.

// MaxSteps is the most steps that a stepper holds.
const MaxSteps = 3000

const (
	// maxHeld bounds the memory of a recorder. The latest half of its steps are always held, so that the earlier
	// access of a race is lost only if it lies further back than that.
	maxHeld = 40_000

	stepsBeforeFinding = 40
	stepsAfterFinding  = 10
	beginningPerEnd    = 8 // steps from a warp's beginning for each from its end

	maxExtraBlocks = 8
	roomForExtras  = MaxSteps / 2
)

// The tiers of rank.
const (
	nearFinding = iota
	inChosenWarp
	inChosenBlock
	unwanted
)

type rank struct{ tier, distance int }

func (r *Recorder) rankOf(step *Step, marked []*Step) rank {
	isWanted := r.isChosen(step.Block)
	nearest := -1
	for _, mark := range marked {
		if mark.Block != step.Block {
			continue
		}
		isWanted = isWanted || len(r.request.Blocks) == 0
		ahead := step.numberInWarp - mark.numberInWarp
		distance := max(ahead, -ahead)
		isNear := mark.Warp == step.Warp && -stepsBeforeFinding <= ahead && ahead <= stepsAfterFinding
		if isNear && (nearest < 0 || distance < nearest) {
			nearest = distance
		}
	}
	toEnd := r.blocks[step.Block].warpSteps[step.Warp] - 1 - step.numberInWarp
	distance := min(step.numberInWarp, beginningPerEnd*toEnd)
	switch {
	case nearest >= 0:
		return rank{nearFinding, nearest}
	case !isWanted:
		return rank{tier: unwanted}
	case slices.Contains(r.request.Warps, step.Warp):
		return rank{inChosenWarp, distance}
	}
	return rank{inChosenBlock, distance}
}

// best returns the steps of the lowest ranks.
func (r *Recorder) best() map[*Step]bool {
	var marked []*Step
	for _, fault := range r.run.Faults {
		if m := r.moments[fault]; m != nil {
			marked = append(marked, m.first, m.other)
		}
	}
	marked = slices.DeleteFunc(marked, func(s *Step) bool { return s == nil })

	type rankedStep struct {
		rank
		step *Step
	}
	var wanted []rankedStep
	for _, step := range r.steps {
		if its := r.rankOf(step, marked); its.tier != unwanted {
			wanted = append(wanted, rankedStep{its, step})
		}
	}
	slices.SortStableFunc(wanted, func(a, b rankedStep) int {
		return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.distance, b.distance))
	})
	kept := map[*Step]bool{}
	for _, ranked := range wanted[:min(len(wanted), MaxSteps)] {
		kept[ranked.step] = true
	}
	return kept
}

// thin drops the older steps that cannot be among those shown.
func (r *Recorder) thin() {
	r.placeOtherHalves()
	kept := r.best()
	for _, step := range r.steps[maxHeld/2:] {
		kept[step] = true
	}
	r.steps = slices.DeleteFunc(r.steps, func(s *Step) bool { return !kept[s] })
}

// cut returns the steps to show, by block.
func (r *Recorder) cut() map[int][]*Step {
	r.settleFaults()
	r.placeOtherHalves()
	kept := r.best()
	shown := map[int][]*Step{}
	spare := map[int][]*Step{}
	for _, step := range r.steps {
		if kept[step] {
			shown[step.Block] = append(shown[step.Block], step)
		} else {
			spare[step.Block] = append(spare[step.Block], step)
		}
	}
	if len(r.request.Blocks) > 0 {
		return shown
	}

	room := roomForExtras - len(kept)
	extras := 0
	lastBlock := r.run.Launch.Grid.Count() - 1
	for _, number := range append([]int{lastBlock}, slices.Sorted(maps.Keys(spare))...) {
		steps := spare[number]
		isWhole := steps != nil && len(steps) == r.blocks[number].steps
		if isWhole && shown[number] == nil && len(steps) <= room && extras < maxExtraBlocks {
			shown[number] = steps
			room -= len(steps)
			extras++
		}
	}
	return shown
}
