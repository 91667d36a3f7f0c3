package kernel

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Limits of one cell's output.
const (
	maxPrinted  = 1 << 20 // bytes of each stream, and of the text of a value
	maxDisplays = 1000
	maxShown    = 64 << 20 // bytes of all displays
)

// batchDelay is how long printed text waits for more.
const batchDelay = 50 * time.Millisecond

// An outbox batches and caps the outputs of the latest cell.
type outbox struct {
	mutex           sync.Mutex
	emit            func(ipynb.Output)
	count           int
	pending         [2][]byte
	printed         [2]int
	displays, shown int
	timer           *time.Timer
}

var streamNames = [2]string{"stdout", "stderr"}

func (o *outbox) open(count int, emit func(ipynb.Output)) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.emit, o.count, o.printed, o.displays, o.shown = emit, count, [2]int{}, 0, 0
}

type streamWriter struct {
	*outbox
	index int
}

func (o *outbox) stream(name string) io.Writer {
	if name == streamNames[0] {
		return streamWriter{o, 0}
	}
	return streamWriter{o, 1}
}

func (w streamWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	room := maxPrinted - w.printed[w.index]
	if room < 0 || len(text) == 0 {
		return len(text), nil
	}
	w.pending[w.index] = append(w.pending[w.index], text[:min(room, len(text))]...)
	if w.printed[w.index] += len(text); len(text) > room {
		w.pending[1] = fmt.Appendf(w.pending[1], "\n[The output is cut off at the limit of %d MiB. The cell runs on; interrupt it if it will not end.]\n", maxPrinted>>20)
	}
	if w.timer == nil {
		w.timer = time.AfterFunc(batchDelay, w.flush)
	}
	return len(text), nil
}

// flush sends the waiting text, but for the start of a character whose end is to come.
func (o *outbox) flush() { o.send(false) }

func (o *outbox) finish() { o.send(true) }

func (o *outbox) send(all bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	for i, text := range o.pending {
		end := len(text)
		for start := max(0, end-utf8.UTFMax+1); start < end && !all; start++ {
			if !utf8.FullRune(text[start:]) {
				end = start
			}
		}
		if end > 0 && o.emit != nil {
			o.emit(ipynb.Output{Type: ipynb.Stream, Name: streamNames[i], Text: strings.ToValidUTF8(string(text[:end]), "\ufffd")})
		}
		o.pending[i] = append(text[:0], text[end:]...)
	}
}

func (o *outbox) show(kind string, data display.Data) {
	bundle, size := bundleOf(data.Data)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	wasFull := o.displays > maxDisplays || o.shown > maxShown
	if o.displays, o.shown = o.displays+1, o.shown+size; o.displays <= maxDisplays && o.shown <= maxShown {
		o.emit(ipynb.Output{Type: kind, Data: bundle, Metadata: data.Metadata, ExecutionCount: o.count})
	} else if !wasFull {
		o.emit(ipynb.Output{Type: ipynb.Stream, Name: "stderr", Text: fmt.Sprintf("[The output is cut off at the limit of %d displays or %d MiB.]\n", maxDisplays, maxShown>>20)})
	}
}

// bundleOf puts a value's forms as a notebook stores them, and gives their size.
func bundleOf(forms display.MIMEMap) (bundle ipynb.Bundle, size int) {
	bundle = ipynb.Bundle{}
	for mime, form := range forms {
		if raw, ok := form.([]byte); ok && (strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "xml")) {
			form = string(raw)
		} else if ok {
			form = base64.StdEncoding.EncodeToString(raw)
		}
		text, isText := form.(string)
		if !isText {
			encoded, err := json.Marshal(form)
			if err != nil {
				panic(fmt.Errorf("cannot display the %s form: %w", mime, err))
			}
			form, size = json.RawMessage(encoded), size+len(encoded)
		} else if mime == "text/plain" && len(text) > maxPrinted {
			text = strings.ToValidUTF8(text[:maxPrinted], "") + fmt.Sprintf("\n[The value is cut off at the limit of %d MiB.]", maxPrinted>>20)
			form = text
		}
		bundle[mime], size = form, size+len(text)
	}
	return bundle, size
}
