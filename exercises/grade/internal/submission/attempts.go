package submission

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/trial"
)

// sortOut gives each file to a student, and picks the attempt that counts.
func sortOut(root string, files []file, options Options) (submissions []*Submission, ignored []string) {
	var claims []claim
	var unclaimed []file
	for _, f := range files {
		if c, ok := claimByLMS(root, f, options.Zone); ok {
			claims = append(claims, c)
		} else {
			unclaimed = append(unclaimed, f)
		}
	}
	nameBlackboardUsers(claims)
	if slices.ContainsFunc(claims, func(c claim) bool { return c.Layout == Nbgrader }) {
		unclaimed = slices.DeleteFunc(unclaimed, func(f file) bool { return isNbgradersOwn(f.path) })
	}
	plain, ignored := claimPlain(unclaimed)

	byStudent := map[Identity][]claim{}
	for _, c := range append(claims, plain...) {
		byStudent[c.Identity] = append(byStudent[c.Identity], c)
	}
	taken := map[string]bool{}
	for _, who := range slices.SortedFunc(maps.Keys(byStudent), func(a, b Identity) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Student), strings.ToLower(b.Student)), cmp.Compare(a.Student, b.Student), cmp.Compare(a.Layout, b.Layout))
	}) {
		s := latestAttempt(byStudent[who], options)
		if taken[s.Student] {
			s.Student += fmt.Sprintf(" (%s)", s.Layout)
		}
		taken[s.Student], submissions = true, append(submissions, s)
	}
	return submissions, ignored
}

func isNbgradersOwn(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{"source", "release", "autograded", "feedback", "gradebook.db", "nbgrader_config.py"}, part)
	})
}

func latestAttempt(claims []claim, options Options) *Submission {
	stamps := map[string]time.Time{}
	for _, c := range claims {
		if c.isReceipt && c.Layout != Blackboard {
			stamps[c.attempt] = readTimestamp(c.file)
		}
	}
	for i, c := range claims {
		if stamp, ok := stamps[c.attempt]; ok {
			claims[i].handedIn = stamp
		}
	}
	wanted := func(c claim) int { return trial.Truth(c.Layout == Nbgrader && c.attempt == options.Assignment) }
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(wanted(a), wanted(b)), a.handedIn.Compare(b.handedIn), cmp.Compare(a.attempt, b.attempt))
	})
	latest := lastAttemptOf
	if claims[0].Layout == Canvas {
		latest = lastUploadsOf
	}
	counting, attempts := latest(claims)
	slices.SortStableFunc(counting, func(a, b claim) int { return cmp.Compare(a.rank(), b.rank()) })
	last := counting[len(counting)-1]
	s := &Submission{Identity: last.Identity, HandedIn: last.handedIn, MarkedLate: last.markedLate}
	for _, c := range counting {
		if !c.isReceipt {
			s.files = append(s.files, c.file)
		}
	}
	if s.files = preferCode(s.files); attempts > 1 {
		s.Notes = append(s.Notes, fmt.Sprintf("Of %d attempts, the latest counts: %s.", attempts, last.path))
	}
	return s
}

func lastAttemptOf(claims []claim) (counting []claim, attempts int) {
	seen := map[string]bool{}
	for _, c := range claims {
		if seen[c.attempt] = true; c.attempt == claims[len(claims)-1].attempt {
			counting = append(counting, c)
		}
	}
	return counting, len(seen)
}

// rank puts the work after what comes with it.
func (c claim) rank() int { return trial.Truth(isCode(c.path) || isZip(c.path)) }

// lastUploadsOf serves Canvas, whose names do not say which files came together.
// A file replaces an earlier one of its name, and a notebook any earlier notebook.
func lastUploadsOf(claims []claim) (counting []claim, attempts int) {
	slot := func(c claim) string {
		if strings.EqualFold(path.Ext(c.name), ".ipynb") {
			return ".ipynb"
		}
		return strings.ToLower(c.name)
	}
	uploads := map[string]int{}
	for _, c := range slices.Backward(claims) {
		if uploads[slot(c)]++; uploads[slot(c)] == 1 {
			counting = append(counting, c)
		}
		attempts = max(attempts, uploads[slot(c)])
	}
	slices.Reverse(counting)
	return counting, attempts
}

// preferCode drops reports and pictures, unless they are all that there is.
func preferCode(files []file) []file {
	if code := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !isCode(f.path) && !isZip(f.path) }); len(code) > 0 {
		return code
	}
	return files
}
