package interp

// The rules that give hints. In each table the first that matches is used.

// cTypes matches the types that a C programmer would put before a name.
const cTypes = `(?:unsigned\s+|long\s+|const\s+)*` +
	`(?:int|long|short|char|float|double|bool|size_t|unsigned|auto|dim3|string|u?int\d+_t|float32|float64)`

const continuedLine = "To go on over several lines, put the operator at the end of the line, " +
	"not at the start of the next."

// habits are those of C, CUDA C and Python, found in the text of a line.
var habits = []rule{
	{
		`<<<`,
		"`<<<blocks, threads>>>` is CUDA C. " +
			"In Go a launch is a value: describe it with package gpumodel, and run a kernel with the Launch method " +
			"of package sim.",
	},
	{
		`__(global|device|host|shared)__`,
		"`__${1}__` is CUDA C. In Go a kernel is an ordinary function: func name(t *sim.Thread) { ... }",
	},
	{
		`^\s*#\s*include`,
		"Go has no #include. Use import, as in: import \"fmt\"",
	},
	{
		`^\s*#\s*define\s+(\w+)`,
		"Go has no #define. Write: const $1 = ...",
	},
	{
		`^\s*#`,
		"A comment in Go starts with //, not #.",
	},
	{
		`\bwhile\b`,
		"Go has no while. Its for takes a lone condition: for x < n { ... }",
	},
	{
		`^\s*do\s*\{`,
		"Go has no do loop. Write for { ... }, and leave it with break.",
	},
	{
		`\?.*:`,
		"Go has no `a ? b : c`. Use if and else, or min and max.",
	},
	{
		`\bfor\s*\(.*;`,
		"A for in Go has no brackets or type: for i := 0; i < n; i++ { ... }",
	},
	{
		`\bfor\s+(\w+)\s+in\b`,
		"In Go: for $1 := 0; $1 < n; $1++ { ... }, or for _, $1 := range items { ... }",
	},
	{
		`^\s*(?:void|def|function|` + cTypes + `)\s+(\w+)\s*\(`,
		"A Go function starts with func, and types follow names: func $1(n int) int { ... }",
	},
	{
		`(?:^|[;{(])\s*` + cTypes + `[\s*]+(\w+)\s*\[`,
		"In Go the type follows the name: var $1 [10]float32, or $1 := make([]float32, n)",
	},
	{
		`(?:^|[;{(])\s*` + cTypes + `[\s*]+(\w+)\s*[=;,]`,
		"In Go the type follows the name, or is left out: var $1 int = 0, or just $1 := 0",
	},
	{
		`^\s*` + cTypes + `\s+(\w+)\s*$`,
		"In Go the type follows the name: var $1 int",
	},
	{
		`\((int|float|double|float32|float64)\)\s*\w`,
		"A conversion in Go looks like a call: int(x), float32(x), float64(x).",
	},
	{
		`^\s*(&&|\|\||[/%])`,
		continuedLine,
	},
	{
		`\breturn\s*\([^()]*(?:\([^()]*\)[^()]*)*,`,
		"Several results take no brackets in Go: return a, b",
	},
	{
		`=\s*\[[^\]]*\]\s*$`,
		"A list in Go states its type: []int{1, 2}, or []int{} to append to.",
	},
	{
		`->`,
		"Go has no ->. A dot works on pointers too: p.X",
	},
	{
		`\belif\b`,
		"Write: } else if condition {",
	},
	{
		`^\s*else\b`,
		"In Go, else goes on the line of the closing brace: } else {",
	},
	{
		`^\s*\{\s*$`,
		"In Go, the opening brace goes at the end of the line before.",
	},
	{
		`(?:^|[\s(\[=;])(?:\+\+|--)\w|(?:\+\+|--)\s*[\]),]|=[^;]*\w(?:\+\+|--)\s*;?\s*$`,
		"In Go, i++ is a statement of its own. It has no value, and there is no ++i.",
	},
	{
		`\b(and|or|not)\b`,
		"Go writes and, or and not as &&, || and !",
	},
	{
		`\b\d+\.?\d*f\b`,
		"A number in Go has no f at its end. Write 1.5, or float32(1.5).",
	},
	{
		`[“”‘’]`,
		"These are curly quotes, as a word processor makes them. Type straight ones: \"",
	},
	{
		`^\s*(if|for)\b[^{]*$`,
		"The body of an $1 needs braces, with the opening one on the same line: $1 condition {",
	},
}

// syntaxRules match the parser's messages.
var syntaxRules = []rule{
	{
		`found assignment`,
		"= assigns. To compare, write ==",
	},
	{
		`illegal rune literal`,
		"Single quotes hold one character. Text goes in double quotes: \"text\"",
	},
	{
		`missing ',' before newline`,
		"When a list goes on over several lines, every line of it ends with a comma, the last too.",
	},
	{
		`expected '\(', found \w+`,
		"A named function cannot be declared inside another. Move it out, or write: name := func() { ... }",
	},
}

// typeRules match the checker's messages.
var typeRules = []rule{
	{
		`(?i)undefined(?::| \(.*method) gridIdx\b`,
		"There is no gridIdx: a launch has only one grid. " +
			"BlockIdx says which block a thread is in, and GridDim counts the blocks.",
	},
	{
		`(?i)undefined(?::| \(.*method) threadDim\b`,
		"There is no threadDim: a thread has no size. BlockDim counts the threads of a block.",
	},
	{
		`undefined: [tT]hreadIdx$`,
		"CUDA C's threadIdx.x is t.ThreadIdx.X here, where t is the function's thread.",
	},
	{
		`undefined: [bB]lock(Idx|Dim)$`,
		"CUDA C's block$1.x is t.Block$1.X here, where t is the function's thread.",
	},
	{
		`undefined: [gG]ridDim$`,
		"CUDA C's gridDim.x is t.GridDim.X here, where t is the function's thread.",
	},
	{
		`undefined: (__syncthreads|syncthreads)$`,
		"CUDA C's __syncthreads() is t.SyncThreads() here.",
	},
	{
		`undefined: atomicAdd$`,
		"CUDA C's atomicAdd(&a[i], v) is a.AtomicAdd(i, v) here.",
	},
	{
		`undefined: warpSize$`,
		"CUDA C's warpSize is gpumodel.WarpSize here.",
	},
	{
		`type \*sim\.Thread\) as gpumodel\.Thread`,
		"A kernel's thread holds the plain one. Pass t.Thread.",
	},
	{
		`operator . not defined on .*Dim3|mismatched types .*Dim3|Dim3\) as int`,
		"A Dim3 has three axes. Choose one with .X, .Y or .Z.",
	},
	{
		`too few values in struct literal of type gpumodel\.Dim3`,
		"gpumodel.Dim(x, y) fills in the axes that you leave out.",
	},
	{
		`[<>]=? .* [<>]=? .*untyped bool`,
		"Go cannot chain comparisons. Write a <= i && i < n",
	},
	{
		`cannot be ordered`,
		"min and max compare separate numbers. For a list, use a loop.",
	},
	{
		`undefined: printf$`,
		"Go's is fmt.Printf, after import \"fmt\".",
	},
	{
		`undefined: (float|double)$`,
		"Go's floating-point types are float32 and float64.",
	},
	{
		`undefined: (NULL|nullptr|None|null)$`,
		"Go's name for it is nil.",
	},
	{
		`undefined: (ceil|floor|sqrt|pow|abs|fabs)f?$`,
		"Package math has it, with a capital letter and for float64: math.Ceil, math.Sqrt, math.Abs.",
	},
	{
		`mismatched types (?:u?int\d* and (?:untyped )?float|(?:untyped )?float\d* and u?int)`,
		"Go never mixes int and float by itself. Convert one side: float64(n), float32(n) or int(x).",
	},
	{
		`mismatched types (?:u?int|float)\d* and (?:u?int|float)`,
		"Go never mixes number types by itself. Convert one side, as in int(x) or float32(x).",
	},
	{
		`cannot use .*type (?:u?int|float)\d*\) as ((?:u?int|float)\d*) value`,
		"Go never converts between int and float, or other number types, by itself. Write $1(...).",
	},
	{
		`truncated|untyped float constant\) (?:as|to type) u?int`,
		"An int cannot hold a fraction. Convert the int first: float64(n).",
	},
	{
		`operator % not defined on .*float`,
		"% is for integers. For floats there is math.Mod.",
	},
	{
		`non-boolean condition`,
		"A number is not true or false in Go. Compare it: x != 0",
	},
	{
		`^missing return`,
		"Every way through the function must end with a return.",
	},
	{
		`no new variables`,
		":= declares a variable. To change one that exists, such as a named result in the function's heading, write =",
	},
	{
		`redeclared in this block`,
		"One cell can declare a name only once.",
	},
	{
		`cannot index .*\*sim\.`,
		"Device memory is read with Get(i) and written with Set(i, v).",
	},
	{
		`(==|!=).* is not used`,
		"== compares. To assign, write =",
	},
	{
		` is not used$`,
		"A cell shows only its last expression. For the others, use fmt.Println or Display.",
	},
}

// panicRules match the messages of panics.
var panicRules = []rule{
	{
		`index out of range .* with length 0`,
		"It is empty. Make room with make([]T, n), or add to it with append.",
	},
	{
		`index out of range`,
		"Indexes run from 0 to one less than the length.",
	},
	{
		`nil map`,
		"A map must be made before it is written: m := map[K]V{}",
	},
	{
		`nil pointer`,
		"The pointer or function has no value yet.",
	},
}
