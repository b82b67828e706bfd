package fault

import (
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestWords(t *testing.T) {
	type loop *loop
	for _, c := range []struct {
		code        Code
		target      any
		input, want string
	}{
		{WrongKind, new(*int), `"1"`, "expected an integer, found a string"},
		{WrongKind, false, `[]`, "expected true or false, found an array"},
		{WrongKind, 0.0, `{}`, "expected a number, found an object"},
		{WrongKind, []byte{}, `1`, "expected a string in base64, found a number"},
		{WrongKind, [1]byte{}, `""`, "expected an array, found a string"},
		{WrongKind, time.Time{}, `true`, "expected a string, found a boolean"},
		{WrongKindForText, netip.Addr{}, `1`, "expected a string, found a number"},
		{WrongKind, struct{ time.Time }{}, `""`, "expected an object, found a string"},
		{WrongKind, map[bool]int{}, `{}`, "an object cannot be stored here"},
		{WrongKind, 1i, `1`, "a number cannot be stored here"},
		{WrongKind, loop(nil), `1`, "a number cannot be stored here"},
		{NotQuoted, 0, `1`, "expected a string that holds an integer, found a number"},
		{UnfitNumber, int8(0), `128`, "expected an integer from -128 to 127, found 128"},
		{UnfitNumber, uint16(0), `-1`, "expected an integer from 0 to 65535, found -1"},
		{UnfitNumber, 0, `1e2`, "expected an integer, found 1e2"},
		{UnfitNumber, float32(0), `1e39`, "expected a number from -3.4e38 to 3.4e38, found 1e39"},
		{UnfitNumber, 0, "1." + strings.Repeat("5", 99), "expected an integer, found 1." + strings.Repeat("5", 38) + "…"},
		{BadQuotedNumber, uint8(0), `"256"`, `expected a string that holds an integer from 0 to 255, found "256"`},
		{BadIntegerKey, 0, `"x"`, `expected a string that holds an integer, found "x"`},
		{BadQuotedBool, false, "\"\u009b\u202e'\\n\"", `expected a string that holds true or false, found "\u009b\u202e'\n"`},
		{BadTime, nil, `1`, `expected a time such as "2006-01-02T15:04:05Z", found a number`},
		{UnknownField, nil, "\"a\x7f\"", `unknown field "a\x7f"`},
	} {
		f := Fault{Code: c.code, Offset: 1, End: 1 + len(c.input), Type: reflect.TypeOf(c.target), Literal: strings.Trim(c.input, `"`)}
		if got := f.Words([]byte("[" + c.input + "]")); got != c.want {
			t.Errorf("%s into %T:\n got %s\nwant %s", c.input, c.target, got, c.want)
		}
	}
}

func TestEachCodeButThoseOfUsersHasWords(t *testing.T) {
	type secret struct{}
	for code := range CodecFailed + 1 {
		f := Fault{Code: code, End: 3, Type: reflect.TypeFor[secret]()}
		isUsers := code == MethodFailed || code == TextMethodFailed || code == FromMethodFailed || code == CodecFailed
		if words := f.Words([]byte(`"x"`)); (words == "") != isUsers || strings.Contains(words, "secret") {
			t.Errorf("code %d has the words %q", code, words)
		}
	}
}

func TestHints(t *testing.T) {
	for marked, want := range map[string]Hint{
		`[1,‸]`: HintTrailingComma, `[‸/**/]`: HintComment, `{‸'a':1}`: HintSingleQuotes, `[‸“a”]`: HintCurlyQuotes,
		`[‸NaN]`: HintNotFinite, `[n‸one]`: HintBareWord, `‸<html>`: HintMarkup, `{‸id:1}`: HintUnquotedName,
		`[0‸1]`: HintLeadingZero, `[1 ‸"a"]`: HintMissingSeparator, "‸\xff\xfe[\x00": HintUTF16, "‸\x1f\x8b": HintGzip,
		"‸\ufeff1": HintByteOrderMark, "\"a‸\n": HintOpenString, "\"a‸\t": HintControlCharacter, `"\‸d"`: HintBackslash,
		`"\u1‸x"`: HintUnicodeEscape, `["a,‸` + "\x01]": HintControlCharacter, `[‸?]`: NoHint,
	} {
		before, rest, _ := strings.Cut(marked, "‸")
		if got := HintAt([]byte(before+rest), len(before), strings.Count(before, `"`)%2 == 1, NoHint); got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}
