// Package std is the only one that calls the functions of encoding/json. It asks them for the errors whose
// texts are private, and hands them the values that only they can process.
package std

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/scan"
)

// ErrDisagreement stands in for encoding/json's error where that package accepts what we refused,
// as it can if the input changes during a call.
var ErrDisagreement = errors.New("json: invalid input; did it change while it was read?")

// Syntax returns the error that encoding/json gives for the invalid document data. A SyntaxError's
// text is private and differs by release, so only that package can make one.
func Syntax(data []byte) error {
	if err := json.Unmarshal(data, new(Ignored)); err != nil {
		return err
	}
	return ErrDisagreement
}

// Ignored is a target that takes any value and keeps nothing.
type Ignored struct{}

// UnmarshalJSON does nothing.
func (*Ignored) UnmarshalJSON([]byte) error { return nil }

// SyntaxAfter is Syntax for input of which only rest is at hand, from its first wrong byte or its end on.
// That is at offset, and standIn is a short text that leaves the grammar in the same state.
func SyntaxAfter(standIn string, rest []byte, offset int64) error {
	const mostQuoted = 8 // an error's text shows at most a character or an escape
	return MoveOffset(Syntax(append([]byte(standIn), rest[:min(len(rest), mostQuoted)]...)), offset-int64(len(standIn)))
}

// SyntaxAt is Syntax for data whose first wrong byte, or whose end, is known to be at index i. It does not
// read data from its start. StandIn is as for SyntaxAfter. An error may point at the start of the number,
// character or escape that it is in, so those come from data itself.
func SyntaxAt(standIn string, data []byte, i int) error {
	const numberBytes = "0123456789+-.eE"
	start := i
	if strings.Count(standIn, `"`)%2 == 1 {
		standIn, start = standIn[:strings.LastIndexByte(standIn, '"')+1], lastCharacters(data, i)
	} else if before := strings.TrimRight(standIn, numberBytes); before != standIn {
		standIn, start = before, len(bytes.TrimRight(data[:i], numberBytes))
	}
	return SyntaxAfter(standIn+string(data[start:i]), data[i:], int64(i))
}

// lastCharacters returns an index in the string that is open at index i, from which on its last whole
// surrogate pair would be read as it is from the string's start.
func lastCharacters(data []byte, i int) (start int) {
	start = len(bytes.TrimRight(data[:max(i-len(`\ud83d\ude42`), 0)], `\`))
	for k := start; k < i; k++ {
		switch data[k] {
		case '\\':
			k++
		case '"':
			start = k + 1
		}
	}
	return start
}

// MoveOffset adds to the offset of a SyntaxError that was made for us, and returns that error.
func MoveOffset(err error, by int64) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset += by
	}
	return err
}

// NotAString returns the error for text that was meant to be exactly one string.
func NotAString(text []byte) error {
	if !scan.Valid(text) {
		return Syntax(text)
	}
	return &json.UnmarshalTypeError{Value: describe(text), Type: reflect.TypeFor[string]()}
}

func describe(value []byte) string {
	if first := value[scan.Blanks(value, 0)]; first != '"' {
		return fault.KindName(first)
	}
	return "string with blanks around it"
}
