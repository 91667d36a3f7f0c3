package submission

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// claim is what a file's path says of whose it is.
type claim struct {
	file
	Identity
	attempt    string // later attempts sort later
	name       string // what the student called the file
	handedIn   time.Time
	markedLate bool
	isReceipt  bool // it shows that work was handed in, but is not the work
}

var (
	moodleName     = regexp.MustCompile(`(?:^|/)([^/]+)_(\d+)_assignsubmission_[a-z]+_?/?(.*)$`)
	blackboardName = regexp.MustCompile(`^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
	canvasName     = regexp.MustCompile(`^(LATE_)?(.+?)_((?:LATE|late)_)?([1-9]\d*)_([1-9]\d*)_(.+)$`)
	canvasAnon     = regexp.MustCompile(`^(LATE_)?(anon)_(LATE_)?([[:alnum:]]+)_(?:(\d+)_)?(.+)$`)
	canvasNoFile   = regexp.MustCompile(`^(LATE_)?(.+?)_(LATE_)?([1-9]\d*)()_((?:text|link)\.html)$`)
	resubmitted    = regexp.MustCompile(`-(\d{1,4})(\.[^.]+)$`)
	nbgraderPath   = regexp.MustCompile(`(?:^|/)submitted/([^/]+)/([^/]+)/(.+)$`)
)

// claimByLMS recognises the names that an LMS gives.
func claimByLMS(root string, f file, zone *time.Location) (claim, bool) {
	c, base := claim{file: f}, path.Base(f.path)
	if m := moodleName.FindStringSubmatch(f.path); m != nil {
		c.Identity, c.name = Identity{m[1] + "_" + m[2], Moodle, m[2], m[1]}, m[3]
		return c, true
	}
	if m := blackboardName.FindStringSubmatch(base); m != nil {
		// The assignment's title is cut off the name later, when all names are known.
		c.Identity, c.attempt, c.name, c.isReceipt = Identity{m[1], Blackboard, "", m[1]}, m[2], m[3], m[3] == ""
		c.handedIn, _ = time.ParseInLocation("2006-01-02-15-04-05", m[2], zone)
		return c, true
	}
	absolute, _ := filepath.Abs(root)
	if m := nbgraderPath.FindStringSubmatch(strings.TrimSuffix(filepath.Base(absolute), ".zip") + "/" + f.path); m != nil {
		c.Identity, c.attempt, c.name, c.isReceipt = Identity{m[1], Nbgrader, "", m[1]}, m[2], m[3], m[3] == timestampFile
		return c, true
	}
	for _, pattern := range []*regexp.Regexp{canvasName, canvasAnon, canvasNoFile} {
		if m := pattern.FindStringSubmatch(base); m != nil {
			c.Identity, c.name, c.markedLate = Identity{m[2] + "_" + m[4], Canvas, m[4], m[2]}, m[6], m[1]+m[3] != ""
			copyNumber := ""
			if again := resubmitted.FindStringSubmatch(c.name); again != nil {
				copyNumber, c.name = again[1], strings.TrimSuffix(c.name, again[0])+again[2]
			}
			c.attempt = padded(m[5]) + padded(copyNumber) // attachments are numbered in the order of upload
			return c, true
		}
	}
	return c, false
}

func padded(number string) string { return strings.Repeat("0", max(0, 24-len(number))) + number }

const timestampFile = "timestamp.txt"

func readTimestamp(f file) time.Time {
	data, _ := f.read(1000)
	text := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	for _, layout := range []string{"2006-01-02 15:04:05 UTC", "2006-01-02 15:04:05 -0700", time.DateTime, time.RFC3339} {
		if stamp, err := time.Parse(layout, text); err == nil { // a fraction of a second is always accepted
			return stamp
		}
	}
	return time.Time{}
}

var receiptName = regexp.MustCompile(`(?m)^\W*Name: .* \((.+)\)\s*$`)

// nameBlackboardUsers cuts the assignment's title off "title_user". Either may
// hold underscores, so a receipt decides, or else what all the names have in common.
func nameBlackboardUsers(claims []claim) {
	var joined []string
	title := ""
	for _, c := range claims {
		if c.Layout != Blackboard {
			continue
		}
		if joined = append(joined, c.Student); c.isReceipt && title == "" {
			data, _ := c.read(1 << 16)
			if m := receiptName.FindSubmatch(data); m != nil && strings.HasSuffix(c.Student, "_"+string(m[1])) {
				title = strings.TrimSuffix(c.Student, string(m[1]))
			}
		}
	}
	if title == "" && len(joined) > 0 {
		title = commonPrefix(slices.Min(joined), slices.Max(joined), "_")
	}
	for i, c := range claims {
		if c.Layout == Blackboard {
			user, cut := strings.CutPrefix(c.Student, title)
			if !cut || title == "" {
				user = c.Student[strings.LastIndex(c.Student, "_")+1:]
			}
			claims[i].Student, claims[i].Name = user, user
		}
	}
}

// commonPrefix returns the longest start of both a and b that ends in separator.
func commonPrefix(a, b, separator string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndex(a[:n], separator)+1]
}

// besideTheWork are the kinds of file that an instructor keeps in the same folder.
var besideTheWork = []string{"", ".txt", ".md", ".csv", ".tsv", ".toml", ".json", ".xlsx", ".log", ".mod", ".sum"}

// claimPlain takes each file for a student's or, where students have a folder
// each and their files are named alike, each folder.
func claimPlain(files []file) (claims []claim, ignored []string) {
	var work []string
	for _, f := range files {
		if isCode(f.path) {
			work = append(work, f.path)
		}
	}
	top := ""
	if len(work) > 0 {
		top = commonPrefix(slices.Min(work), slices.Max(work), "/")
	}
	byFolder := hasFolderEach(work, top)
	for _, f := range files {
		base := path.Base(f.path)
		folder, rest, nested := strings.Cut(strings.TrimPrefix(f.path, top), "/")
		c := claim{file: f, name: base, Identity: Identity{Layout: Plain}}
		switch {
		case byFolder && nested && strings.HasPrefix(f.path, top):
			c.Student, c.name, c.isReceipt = folder, rest, base == timestampFile
		case isCode(base):
			c.Student = codeExtension.ReplaceAllString(base, "")
			c.attempt = f.path // kept apart from a namesake's below
		case slices.Contains(besideTheWork, strings.ToLower(path.Ext(base))) || base == "index.html":
			ignored = append(ignored, f.path)
			continue
		default:
			c.Student = strings.TrimSuffix(base, path.Ext(base))
		}
		c.Name = c.Student
		claims = append(claims, c)
	}
	separateNamesakes(claims, top)
	return claims, ignored
}

func hasFolderEach(work []string, top string) bool {
	folders, names := map[string]bool{}, map[string]bool{}
	for _, name := range work {
		if folder, _, nested := strings.Cut(strings.TrimPrefix(name, top), "/"); nested {
			folders[folder], names[strings.ToLower(path.Base(name))] = true, true
		}
	}
	return len(folders) > 1 && len(names) <= len(folders)
}

// separateNamesakes names by their paths the code files that share a base name.
func separateNamesakes(claims []claim, top string) {
	count := map[string]int{}
	for _, c := range claims {
		if c.attempt != "" {
			count[c.Student]++
		}
	}
	for i, c := range claims {
		if claims[i].attempt = ""; c.attempt != "" && count[c.Student] > 1 {
			claims[i].Student = strings.TrimPrefix(c.path, top)
		}
	}
}
