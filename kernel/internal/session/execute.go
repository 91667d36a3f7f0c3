package session

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// An executeRequest asks for a cell to be run.
type executeRequest struct {
	Code string
	// Silent runs the code with no outputs, no number and no place in the history.
	Silent       bool
	StoreHistory bool `json:"store_history"`
	// StopOnError aborts the cells that are queued behind this one if it fails.
	StopOnError bool `json:"stop_on_error"`
	// AllowStdin says that the front end can ask its user for input.
	AllowStdin bool `json:"allow_stdin"`
	// Expressions are evaluated after the cell. The reply has their values under the same names.
	Expressions map[string]string `json:"user_expressions"`
}

// cellMetadata is what JupyterLab, Notebook and VS Code send beside a cell's code.
type cellMetadata struct {
	ID      string   `json:"cellId"`
	Deleted []string `json:"deletedCells"` // the ids of the cells deleted since the last request
}

// Interrupt stops the cell that an execute request is running, if there is one.
func (s *Session) Interrupt() {
	if cancel := s.cancelCell.Load(); cancel != nil {
		(*cancel)()
	}
}

func (s *Session) answerExecute(ctx context.Context, request Request, to Responder) Content {
	cell := executeRequest{StoreHistory: true, StopOnError: true}
	request.decode(&cell)
	var metadata cellMetadata
	_ = json.Unmarshal(request.Metadata, &metadata) // Other front ends send none.
	s.notebook.Forget(metadata.Deleted)
	s.cellID = metadata.ID
	s.explorers.close(func(e *liveExplorer) bool {
		return e.cellID != "" && (e.cellID == metadata.ID || slices.Contains(metadata.Deleted, e.cellID))
	}, to.Publish)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.cancelCell.Store(&cancel)

	if asker, canAsk := to.(Asker); canAsk && cell.AllowStdin {
		s.keyboard.asker = asker
	}

	var failure *ipynb.Output
	if cell.Silent {
		failure = s.execute(ctx, cell.Code, discard)
	} else {
		failure = s.executeAndPublish(ctx, cell, to)
	}
	s.cellID = ""
	s.keyboard.asker = nil
	if failure == nil {
		return Content{
			"execution_count":  s.count,
			"payload":          []any{},
			"user_expressions": s.evaluateAll(ctx, cell.Expressions),
		}
	}
	if cell.StopOnError && !cell.Silent {
		s.toAbort = to.Queued()
	}
	reply := errorReply(*failure)
	reply["execution_count"] = s.count
	return reply
}

// executeAndPublish runs a cell in view of the front ends: they get its source,
// its outputs, its progress and its failure.
func (s *Session) executeAndPublish(ctx context.Context, cell executeRequest, to Responder) (failure *ipynb.Output) {
	if cell.StoreHistory {
		s.count++
	}
	to.Publish(Message{Type: "execute_input", Content: Content{"code": cell.Code, "execution_count": s.count}})

	var result any
	s.publish = to.Publish
	s.progress.startCell(to.Publish)
	failure = s.execute(ctx, cell.Code, func(out ipynb.Output) {
		if out.Type == ipynb.ExecuteResult {
			result = out.Data["text/plain"]
		}
		to.Publish(messageOf(out))
	})
	s.progress.endCell()
	s.publish = nil

	if cell.StoreHistory {
		s.history = append(s.history, historyEntry{count: s.count, source: cell.Code, result: result})
	}
	if failure != nil {
		to.Publish(messageOf(*failure))
	}
	return failure
}

func (s *Session) evaluateAll(ctx context.Context, expressions map[string]string) Content {
	values := Content{}
	for name, expression := range expressions {
		values[name] = s.evaluate(ctx, expression)
	}
	return values
}

// evaluate returns an expression's value or its error, and drops what it prints.
func (s *Session) evaluate(ctx context.Context, expression string) Content {
	value := ipynb.Bundle{}
	failure := s.execute(ctx, expression, func(out ipynb.Output) {
		if out.Type == ipynb.ExecuteResult {
			value = out.Data
		}
	})
	if failure != nil {
		return errorReply(*failure)
	}
	return Content{"status": "ok", "data": value, "metadata": Content{}}
}

func errorReply(failure ipynb.Output) Content {
	reply := messageOf(failure).Content
	reply["status"] = "error"
	return reply
}

// messageOf returns the message that publishes an output. A notebook file and the
// protocol use the same names for the types of output.
func messageOf(out ipynb.Output) Message {
	var content Content
	switch out.Type {
	case ipynb.Stream:
		content = Content{"name": out.Name, "text": out.Text}
	case ipynb.Error:
		content = Content{"ename": out.ErrorName, "evalue": out.ErrorValue, "traceback": out.Traceback}
	default:
		content = Content{"data": out.Data, "metadata": Content{}}
		if out.Metadata != nil {
			content["metadata"] = out.Metadata
		}
		if out.Type == ipynb.ExecuteResult {
			content["execution_count"] = out.ExecutionCount
		}
	}
	return Message{Type: out.Type, Content: content}
}
