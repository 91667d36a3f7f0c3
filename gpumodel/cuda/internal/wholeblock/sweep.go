package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/grow"
)

// A loop that strides through an array makes the same touch over and over, each time so many bytes further on. The
// journal's lists hold those as one entry, or a block with a long loop would spend its time on their memory.

// A sweep is the touches that a use made in one pattern, at even steps.
type sweep struct {
	*use
	*pattern
	engine.Sweep
}

// touchBytes is about what it takes to note a touch or a sweep in one list.
const touchBytes = 32

func (s sweep) turn(number int) touch {
	return touch{use: s.use, pattern: s.pattern, start: s.StartOf(number)}
}

func (s sweep) extent() (first, end int) { return s.Extent(s.Span) }

func (t touch) alone() sweep {
	return sweep{use: t.use, pattern: t.pattern, Sweep: engine.Sweep{Start: t.start}}
}

// addSweep adds a touch to a list whose order does not matter. Its use's latest entry there may be at *latest.
func (b *block) addSweep(list *[]sweep, latest *int, t touch) {
	if *latest < len(*list) {
		if s := &(*list)[*latest]; s.use == t.use && s.pattern == t.pattern && s.Extend(t.start) {
			return
		}
	}
	b.spend(touchBytes)
	*latest = len(*list)
	*list = append(grow.Doubling(*list, 1), t.alone())
}

// addForEngine keeps only the first two and the last of a repetition, since those between would leave no other stamps.
func (b *block) addForEngine(t touch) {
	const kept = 3
	if t.latest.times > kept {
		b.forEngine[t.latest.forEngine].Use = nil
	}
	latest := &t.latestForEngine[t.Op]
	if b.phaseStart <= *latest && *latest < len(b.forEngine) {
		if a := &b.forEngine[*latest]; a.Use == &t.Use && a.Pattern == &t.Pattern && a.Extend(t.start) {
			return
		}
	}
	b.spend(touchBytes)
	*latest = len(b.forEngine)
	t.latest.forEngine = *latest
	access := engine.BlockAccess{Use: &t.Use, Pattern: &t.Pattern, Sweep: engine.Sweep{Start: t.start}}
	b.forEngine = append(grow.Doubling(b.forEngine, 1), access)
}

// addSpan adds a span to a list, as part of the last one if it follows that.
func (b *block) addSpan(list *[]span, s span) {
	if len(*list) > 0 {
		if last := &(*list)[len(*list)-1]; last.memory == s.memory && last.offset+last.length == s.offset {
			last.length += s.length
			return
		}
	}
	b.spend(touchBytes)
	*list = append(*list, s)
}
