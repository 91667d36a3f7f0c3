package parse

import (
	"cmp"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/template"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// startsType reports whether specifiers start here.
func (p *parser) startsType() bool {
	t := p.peek()
	if isTypeWord(t) || isModifier(t) || attributeWords[t.Text] || token.IsTagWord(t.Text) {
		return true
	}
	if p.is("decltype") && !p.startsDecltypeOwner() || typeofWords[t.Text] && p.ahead(1).Text == "(" {
		return true
	}
	if !p.startsName() {
		return false
	}
	start := p.at
	n := p.qualified()
	p.at = start
	return n.IsType()
}

// startsSpecial reports whether the name of a constructor, a destructor or a conversion starts here. These have no type
// before them. A constructor is a name before "(" that is the same as its class's, as in "Stack<T>::Stack(".
func (p *parser) startsSpecial() bool {
	owner := ""
	if class := p.check.Scope.EnclosingClass(); class != nil {
		owner = class.Name
	}
	for n := 0; ; n++ {
		part := p.ahead(n).Text
		n++
		if part == "~" || part == "operator" || part == owner && p.ahead(n).Text == "(" {
			return true
		}
		if p.ahead(n).Text == "<" {
			n = p.pastAngles(n)
		}
		if p.ahead(n).Text != "::" {
			return false
		}
		owner = part
	}
}

// specifiers = (modifier | attribute | type-word | tagged | gnu-typeof | decltype | qualified)*
//
// They end at the first name that comes when there is already a type.
func (p *parser) specifiers() (s check.Specifiers) {
	start := p.pos()
	isBasic := false // its type is made of type-words
	for {
		t := p.peek()
		switch {
		case isModifier(t) || t.Text == "__restrict__":
			s.Words = s.Words.With(modifiers[p.next().Text])
		case p.startsAttribute():
			p.attribute(&s.Attributes)
		case isTypeWord(t) && s.Type == nil:
			s.Words = s.Words.With(typeWords[p.next().Text])
			isBasic = true
		case isBasic:
			s.Type = p.check.BasicType(s.Words, start)
			return withQualifiers(s)
		case s.Type != nil:
			return withQualifiers(s)
		case p.startsSpecial():
			return s
		case token.IsTagWord(t.Text):
			s.Type = p.tagged()
		case typeofWords[t.Text] && p.ahead(1).Text == "(":
			s.Type = p.gnuTypeof()
		case t.Text == "decltype" && !p.startsDecltypeOwner():
			s.Type = p.decltype()
		default:
			s.Type = p.namedType()
		}
	}
}

func withQualifiers(s check.Specifiers) check.Specifiers {
	if s.Words.Has(check.Const) {
		s.Type = s.Type.WithConst(true)
	}
	if s.Words.Has(check.Volatile) {
		s.Type = s.Type.AsVolatile()
	}
	return s
}

// baseType reads specifiers that must have a type, and returns that.
func (p *parser) baseType() *ir.Type {
	s := p.specifiers()
	if s.Type != nil {
		return s.Type
	}
	return p.namedType() // what looked like a constructor is its class's name, as in "Vec(1, 2)"
}

// namedType reads a qualified name, which must be a type's.
func (p *parser) namedType() *ir.Type {
	if !p.startsName() {
		p.unexpected("a type")
	}
	n := p.qualified()
	if p.leavesArgsOut(n) {
		return template.WithArgsLeftOut(n.Symbol.Template)
	}
	return p.check.NamedType(n)
}

// decltype = "decltype" "(" ("auto" | expression) ")"
func (p *parser) decltype() *ir.Type {
	p.next()
	p.expect("(")
	t := template.DecltypeAuto
	if !p.accept("auto") {
		t = p.typeOf(p.check.Decltype, p.expression)
	}
	p.expect(")")
	return t
}

// gnu-typeof = "typeof" "(" (type-name | expression) ")"
func (p *parser) gnuTypeof() *ir.Type {
	p.next()
	if t := p.typeInParentheses(); t != nil {
		return t
	}
	p.expect("(")
	t := p.typeOf(p.check.TypeOf, p.expression)
	p.expect(")")
	return t
}

// startsDecltypeOwner reports whether "decltype(…)::" starts here.
func (p *parser) startsDecltypeOwner() bool {
	if !p.isPair("decltype", "(") {
		return false
	}
	start := p.at
	p.next()
	p.skipGroup()
	yes := p.is("::")
	p.at = start
	return yes
}

func (p *parser) startsAttribute() bool { return attributeWords[p.peek().Text] || p.isPair("[", "[") }

// attributes = attribute*
func (p *parser) attributes() (a check.Attributes) {
	for p.startsAttribute() {
		p.attribute(&a)
	}
	return a
}

// attribute = "[[" … "]]" | "__declspec" "(" … ")" | gnu-attribute | launch-bounds | align-word alignment
func (p *parser) attribute(a *check.Attributes) {
	if p.is("[") {
		p.skipGroup()
		return
	}
	word := p.next()
	switch word.Text {
	case "__attribute__":
		p.gnuAttribute(a)
	case "__launch_bounds__":
		p.launchBounds(a)
	case "__cluster_dims__":
		p.report.Refuse(word.Pos, "a cluster of blocks")
	case "__align__", "alignas":
		a.Align = max(a.Align, p.alignment())
	default:
		p.skipGroup()
	}
}

// gnu-attribute = "__attribute__" "(" "(" ("aligned" alignment? | "packed" | …),* ")" ")"
func (p *parser) gnuAttribute(a *check.Attributes) {
	const largestAlignment = 16 // that a type of x86-64 needs
	p.expect("(")
	p.expect("(")
	p.list(")", func() {
		word := p.next()
		switch name := strings.Trim(word.Text, "_"); {
		case name == "packed":
			a.Packed = true
		case name == "aligned" && p.is("("):
			a.Align = max(a.Align, p.alignment())
		case name == "aligned":
			a.Align = max(a.Align, largestAlignment)
		case name == "constructor" || name == "destructor": // Nothing names such a function, so this cannot wait.
			p.report.Fail(word.Pos, "the attribute `%s` is not supported by the simulator; "+
				"call the function from `main`", name)
		case meaningfulAttributes[name]:
			p.report.Refuse(word.Pos, "the attribute `"+name+"`")
		}
		p.skipTo(",", ")")
	})
	p.expect(")")
}

// launch-bounds = "__launch_bounds__" "(" constant,* ")"
//
// Only the first, the most threads in a block, matters to a simulation.
func (p *parser) launchBounds(a *check.Attributes) {
	p.expect("(")
	p.list(")", func() { a.MaxThreads = cmp.Or(a.MaxThreads, p.constant()) })
}

// alignment = "(" (type-name | constant) ")"
func (p *parser) alignment() (align int) {
	p.expect("(")
	if p.startsType() {
		at := p.pos()
		align = p.check.ConstantInt(p.check.Alignof(p.typeName(), at))
	} else {
		align = p.constant()
	}
	align = p.check.Alignment(align)
	p.expect(")")
	return align
}
