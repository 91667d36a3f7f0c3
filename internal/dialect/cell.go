package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/lazy"
)

// A Cell is a cell's source, split where the commands that open it end.
type Cell struct {
	Commands string // whole lines, with the comments and empty lines among them
	Code     string // the rest
	Language Language
	// SavedAs is the name, without its folder, of the file that the cell writes afresh, or "".
	SavedAs string
	// Checks is the id of the exercise that a cell of CUDA C is checked as, or "".
	Checks string
}

// CodeInPlace returns the code with blank lines in place of the commands, so that line numbers stay right.
func (c Cell) CodeInPlace() string {
	return strings.Repeat("\n", strings.Count(c.Commands, "\n")) + c.Code
}

var (
	sourceExtensions = []string{".cu", ".c", ".cc", ".cpp", ".cxx"}
	headerExtensions = []string{".cuh", ".h", ".hpp"}
	nameOption       = lazy.Pattern(`\s(?:-n|--name)[ =]+["']?([^\s"']+)`)
	// colabBadge matches a link around the picture, in HTML or in Markdown.
	colabBadge = lazy.Pattern(`\A\s*(?:<a [^<>]*>\s*<img [^<>]*/colab-badge\.svg[^<>]*>\s*</a>|` +
		`\[!\[[^\]]*\]\([^)]*/colab-badge\.svg\)\]\(\S*\))\s*\z`)
)

// Read splits a cell, and carries out none of its commands.
func Read(source string) Cell {
	cell := Cell{Code: source}
	for cell.Code != "" {
		line, rest, _ := strings.Cut(cell.Code, "\n")
		line = strings.TrimSpace(line)
		isCommand := line != "" && strings.ContainsAny(line[:1], "%$!") && !OpensMain(line)
		if line != "" && !isCommand && !IsComment(line) {
			break
		}
		cell.Code = rest
		cell.Commands = source[:len(source)-len(rest)]
		if cell.readMagic(line) {
			return cell
		}
	}
	cell.Language = Of(cell.Code)
	return cell
}

// readMagic reports whether a line is a cell magic that says what language follows, and notes what it says.
func (c *Cell) readMagic(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	switch words[0] {
	case "%%cuda", "%%cu", "%%cuda_group_save":
		c.Language = CUDA
		if name := nameOption().FindStringSubmatch(line); name != nil {
			c.SavedAs = path.Base(name[1])
		}
		if len(words) > 2 && words[1] == "--check" {
			c.Checks = words[2]
		}
	case "%%shell", "%%bash", "%%sh":
		c.Language = Shell
	case "%%writefile", "%%file":
		name, appends := WrittenFile(strings.TrimPrefix(line, words[0]))
		c.Language = OfFile(name)
		if !appends {
			c.SavedAs = path.Base(name)
		}
	default:
		return false
	}
	return true
}

// WrittenFile reads what follows %%writefile on its line.
func WrittenFile(arguments string) (name string, appends bool) {
	arguments, _, _ = strings.Cut(arguments, " #") // a comment
	var parts []string
	for word := range strings.FieldsSeq(arguments) {
		if word == "-a" || word == "--append" {
			appends = true
		} else {
			parts = append(parts, word)
		}
	}
	return strings.Trim(strings.Join(parts, " "), `"'`), appends
}

// IsSource reports whether a file's name is that of CUDA C, C or C++ which a compiler takes.
func IsSource(name string) bool { return slices.Contains(sourceExtensions, extensionOf(name)) }

// IsHeader reports whether a file's name is that of one which such a source includes.
func IsHeader(name string) bool { return slices.Contains(headerExtensions, extensionOf(name)) }

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// OfFile returns the language that a file's name stands for.
func OfFile(name string) Language {
	extension := extensionOf(name)
	switch {
	case IsSource(name), IsHeader(name):
		return CUDA
	case extension == ".go":
		return Go
	case extension == ".py":
		return Python
	case extension == ".sh":
		return Shell
	}
	return Text
}

// IsColabBadge reports whether a Markdown cell holds only the button that Colab adds to a notebook, to open it there.
func IsColabBadge(source string) bool { return colabBadge().MatchString(source) }
