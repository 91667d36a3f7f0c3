package editor

// This file reads declarations. The compiler tells one from an expression by knowing which names are types. Here a type
// may be misspelt or come from a header that was not read, so any two names in a row make a declaration, unless the
// first is known to be something else.

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/parse"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// specifiers are what stands before the names that a declaration declares.
type specifiers struct {
	tokens            []token.Token
	typeName, element place  // as in an entry
	members           *scope // of a class that they define
	hasType           bool
}

func (s specifiers) say(word string) bool {
	return slices.ContainsFunc(s.tokens, func(t token.Token) bool { return t.Text == word })
}

func (s specifiers) entry(name token.Token, k kind) *entry {
	return &entry{
		name:       name,
		kind:       k,
		specifiers: s.tokens,
		typeName:   s.typeName,
		element:    s.element,
		members:    s.members,
	}
}

func (r *reader) atDeclaration() bool {
	if parse.IsSpecifier(r.text()) {
		return r.peek(1) != "(" || r.peek(2) == "*" || parse.IsAttribute(r.text()) // "float(i)" is a cast
	}
	if !r.atName() {
		return false
	}
	ahead := *r
	typeName, _ := ahead.qualifiedName()
	if ahead.is("(") { // Only a constructor has no type.
		return r.scope.kind == classScope || r.scope.kind == namespaceScope && typeName.isMember()
	}
	if r.scope.kind == blockScope && ahead.here().token().StartsLine {
		return false // The name is the start of a statement that is still being typed.
	}
	ahead.pointers()
	if !ahead.atName() && !ahead.is("operator") && !parse.IsSpecifier(ahead.text()) {
		return false
	}
	isValue := func(e *entry) bool { return e.kind == variableKind || e.kind == constantKind }
	return !slices.ContainsFunc(typeName.meanings(), isValue)
}

// declaration = ("template" parameters)* specifiers declarators
func (r *reader) declaration() {
	start := r.at
	var template *scope
	for r.accept("template") {
		template = &scope{kind: blockScope, parent: r.scope, inLibrary: r.scope.inLibrary}
		template.reopen(r.offset())
		if r.is("<") {
			r.within(template, func() { r.parameters(">") })
		}
	}
	if r.is("using") {
		r.using()
		return
	}
	firstOpened := len(r.scope.children)
	r.declarators(r.specifiers(start))
	for _, opened := range r.scope.children[firstOpened:] {
		opened.borrow(template)
	}
}

// specifiers = (modifier | attribute | type-word | tag | qualified-name)*
//
// They are spelt from the token at start.
func (r *reader) specifiers(start int) specifiers {
	var s specifiers
	spelt := -1 // where their spelling ends, if that is before a class's body
	for {
		switch {
		case token.IsTagWord(r.text()):
			spelt = r.tag(&s, start)
		case parse.IsAttribute(r.text()), r.is("decltype"):
			s.hasType = s.hasType || r.is("decltype")
			r.at++
			r.skipBrackets()
		case parse.IsSpecifier(r.text()):
			s.hasType = s.hasType || parse.IsBasicType(r.text())
			r.at++
		case r.atName() && (!s.hasType && !r.atConstructor() || r.atTypeAfterMacro(s)):
			s.typeName, s.element = r.qualifiedName()
			s.hasType = true
		default:
			if spelt < 0 {
				spelt = r.at
			}
			s.tokens = r.tokens[start:spelt]
			return s
		}
	}
}

func (r *reader) atConstructor() bool {
	ahead := *r
	ahead.qualifiedName()
	return ahead.is("(") && ahead.peek(1) != "*"
}

// atTypeAfterMacro reports whether what was taken for the type is a macro, as HD is in "HD Vector sum()".
func (r *reader) atTypeAfterMacro(s specifiers) bool {
	ahead := *r
	ahead.qualifiedName()
	ahead.pointers()
	return s.typeName.tokens != nil && ahead.atName() && !ahead.here().token().StartsLine
}

// tag = ("struct" | "class" | "union" | "enum")+ attribute* qualified-name? (":" bases)? body?
//
// It returns where the spelling of the specifiers ends, or -1 if there is no body.
func (r *reader) tag(s *specifiers, start int) (spelt int) {
	isEnum := r.is("enum")
	isScoped := token.IsTagWord(r.peek(1))
	isPrivate := r.is("class")
	for token.IsTagWord(r.text()) || parse.IsAttribute(r.text()) {
		r.at++
		r.skipBrackets()
	}
	s.hasType = true
	s.typeName, s.element = r.qualifiedName()
	r.accept("final")
	bases := r.bases()
	if !r.is("{") {
		return -1
	}
	spelt = r.at
	heading := r.tokens[start:spelt]
	s.members = r.open(classScope)
	s.members.isPrivate = isPrivate
	for _, base := range bases {
		s.members.borrow(base.members(false))
	}
	if s.typeName.tokens != nil {
		r.scope.add(&entry{name: s.typeName.token(), kind: typeKind, specifiers: heading, members: s.members})
	}
	if isEnum {
		r.within(s.members, func() { r.enumerators(heading) })
	} else {
		r.within(s.members, r.body)
	}
	isAnonymous := s.typeName.tokens == nil && r.is(";")
	if isEnum && !isScoped || isAnonymous {
		r.scope.borrow(s.members)
	}
	return spelt
}

// bases = (":" (keyword | qualified-name | ",")*)?
func (r *reader) bases() (names []place) {
	if !r.accept(":") {
		return nil
	}
	for r.atName() || isKeyword(r.text()) || r.is(",") {
		if !r.atName() {
			r.at++
			continue
		}
		name, _ := r.qualifiedName()
		names = append(names, name)
	}
	return names
}

// enumerators = "{" (name ("=" expression)? ","?)* "}"
func (r *reader) enumerators(heading []token.Token) {
	r.at++
	for r.atName() {
		start := r.at
		r.expression(",")
		declarator := r.tokens[start:r.at]
		r.scope.add(&entry{name: declarator[0], kind: constantKind, specifiers: heading, declarator: declarator})
		r.accept(",")
	}
	r.accept("}")
}

// qualified-name = name arguments? ("::" name arguments?)*
//
// It returns the last name, and the last name of the first of that one's template arguments. Each may have no tokens.
func (r *reader) qualifiedName() (name, element place) {
	for r.atName() {
		name = r.here()
		r.at++
		element = r.templateArguments()
		if !r.is("::") || r.here().movedTo(r.at+1).token().Kind != token.Name {
			break
		}
		r.at++
	}
	return name, element
}

// templateArguments passes over any that are closed within the statement, and returns the last name of the first.
func (r *reader) templateArguments() (element place) {
	if !r.is("<") {
		return place{}
	}
	ahead := *r
	isFirst := true
	for depth := 0; !ahead.atEnd() && !ahead.is(";", "{", "}", ")"); {
		switch {
		case ahead.skipBrackets():
			continue
		case ahead.is("<"):
			depth++
		case ahead.is(">"):
			depth--
		case depth == 1 && ahead.is(","):
			isFirst = false
		case depth == 1 && isFirst && ahead.atName():
			element = ahead.here()
		}
		ahead.at++
		if depth == 0 {
			r.at = ahead.at
			return element
		}
	}
	return place{}
}

// pointers = ("*" | "&" | "&&" | "..." | qualifier)*
func (r *reader) pointers() (isPointer bool) {
	for r.is("*", "&", "&&", "...") || parse.IsQualifier(r.text()) {
		isPointer = isPointer || r.is("*")
		r.at++
	}
	return isPointer
}

// declarators = function | variable ("," variable)*
func (r *reader) declarators(s specifiers) {
	for {
		start := r.at
		e, name := r.declarator(s)
		if e != nil && r.atParameters() || r.is("operator", "~") {
			r.function(e, name, start)
			return
		}
		if e == nil {
			return
		}
		r.scope.add(e)
		r.initializer(e, s, start)
		if !r.accept(",") {
			return
		}
	}
}

// declarator = pointers (qualified-name | "(" pointers name ")" parameters?) ("[" anything "]")*
//
// It returns nil if there is no name.
func (r *reader) declarator(s specifiers) (*entry, place) {
	start := r.at
	isPointer := r.pointers()
	isBracketed := r.is("(") && (r.peek(1) == "*" || r.peek(1) == "&")
	if isBracketed {
		r.at++
		isPointer = r.pointers()
	}
	name, _ := r.qualifiedName()
	if isBracketed && r.accept(")") {
		r.skipBrackets()
	}
	if name.tokens == nil {
		return nil, name
	}
	for r.is("[") && r.skipBrackets() {
		isPointer = true
	}
	e := s.entry(name.token(), variableKind)
	if s.say("typedef") {
		e.kind = typeKind
	}
	e.isPointer = isPointer
	e.declarator = r.tokens[start:r.at]
	return e, name
}

// initializer = ("=" | "(" | "{" | ":") anything
func (r *reader) initializer(e *entry, s specifiers, start int) {
	if !r.is("=", "(", "{", ":") {
		return
	}
	isRange := r.is(":")
	r.expression(",", ")")
	if s.say("auto") && !isRange {
		e.typeName = r.here().previous()
	}
	if s.say("auto") && isRange { // It is an element of what follows.
		for _, container := range r.here().previous().meanings() {
			e.typeName = container.elementName()
		}
	}
	const longestShown = 16 // tokens
	if (s.say("const") || s.say("constexpr")) && r.at-start <= longestShown {
		e.declarator = r.tokens[start:r.at]
	}
}

func (e *entry) elementName() place {
	if e.isPointer {
		return e.typeName
	}
	return e.element
}

// atParameters tells a function's parameters from the arguments of a variable, as in "dim3 grid(n, 2)".
func (r *reader) atParameters() bool {
	if !r.is("(") || r.scope.kind == blockScope {
		return false
	}
	ahead := *r
	ahead.at++
	isType := func(e *entry) bool { return e.kind == typeKind || e.kind == namespaceKind }
	return r.scope.inLibrary || ahead.is(")", "...") || ahead.atDeclaration() ||
		ahead.atName() && slices.ContainsFunc(ahead.here().meanings(), isType)
}

// function = (name | "operator" anything | "~" name) parameters function-body
//
// e is nil for an operator or a destructor. Like a constructor, they have no name to offer.
func (r *reader) function(e *entry, name place, start int) {
	if r.accept("operator") && r.is("(") {
		r.skipBrackets()
	}
	for !r.atEnd() && !r.is("(", ";", "{", "}") {
		r.at++
	}
	inner := r.open(blockScope)
	switch {
	case e == nil:
	case name.isMember():
		inner.borrow(name.movedTo(name.at - 2).members(false))
	case e.typeName.tokens != nil || slices.ContainsFunc(e.specifiers, isTypeWord):
		e.kind = functionKind
		r.scope.add(e)
	}
	r.within(inner, func() {
		if r.is("(") {
			r.parameters(")")
		}
		if e != nil {
			e.declarator = r.tokens[start:r.at]
		}
		r.functionBody()
	})
}

func isTypeWord(t token.Token) bool { return parse.IsBasicType(t.Text) || t.Text == "decltype" }

// parameters = ("(" | "<") (specifiers declarator? anything ","?)* closer
func (r *reader) parameters(closer string) {
	r.at++
	for {
		start := r.at
		namesType := closer == ">" && r.is("class", "typename") && r.peek(2) != "::"
		s := specifiers{}
		if namesType {
			r.at++
			s.tokens = r.tokens[start:r.at]
		} else {
			s = r.specifiers(start)
		}
		if e, _ := r.declarator(s); e != nil {
			if namesType {
				e.kind = typeKind
			}
			r.scope.add(e)
		}
		r.skipDefault(closer)
		if !r.accept(",") {
			break
		}
	}
	r.accept(closer)
}

// skipDefault passes over what is left of a parameter.
func (r *reader) skipDefault(closer string) {
	for !r.atEnd() && !r.is(",", closer, ";", "}") {
		isValue := r.here().previous().token().Text == "="
		switch {
		case r.is("{") && r.peek(1) == "}" && isValue:
			r.at += 2
		case r.is("{"):
			return
		case r.atName():
			r.qualifiedName()
		case !r.skipBrackets():
			r.at++
		}
	}
}

// function-body = anything body?
func (r *reader) functionBody() {
	for !r.atEnd() && !r.is("{", ";", "}") && !r.startsStatement() {
		if !r.skipBrackets() {
			r.at++
		}
	}
	if r.scope.inLibrary { // No cursor is ever there.
		r.skipBody()
		return
	}
	r.body()
	for r.accept(",") || r.is("{") { // That was a member's initial value, as in "Vector() : x{0}, y{0} {}".
		r.qualifiedName()
		r.skipBrackets()
		r.body()
	}
}
