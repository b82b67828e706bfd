// Package fault describes bad input as data. It is the cold path: a decoding loop records a code and an
// offset, and the words, the path and the line are worked out once, on the way out.
package fault

import "reflect"

// A Fault is a value of valid input that could not be stored.
type Fault struct {
	Code        Code
	Offset, End int          // of the value, or of the name for an unknown member or a bad key
	Type        reflect.Type // that the value was meant for
	Cause       error        // what a method, a codec or a parser said; may be nil
	Literal     string       // the content of the string, for the codes that say so
	Known       []string     // the values that a tag may have

	// Without options.TypeErrorsWithPath, a standard error names the fields around the value.
	Struct reflect.Type // the innermost struct
	Fields []string     // the innermost first
}

// A Code is the kind of a Fault. There is one for each error that a release of encoding/json words differently.
type Code uint8

// The codes.
const (
	WrongKind          Code = iota // the type cannot hold a value of this kind
	WrongKindForText               // a type with UnmarshalText gets no string
	WrongKindForNumber             // a json.Number gets neither a number nor a string
	NilInterface                   // an interface with methods holds nothing to decode into
	InterfaceKey                   // a map's key is such an interface
	UnfitNumber                    // a number is out of range, or has a fraction that an integer cannot hold
	OverflowInAny                  // a number for an interface is too large for a float64
	BadQuotedNumber                // a string holds no number of the type; Literal is set
	BadIntegerKey                  // the same for a map's key without options.AnyKeyType; Literal is set
	BadQuotedBool                  // a string holds neither true nor false
	BadQuotedString                // a string holds no string
	BadQuotedLiteral               // a string holds no literal that the type takes; Literal is set
	NotQuoted                      // a field with the "string" option gets no string
	BadNumberText                  // a json.Number gets a string that is no number; Literal is its JSON text
	BadBase64
	BadTime
	UnknownField      // Literal is the name
	UnexportedPointer // a field lies behind a nil pointer to an unexported struct
	RestNotObject     // the RawMessage that collects other members holds no object
	MethodFailed      // UnmarshalJSON returned Cause
	TextMethodFailed  // UnmarshalText returned Cause
	FromMethodFailed  // UnmarshalJSONFrom returned Cause
	CodecFailed
	MissingMember  // an object lacks a required member or its tag; Literal is the name
	NotObject      // a union gets another kind of value
	UnknownVariant // a tag has none of the values in Known
	CheckFailed    // another check of brisk's own has failed; Cause has the words

	// Only json/v2 has these.
	AmbiguousName   // a name matches several fields by folding, and none exactly
	DuplicateName   // two different names stand for one field or one key
	TooFewElements  // for a Go array
	TooManyElements // for a Go array
)

// KindName returns what encoding/json calls the kind of value that starts with first.
func KindName(first byte) string {
	switch first {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}
