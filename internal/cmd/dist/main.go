// Command dist builds the release archives, with checksums and licence notices.
// Run it from the repository's root:
//
//	go run ./internal/cmd/dist -o dist
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

const program = "./cmd/warpbook"

func main() {
	out := flag.String("o", "dist", "the folder for the archives")
	version := flag.String("version", "", "the version to stamp (default from git describe)")
	targets := flag.String("targets", "linux-amd64,linux-arm64,darwin-amd64,darwin-arm64,windows-amd64,windows-arm64", "the platforms")
	flag.Parse()
	log.SetFlags(0)
	if *version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			log.Fatalf("git cannot name this version (%v); give one with -version", err)
		}
		*version = strings.TrimSpace(string(described))
	}
	var checksums []byte
	for target := range strings.SplitSeq(*targets, ",") {
		name, archive, err := build(*version, target)
		if err == nil {
			err = atomicfile.Write(filepath.Join(*out, name), archive, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", target, err)
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Printf("%s, %.1f MB", name, float64(len(archive))/1e6)
	}
	if err := atomicfile.Write(filepath.Join(*out, "checksums.txt"), checksums, 0o644); err != nil {
		log.Fatal(err)
	}
}

// goFor runs the go command for a target such as "linux-amd64".
func goFor(target string, args ...string) ([]byte, error) {
	system, architecture, _ := strings.Cut(target, "-")
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), os.Stderr
	return command.Output()
}

func build(version, target string) (name string, archive []byte, err error) {
	scratch, err := os.MkdirTemp("", "warpbook-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary, extension, pack := "warpbook", ".tar.gz", packTar
	if strings.HasPrefix(target, "windows") {
		binary, extension, pack = "warpbook.exe", ".zip", packZip
	}
	if _, err := goFor(target, "build", "-trimpath", "-ldflags=-s -w -X main.release="+version, "-o", filepath.Join(scratch, binary), program); err != nil {
		return "", nil, err
	}
	name = "warpbook-" + version + "-" + target
	notices, err := licenceNotices(target)
	if err != nil {
		return "", nil, err
	}
	entries := []entry{{name + "/THIRD-PARTY-NOTICES.txt", 0o644, notices}}
	manual, _ := filepath.Glob("docs/*.md")
	pictures, _ := filepath.Glob("docs/*/*.png")
	for _, path := range append(append([]string{filepath.Join(scratch, binary), "LICENSE", "README.md"}, manual...), pictures...) {
		e := entry{name: name + "/" + filepath.ToSlash(path), mode: 0o644}
		if filepath.IsAbs(path) {
			e = entry{name: name + "/" + binary, mode: 0o755}
		}
		if e.data, err = os.ReadFile(path); err != nil {
			return "", nil, err
		}
		entries = append(entries, e)
	}
	archive, err = pack(entries)
	return name + extension, archive, err
}
