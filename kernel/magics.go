package kernel

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A magic is a command that opens a cell. A cell magic, %%name, takes the whole
// cell; its body keeps an empty line in place of the magic's, so that line numbers hold.
type magic struct {
	usage string
	run   func(ctx context.Context, s *session, call magicCall) error
}

type magicCall struct{ cell, arguments, body string }

func magics() map[string]magic {
	return map[string]magic{
		"%help":  {"%help          show this list", showHelp},
		"%cd":    {"%cd [FOLDER]   change the working folder; without a name, to your home", changeFolder},
		"%%cuda": {"%%cuda         run the cell as CUDA C; --profile draws each kernel's lines, --check ID checks an answer", runCUDA},
		"%%time": {"%%time         run the cell, and say how long it took on this computer", timeCell},
	}
}

// run carries out the magics and shell commands that open a cell, and then the Go.
func (s *session) run(ctx context.Context, name, source string) error {
	for rest, skipped := source, ""; ; skipped += "\n" {
		line, after, _ := strings.Cut(rest, "\n")
		word, arguments, _ := strings.Cut(strings.TrimSpace(line), " ")
		call := magicCall{name, strings.TrimSpace(arguments), skipped + "\n" + after}
		command, known := magics()[word]
		var err error
		switch {
		case rest == "":
			return nil
		case word == "":
		case known && strings.HasPrefix(word, "%%"):
			return command.run(ctx, s, call)
		case known:
			err = command.run(ctx, s, call)
		case word[0] == '%':
			err = fmt.Errorf("%s is not a command here. %s", word, help())
		case word[0] == '$':
			err = s.shell(ctx, strings.TrimSpace(line)[1:])
		default:
			return s.interp.Eval(ctx, name, skipped+rest)
		}
		if err != nil {
			return err
		}
		rest = after
	}
}

func help() string {
	text := "A cell holds Go, and may open with these:\n"
	for _, name := range slices.Sorted(maps.Keys(magics())) {
		text += "  " + magics()[name].usage + "\n"
	}
	return text + "  $PROGRAM ARGS  run a program, as in: $ls -l\nIts last expression is shown; Display(x) shows a value at any point. Tab completes a name, and Shift+Tab describes it.\n"
}

func showHelp(_ context.Context, s *session, _ magicCall) error {
	_, err := s.capture.Stdout.WriteString(help())
	return err
}

func changeFolder(_ context.Context, _ *session, call magicCall) error {
	folder := strings.Trim(call.arguments, `"'`)
	if rest, fromHome := strings.CutPrefix(folder, "~"); fromHome || folder == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		folder = filepath.Join(home, rest)
	}
	if err := os.Chdir(folder); err != nil {
		return fmt.Errorf("cannot change to the folder %s: %w", folder, errors.Unwrap(err))
	}
	return nil
}

func timeCell(ctx context.Context, s *session, call magicCall) error {
	start := time.Now()
	err := s.run(ctx, call.cell, call.body)
	fmt.Fprintf(s.capture.Stdout, "took %v on this computer, which says nothing of a GPU\n", time.Since(start).Round(time.Microsecond))
	return err
}

// shell runs a program. Quotes keep an argument together, and nothing is expanded.
func (s *session) shell(ctx context.Context, line string) error {
	var words []string
	for _, match := range regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(line, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	if len(words) == 0 {
		return nil
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stdout, command.Stderr = s.capture.Stdout, s.capture.Stderr
	if err := command.Run(); ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return fmt.Errorf("$%s failed: %w", words[0], err)
	}
	return nil
}
