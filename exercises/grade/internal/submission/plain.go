package submission

// Files that no LMS named are in one of three arrangements. Each file is a student's
// and bears their name, or each folder is a student's, or there is only one student:
//
//	class/ada.ipynb             class/ada/lab1.ipynb       class/ada/part1.go
//	class/bo.ipynb              class/bo/lab1.ipynb        class/ada/part2.go
//	class/evening/cy.ipynb      class/cy/final.ipynb
//
// The folders that all the code lies in are called the top. The class list tells the
// arrangements apart, if there is one. Otherwise the names do: students call their
// files alike, and after the task.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

// claimPlain says whose each file is, and records those that are nobody's.
func (d *Download) claimPlain(files []file, rootName string, options Options) []claim {
	tree := newPlainTree(files, options)
	onlyStudent, hasOnlyStudent := tree.onlyStudent(rootName)
	folderEach := !hasOnlyStudent && tree.hasFolderEach()
	isByList := options.IsListed(onlyStudent.name) || slices.ContainsFunc(tree.work, tree.bearsListedName)
	switch {
	case isByList:
		// Nothing was guessed.
	case hasOnlyStudent && len(tree.work) > 1:
		d.warn("All the files were taken for the work of one student, %s. "+
			"If each is a student's, name the students with --roster.", onlyStudent.name)
	case !folderEach && len(tree.folders) > 1:
		d.warn("The folders were taken for sections, and each file in them for a student. " +
			"If each folder is one student's, name the students with --roster.")
	}

	var claims []claim
	for _, f := range files {
		base := path.Base(f.path)
		folder, isInFolder := tree.folderOf(f.path)
		switch {
		case hasOnlyStudent && strings.HasPrefix(f.path, onlyStudent.prefix):
			claims = append(claims, folderClaim(f, onlyStudent.name))
		case folderEach && isInFolder:
			claims = append(claims, folderClaim(f, folder))
		case isCode(base):
			c := plainClaim(f, stem(base))
			if tree.filesOfStem[stem(base)] > 1 {
				// Two code files of one name may be two students', so each goes by its path.
				c.Student = strings.TrimPrefix(f.path, tree.top)
			}
			claims = append(claims, c)
		case isInstructors(base) && !tree.isStudentsText(base):
			d.Ignored = append(d.Ignored, f.path)
		default:
			// A zip, or a scan that its student must be told is unreadable.
			claims = append(claims, plainClaim(f, stem(base)))
		}
	}
	return claims
}

func plainClaim(f file, student string) claim {
	return claim{file: f, Identity: Identity{Student: student, Layout: Plain, Name: student}}
}

func folderClaim(f file, student string) claim {
	c := plainClaim(f, student)
	c.isReceipt = path.Base(f.path) == timestampFile
	return c
}

// stem returns a file's name without its folders and extension.
func stem(name string) string {
	base := path.Base(name)
	if isCode(base) {
		return codeExtension.ReplaceAllString(base, "")
	}
	return strings.TrimSuffix(base, path.Ext(base))
}

// plainTree is the evidence for an arrangement.
type plainTree struct {
	Options
	work        []string        // the paths of the code and the zips
	top         string          // with a slash at its end, or ""
	folders     map[string]bool // just below the top, with work in them
	filesOfStem map[string]int  // how many code files have each name
	stamped     map[string]bool // the folders that hold a timestamp, written as the top is
}

func newPlainTree(files []file, options Options) *plainTree {
	t := &plainTree{
		Options:     options,
		folders:     map[string]bool{},
		filesOfStem: map[string]int{},
		stamped:     map[string]bool{},
	}
	for _, f := range files {
		if isWork(f.path) {
			t.work = append(t.work, f.path)
		}
		if isCode(f.path) {
			t.filesOfStem[stem(f.path)]++
		}
		if folder, base := path.Split(f.path); base == timestampFile {
			t.stamped[folder] = true
		}
	}
	t.top = commonPrefix(t.work, "/")
	for _, name := range t.work {
		if folder, found := folderUnder(t.top, name); found {
			t.folders[folder] = true
		}
	}
	return t
}

// studentFolder is the folder of a class of one.
type studentFolder struct {
	name   string
	prefix string // of the paths in it
}

// onlyStudent finds the folder, in the top or the root itself, that is one student's and holds all the work.
func (t *plainTree) onlyStudent(rootName string) (studentFolder, bool) {
	if len(t.work) == 0 || slices.ContainsFunc(t.work, t.bearsListedName) {
		return studentFolder{}, false
	}

	var candidates []studentFolder // the innermost first
	for folder := path.Clean(t.top); folder != "."; folder = path.Dir(folder) {
		candidates = append(candidates, studentFolder{name: path.Base(folder), prefix: folder + "/"})
	}
	candidates = append(candidates, studentFolder{name: rootName})
	for _, folder := range candidates {
		if t.IsListed(folder.name) {
			return folder, true
		}
	}

	// The root is what the instructor called the class, so several files there are several students'.
	isBelowRoot := t.top != ""
	isStamped := t.stamped[t.top] && (isBelowRoot || len(t.work) == 1)
	isNamedAlike := isBelowRoot && t.countNamedForTask(t.work) == len(t.work)
	if len(t.folders) > 0 || (!isStamped && !isNamedAlike) {
		return studentFolder{}, false
	}
	for _, folder := range candidates {
		if !isNamedForTask(folder.name, t.Assignment) {
			return folder, true
		}
	}
	return candidates[0], true
}

// folderOf returns the folder in a path that would be a student's: one that bears a
// name on the class list, or else the one just below the top.
func (t *plainTree) folderOf(name string) (folder string, found bool) {
	folder, found = folderUnder(t.top, name)
	if !found {
		return "", false
	}
	for inner := range strings.SplitSeq(path.Dir(strings.TrimPrefix(name, t.top)), "/") {
		if t.IsListed(inner) {
			return inner, true
		}
	}
	return folder, true
}

// hasFolderEach tells students' folders from sections' folders.
func (t *plainTree) hasFolderEach() bool {
	var inFolders []string
	names := map[string]bool{}
	for _, name := range t.work {
		folder, found := t.folderOf(name)
		if !found {
			continue
		}
		if t.IsListed(folder) || t.stamped[t.top+folder+"/"] {
			return true
		}
		inFolders = append(inFolders, name)
		names[strings.ToLower(path.Base(name))] = true
	}
	if slices.ContainsFunc(inFolders, t.bearsListedName) {
		return false
	}
	areAlike := len(names) <= len(t.folders) || 2*len(names) <= len(inFolders)
	return (len(t.folders) > 1 && areAlike) || 2*t.countNamedForTask(inFolders) > len(inFolders)
}

// bearsListedName reports whether a file, or a folder below the top that it lies in, is named for a student.
func (t *plainTree) bearsListedName(name string) bool {
	folder, _ := t.folderOf(name)
	return t.IsListed(stem(name)) || t.IsListed(folder)
}

func (t *plainTree) isStudentsText(base string) bool {
	return t.TakesText && usertext.IsProseFile(base) && (t.filesOfStem[stem(base)] == 1 || t.IsListed(stem(base)))
}

func (t *plainTree) countNamedForTask(names []string) int {
	count := 0
	for _, name := range names {
		if isNamedForTask(stem(name), t.Assignment) {
			count++
		}
	}
	return count
}

// taskName matches the [usertext.Key] of names such as "Lab 1 (2)", "part_2" and "hw3-final".
var taskName = regexp.MustCompile(`^(?:(?:lab|hw|homework|assignment|exercises?|pset|problem|question|task|part|` +
	`ans|answers?|solutions?|main|kernels?|notebook|untitled|project|src|code|final|copy|copyof)\d*)+$`)

// isNamedForTask reports whether a file or folder is called after the work, rather than after a person.
func isNamedForTask(name, assignment string) bool {
	key := usertext.Key(name)
	isAssignments := key != "" && key == usertext.Key(assignment)
	return isAssignments || taskName.MatchString(key)
}

// folderUnder returns the folder just below top that a path lies in.
func folderUnder(top, name string) (folder string, found bool) {
	rest, isUnderTop := strings.CutPrefix(name, top)
	folder, _, isNested := strings.Cut(rest, "/")
	return folder, isUnderTop && isNested
}

var instructorsExtensions = []string{
	"", ".txt", ".md", ".csv", ".tsv", ".toml", ".json", ".xlsx", ".log", ".mod", ".sum",
}

// isInstructors reports whether a file is of a kind that an instructor keeps beside the work.
func isInstructors(base string) bool {
	return base == "index.html" || slices.Contains(instructorsExtensions, strings.ToLower(path.Ext(base)))
}
