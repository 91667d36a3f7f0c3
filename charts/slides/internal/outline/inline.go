package outline

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	spaces  = lazyPattern(`\s+`)
	escapes = lazyPattern(`\\[[:punct:]]|&#?\w+;`)
	// markup matches the HTML that notebooks use. Anything else in angle
	// brackets, such as vector<float>, stays text.
	markup = lazyPattern(`(?is)<!--.*?-->|<style\b.*?</style>|<(/?)(a|b|br|center|code|details|div|em|figcaption|figure|font|h[1-6]|hr|i|img|kbd|li|` +
		`mark|ol|p|pre|small|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|tt|u|ul)(?:\s[^>]*|/)?>`)
	attribute = lazyPattern(`(?i)\b(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
	formula   = lazyPattern(`\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$`)
	fraction  = lazyPattern(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	upright   = lazyPattern(`\\(?:text\w*|math\w+|operatorname)\{([^{}]*)\}`)
	command   = lazyPattern(`\\[a-zA-Z]+`)
)

// runs returns the text under a node.
func (d *document) runs(node ast.Node) []deck.Run {
	outer := d.style
	runs := d.inline(nil, node)
	d.style = outer // a tag may have been left open
	return tidy(runs)
}

func (d *document) write(runs []deck.Run, text string) []deck.Run {
	run := d.style
	run.Text = scene.Clean(text)
	return append(runs, run)
}

func (d *document) inline(runs []deck.Run, parent ast.Node) []deck.Run {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		outer := d.style
		switch n := node.(type) {
		case *ast.Text:
			runs = d.write(runs, d.text(n))
		case *ast.RawHTML:
			runs = d.html(runs, string(n.Segments.Value(d.source)))
			continue // its style lasts until the closing tag
		case *ast.Image:
			d.pictures = append(d.pictures, [2]string{string(n.Destination), deck.Plain(d.runs(n))})
		case *ast.AutoLink:
			d.style.Link = webLink(string(n.URL(d.source)))
			runs = d.write(runs, string(n.Label(d.source)))
		case *ast.Link:
			d.style.Link = webLink(string(n.Destination))
		case *ast.CodeSpan:
			d.style.Mono = true
		case *ast.Emphasis:
			d.style.Bold, d.style.Italic = outer.Bold || n.Level == 2, outer.Italic || n.Level == 1
		}
		if node.Kind() != ast.KindImage {
			runs = d.inline(runs, node)
		}
		d.style = outer
	}
	return runs
}

func (d *document) text(n *ast.Text) string {
	text := strings.ReplaceAll(string(n.Value(d.source)), "\n", " ")
	if !n.IsRaw() {
		text = escapes().ReplaceAllStringFunc(text, func(escape string) string {
			return html.UnescapeString(strings.TrimPrefix(escape, `\`))
		})
	}
	switch {
	case n.HardLineBreak():
		return text + "\n"
	case n.SoftLineBreak():
		return text + " "
	}
	return text
}

// webLink returns address if it still leads somewhere from a deck, and runs nothing.
func webLink(address string) string {
	if link, err := url.Parse(address); err == nil && slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
		return link.String()
	}
	return ""
}

// tidy joins runs that look alike, spells out formulas and trims the ends.
func tidy(runs []deck.Run) []deck.Run {
	runs = deck.Merge(runs)
	for i, run := range runs {
		if !run.Mono {
			runs[i].Text = formula().ReplaceAllStringFunc(run.Text, plainFormula)
		}
	}
	if last := len(runs) - 1; last >= 0 {
		runs[0].Text = strings.TrimLeft(runs[0].Text, " \n")
		runs[last].Text = strings.TrimRight(runs[last].Text, " \n")
	}
	return runs
}

var symbols = map[string]string{
	`\times`: "×", `\cdot`: "·", `\div`: "÷", `\le`: "≤", `\leq`: "≤", `\ge`: "≥", `\geq`: "≥", `\ne`: "≠", `\neq`: "≠",
	`\approx`: "≈", `\to`: "→", `\dots`: "…", `\ldots`: "…", `\min`: "min", `\max`: "max", `\bmod`: "mod", `\left`: "", `\right`: "",
	`\lceil`: "ceil(", `\rceil`: ")", `\lfloor`: "floor(", `\rfloor`: ")",
}

// plainFormula writes simple TeX as text, and leaves the rest as it was typed.
func plainFormula(tex string) string {
	text := upright().ReplaceAllString(strings.Trim(tex, "$ "), "$1")
	text = fraction().ReplaceAllStringFunc(text, func(whole string) string {
		parts := fraction().FindStringSubmatch(whole)[1:]
		for i, part := range parts {
			if strings.ContainsAny(part, ` +-/*\`) {
				parts[i] = "(" + part + ")"
			}
		}
		return strings.Join(parts, " / ")
	})
	text = command().ReplaceAllStringFunc(text, func(name string) string {
		if symbol, ok := symbols[name]; ok {
			return symbol
		}
		return name
	})
	if strings.Contains(text, `\`) || strings.HasSuffix(text, "-") || strings.HasSuffix(text, "/") { // or it is "$5-$6"
		return tex
	}
	return strings.NewReplacer("( ", "(", " )", ")").Replace(text)
}

// html adds the text of some markup, following the tags that a slide can.
func (d *document) html(runs []deck.Run, source string) []deck.Run {
	write := func(text string) {
		if text != "" {
			runs = d.write(runs, html.UnescapeString(spaces().ReplaceAllString(text, " ")))
		}
	}
	done := 0
	for _, at := range markup().FindAllStringSubmatchIndex(source, -1) {
		write(source[done:at[0]])
		if done = at[1]; at[4] < 0 {
			continue
		}
		switch opens := at[3] == at[2]; strings.ToLower(source[at[4]:at[5]]) {
		case "b", "strong":
			d.style.Bold = opens
		case "i", "em":
			d.style.Italic = opens
		case "code", "tt", "kbd":
			d.style.Mono = opens
		case "sup":
			if opens {
				write("^")
			}
		case "td", "th":
			write(" ")
		case "br":
			runs = d.write(runs, "\n")
		case "p", "li", "tr", "summary", "h1", "h2", "h3", "h4", "h5", "h6":
			if !opens {
				runs = d.write(runs, "\n")
			}
		case "img":
			d.pictures = append(d.pictures, imageTag(source[at[0]:at[1]]))
		}
	}
	write(source[done:])
	return runs
}

func imageTag(tag string) (addressAndAlt [2]string) {
	for _, match := range attribute().FindAllStringSubmatch(tag, -1) {
		value := html.UnescapeString(match[2] + match[3] + match[4])
		if strings.EqualFold(match[1], "src") {
			addressAndAlt[0] = value
		} else {
			addressAndAlt[1] = value
		}
	}
	return addressAndAlt
}

// htmlBlock adds a block of markup. What a <details> folds away, such as an
// answer, goes to the speaker's notes.
func (d *document) htmlBlock(source string) {
	outer, lower := d.style, strings.ToLower(source)
	d.details += strings.Count(lower, "<details")
	d.paragraph(tidy(d.html(nil, source)))
	d.flushPictures()
	d.style, d.details = outer, max(0, d.details-strings.Count(lower, "</details"))
}
