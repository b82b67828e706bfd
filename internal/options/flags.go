package options

// Flags is a set of differences in behaviour. With none on, brisk behaves as the encoding/json of Go 1.26.
type Flags uint64

// Has reports whether any of the given flags is in f.
func (f Flags) Has(given Flags) bool { return f&given != 0 }

// The choices of a Config, which documents them under the same names.
const (
	DisallowUnknownFields Flags = 1 << iota
	CaseSensitive
	RejectDuplicateNames
	RejectInvalidUTF8
	Relaxed
	UnsortedKeys
	NoEscapeHTML
	NilAsEmpty
	NonFiniteAsNull
	Iterators
	Required
	Constraints

	endOfChoices
)

// Strict is the choices that refuse valid JSON for what its strings hold.
const Strict = RejectDuplicateNames | RejectInvalidUTF8

// The ways in which versions of sigs.k8s.io/json differ from the encoding/json of Go 1.26, besides a Config's choices.
const (
	// BareFieldPath leaves two things out of the Field of an UnmarshalTypeError: the names of embedded structs,
	// and the Field that a method's error had.
	BareFieldPath Flags = endOfChoices << iota

	endOfForks
)

// The differences between releases of encoding/json that concern types, in both directions.
const (
	// LooseTags reads a tag's options as identifiers whatever follows them, allows more characters in
	// its name, and knows the options embed, case and format.
	LooseTags Flags = endOfForks << iota
	// QuoteByType lets the option "string" stand on any field, and reads the string by the field's Go type.
	// Otherwise it counts only for scalars, and the string holds a literal whose first byte tells its kind.
	QuoteByType
	// HideUnexportedMethods leaves out an embedded struct of an unexported type whose methods would be needed.
	HideUnexportedMethods
	// AnyKeyType lets a map's key be of any type that has a string form, and uses only its text methods.
	AnyKeyType

	endOfTypes
)

// The differences between releases of encoding/json that concern decoding.
const (
	// MethodsOfUnnamedTypes finds unmarshal methods also on an unnamed struct and behind a named pointer type.
	MethodsOfUnnamedTypes Flags = endOfTypes << iota
	// CallFromMethods prefers UnmarshalJSONFrom to the other methods. Otherwise it is never called.
	CallFromMethods
	// ShallowestFoldedName gives a name that matches several fields only by folding to the least embedded
	// of them, not to the first.
	ShallowestFoldedName
	// ContinueAfterErrors goes on decoding after the error of a method, a bad time or a bad Number.
	ContinueAfterErrors
	// TypeErrorsWithPath gives an UnmarshalTypeError the root's type, the path as the input spells it, and a
	// cause, and uses that error for bad base64, Numbers and embedded pointers too.
	TypeErrorsWithPath
	// ClearInterfaceOnError changes an interface even where the value does not suit it.
	ClearInterfaceOnError
	// NullSkipsTextMethod leaves a slice or a map with UnmarshalText as it is for null.
	NullSkipsTextMethod
	// TimeAsText reads a time.Time from the unescaped content of a string.
	TimeAsText
	// Base64IntoCapacity decodes base64 into the memory that a slice has already.
	Base64IntoCapacity
	// TargetBeforeSyntax reports a target that is no pointer before invalid input.
	TargetBeforeSyntax
	// AllOrNothingStream makes a Decoder consume nothing until it has a whole token or value, and count offsets
	// from the start of the stream.
	AllOrNothingStream
	// QuoteWholeCharacter shows a whole character or escape in a SyntaxError, not one byte.
	QuoteWholeCharacter

	endOfDecoding
)

// The differences between releases of encoding/json that concern encoding.
const (
	// CallAppendText prefers AppendText to MarshalText.
	CallAppendText Flags = endOfDecoding << iota
	// MethodOfHeldValue takes the marshal method from the value in an interface, not from the interface's type.
	MethodOfHeldValue
	// BlamePointerType names the pointer type in a MarshalerError.
	BlamePointerType
	// LimitOutputDepth refuses output that nests deeper than StandardDepth, and counts depth in arrays and objects.
	LimitOutputDepth
	// CycleWithoutValue leaves Value unset in the UnsupportedValueError of a cycle.
	CycleWithoutValue
	// RawReplacementCharacter writes invalid UTF-8 as the bytes of U+FFFD, not as its escape.
	RawReplacementCharacter
	// EscapeSeparatorsInRaw escapes U+2028 and U+2029 in a method's output even where HTML is not escaped.
	EscapeSeparatorsInRaw
	// IndentTrailingBlanks lets Indent write its margins over the spaces that follow the value.
	IndentTrailingBlanks

	endOfEncoding
)

// The releases of encoding/json.
const (
	// Go126 is the package as it was before json/v2, and as GOEXPERIMENT=nojsonv2 keeps it.
	Go126 Flags = 0
	// Go127 is the package as it is built on json/v2, which has every difference above.
	Go127 = endOfEncoding - endOfForks
)
