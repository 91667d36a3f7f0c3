package pptx

import (
	"fmt"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// neutralSlots are the names by which shapes refer to the theme's dark and light colours.
var neutralSlots = map[scene.Color]string{
	figure.Ink:   "tx1",
	figure.Paper: "bg1",
	figure.Muted: "tx2",
	figure.Panel: "bg2",
}

// themeSlot returns the theme's name for a colour, or "". The hues are its six accents.
func themeSlot(c scene.Color) string {
	for i, hue := range figure.Hues {
		if c == hue.Look().Line {
			return fmt.Sprint("accent", i+1)
		}
	}
	return neutralSlots[c]
}

// colorMap ties the names that shapes use to the theme's own.
func colorMap() markup {
	return expand(`
		<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"
			accent1="accent1" accent2="accent2" accent3="accent3"
			accent4="accent4" accent5="accent5" accent6="accent6"
			hlink="hlink" folHlink="folHlink"/>`, nil)
}

// themeTextStyle makes tables and text boxes follow the theme's font and ink too.
func themeTextStyle() markup {
	return expand(`
		<a:lvl1pPr>
			<a:defRPr>
				<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>
				<a:latin typeface="+mn-lt"/>
			</a:defRPr>
		</a:lvl1pPr>`, nil)
}

// theme returns our colours and fonts. The schema wants three of each fill, line
// and effect, from subtle to intense; ours are all plain.
func theme() markup {
	var accents []markup
	for i, hue := range figure.Hues {
		accents = append(accents, expand(`<a:accent${n}>${color}</a:accent${n}>`, values{
			"n":     i + 1,
			"color": rgb(hue.Look().Line),
		}))
	}
	const solid markup = `<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>`
	return expand(`
		<a:theme ${namespaces} name="warpbook">
			<a:themeElements>
				<a:clrScheme name="warpbook">
					<a:dk1>${ink}</a:dk1>
					<a:lt1>${paper}</a:lt1>
					<a:dk2>${muted}</a:dk2>
					<a:lt2>${panel}</a:lt2>
					${accents}
					<a:hlink>${link}</a:hlink>
					<a:folHlink>${followedLink}</a:folHlink>
				</a:clrScheme>
				<a:fontScheme name="warpbook">
					<a:majorFont>${font}</a:majorFont>
					<a:minorFont>${font}</a:minorFont>
				</a:fontScheme>
				<a:fmtScheme name="warpbook">
					<a:fillStyleLst>${fill}${fill}${fill}</a:fillStyleLst>
					<a:lnStyleLst>${line}${line}${line}</a:lnStyleLst>
					<a:effectStyleLst>${effect}${effect}${effect}</a:effectStyleLst>
					<a:bgFillStyleLst>${fill}${fill}${fill}</a:bgFillStyleLst>
				</a:fmtScheme>
			</a:themeElements>
		</a:theme>`, values{
		"namespaces":   drawingNamespaces,
		"ink":          rgb(figure.Ink),
		"paper":        rgb(figure.Paper),
		"muted":        rgb(figure.Muted),
		"panel":        rgb(figure.Panel),
		"accents":      accents,
		"link":         rgb(figure.Blue.Look().Line),
		"followedLink": rgb(figure.Violet.Look().Line),
		"font":         markup(`<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>`),
		"fill":         solid,
		"line":         `<a:ln w="12700">` + solid + `</a:ln>`,
		"effect":       markup(`<a:effectStyle><a:effectLst/></a:effectStyle>`),
	})
}
