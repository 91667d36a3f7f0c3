// Text in a placeholder inherits its size, indent and bullet from the master. It states
// only what differs, so that it follows another template when it is pasted there. Text in a
// text box or a table inherits none of that, and states it all.

package pptx

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
)

// noInheritedSize is the inherited size of text that is not in a placeholder.
const noInheritedSize = 0

func plainParagraph(text string) markup {
	return expand(`<a:p><a:r><a:rPr lang="en-US"/><a:t>${text}</a:t></a:r></a:p>`, values{"text": text})
}

func (w *slideWriter) runs(runs []deck.Run, size, inheritedSize float64) []markup {
	var out []markup
	for _, run := range runs {
		out = append(out, w.run(run, size, inheritedSize))
	}
	return out
}

// run returns an <a:r> for each line of a run, with breaks between them.
func (w *slideWriter) run(run deck.Run, size, inheritedSize float64) markup {
	var attributes, children markup
	if actual := run.Font(size).Size; actual != inheritedSize {
		attributes += attribute("sz", hundredths(actual))
	}
	if run.Bold {
		attributes += attribute("b", true)
	}
	if run.Italic {
		attributes += attribute("i", true)
	}
	if run.Color != "" {
		children += fill(run.Color)
	}
	if run.Mono {
		attributes += attribute("noProof", true) // keeps the spelling checker off code
		children += `<a:latin typeface="Courier New"/>`
	}
	if run.Link != "" {
		relation := w.related.add("hyperlink", run.Link)
		children += expand(`<a:hlinkClick r:id="${relation}"/>`, values{"relation": relation})
	}

	var out []markup
	for i, line := range strings.Split(run.Text, "\n") {
		holes := values{"attributes": attributes, "children": children, "text": line}
		if i > 0 {
			out = append(out, expand(`<a:br><a:rPr lang="en-US"${attributes}/></a:br>`, holes))
		}
		out = append(out, expand(`
			<a:r>
				<a:rPr lang="en-US"${attributes}>${children}</a:rPr>
				<a:t>${text}</a:t>
			</a:r>`, holes))
	}
	return join(out)
}

// addProse fills the layout's next placeholder, or a text box when those have run out.
func (w *slideWriter) addProse(box deck.Box) {
	if len(w.freeRoles) == 0 {
		w.addTextBox("Text", box.Rect, "", 0, w.paragraphs(box, noInheritedSize))
		return
	}
	w.addPlaceholder("Text", w.freeRoles[0], rectangle(box.Rect), inheritedStyle+w.paragraphs(box, deck.BodySize))
	w.freeRoles = w.freeRoles[1:]
}

func (w *slideWriter) paragraphs(box deck.Box, inheritedSize float64) markup {
	isResized := box.Size != inheritedSize
	var lists numbering
	var out []markup
	for i, p := range box.Text {
		var spacing markup
		if i == 0 {
			spacing = spaceBefore(0)
		} else if isResized {
			spacing = spaceBefore(deck.ParagraphGap * box.Size)
		}
		level := min(max(p.Level-1, 0), listLevels-1)
		out = append(out, expand(`
			<a:p>
				<a:pPr lvl="${level}"${indentation}>${spacing}${bullet}</a:pPr>
				${runs}
			</a:p>`, values{
			"level":       level,
			"indentation": when(!p.Bullet || isResized, indentation(p, box.Size)),
			"spacing":     spacing,
			"bullet":      lists.bullet(p, level, inheritedSize != noInheritedSize),
			"runs":        w.runs(p.Runs, box.Size, inheritedSize),
		}))
	}
	return join(out)
}

func spaceBefore(points float64) markup {
	return expand(`<a:spcBef><a:spcPts val="${gap}"/></a:spcBef>`, values{"gap": hundredths(points)})
}

// indentation returns the attributes that set a paragraph in, with its bullet hanging out.
func indentation(p deck.Paragraph, size float64) markup {
	hanging := 0
	if p.Bullet {
		hanging = emu(deck.IndentStep * size)
	}
	return attribute("marL", emu(p.Indent(size))) + attribute("indent", -hanging)
}

// numbering follows the numbered list at each level. An item does not state its own
// number: PowerPoint counts on from the start that a row of items shares.
type numbering struct {
	start [listLevels]int
	next  [listLevels]int // the number that would continue the list; 0 if there is no list
}

// bullet returns what marks the next paragraph, which is at a level from 0.
func (n *numbering) bullet(p deck.Paragraph, level int, inheritsBullet bool) markup {
	const highestStart = 32767 // that the schema allows
	continues := n.next[level] == p.Number
	clear(n.next[level:])
	switch {
	case !p.Bullet:
		return `<a:buNone/>`
	case p.Number == 0:
		return when(!inheritsBullet, `<a:buChar char="•"/>`)
	}
	if !continues {
		n.start[level] = min(p.Number, highestStart)
	}
	n.next[level] = p.Number + 1
	return expand(`
		<a:buFont typeface="+mj-lt"/>
		<a:buAutoNum type="arabicPeriod" startAt="${start}"/>`, values{"start": n.start[level]})
}

func (w *slideWriter) addCode(box deck.Box) {
	var lines []markup
	for _, line := range box.Code.Lines {
		lines = append(lines, expand(`
			<a:p>
				<a:pPr><a:lnSpc><a:spcPts val="${leading}"/></a:lnSpc></a:pPr>
				${runs}
				<a:endParaRPr lang="en-US" sz="${size}"/>
			</a:p>`, values{
			"leading": hundredths(deck.Leading(box.Size)),
			"runs":    w.runs(line, box.Size, noInheritedSize),
			"size":    hundredths(box.Size),
		}))
	}
	if box.Code.Output {
		w.addTextBox("Output", box.Rect, "", deck.CodePadding, join(lines))
	} else {
		w.addTextBox("Code", box.Rect, figure.Panel, deck.CodePadding, join(lines))
	}
}
