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
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

const (
	program    = "./cmd/warpbook"
	allTargets = "linux-amd64,linux-arm64,darwin-amd64,darwin-arm64,windows-amd64,windows-arm64"
)

func main() {
	out := flag.String("o", "dist", "the folder for the archives")
	version := flag.String("version", "", "the version to stamp (default from git describe)")
	targets := flag.String("targets", allTargets, "the platforms")
	flag.Parse()
	log.SetFlags(0)

	if *version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			log.Fatalf("git cannot name this version (%v); give one with -version", err)
		}
		*version = strings.TrimSpace(string(described))
	}
	if err := release(*out, *version, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

// release writes an archive for each target in dir, and their checksums.
func release(dir, version string, targets []string) error {
	var checksums []byte
	for _, target := range targets {
		name, archive, err := buildArchive(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := atomicfile.Write(filepath.Join(dir, name), archive, 0o644); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Printf("%s, %.1f MB", name, float64(len(archive))/1e6)
	}
	return atomicfile.Write(filepath.Join(dir, "checksums.txt"), checksums, 0o644)
}

// buildArchive returns the file name and the contents of one target's archive.
func buildArchive(version, target string) (name string, archive []byte, err error) {
	binary, err := buildBinary(version, target)
	if err != nil {
		return "", nil, err
	}
	notices, err := licenceNotices(target)
	if err != nil {
		return "", nil, err
	}
	documents, err := readDocuments()
	if err != nil {
		return "", nil, err
	}

	format := formatFor(target)
	entries := []entry{
		{name: "THIRD-PARTY-NOTICES.txt", mode: 0o644, data: notices},
		{name: format.binary, mode: 0o755, data: binary},
	}
	entries = append(entries, documents...)
	folder := "warpbook-" + version + "-" + target
	for i := range entries {
		entries[i].name = folder + "/" + entries[i].name
	}
	archive, err = format.pack(entries)
	return folder + format.extension, archive, err
}

// format is how a platform's users expect a program to come.
type format struct {
	binary    string // the program's file name
	extension string // of the archive
	pack      func([]entry) ([]byte, error)
}

func formatFor(target string) format {
	if strings.HasPrefix(target, "windows") {
		return format{binary: "warpbook.exe", extension: ".zip", pack: packZip}
	}
	return format{binary: "warpbook", extension: ".tar.gz", pack: packTar}
}

func buildBinary(version, target string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "warpbook-dist")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	path := filepath.Join(scratch, "warpbook")
	linkerFlags := "-ldflags=-s -w -X main.release=" + version
	if _, err := goFor(target, "build", "-trimpath", linkerFlags, "-o", path, program); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// readDocuments returns the licence, the README, and the manual with its pictures.
func readDocuments() ([]entry, error) {
	// Glob fails only on a malformed pattern.
	manual, _ := filepath.Glob("docs/*.md")
	pictures, _ := filepath.Glob("docs/*/*.png")

	var entries []entry
	for _, path := range slices.Concat([]string{"LICENSE", "README.md"}, manual, pictures) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{name: filepath.ToSlash(path), mode: 0o644, data: data})
	}
	return entries, nil
}

// goFor runs the go command for a target such as "linux-amd64".
func goFor(target string, args ...string) ([]byte, error) {
	system, architecture, _ := strings.Cut(target, "-")
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	command.Stderr = os.Stderr
	return command.Output()
}
