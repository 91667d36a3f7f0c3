package gradebook

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

// fold drops case, accents and punctuation, as Canvas does to a name.
func fold(s string) string { return usertext.Key(norm.NFD.String(s)) }

// spellings returns a name folded, given name first and last.
func spellings(name string) []string {
	if last, given, inverted := strings.Cut(name, ","); inverted {
		return []string{fold(last + given), fold(given + last)}
	}
	name = strings.Join(strings.Fields(name), " ")
	split := strings.LastIndex(name, " ") + 1
	return []string{fold(name), fold(name[split:] + name[:split])}
}

// Logins returns what a person can be called without doubt, in lower case.
func (p *Person) Logins() []string {
	logins := []string{p.ID}
	for _, alias := range p.Aliases {
		local, _, _ := strings.Cut(alias, "@")
		logins = append(logins, strings.ToLower(alias), strings.ToLower(local))
	}
	return slices.DeleteFunc(logins, func(login string) bool { return login == "" })
}

// Match pairs students with the book's people: by the LMS's number, then by
// login, then by name. It never guesses: what fits two of either stays unmatched.
func (b *Book) Match(students []submission.Identity) []*Person {
	matched, taken := make([]*Person, len(students)), map[*Person]bool{}
	for _, pass := range []struct {
		ofPerson  func(*Person) []string
		ofStudent func(submission.Identity) string
	}{
		{(*Person).Logins, func(s submission.Identity) string { return s.ID }},
		{func(p *Person) []string { return append(p.Logins(), strings.ToLower(p.Label)) }, func(s submission.Identity) string { return strings.ToLower(s.Student) }},
		{(*Person).Logins, func(s submission.Identity) string { return strings.ToLower(b.nameOf(s)) }},
		{func(p *Person) []string { return append(spellings(p.Name), spellings(p.Label)...) }, func(s submission.Identity) string { return fold(b.nameOf(s)) }},
	} {
		people, claimants := map[string][]*Person{}, map[*Person][]int{}
		for _, p := range b.People {
			for _, key := range slices.Compact(slices.Sorted(slices.Values(pass.ofPerson(p)))) {
				if key != "" && !taken[p] {
					people[key] = append(people[key], p)
				}
			}
		}
		for i, s := range students {
			if fitting := people[pass.ofStudent(s)]; matched[i] == nil && len(fitting) == 1 {
				claimants[fitting[0]] = append(claimants[fitting[0]], i)
			}
		}
		for p, claiming := range claimants {
			if len(claiming) == 1 {
				matched[claiming[0]], taken[p] = p, true
			}
		}
	}
	return matched
}

// nameOf is empty where the book has the student's own kind of number. If that
// matched nobody, a namesake must not get the grade.
func (b *Book) nameOf(s submission.Identity) string {
	if s.ID != "" && s.Layout == b.Layout {
		return ""
	}
	return s.Name
}
