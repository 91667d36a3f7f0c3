package submission

// Files that no LMS named are in one of two arrangements. Either each file is a
// student's and bears their name, or each folder is:
//
//	class/ada.ipynb             class/ada/lab1.ipynb
//	class/bo.ipynb              class/bo/lab1.ipynb
//	class/evening/cy.ipynb      class/cy/final.ipynb
//
// The folders that all the code lies in, "class/" here, are called the top.

import (
	"path"
	"slices"
	"strings"
)

// claimPlain says whose each file is, and returns the paths of those that are nobody's.
func claimPlain(files []file) (claims []claim, ignored []string) {
	var code []string
	for _, f := range files {
		if isCode(f.path) {
			code = append(code, f.path)
		}
	}
	top := commonPrefix(code, "/")
	folderEach := hasFolderEach(code, top)

	namedAfterCode := map[string][]int{} // positions in claims, by student
	for _, f := range files {
		base := path.Base(f.path)
		folder, isInFolder := folderUnder(top, f.path)
		switch {
		case folderEach && isInFolder:
			c := plainClaim(f, folder)
			c.isReceipt = base == timestampFile
			claims = append(claims, c)
		case isCode(base):
			student := codeExtension.ReplaceAllString(base, "")
			namedAfterCode[student] = append(namedAfterCode[student], len(claims))
			claims = append(claims, plainClaim(f, student))
		case isInstructors(base):
			ignored = append(ignored, f.path)
		default:
			// A zip, or a scan that its student must be told is unreadable.
			claims = append(claims, plainClaim(f, strings.TrimSuffix(base, path.Ext(base))))
		}
	}

	// Two code files of one name may be two students', so each goes by its path.
	for _, namesakes := range namedAfterCode {
		if len(namesakes) == 1 {
			continue
		}
		for _, i := range namesakes {
			claims[i].Student = strings.TrimPrefix(claims[i].path, top)
		}
	}
	return claims, ignored
}

func plainClaim(f file, student string) claim {
	return claim{file: f, Identity: Identity{Student: student, Layout: Plain, Name: student}}
}

// folderUnder returns the folder just below top that a path lies in.
func folderUnder(top, name string) (folder string, found bool) {
	rest, isUnderTop := strings.CutPrefix(name, top)
	folder, _, isNested := strings.Cut(rest, "/")
	return folder, isUnderTop && isNested
}

// hasFolderEach tells students' folders from sections' folders. Students name
// their files alike, so there are no more different names than folders.
func hasFolderEach(code []string, top string) bool {
	folders := map[string]bool{}
	names := map[string]bool{}
	for _, name := range code {
		if folder, found := folderUnder(top, name); found {
			folders[folder] = true
			names[strings.ToLower(path.Base(name))] = true
		}
	}
	return len(folders) > 1 && len(names) <= len(folders)
}

var instructorsExtensions = []string{
	"", ".txt", ".md", ".csv", ".tsv", ".toml", ".json", ".xlsx", ".log", ".mod", ".sum",
}

// isInstructors reports whether a file is of a kind that an instructor keeps beside the work.
func isInstructors(base string) bool {
	return base == "index.html" || slices.Contains(instructorsExtensions, strings.ToLower(path.Ext(base)))
}
