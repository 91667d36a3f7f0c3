package submission

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/internal/usertext"
)

// nbgraderPath captures the student, the assignment and the file from
//
//	submitted/aquill/lab1/problem1.ipynb
var nbgraderPath = regexp.MustCompile(`(?:^|/)submitted/([^/]+)/([^/]+)/(.+)$`)

// claimNbgrader takes each of a student's assignments for an attempt.
// The download's root, named rootName, may be the folder "submitted" itself.
func claimNbgrader(f file, rootName string) (claim, bool) {
	match := nbgraderPath.FindStringSubmatch(rootName + "/" + f.path)
	if match == nil {
		return claim{}, false
	}
	return claim{
		file:      f,
		Identity:  Identity{Student: match[1], Layout: Nbgrader, Name: match[1]},
		attempt:   match[2],
		isReceipt: match[3] == timestampFile,
	}, true
}

// nbgraderNames are what else a course's folder holds.
var nbgraderNames = []string{"source", "release", "autograded", "feedback", "gradebook.db", "nbgrader_config.py"}

func isNbgradersOwn(f file) bool {
	for part := range strings.SplitSeq(f.path, "/") {
		if slices.Contains(nbgraderNames, part) {
			return true
		}
	}
	return false
}

// timestampFile holds the time of handing in. A plain folder for each student may have one too.
const timestampFile = "timestamp.txt"

// Any of these accepts a fraction after the seconds.
var timestampLayouts = []string{"2006-01-02 15:04:05 UTC", "2006-01-02 15:04:05 -0700", time.DateTime, time.RFC3339}

// readTimestamp returns zero if the file cannot be read, which the instructor is told.
func readTimestamp(f file) time.Time {
	const maxBytes = 1000
	data, _ := f.read(maxBytes)
	text := strings.TrimSpace(usertext.Decode(data))
	for _, layout := range timestampLayouts {
		if stamp, err := time.Parse(layout, text); err == nil {
			return stamp
		}
	}
	return time.Time{}
}
