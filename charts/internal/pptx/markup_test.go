package pptx

import "testing"

func TestExpandDropsLayoutAndEscapesText(t *testing.T) {
	got := expand(`
		<a name="${text}"
			on="${on}"${optional}>
			${children}
			<t>${text}</t>
		</a>`, values{
		"text":     "<\"&\x00 ${on}\n  x",
		"on":       true,
		"optional": attribute("alt", `"`),
		"children": []markup{"<b/>", "<c/>"},
	})
	const text = "&lt;&#34;&amp; ${on}\n  x"
	const want = `<a name="` + text + `" on="1" alt="&#34;"><b/><c/><t>` + text + `</t></a>`
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
