package json

import "strconv"

// A Kind is the sort of JSON value that a [Value] holds.
type Kind uint8

// The kinds of values.
const (
	KindMissing Kind = iota // no value: the result of a failed lookup, and the zero Value
	KindNull
	KindBool
	KindNumber
	KindString
	KindArray
	KindObject
)

// String returns "missing", "null", "bool", "number", "string", "array" or "object".
func (k Kind) String() string {
	names := [...]string{"missing", "null", "bool", "number", "string", "array", "object"}
	if int(k) < len(names) {
		return names[k]
	}
	return "Kind(" + strconv.Itoa(int(k)) + ")"
}

// kindByFirstByte holds the kind of the value that starts with each byte.
var kindByFirstByte = [256]Kind{
	'n': KindNull, 't': KindBool, 'f': KindBool, '"': KindString, '[': KindArray, '{': KindObject,
	'-': KindNumber, '0': KindNumber, '1': KindNumber, '2': KindNumber, '3': KindNumber, '4': KindNumber,
	'5': KindNumber, '6': KindNumber, '7': KindNumber, '8': KindNumber, '9': KindNumber,
}
