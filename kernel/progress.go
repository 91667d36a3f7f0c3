package kernel

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"time"
)

// A progressBar shows the tasks that take long, in one display for each cell.
type progressBar struct {
	// show publishes a message about the display.
	show func(kind, id, text string)

	mutex sync.Mutex
	id    string
	next  time.Time // when the running task is next worth showing
}

const (
	progressAfter = 700 * time.Millisecond
	progressEvery = 200 * time.Millisecond
)

func (p *progressBar) report(task string, done, total int64) {
	const width = 30
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch now := time.Now(); {
	case done >= total:
		p.clear()
	case p.next.IsZero():
		p.next = now.Add(progressAfter)
	case now.After(p.next):
		p.next = now.Add(progressEvery)
		kind, filled := "update_display_data", int(max(done, 0)*width/total)
		if p.id == "" {
			kind, p.id = "display_data", rand.Text()
		}
		p.show(kind, p.id, fmt.Sprintf("%s  %s%s %d%%", task, strings.Repeat("█", filled), strings.Repeat("░", width-filled), done*100/total))
	}
}

func (p *progressBar) clear() {
	if p.next = (time.Time{}); p.id != "" {
		p.show("update_display_data", p.id, "")
	}
}

// endCell removes the bar of a task that never finished.
func (p *progressBar) endCell() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	p.id = ""
}
