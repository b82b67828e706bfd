package std

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// The offsets in encoding/json's errors lie before, inside or after the cause, depending on the error
// and the release. These functions find the cause itself, and return -1 if data does not hold it.

// LocateSyntax returns the index of the first byte that is wrong, or len(data) if data is cut short,
// with a hint at the cause. A nil err stands for a Decoder's io.ErrUnexpectedEOF.
func LocateSyntax(data []byte, err *json.SyntaxError) (offset int, hint fault.Hint) {
	isTrailing := err != nil && strings.HasSuffix(err.Error(), "after top-level value")
	var v scan.Validator
	for first := true; ; first = false {
		v.Reset(options.StandardDepth)
		start := scan.Blanks(data, offset)
		n, status := v.Scan(data[start:])
		offset = start + n
		switch {
		case !first && isTrailing && start < len(data):
			return start, fault.HintAt(data, start, false, fault.HintSecondValue)
		case !first && start == len(data), status == scan.More && v.Finish():
			return -1, fault.NoHint
		case status == scan.More && start == len(data):
			return offset, fault.HintEmpty
		case status == scan.More:
			return offset, fault.HintCutShort
		case status == scan.Bad && err == nil:
			return -1, fault.NoHint
		case status == scan.Bad:
			return offset, fault.HintAt(data, offset, v.Expects() == scan.ExpectsQuote, fault.NoHint)
		}
	}
}

// LiesBeyond reports whether err is about something after the character at data[offset].
func LiesBeyond(data []byte, offset int, err *json.SyntaxError) bool {
	_, size := utf8.DecodeRune(data[offset:])
	return err != nil && err.Offset > int64(offset+size)
}

// Quotes reports whether err may be about the byte c.
func Quotes(err *json.SyntaxError, c byte) bool {
	quoted, ok := strings.CutPrefix(err.Error(), "invalid character ")
	return !ok || c <= ' ' || c > '~' || strings.Contains(quoted[:min(len(quoted), len(`'\''`))], string(rune(c)))
}

// LocateMismatch returns the index of the token that err is about. An error that a method has passed on from a call
// of its own counts from the method's value, and nothing in it tells so. So the result is also -1 if a token at
// another depth fits err as well, counted from some value around it.
func LocateMismatch(data []byte, err *json.UnmarshalTypeError) int {
	kind, literal, _ := strings.Cut(err.Value, " ")
	at, found, depth := path.Tracker{NoLines: true}, -1, 0
	for start, end := 0, 0; start < len(data) && (int64(start) <= err.Offset || found >= 0); start = end {
		if end = scan.Value(data, start, 0); end < 0 {
			end = start + 1
			if data[start] == '"' {
				break
			}
		}
		if !isKind(data[start:end], kind, literal) {
			continue
		}
		switch origin := int64(end) - err.Offset; {
		case int64(start) < err.Offset && err.Offset <= int64(end)+1,
			int64(start) == err.Offset && options.Toolchain.Has(options.TypeErrorsWithPath) && err.Type != nil && err.Type.Kind() == reflect.Interface:
			steps := at.Steps(at.MoveTo(data, start))
			if found, depth = start, len(steps); !agreesWithPath(err.Field, steps) {
				found = -1
			}
		case 0 < origin && origin <= int64(start) && (origin == int64(start) || scan.IsOpener(data[origin])):
			if steps := at.Steps(at.MoveTo(data, start)); len(steps) != depth && fitsFrom(origin, &at, steps, err.Field) {
				return -1
			}
		}
	}
	return found
}

// fitsFrom reports whether a call for the value at origin can have given the Field to the token that the tracker
// stands before, which has these steps.
func fitsFrom(origin int64, at *path.Tracker, steps []string, field string) bool {
	outer := len(at.StepsOfValue(origin))
	switch {
	case origin != at.Offset() && (outer >= at.Depth() || at.LevelOffset(outer) != origin):
		return false
	case options.Toolchain.Has(options.TypeErrorsWithPath):
		return dottedPointer(steps[outer:]) == field
	}
	return agreesWithPath(field, steps)
}

// agreesWithPath reports whether the last name in the Field of an UnmarshalTypeError is among the steps. If it is
// not, the error is about another input. The releases of encoding/json agree on no more than that.
func agreesWithPath(field string, steps []string) bool {
	last := field[strings.LastIndexByte(field, '.')+1:]
	return last == "" || slices.ContainsFunc(steps, func(step string) bool {
		step = step[strings.LastIndexByte(step, '.')+1:]
		return strings.EqualFold(step, last) || dottedPointer([]string{step}) == last
	})
}

// isKind reports whether token is what an UnmarshalTypeError's Value describes.
func isKind(token []byte, kind, literal string) bool {
	switch first := token[0]; {
	case kind == "number" && literal != "" && first == '"': // a map key, or the "string" option
		content, _, _ := text.AppendUnquoted(nil, token[1:])
		return string(content) == literal
	case literal != "":
		return string(token) == literal
	case kind == "number":
		return number.End(token, 0) > 0
	}
	return fault.KindName(token[0]) == kind
}
