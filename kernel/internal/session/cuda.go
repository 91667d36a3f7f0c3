package session

import (
	"context"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/kernel/internal/shell"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// runCUDA is the %%cuda magic. Each such cell is a program of its own, though an answer
// that is checked may take helpers from earlier ones.
func (s *Session) runCUDA(ctx context.Context, call magicCall) error {
	return s.simulate(ctx, func() error {
		flag, value, _ := strings.Cut(call.arguments, " ")
		if flag != "--check" && flag != "--examples" { // Notebooks of version 1 have the second.
			return s.runCUDAProgram(ctx, call)
		}
		cell := trial.Cell{Name: call.cellName, Source: call.code(), CUDA: true}
		if flag == "--examples" {
			s.record(cell)
			s.showResults(exercises.CheckExamples(value, s.notebook.TryCUDA))
			return nil
		}
		id, options, _ := strings.Cut(strings.TrimSpace(value), " ")
		cell.Checks = id
		s.record(cell)
		return s.checkCUDA(cell, options)
	})
}

// simulate does work that does not pass through the interpreter, and so has the
// interpreter's two duties: it passes on an interrupt, and it survives a panic.
func (s *Session) simulate(ctx context.Context, work func() error) error {
	stopWatching := haltWhenDone(ctx)
	defer stopWatching()
	return s.explainPanic(work)
}

func (s *Session) explainPanic(work func() error) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = s.interp.Explain(reason)
		}
	}()
	return work()
}

// haltWhenDone raises the process's interrupt when ctx ends. Calling stop ends
// the watch and clears the interrupt.
func haltWhenDone(ctx context.Context) (stop func()) {
	raised := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		halt.Interrupt()
		close(raised)
	})
	return func() {
		inTime := cancel()
		if !inTime {
			<-raised // or the interrupt could arrive after it is cleared, and stop the next cell
		}
		halt.Resume()
	}
}

// checkCUDA gives the verdict on a cell. If options follow the id, the cell first runs as a program of its own.
func (s *Session) checkCUDA(cell trial.Cell, options string) error {
	if _, err := exercises.Find(cell.Checks); err != nil {
		return err
	}
	if strings.TrimSpace(options) != "" {
		flags, err := parseCUDAFlags(options)
		if err != nil {
			return err
		}
		if err := s.shell.RunCell(cell.Name, cell.Source, s.cellOptions(flags)); err != nil {
			return err
		}
	}
	verdict := exercises.Check(cell.Checks, s.notebook.TryCUDA)
	if undeclaredInCUDA().MatchString(verdict.Counterexample) {
		verdict = s.checkWithSavedCells(cell, verdict)
	}
	verdict.InCUDA = true // also if no answer was found
	s.showResults(verdict)
	return nil
}

func (s *Session) runCUDAProgram(ctx context.Context, call magicCall) error {
	flags, err := parseCUDAFlags(call.arguments)
	if err != nil {
		return err
	}
	if flags.name != "" {
		return s.saveSource(ctx, call, flags)
	}
	s.record(trial.Cell{Name: call.cellName, Source: call.code(), CUDA: true})
	return s.shell.RunCell(call.cellName, call.code(), s.cellOptions(flags))
}

// executeJob runs a program for a cell or a command.
func (s *Session) executeJob(job shell.Job) (status int, err error) {
	device, err := s.shell.FindCard(job.Card)
	if err != nil {
		return 0, err
	}
	job.Options.GPU = s.newGPU(device)
	job.Options.GPU.SetKeepGoing(job.KeepGoing)
	typed := s.keyboard.open(s.flush)
	if job.Options.Stdin == nil {
		job.Options.Stdin = typed
	}
	defer typed.close()

	var result *cuda.Result
	err = s.explainPanic(func() (err error) {
		result, err = job.Program.Run(job.Options)
		return err
	})
	if result == nil { // A program that was stopped still has one, which may have findings.
		return 0, err
	}
	if device.Note != "" && job.Card != shell.DefaultCard {
		result.Notes = append(result.Notes, device.Note)
	}
	if typed.wasMissed() {
		result.Notes = append(result.Notes, noKeyboardNote)
	}
	s.showOutcome(result, err == nil)
	if result.Stepper != nil {
		s.display(display.Auto(result.Stepper))
	}
	if job.Accesses && len(result.Launches) > 0 {
		s.display(display.Auto(charts.Accesses(result.Launches[0].Report)))
	}
	if job.Profile || job.Lines {
		s.showProfiles(result, job.Profile)
	}
	if job.Compare {
		s.showComparison(result.Compare())
	}
	return result.ExitStatus, err
}

// showOutcome shows a program's findings and notes. Only of one that ran to its end does it say that it had none.
func (s *Session) showOutcome(result *cuda.Result, hasEnded bool) {
	if hasEnded {
		s.showAside(result)
		return
	}
	for _, finding := range result.Findings {
		s.showAside(finding)
	}
	for _, note := range result.Notes {
		s.note(note)
	}
}

// showAside shows what the simulator has to say of a program, which is none of the program's own output.
func (s *Session) showAside(value any) {
	data := display.Auto(value)
	data.Metadata[asideKey] = true
	s.display(data)
}

// asideKey marks such an output in its metadata.
const asideKey = "warpbook_aside"

// IsAside reports whether an output belongs on standard error, if it is printed.
func IsAside(out ipynb.Output) bool {
	return out.Name == "stderr" || out.Type == ipynb.Error || out.Metadata[asideKey] == true
}

// showProfiles draws each kernel's source, with the counts of its first launch beside the lines, and
// may give that launch's estimate.
func (s *Session) showProfiles(result *cuda.Result, withEstimates bool) {
	for _, launch := range result.FirstLaunches() {
		if len(launch.Profile.Lines) > 0 {
			s.display(display.Auto(charts.Annotated(launch.Profile)))
		}
		if withEstimates && launch.Report.OK() {
			s.display(display.Auto(launch.Estimate))
		}
	}
}

func (s *Session) showComparison(comparison sim.Comparison) {
	s.display(display.Auto(comparison))
	if comparison.Err == nil {
		s.display(display.Auto(charts.Estimates(comparison)))
	}
}
