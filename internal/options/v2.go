package options

// The ways in which encoding/json/v2 differs from Go127 in both directions.
const (
	// DelegateToV2 has json/v2 word every fault, of which the first ends the call, and process the values
	// that the engine has no exact plan for.
	DelegateToV2 Flags = endOfEncoding << iota
	// Base64ByType makes base64 of exactly the slices and arrays of the type byte, and allows no line breaks in it.
	Base64ByType
	// CaseIgnoreTag excepts the fields with the tag option case:ignore from CaseSensitive.
	CaseIgnoreTag
	// FoldDelimiters ignores '-' and '_' where case is ignored, and makes it a fault if a name matches several
	// fields only by folding.
	FoldDelimiters
	// QuoteNumbers treats every number as if it had the option "string".
	QuoteNumbers
	// DurationAsNumber treats a time.Duration as the integer that it is. With DelegateToV2 it fails otherwise.
	DurationAsNumber
	// OwnTypesByMethods knows brisk's own types, such as Optional, by their methods alone, as the standard library does.
	// The redirected encoding/json has it too.
	OwnTypesByMethods

	endOfV2Types
)

// The ways in which encoding/json/v2 differs from Go127 in decoding.
const (
	// NullZeroes makes null zero a value of any type, unless a JSON method takes it.
	NullZeroes Flags = endOfV2Types << iota
	// ReplaceElements zeroes each element of a slice or an array before it is decoded, and refuses a JSON array
	// of another length than the Go array.
	ReplaceElements
	// MergeEntries decodes into the value that a map has for a key, and into any value that an interface holds.
	MergeEntries
	// ExactLiterals holds a number in a string to JSON's grammar, and a time to RFC 3339.
	ExactLiterals

	endOfV2Decoding
)

// The ways in which encoding/json/v2 differs from Go127 in encoding.
const (
	// OmitEmptyOutput makes omitempty leave out what is written as null, "", {} or [], and nothing else.
	OmitEmptyOutput Flags = endOfV2Decoding << iota
	// OmitZeroFields treats every field as if it had the option omitzero.
	OmitZeroFields
	// NilSliceAsNull excepts slices from NilAsEmpty.
	NilSliceAsNull
	// NilMapAsNull excepts maps from NilAsEmpty.
	NilMapAsNull
	// NoEscapeSeparators leaves U+2028 and U+2029 in strings as they are.
	NoEscapeSeparators
	// RequoteRawStrings writes the strings of raw values and of methods' output anew, with the fewest escapes.
	RequoteRawStrings
	// AlwaysAddressable calls a method with a pointer receiver on a copy where the value has no address.
	AlwaysAddressable
)

// V2 is encoding/json/v2 without options. Each option that the engine runs flips its flags. With DelegateToV2,
// the two Strict flags hold for output too.
const V2 = Go127&^EscapeSeparatorsInRaw | Strict | CaseSensitive | UnsortedKeys | NoEscapeHTML | NilAsEmpty |
	DelegateToV2 | OwnTypesByMethods | Base64ByType | CaseIgnoreTag | FoldDelimiters | NullZeroes | ReplaceElements | MergeEntries | ExactLiterals |
	OmitEmptyOutput | NoEscapeSeparators | RequoteRawStrings | AlwaysAddressable

// V2AsV1 is encoding/json/v2 with DefaultOptionsV1. It behaves as Go127, but has the flags that further options flip.
const V2AsV1 = Go127 | OwnTypesByMethods | CaseIgnoreTag | NilAsEmpty | NilSliceAsNull | NilMapAsNull

// With returns the Options that have exactly the given flags on.
func With(f Flags) Options { return Options{changed: f ^ Toolchain} }
