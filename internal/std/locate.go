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
			return start, fault.HintAt(data, start, fault.HintSecondValue)
		case !first && start == len(data), status == scan.More && v.Finish():
			return -1, fault.NoHint
		case status == scan.More && start == len(data):
			return offset, fault.HintEmpty
		case status == scan.More:
			return offset, fault.HintCutShort
		case status == scan.Bad && err == nil:
			return -1, fault.NoHint
		case status == scan.Bad:
			return offset, fault.HintAt(data, offset, fault.NoHint)
		}
	}
}

// LiesBeyond reports whether err is about something after the character at data[offset].
func LiesBeyond(data []byte, offset int, err *json.SyntaxError) bool {
	_, size := utf8.DecodeRune(data[offset:])
	return err != nil && err.Offset > int64(offset+size)
}

// LocateMismatch returns the index of the token that err is about.
func LocateMismatch(data []byte, err *json.UnmarshalTypeError) int {
	kind, literal, _ := strings.Cut(err.Value, " ")
	mayBeInner, found := sourceOf(err) == rootMethod, -1
	for start, end := 0, 0; start < len(data) && (int64(start) <= err.Offset || mayBeInner); start = end {
		if end = scan.Value(data, start, 0); end < 0 {
			end = start + 1
			if data[start] == '"' {
				break
			}
		}
		if !isKind(data[start:end], kind, literal) {
			continue
		}
		switch inner := int64(end) - err.Offset; {
		case int64(start) < err.Offset && err.Offset <= int64(end)+1,
			int64(start) == err.Offset && options.Toolchain.Has(options.TypeErrorsWithPath) && err.Type != nil && err.Type.Kind() == reflect.Interface:
			found = start
		case mayBeInner && 0 < inner && inner <= int64(start) && (inner == int64(start) || scan.IsOpener(data[inner])):
			return -1 // The method may have decoded just the value that starts there.
		}
	}
	if found < 0 || !agreesWithPath(err.Field, path.StepsAt(data, found)) {
		return -1
	}
	return found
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
