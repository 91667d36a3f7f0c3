package kernel_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/dialect"
)

// edit puts source in the active cell, with the cursor at its end.
func (b labNotebook) edit(source string) {
	b.do(fmt.Sprintf("book.activeCell.model.sharedModel.setSource(%q)", source))
	b.command("notebook:enter-edit-mode")
	b.tab.Wait("(book.activeCell.editor?.focus(), book.activeCell.editor?.hasFocus())")
	b.do(`{
		const editor = book.activeCell.editor
		editor.setCursorPosition(editor.getPositionAt(editor.model.sharedModel.getSource().length))
	}`)
}

// awaitText waits until an element that a selector finds shows some text.
func (b labNotebook) awaitText(selector, text string) {
	b.tab.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.innerText.includes(%q))", selector, text))
}

func (b labNotebook) awaitSource(source string) {
	b.tab.Wait(fmt.Sprintf("book.activeCell.model.sharedModel.getSource() == %q", source))
}

// completeAs presses Tab, and takes the first match once the list shows the one that is expected.
func (b labNotebook) completeAs(match string) {
	b.tab.Do(chromedp.KeyEvent(kb.Tab))
	b.awaitText(".jp-Completer-item.jp-mod-active", match)
	b.tab.Do(chromedp.KeyEvent(kb.Enter))
}

// pretendFocus gives the page the focus, which one with no window lacks.
func pretendFocus(ctx context.Context, _ *chromedp.Target) error {
	enable := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, enable)
	return err
}

// testHelp types in cells, as a student would.
func (b labNotebook) testHelp() {
	b.tab.Do(chromedp.Func(pretendFocus))
	b.do("book.activeCellIndex = 0")
	b.command("notebook:insert-cell-above") // where it is in view, and so has an editor
	b.tab.Wait(`book.activeCell.node.querySelector(".cm-lineNumbers") != null`)

	b.edit("%%cuda\n__global__ void k(float *out) {\n  out[threadI")
	b.completeAs("threadIdx")
	b.awaitSource("%%cuda\n__global__ void k(float *out) {\n  out[threadIdx")

	b.edit("%%cuda\nint main() {\n  cudaMall")
	b.tab.Do(chromedp.KeyEvent(kb.Tab))
	b.awaitText(".jp-Completer-item", "cudaMallocManaged")
	b.awaitText(".jp-Completer-docpanel", "Reserves bytes of the card's memory")
	b.tab.Do(chromedp.KeyEvent(kb.Escape))

	b.edit("%%cuda\nint main() {\n  cudaMemcpy(a, ")
	b.command("tooltip:launch-notebook") // Shift+Tab
	b.awaitText(".jp-Tooltip", "the destination comes first")
	b.command("tooltip:dismiss")

	b.edit(`gpumodel.MustDevice("Tesla T`)
	b.completeAs("Tesla T4")
	b.awaitSource(`gpumodel.MustDevice("Tesla T4`)
}

// testColours requires the browser to take the same cells for CUDA C as the kernel does.
func (b labNotebook) testColours(t *testing.T) {
	for _, source := range []string{
		"%%cuda --profile\nint a;",
		"%%time\nx := 1",
		"%%writefile add.cu\nint a;",
		"%%writefile notes.txt\n#include <a>",
		"// A kernel.\n__global__ void k() {}",
		"source := `\n#include <stdio.h>\n`",
		"%%time\n#include <stdio.h>",
	} {
		b.edit(source)
		mimeType := browsertest.Eval[string](b.tab, "book.activeCell.model.mimeType")
		if isCUDA := dialect.Read(source).Language == dialect.CUDA; isCUDA != (mimeType == "text/x-c++src") {
			t.Errorf("%q is shown as %s", source, mimeType)
		}
	}

	// Go has no such keyword as "while", so only C++ gives it the colour of "return".
	const whileIsAKeyword = `(() => {
		const spans = [...book.activeCell.node.querySelectorAll(".cm-line span")]
		const style = word => spans.find(span => span.innerText == word)?.className
		return style("return") && style("while") == style("return")
	})()`
	b.edit("%%cuda\nint f() {\n  while (true) {\n    return 1;\n  }\n}")
	b.tab.Wait(whileIsAKeyword)

	saved := browsertest.Eval[string](b.tab, "JSON.stringify(book.model.toJSON())")
	if strings.Contains(saved, "c++src") {
		t.Error("the cell's language would be saved in the notebook")
	}

	// A change of the notebook's language, as a new kernel makes, resets every cell's.
	b.do(`book.model.setMetadata("language_info", {...book.model.getMetadata("language_info"), version: "other"})`)
	if mimeType := browsertest.Eval[string](b.tab, "book.activeCell.model.mimeType"); mimeType != "text/x-c++src" {
		t.Errorf("after a change of kernel, the cell is shown as %s", mimeType)
	}
	b.tab.Wait(whileIsAKeyword)
}
