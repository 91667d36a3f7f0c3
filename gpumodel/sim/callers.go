package sim

import (
	"path"
	"runtime"
	"strings"
)

// callerSites finds the line of a compiled kernel from the stack. It gives the
// same *Site for the same call, however that was inlined.
type callerSites map[Site]*Site

func (c callerSites) kernelSite() *Site {
	var counters [16]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	for {
		frame, more := frames.Next()
		switch name := frame.Function; {
		case !more, strings.HasPrefix(name, "reflect."), strings.Contains(name, "gomacro"), strings.Contains(name, "/warpbook/kernel"), strings.HasPrefix(name, "iter."),
			strings.HasSuffix(name, "(*scheduler).runGrid"):
			return nil // an interpreter's frames say nothing of the cell
		case strings.HasPrefix(name, "runtime."), strings.Contains(name, "/warpbook/gpumodel/sim."), strings.Contains(name, "/internal/engine."), strings.Contains(name, "/internal/halt."):
			continue
		}
		site := Site{Source: path.Base(frame.File), Line: frame.Line}
		if c[site] == nil {
			c[site] = &site
		}
		return c[site]
	}
}
