package gradebook

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

// A roster's headings, as [usertext.Key] spells them. In each list the earlier are preferred.
var (
	loginKeys = []string{
		"student", "login", "username", "user", "userid", "sisloginid", "netid",
		"studentid", "id", "sisuserid", "idnumber", "studentnumber", "email", "emailaddress",
	}
	fullNameKeys  = []string{"name", "fullname", "studentname"}
	firstNameKeys = []string{"firstname", "givenname"}
	lastNameKeys  = []string{"lastname", "surname", "familyname"}
)

func isRosterHeader(cells []string) bool {
	identifying := slices.Concat(loginKeys, fullNameKeys, lastNameKeys)
	return len(usertext.Columns(cells, identifying...)) > 0
}

func readRoster(table *usertext.Table) *Book {
	b := newBook(submission.Plain, table)
	for i, row := range table.Rows {
		name := b.value(row, fullNameKeys...)
		if name == "" {
			name = strings.Join(b.values(row, slices.Concat(firstNameKeys, lastNameKeys)...), " ")
		}
		label := cmp.Or(b.value(row, loginKeys...), name)
		if label == "" {
			continue
		}
		b.People = append(b.People, &Person{
			Label:   label,
			Name:    name,
			Aliases: b.values(row, loginKeys...),
			row:     i,
		})
	}
	return b
}

// readBareList reads a name or a login from each line.
func readBareList(text string) (*Book, error) {
	b := newBook(submission.Plain, nil)
	for line := range strings.Lines(text) {
		// One comma may be in a name, as in "Quill, Ada".
		hasColumns := strings.ContainsAny(line, ";\t") || strings.Count(line, ",") > 1
		if hasColumns {
			return nil, errors.New("no column is headed student, login, id or name; add a header row with one of these")
		}
		if name := strings.Trim(line, "\" \n"); name != "" {
			b.People = append(b.People, &Person{Label: name, Aliases: []string{name}})
		}
	}
	return b, nil
}
