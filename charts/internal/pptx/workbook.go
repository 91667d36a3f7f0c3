// A native chart keeps its data in a workbook, which PowerPoint opens for "Edit Data".
// The chart refers to ranges of that workbook, and repeats their values for the readers
// that never open it.

package pptx

import (
	"fmt"
	"strconv"
)

// sheet is the data behind a native chart, in columns that each have a name in the first row.
type sheet struct {
	rows    [][]markup // the cells of each
	columns int
}

// column is what a chart needs to refer to a column of the sheet.
type column struct {
	name   markup // a <c:tx>, which names a series
	values markup // a <c:numRef> or a <c:strRef>
}

const (
	numberCell = `<c r="${address}"><v>${value}</v></c>`
	// An inline string is never read as a formula, whatever it starts with.
	textCell = `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`

	numberReference = `
		<c:numRef>
			<c:f>${range}</c:f>
			<c:numCache>
				<c:formatCode>General</c:formatCode>
				<c:ptCount val="${count}"/>
				${points}
			</c:numCache>
		</c:numRef>`
	textReference = `
		<c:strRef>
			<c:f>${range}</c:f>
			<c:strCache>
				<c:ptCount val="${count}"/>
				${points}
			</c:strCache>
		</c:strRef>`
)

func (s *sheet) addNumbers(name string, numbers []float64) column {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return s.addColumn(name, texts, numberCell, numberReference)
}

func (s *sheet) addTexts(name string, texts []string) column {
	return s.addColumn(name, texts, textCell, textReference)
}

func (s *sheet) addColumn(name string, texts []string, cellTemplate, referenceTemplate string) column {
	letter := columnLetter(s.columns)
	s.columns++
	s.addCell(letter, 1, textCell, name)
	for i, text := range texts {
		s.addCell(letter, i+2, cellTemplate, text)
	}
	nameRange := fmt.Sprintf("Sheet1!$%s$1", letter)
	valuesRange := fmt.Sprintf("Sheet1!$%s$2:$%s$%d", letter, letter, len(texts)+1)
	return column{
		name:   `<c:tx>` + reference(textReference, nameRange, []string{name}) + `</c:tx>`,
		values: reference(referenceTemplate, valuesRange, texts),
	}
}

// addCell adds a cell to the end of a row, which is numbered from 1.
func (s *sheet) addCell(letter string, row int, template, value string) {
	for len(s.rows) < row {
		s.rows = append(s.rows, nil)
	}
	cell := expand(template, values{"address": letter + strconv.Itoa(row), "value": value})
	s.rows[row-1] = append(s.rows[row-1], cell)
}

// reference returns a range of the sheet with a copy of its values.
func reference(template, cellRange string, texts []string) markup {
	points := make([]markup, len(texts))
	for i, text := range texts {
		points[i] = expand(`<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`, values{"index": i, "value": text})
	}
	return expand(template, values{"range": cellRange, "count": len(texts), "points": points})
}

// columnLetter names the i-th column, from 0: A to Z, then AA.
func columnLetter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return columnLetter(i/26-1) + columnLetter(i%26)
}

// workbook returns the sheet as an xlsx file.
func (s *sheet) workbook() []byte {
	var file archive
	var root, toSheet relations
	root.add("officeDocument", "xl/workbook.xml")
	file.addRelations("", root)

	var rows []markup
	for i, cells := range s.rows {
		rows = append(rows, expand(`<row r="${number}">${cells}</row>`, values{"number": i + 1, "cells": cells}))
	}
	worksheet := expand(`
		<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
			<cols><col min="1" max="${columns}" width="24" customWidth="1"/></cols>
			<sheetData>${rows}</sheetData>
		</worksheet>`, values{"columns": s.columns, "rows": rows})
	file.addXML("xl/worksheets/sheet1.xml", officeTypes+"spreadsheetml.worksheet+xml", worksheet, nil)

	workbook := expand(`
		<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${relationTypes}">
			<sheets><sheet name="Sheet1" sheetId="1" r:id="${relation}"/></sheets>
		</workbook>`, values{
		"relationTypes": relationTypes,
		"relation":      toSheet.add("worksheet", "worksheets/sheet1.xml"),
	})
	file.addXML("xl/workbook.xml", officeTypes+"spreadsheetml.sheet.main+xml", workbook, toSheet)
	return file.bytes()
}
