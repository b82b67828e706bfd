package fault

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/briskjson/json/internal/scan"
)

// The words here speak of JSON and never name a Go type, so that a server can pass them on to its client.

// A reworded error has other words for its causes.
type reworded struct {
	words  string
	causes []error
}

func (e *reworded) Error() string   { return e.words }
func (e *reworded) Unwrap() []error { return e.causes }

// Reword returns an error with the given text, through which errors.Is and errors.As reach the causes.
func Reword(words string, causes ...error) error { return &reworded{words, causes} }

// Words describes f, which lies in input. A user's own error has none: its text is passed on as it is.
func (f *Fault) Words(input []byte) string {
	kind := KindName(input[f.Offset])
	switch f.Code {
	case WrongKind, NilInterface, InterfaceKey:
		if scan.Peek(input, scan.Blanks(input, f.End)) == ':' {
			return "a member's name cannot be stored here"
		}
		return mismatch(expectedByKind(f.Type), withArticle(kind))
	case WrongKindForText:
		return "expected a string, found " + withArticle(kind)
	case NotQuoted:
		return "expected a string that holds " + expected(f.Type) + ", found " + withArticle(kind)
	case WrongKindForNumber:
		if kind == "number" { // Only the "string" option makes that a fault.
			return "expected a string that holds a number, found a number"
		}
		return "expected a number, found " + withArticle(kind)
	case UnfitNumber, OverflowInAny:
		return Mismatch(f.Type, "number "+string(input[f.Offset:f.End]))
	case BadQuotedNumber, BadIntegerKey:
		return "expected a string that holds " + expectedNumber(f.Type, f.Literal) + ", found " + excerpt(input, f)
	case BadQuotedBool, BadQuotedString, BadQuotedLiteral:
		return "expected a string that holds " + expected(f.Type) + ", found " + excerpt(input, f)
	case BadNumberText:
		return "expected a number, found " + excerpt(input, f)
	case BadBase64:
		return "expected a string in base64"
	case BadTime:
		return `expected a time such as "2006-01-02T15:04:05Z", found ` + excerpt(input, f)
	case UnknownField:
		return fmt.Sprintf("unknown field %.200q", f.Literal)
	case MissingMember:
		return fmt.Sprintf("required member %q is missing", f.Literal)
	case CheckFailed:
		return f.Cause.Error()
	case NotObject:
		return "expected an object, found " + withArticle(kind)
	case UnknownVariant:
		return "unknown variant " + excerpt(input, f) + ", expected " + alternatives(f.Known)
	case UnexportedPointer, RestNotObject:
		return "this member cannot be stored"
	}
	return ""
}

// alternatives lists names as `"a", "b" or "c"`.
func alternatives(names []string) string {
	var list strings.Builder
	for i, name := range names {
		switch {
		case i == 0:
		case i == len(names)-1:
			list.WriteString(" or ")
		default:
			list.WriteString(", ")
		}
		fmt.Fprintf(&list, "%q", name)
	}
	return list.String()
}

// Below returns the steps from f's offset to what is at fault, which only a missing member has.
func (f *Fault) Below() []string {
	if f.Code == MissingMember {
		return []string{f.Literal}
	}
	return nil
}

// Mismatch says that t cannot hold a value, which is described as in the Value of an UnmarshalTypeError.
func Mismatch(t reflect.Type, value string) string {
	kind, literal, _ := strings.Cut(value, " ")
	switch wanted := expected(t); {
	case kind == "number" && literal != "":
		return mismatch(expectedNumber(t, literal), printable(literal))
	case kind == "number" && wanted == "an integer":
		// A number that does not fit comes with its literal, so this one lacks the quotes of the "string" option.
		return mismatch("a string that holds an integer", "a number")
	default:
		return mismatch(wanted, withArticle(kind))
	}
}

func mismatch(wanted, found string) string {
	if wanted == "" || wanted == found {
		return found + " cannot be stored here"
	}
	return "expected " + wanted + ", found " + found
}

// expected names the values that t takes, and returns "" if there are none.
func expected(t reflect.Type) string {
	if t = pointee(t); t != nil && reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return "a string"
	}
	return expectedByKind(t)
}

// pointee returns the type behind all pointers. It gives up on a type that points to itself.
func pointee(t reflect.Type) reflect.Type {
	for hops := 0; t != nil && t.Kind() == reflect.Pointer && hops < 8; hops++ {
		t = t.Elem()
	}
	return t
}

// expectedByKind is expected where the methods of t do not count.
func expectedByKind(t reflect.Type) string {
	switch t = pointee(t); {
	case t == nil:
		return ""
	case t == reflect.TypeFor[time.Time]():
		return "a string"
	case t.PkgPath() == "encoding/json" && t.Name() == "Number":
		return "a number"
	}
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return "true or false"
	case reflect.Int <= k && k <= reflect.Uintptr:
		return "an integer"
	case k == reflect.Float32, k == reflect.Float64:
		return "a number"
	case k == reflect.String:
		return "a string"
	case k == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string in base64"
	case k == reflect.Slice, k == reflect.Array:
		return "an array"
	case k == reflect.Struct, k == reflect.Map:
		return "an object"
	}
	return ""
}

// expectedNumber is expected with the range of t, if that can be what is wrong with the literal.
func expectedNumber(t reflect.Type, literal string) string {
	if t == nil {
		return "another value"
	}
	isInteger := literal != "" && strings.Trim(strings.TrimPrefix(literal, "-"), "0123456789") == ""
	isNumeric := literal != "" && strings.Trim(literal, "0123456789+-.eE") == ""
	switch k := t.Kind(); {
	case reflect.Int <= k && k <= reflect.Int64 && isInteger:
		largest := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("an integer from %d to %d", -largest-1, largest)
	case reflect.Uint <= k && k <= reflect.Uintptr && isInteger:
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case k == reflect.Float32 && isNumeric:
		return "a number from -3.4e38 to 3.4e38"
	case k == reflect.Float64 && isNumeric:
		return "a number from -1.7e308 to 1.7e308"
	}
	return cmp.Or(expected(t), "another value")
}

func withArticle(kind string) string {
	switch kind {
	case "array", "object":
		return "an " + kind
	case "bool":
		return "a boolean"
	case "null":
		return kind
	case "":
		return "a value"
	}
	return "a " + kind
}

// excerpt shows the start of a string, and names the kind of any other value.
func excerpt(input []byte, f *Fault) string {
	if input[f.Offset] != '"' {
		return withArticle(KindName(input[f.Offset]))
	}
	return printable(string(input[f.Offset:min(f.End, f.Offset+4*maxExcerpt+1)]))
}

const maxExcerpt = 40

// printable shortens a user's text, and escapes what a terminal could take for a command.
func printable(text string) string {
	var shown strings.Builder
	count := 0
	for _, r := range text {
		count++
		if count > maxExcerpt {
			return shown.String() + "…"
		}
		if quoted := fmt.Sprintf("%q", r); r == '\'' || r == '\\' {
			shown.WriteRune(r)
		} else {
			shown.WriteString(quoted[1 : len(quoted)-1])
		}
	}
	return shown.String()
}
