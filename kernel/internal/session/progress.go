package session

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"time"
)

const (
	progressAfter = 700 * time.Millisecond // a quicker task gets no bar
	progressEvery = 200 * time.Millisecond
	progressWidth = 30 // characters
)

// A progressBar shows how far a long task, such as a launch, has come. All the
// tasks of a cell share one display, which is redrawn in place and emptied when
// a task ends.
type progressBar struct {
	mutex sync.Mutex
	// publish sends a message about the running cell. It is nil while no front end is watching one.
	publish func(Message)
	// displayID names the cell's display. It is empty until the bar is first drawn.
	displayID string
	// nextDraw is when the running task is next worth showing. It is zero between tasks.
	nextDraw time.Time
}

func (p *progressBar) startCell(publish func(Message)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.publish = publish
}

// endCell also removes the bar of a task that never finished.
func (p *progressBar) endCell() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.endTask()
	p.displayID = ""
	p.publish = nil
}

// report is the halt.Sink of the GPUs and programs that cells make.
func (p *progressBar) report(task string, done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.publish == nil {
		return
	}
	now := time.Now()
	switch {
	case done >= total:
		p.endTask()
	case p.nextDraw.IsZero():
		p.nextDraw = now.Add(progressAfter)
	case now.After(p.nextDraw):
		p.nextDraw = now.Add(progressEvery)
		p.draw(progressText(task, done, total))
	}
}

func (p *progressBar) endTask() {
	p.nextDraw = time.Time{}
	if p.displayID != "" {
		p.draw("")
	}
}

func (p *progressBar) draw(text string) {
	messageType := "update_display_data"
	if p.displayID == "" {
		messageType = "display_data"
		p.displayID = rand.Text()
	}
	p.publish(Message{Type: messageType, Content: Content{
		"data":      Content{"text/plain": text},
		"metadata":  Content{},
		"transient": Content{"display_id": p.displayID},
	}})
}

func progressText(task string, done, total int64) string {
	filled := int(max(done, 0) * progressWidth / total)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", progressWidth-filled)
	return fmt.Sprintf("%s  %s %d%%", task, bar, done*100/total)
}
