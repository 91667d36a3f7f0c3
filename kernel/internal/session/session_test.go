package session_test

// These tests also run under Node, built for js/wasm, so they must need no file,
// socket or other program. TestASessionRunsUnderNode in package kernel starts them.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/session"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// A frontEnd is a transport that keeps what the session sends.
type frontEnd struct {
	t       *testing.T
	session *session.Session
	queued  int
	// onPublish, if it is set, is told of each message as it is published.
	onPublish func(session.Message)

	mutex     sync.Mutex
	published []session.Message
	reply     session.Message
}

func newFrontEnd(t *testing.T) *frontEnd {
	s, err := session.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return &frontEnd{t: t, session: s}
}

func (f *frontEnd) Queued() int { return f.queued }

func (f *frontEnd) Reply(message session.Message) { f.reply = message }

func (f *frontEnd) Publish(message session.Message) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.published = append(f.published, message)
	if f.onPublish != nil {
		f.onPublish(message)
	}
}

// ask sends a request on the shell channel, and returns the content of its reply as JSON.
func (f *frontEnd) ask(requestType, content string) string {
	f.published = nil
	f.reply = session.Message{}
	f.session.HandleShell(f.t.Context(), session.Request{Type: requestType, Content: []byte(content)}, f)
	return f.asJSON(f.reply.Content)
}

// execute runs a cell, and returns the content of the reply as JSON.
func (f *frontEnd) execute(source string) string {
	return f.ask("execute_request", f.asJSON(session.Content{"code": source}))
}

func (f *frontEnd) asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		f.t.Fatal(err)
	}
	return string(text)
}

// printed returns the text that the latest request sent to a stream.
func (f *frontEnd) printed(stream string) string {
	var text strings.Builder
	for _, message := range f.published {
		if message.Type == "stream" && message.Content["name"] == stream {
			fmt.Fprint(&text, message.Content["text"])
		}
	}
	return text.String()
}

// remarks returns what the latest request said on standard error, and in outputs that are printed there.
func (f *frontEnd) remarks() string {
	text := f.printed("stderr")
	for _, message := range f.published {
		metadata, _ := message.Content["metadata"].(map[string]any)
		if session.IsAside(ipynb.Output{Metadata: metadata}) {
			text += message.Content["data"].(ipynb.Bundle).Text("text/plain")
		}
	}
	return text
}

// shown returns the content of what the latest request published with the given type, as JSON.
func (f *frontEnd) shown(messageType string) string {
	var text strings.Builder
	for _, message := range f.published {
		if message.Type == messageType {
			text.WriteString(f.asJSON(message.Content))
		}
	}
	return text.String()
}

func (f *frontEnd) publishedTypes() []string {
	var types []string
	for _, message := range f.published {
		types = append(types, message.Type)
	}
	return types
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAGoCellGivesItsMessagesInOrder(t *testing.T) {
	f := newFrontEnd(t)
	f.execute("n := 6")
	reply := f.execute(`import "fmt"; fmt.Print("before"); Display("shown"); n * 7`)

	expect(t, f.reply.Type, "execute_reply")
	expect(t, reply, `{"execution_count":2,"payload":[],"status":"ok","user_expressions":{}}`)
	expect(t, f.shown("execute_result"), `{"data":{"text/plain":"42"},"execution_count":2,"metadata":{}}`)
	expect(t, f.shown("status"), `{"execution_state":"busy"}{"execution_state":"idle"}`)
	want := []string{"status", "execute_input", "stream", "display_data", "execute_result", "status"}
	if got := f.publishedTypes(); !slices.Equal(got, want) {
		t.Errorf("published %q, want %q", got, want)
	}
}

func TestEveryWayOfPrintingReachesTheNotebookInOrder(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import ("bufio"; "fmt"; "log"; "os")
fmt.Print("a")
os.Stdout.WriteString("b")
fmt.Print("c")
buffered := bufio.NewWriter(os.Stdout)
buffered.WriteString("é")
buffered.Flush()
fmt.Fprint(os.Stderr, "x")
log.SetFlags(0)
log.Print("y")
println("z")`)
	expect(t, f.printed("stdout"), "abcé")
	expect(t, f.printed("stderr"), "xy\nz\n")
}

func TestAGoKernelRunsOnTheSimulator(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import (
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)
card := gpumodel.MustDevice("T4")
threads := 0
sim.New(card).Launch(gpumodel.Launch1D(2, 32), func(t *sim.Thread) {
	t.SyncThreads()
	threads++
})
Display(charts.Occupancy(card, 256, 72, 0))
threads`)
	testenv.Says(t, f.shown("execute_result"), `"text/plain":"64"`)
	testenv.Says(t, f.shown("display_data"), `"image/png"`, `"image/svg+xml"`)
}

func TestACUDACellPrintsAndGetsItsFindings(t *testing.T) {
	f := newFrontEnd(t)
	reply := f.execute(`%%cuda --device T4
__global__ void square(int *v) { v[threadIdx.x] = threadIdx.x * threadIdx.x; }
int main() {
	int *v;
	cudaMallocManaged(&v, 8 * sizeof(int));
	square<<<1, 8>>>(v);
	cudaDeviceSynchronize();
	printf("%d\n", v[7]);
	square<<<1, 9>>>(v);
	cudaDeviceSynchronize();
}`)
	testenv.Says(t, reply, `"status":"ok"`)
	expect(t, f.printed("stdout"), "49\n")
	testenv.Says(t, f.remarks(), "Out-of-bounds at cell 1, line 2", "2 | __global__ void square(int *v) {")
}

func TestAGoKernelsFindingsQuoteItsCell(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import ("fmt"; "github.com/warpbook/warpbook/gpumodel"; "github.com/warpbook/warpbook/gpumodel/sim")
gpu := sim.New(gpumodel.MustDevice("T4"))
v := gpu.Ints("v", 1)
kernel := func(t *sim.Thread) {
	v.Set(1, 0)
	_ = 1 / t.ThreadIdx.X
}`)
	f.execute(`fmt.Println(gpu.Launch(gpumodel.Launch1D(1, 1), kernel))`)
	testenv.Says(t, f.printed("stdout"), "5 | v.Set(1, 0)", "6 | _ = 1 / t.ThreadIdx.X")
}

func TestTheCellThatCopiesOutUnwrittenResultsSaysSo(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import ("github.com/warpbook/warpbook/gpumodel"; "github.com/warpbook/warpbook/gpumodel/sim")
gpu := sim.New(gpumodel.MustDevice("T4"))
v := gpu.Ints("v", 10)
gpu.Launch(gpumodel.Launch1D(10/4, 4), func(t *sim.Thread) { v.Set(4*t.BlockIdx.X+t.ThreadIdx.X, 1) })`)
	expect(t, f.remarks(), "")
	f.execute(`v.CopyOut()`)
	testenv.Says(t, f.remarks(), "Uninitialized", "elements 8–9", "10 / 4 is 2")
}

func TestAFailureAbortsOnlyTheCellsQueuedBehindIt(t *testing.T) {
	f := newFrontEnd(t)
	f.queued = 1
	testenv.Says(t, f.execute("missing"), `"status":"error"`, `"evalue":"undefined: missing"`)
	testenv.Says(t, f.shown("error"), "undefined: missing")
	expect(t, f.execute("1"), `{"execution_count":1,"status":"aborted"}`)
	testenv.Says(t, f.execute("1"), `"execution_count":2`, `"status":"ok"`)
}

func TestTheControlChannelInterruptsACell(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import "time"; kept := 7`)
	f.onPublish = func(message session.Message) {
		if message.Type == "display_data" {
			go f.session.HandleControl(session.Request{Type: "interrupt_request"}, &frontEnd{t: t})
		}
	}
	testenv.Says(t, f.execute(`Display("started"); time.Sleep(time.Hour)`), `"ename":"Interrupted"`)
	f.execute("kept")
	testenv.Says(t, f.shown("execute_result"), `"text/plain":"7"`)
}

func TestTheEditorsRequestsCountCharacters(t *testing.T) {
	f := newFrontEnd(t)
	expect(t, f.ask("complete_request", `{"code": "\"é\"; appe", "cursor_pos": 9}`),
		`{"cursor_end":9,"cursor_start":5,"matches":["append"],"metadata":{},"status":"ok"}`)
	expect(t, f.ask("complete_request", `{"code": "zzz", "cursor_pos": 99}`),
		`{"cursor_end":3,"cursor_start":0,"matches":[],"metadata":{},"status":"ok"}`)
	testenv.Says(t, f.ask("inspect_request", `{"code": "\"é\"; len", "cursor_pos": 8}`), `"found":true`)
	testenv.Says(t, f.ask("is_complete_request", `{"code": "func f() {"}`), `"status":"incomplete"`)
	expect(t, f.ask("is_complete_request", `{"code": "%%cuda\nint main() {"}`), `{"status":"complete"}`)
}

func TestHistory(t *testing.T) {
	f := newFrontEnd(t)
	for _, source := range []string{"1+1", "2*2", "1+1", "x := 0"} {
		f.execute(source)
	}
	f.ask("execute_request", `{"code": "3", "silent": true}`)
	f.ask("execute_request", `{"code": "4", "store_history": false}`)

	cases := []struct{ query, want string }{
		{`"tail", "n": 2, "output": true`, `[1,3,["1+1","2"]],[1,4,["x := 0",null]]`},
		{`"range", "start": 2, "stop": 4, "n": 1`, `[1,2,"2*2"],[1,3,"1+1"]`},
		{`"range", "session": -1`, ``},
		{`"search", "pattern": "1?1"`, `[1,1,"1+1"],[1,3,"1+1"]`},
		{`"search", "pattern": "*", "unique": true`, `[1,2,"2*2"],[1,3,"1+1"],[1,4,"x := 0"]`},
		{`"search", "pattern": "1*", "n": 1`, `[1,3,"1+1"]`},
	}
	for _, c := range cases {
		reply := f.ask("history_request", `{"hist_access_type": `+c.query+`}`)
		expect(t, reply, `{"history":[`+c.want+`],"status":"ok"}`)
	}
}

func TestACommIsClosedAndGetsNoReply(t *testing.T) {
	f := newFrontEnd(t)
	f.ask("comm_open", `{"comm_id": "c1", "target_name": "unknown"}`)
	expect(t, f.reply.Type, "")
	expect(t, f.shown("comm_close"), `{"comm_id":"c1","data":{}}`)
	expect(t, f.ask("comm_info_request", `{}`), `{"comms":{},"status":"ok"}`)
}
