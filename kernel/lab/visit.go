package lab

// This file finds where a student left off.

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// EnclosingCourse returns the course's folder that a folder is, or lies in. It returns "" if there is none.
func EnclosingCourse(folder string) string {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return ""
	}
	// A copy of the course may have lost its record, which is a hidden file.
	if index, _ := os.ReadFile(filepath.Join(folder, indexName)); bytes.Contains(index, []byte("warpbook")) {
		return folder
	}
	for !exists(filepath.Join(folder, recordName)) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
	return folder
}

// notebookToOpen returns the name of the lesson that was saved last, or else of the index. The course, whose
// notebooks have those names, must have been copied to the folder. It returns "" if there is nothing to open.
func notebookToOpen(course fs.FS, names []string, folder string) string {
	if len(names) == 0 {
		return ""
	}
	chosen := names[0]
	var latest time.Time
	entries, _ := os.ReadDir(folder) // With none, the index is a fair choice.
	for _, entry := range entries {
		name, isLesson := lessonOf(entry.Name(), names)
		info, err := entry.Info()
		if !isLesson || err != nil || !info.ModTime().After(latest) {
			continue
		}
		edition, _ := fs.ReadFile(course, name)
		if text, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil && !bytes.Equal(text, edition) {
			chosen = entry.Name()
			latest = info.ModTime()
		}
	}
	return chosen
}

// lessonOf returns the lesson of which a file is a copy, such as its new edition.
func lessonOf(file string, names []string) (name string, found bool) {
	for _, name := range names {
		isCopy := strings.HasPrefix(file, strings.TrimSuffix(name, ".ipynb")) && strings.HasSuffix(file, ".ipynb")
		if isCopy && name != indexName {
			return name, true
		}
	}
	return "", false
}
