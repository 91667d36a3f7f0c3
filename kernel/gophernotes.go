package kernel

import (
	"bytes"
	"context"
	_ "embed" // for the files that are added to gophernotes
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	ownModule         = "github.com/warpbook/warpbook"
	gophernotesModule = "github.com/gopherdata/gophernotes"
)

var (
	//go:embed gophernotes_imports.go.txt
	gophernotesImports []byte
	//go:embed gophernotes_main.go.txt
	gophernotesMain []byte
)

// InstallGophernotes builds upstream gophernotes with our packages linked in,
// writes its spec, and returns the spec's folder. It needs the go command, and
// the working folder to be in a clone of warpbook. The kernel itself needs neither.
func InstallGophernotes(ctx context.Context, prefix string, progress io.Writer) (folder string, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("building gophernotes needs a Go toolchain, and there is no go on PATH; install it from https://go.dev/dl/, or use warpbook's own kernel with `warpbook install`")
	}
	clone, err := goCommand(ctx, "", "list", "-m", "-f", "{{if .Main}}{{.Dir}}{{end}}", "-e", ownModule)
	if err != nil || clone == "" {
		return "", errors.New("building gophernotes needs a clone of the warpbook repository; run this command inside one, or use warpbook's own kernel with `warpbook install`")
	}
	work, err := os.MkdirTemp("", "warpbook-gophernotes-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	fmt.Fprintln(progress, "Building gophernotes; the first time takes a few minutes.")
	program := filepath.Join(work, "gophernotes.exe")
	if err := buildGophernotes(ctx, clone, filepath.Join(work, "source"), program); err != nil {
		return "", err
	}
	return install(prefix, GophernotesSpecName, program, Spec{Argv: []string{"{connection_file}"}, DisplayName: "Go (gophernotes with warpbook)", InterruptMode: "signal"})
}

// buildGophernotes builds a copy of the pinned module against the clone's own versions of everything.
func buildGophernotes(ctx context.Context, clone, source, program string) error {
	if _, err := goCommand(ctx, clone, "mod", "download", gophernotesModule); err != nil {
		return err
	}
	upstream, err := goCommand(ctx, clone, "list", "-m", "-f", "{{.Dir}}", gophernotesModule)
	if err != nil {
		return err
	}
	if err := os.CopyFS(source, os.DirFS(upstream)); err != nil {
		return err
	}
	files := map[string][]byte{"imports/warpbook.go": gophernotesImports, "warpbook.go": gophernotesMain}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(filepath.Join(clone, name)); err != nil {
			return err
		}
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(source, name), text, 0o644); err != nil {
			return err
		}
	}
	_, err = goCommand(ctx, source, "mod", "edit", "-module", gophernotesModule, "-droptool", gophernotesModule, "-droprequire", gophernotesModule,
		"-require", ownModule+"@v0.0.0", "-replace", ownModule+"="+clone)
	if err == nil {
		_, err = goCommand(ctx, source, "build", "-mod=mod", "-buildvcs=false", "-ldflags=-s -w", "-o", program, ".")
	}
	return err
}

func goCommand(ctx context.Context, folder string, args ...string) (string, error) {
	var problems bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr, command.Env = folder, &problems, append(os.Environ(), "GOWORK=off")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("`go %s` failed (%w):\n%s", args[0], err, bytes.TrimSpace(problems.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}
