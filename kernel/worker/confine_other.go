//go:build !linux

package worker

import "time"

func confine() []string { return []string{"no Landlock, which only Linux has"} }

// cpuTime is not measured here; the parent's time limit is the backstop.
func cpuTime() time.Duration { return 0 }
