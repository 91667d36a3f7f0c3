package gradebook

// Moodle translates a worksheet's headings, so it is known by its values. Every
// row starts with a participant and a name. Then, after columns that vary, come:
//
//	Grade | Maximum Grade | Grade can be changed | Last modified, twice | Feedback comments
//
// The maximum is a decimal that all rows share, and the others are found from it.
// English headings are used where there are any.

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

const (
	participantColumn = 0
	nameColumn        = 1
	// columnsAfterMaximum does not count the comments, which an assignment may have turned off.
	columnsAfterMaximum = 3
	minWorksheetColumns = 6
)

var (
	// participant captures the number from "Participant 5512", in any language.
	participant  = regexp.MustCompile(`^\D+(\d+)$`)
	withDecimals = regexp.MustCompile(`^\d+[.,]\d+$`)
)

// readMoodle reports false if text is not a grading worksheet.
func readMoodle(text string) (*Book, bool) {
	table, err := usertext.ReadTable(text, isWideEnough)
	if err != nil || len(table.Rows) == 0 {
		return nil, false
	}
	b := newBook(submission.Moodle, table)
	for i, row := range table.Rows {
		match := participant.FindStringSubmatch(strings.TrimSpace(row.Cells[participantColumn]))
		if match == nil {
			return nil, false
		}
		id := match[1]
		name := strings.TrimSpace(row.Cells[nameColumn])
		b.People = append(b.People, &Person{
			Label:    name + "_" + id, // as Moodle's download would call them
			Name:     name,
			ID:       id,
			Aliases:  emailAddresses(row.Cells),
			HandedIn: b.value(row, "lastmodifiedsubmission"),
			row:      i,
		})
	}

	b.maximumColumn = findMaximumColumn(table)
	if b.maximumColumn == absent {
		return nil, false
	}
	b.gradeColumn = findGradeColumn(table.Header, b.maximumColumn)
	if b.gradeColumn <= participantColumn {
		return nil, false
	}
	b.commentColumn = findCommentColumn(table.Header, b.maximumColumn)
	b.possible = parsePoints(table.Rows[0].Cells[b.maximumColumn])
	return b, true
}

// isWideEnough tells a worksheet's header from a title above it.
func isWideEnough(cells []string) bool {
	headings := slices.DeleteFunc(slices.Clone(cells), usertext.IsBlank)
	return len(headings) >= minWorksheetColumns
}

func emailAddresses(cells []string) []string {
	var addresses []string
	for _, cell := range cells {
		if strings.Contains(cell, "@") {
			addresses = append(addresses, cell)
		}
	}
	return addresses
}

func findMaximumColumn(table *usertext.Table) int {
	if column := findColumn(table.Header, "maximumgrade"); column != absent {
		return column
	}
	// The search is from the right, since all the grades may be the same too.
	last := len(table.Header) - 1
	for column := last - columnsAfterMaximum; column > nameColumn; column-- {
		value := table.Rows[0].Cells[column]
		varies := slices.ContainsFunc(table.Rows, func(row usertext.Row) bool { return row.Cells[column] != value })
		if withDecimals.MatchString(value) && !varies {
			return column
		}
	}
	return absent
}

func findGradeColumn(header []string, maximumColumn int) int {
	if column := findColumn(header, "grade"); column != absent {
		return column
	}
	return maximumColumn - 1
}

func findCommentColumn(header []string, maximumColumn int) int {
	if column := findColumn(header, "feedbackcomments"); column != absent {
		return column
	}
	isTranslated := findColumn(header, "grade") == absent
	usualPlace := maximumColumn + columnsAfterMaximum + 1
	if isTranslated && usualPlace == len(header)-1 {
		return usualPlace
	}
	return absent
}

var moodleTimeLayouts = []string{
	"Monday, 2 January 2006, 3:04 PM",
	"Monday, January 2, 2006, 3:04 PM",
	"Monday, 2 January 2006, 15:04",
}

// Time returns when a Moodle worksheet in English says that the person handed in, or zero.
func (p *Person) Time(zone *time.Location) time.Time {
	for _, layout := range moodleTimeLayouts {
		if handedIn, err := time.ParseInLocation(layout, p.HandedIn, zone); err == nil {
			return handedIn
		}
	}
	return time.Time{}
}
