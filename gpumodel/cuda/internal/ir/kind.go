package ir

// Kind is a class of type.
type Kind uint8

// The kinds. Sizes are those of 64-bit Linux, where char is signed. An enum has the kind of the integer that holds it.
const (
	Void Kind = iota
	Bool
	Char
	SChar
	UChar
	Short
	UShort
	Int
	UInt
	Long
	ULong
	LongLong
	ULongLong
	Float
	Double
	Pointer
	Reference
	Array
	Struct
	Function
	Unresolved // a [Placeholder], which no function that has a Body holds
)

// basicNames spells the kinds that are whole types by themselves.
var basicNames = [...]string{
	Void:      "void",
	Bool:      "bool",
	Char:      "char",
	SChar:     "signed char",
	UChar:     "unsigned char",
	Short:     "short",
	UShort:    "unsigned short",
	Int:       "int",
	UInt:      "unsigned int",
	Long:      "long",
	ULong:     "unsigned long",
	LongLong:  "long long",
	ULongLong: "unsigned long long",
	Float:     "float",
	Double:    "double",
}

// IsInteger reports whether k is an integer kind, of which Bool is one.
func (k Kind) IsInteger() bool {
	switch k {
	case Bool, UChar, UShort, UInt, ULong, ULongLong:
		return true
	}
	return k.IsSigned()
}

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool {
	switch k {
	case Char, SChar, Short, Int, Long, LongLong:
		return true
	}
	return false
}

// IsFloat reports whether k is Float or Double.
func (k Kind) IsFloat() bool { return k == Float || k == Double }

// IsNumber reports whether k is an integer or floating kind.
func (k Kind) IsNumber() bool { return k.IsInteger() || k.IsFloat() }

// IsScalar reports whether k is a number or a pointer.
func (k Kind) IsScalar() bool { return k.IsNumber() || k == Pointer }

// IsAggregate reports whether k is Array or Struct, whose objects are reached only by their addresses.
func (k Kind) IsAggregate() bool { return k == Array || k == Struct }

// Size returns the bytes of a scalar or reference. Void has one byte, as in GNU C.
func (k Kind) Size() int {
	switch k {
	case Void, Bool, Char, SChar, UChar:
		return 1
	case Short, UShort:
		return 2
	case Int, UInt, Float:
		return 4
	}
	return 8
}
