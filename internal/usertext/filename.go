package usertext

import (
	"path"
	"regexp"
	"strings"
)

// BearsName reports whether a file is named stem, with any extension and in any letter case. It allows for what an LMS
// puts before a name, and for the number of a second upload, as in "quillada_4021_88317_scan-1.cu".
func BearsName(file, stem string) bool {
	const before, after = `(?i)(?:^|[_ /])`, `(?:-\d+| ?\(\d+\))?\.\w+$`
	return regexp.MustCompile(before + regexp.QuoteMeta(stem) + after).MatchString(file)
}

// IsProseFile reports whether a file is named as Markdown or as plain text.
func IsProseFile(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".md" || extension == ".txt"
}
