package session_test

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/session"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const explorerImports = `import ("errors"; "fmt"; "github.com/warpbook/warpbook/charts")`

// An explorer is a front end that has shown one.
type explorer struct {
	*frontEnd
	controls map[string]any // the comm of each, by its label
	backlog  bool
}

func (e *explorer) HasBacklog() bool { return e.backlog }

func newExplorer(t *testing.T, source string) *explorer {
	e := &explorer{frontEnd: newFrontEnd(t), controls: map[string]any{}}
	e.execute(explorerImports)
	e.send("execute_request", session.Content{"code": source})
	for _, message := range e.published {
		if message.Type != "comm_open" {
			continue
		}
		expect(t, e.asJSON(message.Metadata), `{"version":"2.1.0"}`)
		state := message.Content["data"].(session.Content)["state"].(session.Content)
		e.controls[fmt.Sprint(state["description"])] = message.Content["comm_id"]
	}
	return e
}

func (e *explorer) send(requestType string, content session.Content) {
	e.mutex.Lock()
	e.published = nil
	e.mutex.Unlock()
	request := session.Request{Type: requestType, Content: []byte(e.asJSON(content))}
	request.Metadata = []byte(`{"cellId":"c"}`)
	e.session.HandleShell(e.t.Context(), request, e)
}

// move sets a field of a control, and returns the text of the pictures that come of it.
func (e *explorer) move(label, field string, value any) string {
	data := session.Content{"method": "update", "state": session.Content{field: value}}
	e.send("comm_msg", session.Content{"comm_id": e.controls[label], "data": data})
	return e.pictures()
}

func (e *explorer) pictures() string {
	var texts []string
	for _, message := range e.published {
		if message.Type == "update_display_data" {
			texts = append(texts, fmt.Sprint(message.Content["data"].(ipynb.Bundle)["text/plain"]))
		}
	}
	return strings.Join(texts, "|")
}

func TestEachKindOfControlGivesItsArgument(t *testing.T) {
	e := newExplorer(t, `type size int32
func f(n size, x float64, word string, on bool) string { return fmt.Sprint(n, " ", x, " ", word, " ", on) }
charts.Explore(f, charts.Slider("n", 32, 1024, 32), charts.FloatSlider("x", 0, 1, 0.1), charts.Choice("word", "a", "b"),
	charts.CheckBox("on")).At("n", 64)`)
	testenv.Says(t, e.shown("display_data"), "widget-view+json", `"text/plain":"64 0 a false"`)
	expect(t, e.move("x", "value", 0.30000000000000004), "64 0.3 a false")
	expect(t, e.move("word", "index", 1), "64 0.3 b false")
	expect(t, e.move("on", "value", true), "64 0.3 b true")
	expect(t, e.move("word", "index", 2), "")
	expect(t, e.move("n", "value", "many"), "")

	// A number that is typed in goes to the nearest step, and the slider is told so.
	expect(t, e.move("n", "value", 100), "96 0.3 b true")
	testenv.Says(t, e.shown("comm_msg"), `"method":"update","state":{"value":96}`)
}

func TestAFastDragDrawsOnlyItsLastPosition(t *testing.T) {
	e := newExplorer(t, `calls := 0
charts.Explore(func(n int) int { calls++; return n }, charts.Slider("n", 0, 100, 1))`)
	e.backlog = true
	for n := range 50 {
		expect(t, e.move("n", "value", n), "")
	}
	e.backlog = false
	expect(t, e.move("n", "value", 50), "50")

	// A move that waited behind a cell is drawn before that runs.
	e.backlog = true
	e.move("n", "value", 7)
	e.execute("calls")
	expect(t, e.pictures(), "7")
	testenv.Says(t, e.shown("execute_result"), `"text/plain":"3"`)
}

func TestAFunctionThatFailsIsHandledLikeACell(t *testing.T) {
	e := newExplorer(t, `import "os"
func f(n int) (int, error) {
	switch n {
	case 1: return []int{}[n], nil
	case 2: return 0, errors.New("no such size")
	case 3: return f(n)
	case 4: os.Exit(1)
	case 5: started(); for {}
	}
	return n, nil
}
func started() { os.Setenv("WARPBOOK_LOOPING", "yes") }
charts.Explore(f, charts.Slider("n", 0, 6, 1))`)
	testenv.Says(t, e.move("n", "value", 1), "index out of range", "cell 2, line 4")
	expect(t, e.move("n", "value", 2), "no such size")
	testenv.Says(t, e.move("n", "value", 4), "os.Exit(1)")

	if runtime.GOOS != "js" { // There, no other goroutine runs while one loops, and the stack is small.
		testenv.Says(t, e.move("n", "value", 3), "calls are nested")
		t.Setenv("WARPBOOK_LOOPING", "")
		go func() {
			for os.Getenv("WARPBOOK_LOOPING") == "" {
				time.Sleep(time.Millisecond)
			}
			e.session.Interrupt()
		}()
		testenv.Says(t, e.move("n", "value", 5), "line 8, in f: interrupted")
	}
	expect(t, e.move("n", "value", 6), "6")
}

func TestWhatAFunctionPrintsIsCutAndStaysText(t *testing.T) {
	e := newExplorer(t, `charts.Explore(func(n int) int {
	for range n { fmt.Println("<b>") }
	return n
}, charts.Slider("n", 0, 100, 1))`)
	expect(t, e.move("n", "value", 100), "100")
	testenv.Says(t, e.shown("comm_msg"), `\u0026lt;b\u0026gt;`, "only the start of 100 lines")
	expect(t, e.printed("stdout"), "")
}

func TestAFunctionWithNoResultShowsWhatItPrintsOrDisplays(t *testing.T) {
	e := newExplorer(t, `charts.Explore(func(shows bool) {
	fmt.Print("printed")
	if shows { Display("displayed") }
}, charts.CheckBox("shows"))`)
	expect(t, e.move("shows", "value", true), "displayed")
	expect(t, e.move("shows", "value", false), "printed")
}

func TestAFigureComesAtOnceAsSVGAndWholeOnceTheControlsRest(t *testing.T) {
	e := newExplorer(t, `charts.ExploreStrides()`)
	bundles := make(chan ipynb.Bundle, 2)
	e.onPublish = func(message session.Message) {
		if message.Type == "update_display_data" {
			bundles <- message.Content["data"].(ipynb.Bundle)
		}
	}
	data := session.Content{"method": "update", "state": session.Content{"value": 8}}
	e.send("comm_msg", session.Content{"comm_id": e.controls["Stride"], "data": data})
	for _, want := range []string{"image/svg+xml text/html text/plain", "figure.v1+json image/png"} {
		bundle := <-bundles
		testenv.Says(t, strings.Join(slices.Sorted(maps.Keys(bundle)), " "), want)
		testenv.Says(t, bundle.Text("text/plain"), "32 sectors")
	}
}

func TestAReloadedPageGetsTheControlsBackAndARerunClosesThem(t *testing.T) {
	e := newExplorer(t, `charts.Explore(func(n int) int { return n }, charts.Slider("n", 0, 100, 1))`)
	e.move("n", "value", 42)
	e.send("comm_open", session.Content{"comm_id": "all", "target_name": "jupyter.widget.control"})
	expect(t, e.shown("comm_close"), "")
	e.send("comm_msg", session.Content{"comm_id": "all", "data": session.Content{"method": "request_states"}})
	testenv.Says(t, e.shown("comm_msg"), "update_states", "IntSliderModel", `"value":42`)

	e.send("execute_request", session.Content{"code": "1"})
	testenv.Says(t, e.shown("comm_close"), fmt.Sprint(e.controls["n"]))
	expect(t, e.ask("comm_info_request", "{}"), `{"comms":{},"status":"ok"}`)
	expect(t, e.move("n", "value", 1), "")
}

func TestACellsTypesKeepTheirMethodsInAnExplorer(t *testing.T) {
	e := newExplorer(t, `type kind int
func (k kind) String() string { return []string{"naive", "tiled"}[k] }
type pair struct{ k kind }
func (p *pair) Markdown() string { return "**" + p.k.String() + "**" }
charts.Explore(func(k kind, scale func(int) int) (*pair, error) { return &pair{kind(scale(int(k)))}, nil },
	charts.Choice("kind", kind(0), kind(1)), charts.Choice("scale", func(n int) int { return n })).At("kind", kind(1))`)
	testenv.Says(t, e.shown("comm_open"), `"_options_labels":["naive","tiled"]`)
	testenv.Says(t, e.shown("display_data"), `"text/markdown":"**tiled**"`)
	e.move("kind", "index", 0)
	testenv.Says(t, e.shown("update_display_data"), `"text/markdown":"**naive**"`)
}
