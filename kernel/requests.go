package kernel

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/wire"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func languageInfo() content {
	return content{"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"), "mimetype": "text/x-go", "file_extension": ".go", "pygments_lexer": "go", "codemirror_mode": "go"}
}

// answerAnywhere answers the requests that may come on either channel.
func (s *server) answerAnywhere(request *wire.Request) content {
	switch request.Type {
	case "kernel_info_request":
		version := "(devel)"
		if build, ok := debug.ReadBuildInfo(); ok {
			version = build.Main.Version
		}
		return content{
			"protocol_version": wire.Version, "implementation": "warpbook", "implementation_version": version,
			"language_info": languageInfo(), "banner": "warpbook: Go, with a model of a GPU. Type %help for help.",
			"help_links": []content{{"text": "A Tour of Go", "url": "https://go.dev/tour/"}},
		}
	case "interrupt_request":
		s.interruptCell()
		return content{}
	case "shutdown_request":
		s.interruptCell()
		return content{"restart": decode(request, struct{ Restart bool }{}).Restart}
	}
	return nil
}

func (s *server) answerShell(ctx context.Context, request *wire.Request) content {
	aborted := s.aborting > 0
	s.aborting = max(0, s.aborting-1)
	if request.Type == "execute_request" && aborted {
		return content{"status": "aborted", "execution_count": s.session.count}
	} else if request.Type == "execute_request" {
		return s.execute(ctx, request)
	}
	query := decode(request, struct {
		Code   string
		Cursor int `json:"cursor_pos"`
	}{})
	// Jupyter counts characters, and the interpreter bytes.
	characters := []rune(query.Code)
	cursor := min(max(query.Cursor, 0), len(characters))
	offset := len(string(characters[:cursor]))
	switch request.Type {
	case "complete_request":
		matches, start := s.session.interp.Complete(query.Code, offset)
		return content{"matches": append([]string{}, matches...), "cursor_start": utf8.RuneCountInString(query.Code[:start]), "cursor_end": cursor, "metadata": content{}}
	case "inspect_request":
		data := content{}
		if text := s.session.interp.Inspect(query.Code, offset); text != "" {
			data["text/plain"] = text
		}
		return content{"found": len(data) > 0, "data": data, "metadata": content{}}
	case "is_complete_request":
		if code := strings.TrimSpace(query.Code); strings.HasPrefix(code, "%") || strings.HasPrefix(code, "$") {
			return content{"status": "complete"}
		}
		status, indent := interp.Completeness(query.Code)
		if status == "incomplete" {
			return content{"status": status, "indent": indent}
		}
		return content{"status": status}
	case "history_request":
		return content{"history": decode(request, historyQuery{}).answer(s.history)}
	case "comm_info_request":
		return content{"comms": content{}}
	case "comm_open":
		s.publish(request, "comm_close", content{"comm_id": decode(request, content{})["comm_id"], "data": content{}})
	}
	return s.answerAnywhere(request)
}

type executeRequest struct {
	Code        string
	Silent      bool
	Store       bool              `json:"store_history"`
	StopOnError bool              `json:"stop_on_error"`
	Expressions map[string]string `json:"user_expressions"`
}

func (s *server) execute(ctx context.Context, request *wire.Request) content {
	order := decode(request, executeRequest{Store: true, StopOnError: true})
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.interrupt.Store(&cancel)
	stored := order.Store && !order.Silent
	if stored {
		s.session.count++
	}
	var result any
	emit := func(ipynb.Output) {}
	if !order.Silent {
		s.running.Store(request)
		s.publish(request, "execute_input", content{"code": order.Code, "execution_count": s.session.count})
		emit = func(out ipynb.Output) {
			if out.Type == ipynb.ExecuteResult {
				result = out.Data["text/plain"]
			}
			s.publish(request, out.Type, contentOf(out))
		}
	}
	failure := s.session.execute(ctx, order.Code, emit)
	s.progress.endCell()
	s.running.Store(nil)
	if stored {
		s.history = append(s.history, entry{s.session.count, order.Code, result})
	}
	if failure == nil {
		return content{"execution_count": s.session.count, "payload": []any{}, "user_expressions": s.evaluate(ctx, order.Expressions)}
	}
	emit(*failure)
	if order.StopOnError && !order.Silent {
		s.aborting = s.queued()
	}
	reply := contentOf(*failure)
	reply["status"], reply["execution_count"] = "error", s.session.count
	return reply
}

// queued counts the waiting requests, once the rest of a Run All has had time to arrive.
func (s *server) queued() int {
	for {
		n := len(s.Shell.Requests)
		if time.Sleep(20 * time.Millisecond); n == len(s.Shell.Requests) {
			return n
		}
	}
}

func (s *server) evaluate(ctx context.Context, expressions map[string]string) content {
	results := content{}
	for name, source := range expressions {
		result, status := content{"data": content{}, "metadata": content{}}, "ok"
		failure := s.session.execute(ctx, source, func(out ipynb.Output) {
			if out.Type == ipynb.ExecuteResult {
				result["data"] = out.Data
			}
		})
		if failure != nil {
			result, status = contentOf(*failure), "error"
		}
		result["status"], results[name] = status, result
	}
	return results
}

func contentOf(out ipynb.Output) content {
	switch out.Type {
	case ipynb.Stream:
		return content{"name": out.Name, "text": out.Text}
	case ipynb.Error:
		return content{"ename": out.ErrorName, "evalue": out.ErrorValue, "traceback": out.Traceback}
	}
	c := content{"data": out.Data, "metadata": content{}}
	if out.Metadata != nil {
		c["metadata"] = out.Metadata
	}
	if out.Type == ipynb.ExecuteResult {
		c["execution_count"] = out.ExecutionCount
	}
	return c
}
