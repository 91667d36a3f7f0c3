package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const (
	labSubmissions = "exercises/grade/testdata/labs"
	labClassSize   = 200
)

// labsSection grades a class on each example lab. Its students hand in the tests' submissions in turn.
func labsSection(b *bench) error {
	labs, err := os.ReadDir(labSubmissions)
	if err != nil {
		return err
	}
	t := newTable(fmt.Sprint(labClassSize, " submissions"), "Seconds", "Largest process")
	for _, lab := range labs {
		name := lab.Name()
		folder := filepath.Join(b.scratch, name)
		if _, err := b.run(b.program, "assignment", "--example", name, folder); err != nil {
			return err
		}
		class := filepath.Join(folder, "class")
		if err := writeLabClass(class, filepath.Join(labSubmissions, name)); err != nil {
			return err
		}
		assignment := filepath.Join(folder, name+".toml")
		done, err := b.run(b.program, "grade", class, "--assignment", assignment, "-o", class+"-results")
		if err != nil {
			return err
		}
		t.add(name, decimal(done.seconds, 0), peakMemory(done.state))
	}
	fmt.Println(t)
	return nil
}

func writeLabClass(class, samples string) error {
	files, err := os.ReadDir(samples)
	if err != nil {
		return err
	}
	if err := os.Mkdir(class, 0o755); err != nil {
		return err
	}
	for student := range labClassSize {
		source, err := os.ReadFile(filepath.Join(samples, files[student%len(files)].Name()))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(class, fmt.Sprintf("student%d.cu", student)), source, 0o644); err != nil {
			return err
		}
	}
	return nil
}
