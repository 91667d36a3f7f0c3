package gradebook

// Students are paired with the book's people in passes, from the surest evidence
// to the weakest. A pass gives each student one key and each person several, and
// pairs two who share a key only if neither could be paired with anybody else.
// Those who are left over go on to the next pass.

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

// pass is one kind of evidence. An empty key matches nothing.
type pass struct {
	studentKey func(submission.Identity) string
	personKeys func(*Person) []string
}

func (b *Book) passes() []pass {
	byNumber := pass{
		studentKey: func(s submission.Identity) string { return s.ID },
		personKeys: (*Person).Logins,
	}
	byLabel := pass{
		studentKey: func(s submission.Identity) string { return strings.ToLower(s.Student) },
		personKeys: func(p *Person) []string { return append(p.Logins(), strings.ToLower(p.Label)) },
	}
	byLogin := pass{
		studentKey: func(s submission.Identity) string { return strings.ToLower(b.nameOf(s)) },
		personKeys: (*Person).Logins,
	}
	byName := pass{
		studentKey: func(s submission.Identity) string { return fold(b.nameOf(s)) },
		personKeys: func(p *Person) []string { return append(spellings(p.Name), spellings(p.Label)...) },
	}
	return []pass{byNumber, byLabel, byLogin, byName}
}

// Match returns each student's person, or nil: by the LMS's number, then by
// login, then by name. It never guesses: what fits two of either stays unmatched.
func (b *Book) Match(students []submission.Identity) []*Person {
	matched := make([]*Person, len(students))
	taken := map[*Person]bool{}
	for _, pass := range b.passes() {
		people := b.indexPeople(pass.personKeys, taken)

		claimants := map[*Person][]int{} // the students who fit that person and nobody else
		for i, s := range students {
			fitting := people[pass.studentKey(s)]
			if matched[i] == nil && len(fitting) == 1 {
				claimants[fitting[0]] = append(claimants[fitting[0]], i)
			}
		}
		for person, claiming := range claimants {
			if len(claiming) == 1 {
				matched[claiming[0]] = person
				taken[person] = true
			}
		}
	}
	return matched
}

// indexPeople returns the people who are not taken, under each of their keys.
func (b *Book) indexPeople(keysOf func(*Person) []string, taken map[*Person]bool) map[string][]*Person {
	index := map[string][]*Person{}
	for _, person := range b.People {
		if taken[person] {
			continue
		}
		keys := keysOf(person)
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if key != "" {
				index[key] = append(index[key], person)
			}
		}
	}
	return index
}

// nameOf is empty where the book has the student's own kind of number. If that
// matched nobody, a namesake must not get the grade.
func (b *Book) nameOf(s submission.Identity) string {
	if s.ID != "" && s.Layout == b.Layout {
		return ""
	}
	return s.Name
}

// Logins returns what a person can be called without doubt, in lower case.
func (p *Person) Logins() []string {
	logins := []string{p.ID}
	for _, alias := range p.Aliases {
		alias = strings.ToLower(alias)
		beforeAt, _, _ := strings.Cut(alias, "@")
		logins = append(logins, alias, beforeAt)
	}
	return slices.DeleteFunc(logins, func(login string) bool { return login == "" })
}

// fold drops case, accents and punctuation, as Canvas does to a name.
func fold(s string) string {
	return usertext.Key(norm.NFD.String(s))
}

// spellings returns "Ada Quill" or "Quill, Ada" as both "adaquill" and "quillada".
func spellings(name string) []string {
	family, given, hasComma := strings.Cut(name, ",")
	if !hasComma {
		name = strings.Join(strings.Fields(name), " ")
		lastWord := strings.LastIndex(name, " ") + 1
		given, family = name[:lastWord], name[lastWord:]
	}
	return []string{fold(given + family), fold(family + given)}
}
