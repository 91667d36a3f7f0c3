package kernel

// gophernotes is a program, so it cannot be imported, and its cells can use our
// packages only if they are linked into it. This file builds it so. It copies the
// module's source, adds two files of ours, and gives it the go.mod of a clone of
// warpbook in place of its own.
//
// That go.mod matters. gophernotes does not work with a current Go as it was
// released, and ours pins newer versions of gomacro and golang.org/x/tools with
// which it does. warpbook itself does not import gomacro: the line "tool" for
// gophernotes is what keeps `go mod tidy` from dropping the pin.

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
	clone, err := findClone(ctx)
	if err != nil {
		return "", err
	}
	work, err := os.MkdirTemp("", "warpbook-gophernotes-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()

	fmt.Fprintln(progress, "Building gophernotes; the first time takes a few minutes.")
	source := filepath.Join(work, "source")
	if err := copyGophernotes(ctx, clone, source); err != nil {
		return "", err
	}
	if err := linkWarpbook(ctx, clone, source); err != nil {
		return "", err
	}
	program := filepath.Join(work, "gophernotes.exe")
	_, err = goCommand(ctx, source, "build", "-mod=mod", "-buildvcs=false", "-ldflags=-s -w", "-o", program, ".")
	if err != nil {
		return "", err
	}
	return install(prefix, GophernotesSpecName, Spec{
		Argv:          []string{program, "{connection_file}"},
		DisplayName:   "Go (gophernotes with warpbook)",
		Language:      "go",
		InterruptMode: "signal",
	})
}

// findClone returns the root of the clone of warpbook that holds the working folder.
func findClone(ctx context.Context) (string, error) {
	const otherWay = "or use warpbook's own kernel with `warpbook install`"
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("building gophernotes needs a Go toolchain, and there is no go on PATH; " +
			"install it from https://go.dev/dl/, " + otherWay)
	}
	clone, err := goCommand(ctx, "", "list", "-m", "-f", "{{if .Main}}{{.Dir}}{{end}}", "-e", ownModule)
	if err != nil || clone == "" {
		return "", errors.New("building gophernotes needs a clone of the warpbook repository; " +
			"run this command inside one, " + otherWay)
	}
	return clone, nil
}

// copyGophernotes copies the version that the clone pins out of Go's module cache, which is read-only.
func copyGophernotes(ctx context.Context, clone, source string) error {
	if _, err := goCommand(ctx, clone, "mod", "download", gophernotesModule); err != nil {
		return err
	}
	cached, err := goCommand(ctx, clone, "list", "-m", "-f", "{{.Dir}}", gophernotesModule)
	if err != nil {
		return err
	}
	return os.CopyFS(source, os.DirFS(cached))
}

// linkWarpbook makes the copy of gophernotes import the clone's packages, and use
// the clone's versions of everything else.
func linkWarpbook(ctx context.Context, clone, source string) error {
	files := map[string][]byte{
		"imports/warpbook.go": gophernotesImports,
		"warpbook.go":         gophernotesMain,
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(clone, name))
		if err != nil {
			return err
		}
		files[name] = text
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(source, name), text, 0o644); err != nil {
			return err
		}
	}
	// In the copied go.mod the two modules change places.
	_, err := goCommand(ctx, source, "mod", "edit",
		"-module", gophernotesModule,
		"-droptool", gophernotesModule,
		"-droprequire", gophernotesModule,
		"-require", ownModule+"@v0.0.0",
		"-replace", ownModule+"="+clone)
	return err
}

// goCommand runs the go command in a folder, and returns its output.
func goCommand(ctx context.Context, folder string, args ...string) (string, error) {
	var problems bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = folder
	command.Stderr = &problems
	command.Env = append(os.Environ(), "GOWORK=off") // a workspace of the user's could choose other versions
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("`go %s` failed (%w):\n%s", args[0], err, bytes.TrimSpace(problems.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}
