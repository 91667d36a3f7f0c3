package pptx

import (
	"fmt"
	"strconv"
	"strings"
)

// sheet is the data behind a native chart, in columns that each have a name
// in the first row. Adding a column returns the chart's references to it,
// which repeat the values for readers that do not open the workbook.
type sheet struct {
	rows    [][]string // the XML of each cell
	columns int
}

func columnName(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return columnName(i/26-1) + columnName(i%26)
}

func (s *sheet) put(row int, content string) {
	for len(s.rows) <= row {
		s.rows = append(s.rows, nil)
	}
	s.rows[row] = append(s.rows[row], fmt.Sprintf(`<c r="%s%d"%s</c>`, columnName(s.columns), row+1, content))
}

// textCell is never read as a formula, whatever it starts with.
func textCell(text string) string {
	return ` t="inlineStr"><is><t xml:space="preserve">` + escape(text) + `</t></is>`
}

func cache(values []string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<c:ptCount val="%d"/>`, len(values))
	for i, value := range values {
		fmt.Fprintf(&out, `<c:pt idx="%d"><c:v>%s</c:v></c:pt>`, i, escape(value))
	}
	return out.String()
}

// column closes the column whose values have been put.
func (s *sheet) column(name string, rows int) (nameRef, cells string) {
	s.put(0, textCell(name))
	letter := columnName(s.columns)
	s.columns++
	return fmt.Sprintf(`<c:tx><c:strRef><c:f>Sheet1!$%s$1</c:f><c:strCache>%s</c:strCache></c:strRef></c:tx>`, letter, cache([]string{name})),
		fmt.Sprintf(`<c:f>Sheet1!$%s$2:$%s$%d</c:f>`, letter, letter, rows+1)
}

func (s *sheet) numbers(name string, values []float64) (nameRef, valuesRef string) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'g', -1, 64)
		s.put(i+1, "><v>"+texts[i]+"</v>")
	}
	nameRef, cells := s.column(name, len(values))
	return nameRef, `<c:numRef>` + cells + `<c:numCache><c:formatCode>General</c:formatCode>` + cache(texts) + `</c:numCache></c:numRef>`
}

func (s *sheet) texts(name string, values []string) (valuesRef string) {
	for i, value := range values {
		s.put(i+1, textCell(value))
	}
	_, cells := s.column(name, len(values))
	return `<c:strRef>` + cells + `<c:strCache>` + cache(values) + `</c:strCache></c:strRef>`
}

// workbook returns the sheet as an xlsx file.
func (s *sheet) workbook() []byte {
	const namespace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	var rows strings.Builder
	for i, row := range s.rows {
		fmt.Fprintf(&rows, `<row r="%d">%s</row>`, i+1, strings.Join(row, ""))
	}
	var (
		file       archive
		root, book relations
	)
	root.add("officeDocument", "xl/workbook.xml")
	file.relate("", root)
	file.xml("xl/worksheets/sheet1.xml", officeTypes+"spreadsheetml.worksheet+xml", fmt.Sprintf(
		`<worksheet %s><cols><col min="1" max="%d" width="24" customWidth="1"/></cols><sheetData>%s</sheetData></worksheet>`,
		namespace, s.columns, rows.String()), nil)
	id := book.add("worksheet", "worksheets/sheet1.xml")
	file.xml("xl/workbook.xml", officeTypes+"spreadsheetml.sheet.main+xml", fmt.Sprintf(
		`<workbook %s xmlns:r="%s"><sheets><sheet name="Sheet1" sheetId="1" r:id="%s"/></sheets></workbook>`, namespace, relationTypes, id), book)
	return file.bytes()
}
