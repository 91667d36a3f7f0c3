package session

// This file has the table of the commands that start with % or %%, and the simplest of them.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A magic is a command that starts with % or %%.
type magic struct {
	usage       string // how it is written; %help leaves out a magic that has none
	description string
	run         func(context.Context, magicCall) error
	wrapsCell   bool // its body is a cell like any other
}

// A magicCall is one use of a magic.
type magicCall struct {
	cellName  string // such as "cell 3"
	arguments string // the rest of the magic's line
	body      string // the rest of the cell, for a cell magic
	// skipped has an empty line for each of the cell's lines before the body.
	skipped string
}

// code returns the body with its lines in their places in the cell.
func (c magicCall) code() string { return c.skipped + c.body }

// magics returns every magic by its name.
func (s *Session) magics() map[string]magic {
	all := map[string]magic{
		"%help": {
			usage:       "%help",
			description: "show this list",
			run:         s.showHelp,
		},
		"%cd": {
			usage:       "%cd [FOLDER]",
			description: "change the working folder; without a name, to your home",
			run:         s.changeFolder,
		},
		"%%cuda": {
			usage: "%%cuda",
			description: "run the cell as CUDA C; --lines draws each kernel's lines with their counts, " +
				"--profile adds its estimate, --accesses draws who reads and writes what, " +
				"--compare estimates its launches, --step replays one lane by lane, --check ID checks an answer",
			run: s.runCUDA,
		},
		"%%time": {
			usage:       "%%time",
			description: "run the cell, and say how long it took on this computer",
			run:         s.timeCell,
			wrapsCell:   true,
		},
		"%args": {run: s.setArguments},
	}
	maps.Copy(all, s.colabMagics())
	return all
}

// runMagic carries out the magic on a line. The call lacks only its arguments.
func (s *Session) runMagic(ctx context.Context, line string, call magicCall) error {
	name := strings.Fields(line)[0]
	command, known := s.magics()[name]
	if !known {
		return fmt.Errorf("%s is not a command here. %s", name, s.help())
	}
	call.arguments = strings.TrimSpace(line[len(name):])
	return command.run(ctx, call)
}

func (s *Session) help() string {
	const row = "  %-16s %s\n"
	var text strings.Builder
	text.WriteString("A cell holds Go or CUDA C, and may open with these:\n")
	all := s.magics()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name].usage != "" {
			fmt.Fprintf(&text, row, all[name].usage, all[name].description)
		}
	}
	fmt.Fprintf(&text, row, "!COMMAND", "run a simulated command, as in: !nvcc add.cu -o add && ./add")
	fmt.Fprintf(&text, row, "$PROGRAM ARGS", "run a real program, as in: $ls -l")
	text.WriteString("Its last expression is shown; Display(x) shows a value at any point. " +
		"Tab completes a name, and Shift+Tab describes it.\n")
	return text.String()
}

func (s *Session) showHelp(context.Context, magicCall) error {
	_, err := io.WriteString(s.capture.Stdout, s.help())
	return err
}

func (s *Session) changeFolder(_ context.Context, call magicCall) error {
	name := strings.Trim(call.arguments, `"'`)
	return s.shell.ChangeFolder(strings.ReplaceAll(name, `\ `, " "))
}

func (s *Session) timeCell(ctx context.Context, call magicCall) error {
	start := time.Now()
	err := s.run(ctx, call.cellName, call.code())
	took := time.Since(start).Round(time.Microsecond)
	fmt.Fprintf(s.capture.Stdout, "took %v on this computer, which says nothing of a GPU\n", took)
	return err
}

// runProgram runs a command line without a shell, so nothing in it is expanded.
func (s *Session) runProgram(ctx context.Context, line string) error {
	words := splitWords(line)
	if len(words) == 0 {
		return nil
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stdout = s.capture.Stdout
	command.Stderr = s.capture.Stderr
	err := command.Run()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("$%s failed: %w", words[0], err)
	}
	return nil
}

// splitWords splits a line at its spaces. Quotes of either kind keep a word together.
func splitWords(line string) []string {
	word := regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)
	var words []string
	for _, groups := range word.FindAllStringSubmatch(line, -1) {
		words = append(words, groups[1]+groups[2]+groups[3]) // only one of them matched
	}
	return words
}
