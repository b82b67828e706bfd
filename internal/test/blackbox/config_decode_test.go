package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
	"unsafe"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// decodeEveryWay decodes text, which is one line, through each entry point that gives a value.
func decodeEveryWay[T any](api *json.API, text string, check func(way string, v T, err error)) {
	only := func(values []T, err error) (v T, _ error) {
		if err == nil && len(values) != 1 {
			return v, fmt.Errorf("%d values", len(values))
		} else if err == nil {
			v = values[0]
		}
		return v, err
	}
	stream := func(text string) *json.Decoder { return api.NewDecoder(iotest.OneByteReader(strings.NewReader(text))) }
	for way, decode := range map[string]func() (T, error){
		"Unmarshal": func() (v T, err error) { err = api.Unmarshal([]byte(text), &v); return v, err },
		"Decode":    func() (v T, err error) { err = api.NewDecoder(strings.NewReader(text)).Decode(&v); return v, err },
		"Reset": func() (v T, err error) {
			dec := api.NewDecoderBuffer(strings.NewReader(`{"a":{"a`), make([]byte, 8))
			if dec.Decode(&v) == nil {
				return v, errors.New("no error before Reset")
			}
			dec.Reset(strings.NewReader(text))
			err = dec.Decode(&v)
			return v, err
		},
		"Values": func() (T, error) { return only(collect(json.Values[T](stream(text)))) },
		"Lines": func() (T, error) {
			return only(collect(json.Lines[T](strings.NewReader(text), json.LineOptions{API: api})))
		},
		"Workers": func() (T, error) {
			return only(collect(json.Lines[T](strings.NewReader(text), json.LineOptions{API: api, Workers: 2})))
		},
		"Parse": func() (v T, err error) {
			doc, err := api.Parse([]byte(text))
			if err == nil {
				err = doc.Root().Decode(&v)
			}
			return v, err
		},
		"ParseReader": func() (v T, err error) {
			doc, err := api.ParseReader(strings.NewReader(text))
			if err == nil {
				err = doc.Root().Decode(&v)
			}
			return v, err
		},
	} {
		v, err := decode()
		check(way, v, err)
	}
}

func decodesTo[T any](t *testing.T, c json.Config, text string, want T) {
	t.Helper()
	decodeEveryWay(json.New(c), text, func(way string, got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s of %.80q: got %#v, %v, want %#v", way, text, got, err, want)
		}
	})
}

// verdicts gives the error of each entry point for text, also of those that only pass over it.
func verdicts(api *json.API, text string, check func(way string, err error)) {
	decodeEveryWay(api, text, func(way string, _ any, err error) { check(way, err) })
	if strings.HasPrefix(text, "{") {
		decodeEveryWay(api, text, func(way string, _ struct{}, err error) { check(way+" of unknown members", err) })
	}
	stream := func() *json.Decoder { return api.NewDecoder(strings.NewReader(text)) }
	clean := func(err error) error {
		if errors.Is(err, io.EOF) || errors.Is(err, json.ErrNotFound) {
			return nil
		}
		return err
	}
	_, err := nextTokens(stream())
	check("NextToken", clean(err))
	for dec := stream(); ; {
		if _, err := dec.Token(); err != nil {
			check("Token", clean(err))
			break
		}
	}
	check("Skip", stream().Skip())
	check("Find", clean(stream().Find("missing")))
}

// refuses checks that text is refused, with want at the given offset, only under the Config.
func refuses(t *testing.T, c json.Config, text string, want error, offset int) {
	t.Helper()
	accepts(t, json.Config{}, text)
	verdicts(json.New(c), text, func(way string, err error) {
		t.Helper()
		placed, ok := errors.AsType[*json.PositionError](json.Explain([]byte(text), err))
		if !errors.Is(err, want) || !ok || placed.Offset != int64(offset) {
			t.Errorf("%s of %.80q: got %v, want %v at %d", way, text, err, want, offset)
		}
	})
	var untouched map[string]any
	if api := json.New(c); api.Valid([]byte(text)) || api.Unmarshal([]byte(text), &untouched) == nil || untouched != nil {
		t.Errorf("%.80q is valid, or has changed the target to %v", text, untouched)
	}
}

func accepts(t *testing.T, c json.Config, text string) {
	t.Helper()
	verdicts(json.New(c), text, func(way string, err error) {
		t.Helper()
		if err != nil {
			t.Errorf("%s of %.80q: %v", way, text, err)
		}
	})
	if !json.New(c).Valid([]byte(text)) {
		t.Errorf("%.80q is not valid", text)
	}
}

func TestConfigNumbers(t *testing.T) {
	const text = `[7,-9223372036854775808,9223372036854775808,1.0,1e2,0,-0]`
	negativeZero := math.Copysign(0, -1)
	for mode, want := range map[json.NumberMode][]any{
		json.NumbersFloat64: {7.0, -0x1p63, 0x1p63, 1.0, 100.0, 0.0, negativeZero},
		json.NumbersInt64:   {int64(7), int64(math.MinInt64), 0x1p63, 1.0, 100.0, int64(0), negativeZero},
		json.NumbersText: {json.Number("7"), json.Number("-9223372036854775808"), json.Number("9223372036854775808"),
			json.Number("1.0"), json.Number("1e2"), json.Number("0"), json.Number("-0")},
	} {
		decodesTo[any](t, json.Config{Numbers: mode}, text, want)
		if got, err := json.New(json.Config{Numbers: mode}).NewDecoder(strings.NewReader("7")).Token(); got != want[0] || err != nil {
			t.Errorf("Token in mode %d: got %#v, %v", mode, got, err)
		}
	}
}

func TestConfigDisallowUnknownFields(t *testing.T) {
	type known struct{ A int }
	decodesTo(t, json.Config{}, `{"a":1,"b":2}`, known{1})
	decodesTo(t, json.Config{DisallowUnknownFields: true}, `{"a":1}`, known{1})
	decodeEveryWay(json.New(json.Config{DisallowUnknownFields: true}), `{"a":1,"b":2}`, func(way string, _ known, err error) {
		if !strings.Contains(fmt.Sprint(err), `unknown field "b"`) {
			t.Errorf("%s: got %v", way, err)
		}
	})
}

func TestConfigCaseSensitive(t *testing.T) {
	type names struct{ Kind, Size int }
	const text = `{"Kind":1,"size":2,"\u004bind":3,"KIND":4,"\u212aind":5}`
	decodesTo(t, json.Config{}, text, names{5, 2})
	decodesTo(t, json.Config{CaseSensitive: true}, text, names{3, 0})
}

func TestConfigRejectDuplicateNames(t *testing.T) {
	c := json.Config{RejectDuplicateNames: true}
	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, `"k%d":{"k%d":0},`, i, i+1)
	}
	for _, marked := range []string{
		`{"a":1,‸"a":2}`, `{"":1,‸"":2}`, `{"a":{"b":1},"b":[],‸"\u0061":2}`, `{"x":[{"a":1},{"a":"\"",‸"a":2}]}`, "{\"\xff\":1,‸\"\\ufffd\":2}",
		"{" + many.String() + `‸"k3":0}`, "{" + many.String() + `‸"k99":0}`,
	} {
		refuses(t, c, strings.Replace(marked, "‸", "", 1), json.ErrDuplicateName, strings.Index(marked, "‸"))
	}
	for _, text := range []string{`{"a":"a","A":{"a":["a","a"]},"b":"\",\"a\":"}`, `[{"a":1},{"a":1}]`, "{" + many.String() + `"k100":0}`} {
		accepts(t, c, text)
	}
}

func TestConfigRejectInvalidUTF8(t *testing.T) {
	c := json.Config{RejectInvalidUTF8: true}
	for _, bad := range []string{"\xff", "\xc3", "\xe2\x82", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", `\ud83d`, `\ude42`, `\ud83d\n`, `\ud83d\u0041`, `\ud83d\ud83d\ude42`} {
		for _, tail := range []string{"", "and some more text"} {
			refuses(t, c, `{"k":["long enough text é`+bad+tail+`"]}`, json.ErrInvalidUTF8, 6)
			refuses(t, c, `{"`+bad+tail+`":1}`, json.ErrInvalidUTF8, 1)
		}
	}
	accepts(t, c, `{"é":"\ud83d\uDE42 € 🙂 \ufffd � \\ud83d \u00e9"}`)
	s, api := random.New(7), json.New(c)
	for range testenv.Rounds(2000) {
		if text := s.Text(); !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
			if got := api.Valid([]byte(`"` + text + `"`)); got != utf8.ValidString(text) {
				t.Fatalf("%q: got %v", text, got)
			}
		}
	}
}

func TestConfigRelaxed(t *testing.T) {
	c := json.Config{Relaxed: true}
	const text = "\ufeff/**/{\"a\"/* , */:[1/***/,/*/ ] */],\"//\":\"/*,]\\\"\",} // end"
	decodesTo(t, c, text, map[string]json.RawMessage{"a": json.RawMessage(`[1              ]`), "//": json.RawMessage(`"/*,]\""`)})
	accepts(t, c, text)
	for _, bad := range []string{`[,]`, `[1,,]`, `{"a":,}`, `{"a",}`, `[1 /* open`, `[1,/]`, `[1/**/2]`, `[1,/* open`, "[\ufeff]", `[tr/**/ue]`} {
		verdicts(json.New(c), bad, func(way string, err error) {
			if err == nil {
				t.Errorf("%s of %s: no error", way, bad)
			}
		})
	}
	for _, relaxedOnly := range []string{"\ufeff1", `[1,]`, `[/**/]`} {
		if json.New(json.Config{}).Valid([]byte(relaxedOnly)) {
			t.Errorf("%q is valid without Relaxed", relaxedOnly)
		}
	}
	input := []byte("[1, // one\n?]")
	if err := json.New(c).Unmarshal(input, new(any)); !strings.HasSuffix(describe(err), "@12") || string(input) != "[1, // one\n?]" {
		t.Errorf("got %s, and the input is %q", describe(err), input)
	}
	if got := readLines[any](strings.NewReader("// head\n[1,] // one\n/* open\n"), json.LineOptions{API: json.New(c)}); len(got) != 2 || got[0] != "[1]" {
		t.Errorf("Lines gave %q", got)
	}
}

func TestRelaxedStreamsEqualRelaxedBytes(t *testing.T) {
	s, api := random.New(8), json.New(json.Config{Relaxed: true})
	for round := range testenv.Rounds(200) {
		plain := longText(s)
		var text strings.Builder
		var previous byte
		scanner := json.NewScanner(strings.NewReader(plain))
		for token := scanner.Next(); token != nil; previous, token = token[0], scanner.Next() {
			if token[0]|0x20 == '}' && previous|0x20 != '{' && s.OneIn(2) {
				text.WriteString(",")
			}
			filler := strings.Repeat("*,/ ", s.IntN(3))
			if round%20 == 0 && s.OneIn(50) {
				filler = strings.Repeat("]", 70000)
			}
			text.WriteString(random.Pick(s, "", "", "/*"+filler+"*/", "//"+filler+"\n", "//\r\n") + string(token))
		}
		var want, got json.RawMessage
		if err := errors.Join(stdjson.Unmarshal([]byte(plain), &want), api.Unmarshal([]byte(text.String()), &got)); err != nil {
			t.Fatalf("%q: %v", text.String(), err)
		}
		eachCutting(s, text.String(), func(r io.Reader, _ []byte) {
			dec := api.NewDecoder(r)
			tokens, err := nextTokens(dec)
			if !errors.Is(err, io.EOF) || dec.InputOffset() != int64(text.Len()) ||
				!reflect.DeepEqual(tokens, standardTokens(plain)) || !reflect.DeepEqual(tokens, standardTokens(string(got))) {
				t.Fatalf("%.500q: got %.500q, %v at %d", text.String(), tokens, err, dec.InputOffset())
			}
		})
	}
}

func within(s string, b []byte) bool {
	return uintptr(unsafe.Pointer(unsafe.StringData(s)))-uintptr(unsafe.Pointer(&b[0])) < uintptr(len(b))
}

func TestConfigStrings(t *testing.T) {
	type texts struct {
		Plain, Accented, Escaped string
		Raw                      json.RawMessage
		Any                      any
	}
	const text = `{"Plain":"plain","Accented":"café au lait","Escaped":"a\nb","Raw":[1],"Any":{"key":"value"}}`
	want := texts{"plain", "café au lait", "a\nb", json.RawMessage("[1]"), map[string]any{"key": "value"}}
	for _, mode := range []json.StringMode{json.StringsBounded, json.StringsPacked, json.StringsSeparate, json.StringsBorrowed} {
		decodesTo(t, json.Config{Strings: mode}, text, want)
		api, input, buf := json.New(json.Config{Strings: mode}), []byte(text), make([]byte, 200)
		var got texts
		if err := api.Unmarshal(input, &got); err != nil {
			t.Fatal(err)
		}
		for _, s := range []string{got.Plain, got.Accented, unsafe.String(&got.Raw[0], 1), got.Any.(map[string]any)["key"].(string)} {
			if within(s, input) != (mode == json.StringsBorrowed) {
				t.Errorf("mode %d: %q lies in the input: %v", mode, s, within(s, input))
			}
		}
		_ = append(got.Raw, "spill"...)
		if err := api.NewDecoderBuffer(strings.NewReader(strings.ReplaceAll(text, "1", "2")), buf).Decode(&got); err != nil || within(got.Plain, buf) || string(input) != text {
			t.Errorf("mode %d: after a Decoder: %v, %v, %s", mode, got, err, input)
		}
	}
}

func TestSeparateStringsAreAnAllocationEach(t *testing.T) {
	testenv.SkipUnderRace(t)
	input := []byte("[" + strings.Repeat(`"some twenty bytes long",`, 99) + `"x"]`)
	for mode, want := range map[json.StringMode][2]float64{json.StringsBounded: {45, 55}, json.StringsPacked: {1, 5}, json.StringsSeparate: {99, 105}, json.StringsBorrowed: {0, 0}} {
		api, list := json.New(json.Config{Strings: mode}), make([]string, 100)
		var err error
		if n := testenv.Allocations(5, func() { err = api.Unmarshal(input, &list) }); err != nil || n < want[0] || n > want[1] {
			t.Errorf("mode %d: %v allocations, %v", mode, n, err)
		}
	}
}

func TestConfigMaxDepth(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat(`{"a":[`, depth/2) + strings.Repeat(`]}`, depth/2) }
	for _, limit := range []int{2, 70, 1000} {
		accepts(t, json.Config{MaxDepth: limit}, nested(limit))
		refuses(t, json.Config{MaxDepth: limit}, nested(limit+2), json.ErrLimit, 3*limit)
	}
	deep := json.Config{MaxDepth: 12000}
	accepts(t, deep, nested(12000))
	broken := strings.Replace(nested(12000), "[]", "[1,]", 1)
	verdicts(json.New(deep), broken, func(way string, err error) {
		if got := describe(err); !strings.HasSuffix(got, "invalid character ']' looking for beginning of value @36003") {
			t.Errorf("%s: got %s", way, got)
		}
	})
	if err := json.New(json.Config{MaxDepth: math.MaxInt}).Unmarshal(bytes.Repeat([]byte("["), 1e6), new(any)); !strings.Contains(fmt.Sprint(err), "MaxDepth (100000)") {
		t.Errorf("got %v", err)
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestConfigMaxValueSize(t *testing.T) {
	c := json.Config{MaxValueSize: 100}
	exact := `"` + strings.Repeat("x", 98) + `"`
	accepts(t, c, "  "+exact+" ")
	verdicts(json.New(c), `"x`+exact[1:], func(way string, err error) {
		if passes := way == "Skip" || way == "Find"; passes != (err == nil) || !passes && (!errors.Is(err, json.ErrLimit) || !strings.Contains(err.Error(), "MaxValueSize (100")) {
			t.Errorf("%s: got %v", way, err)
		}
	})
	api := json.New(c)
	if got, err := collect(json.Elements[string](api.NewDecoder(strings.NewReader("["+exact+strings.Repeat(" ", 9000)+","+exact+"]")), "")); len(got) != 2 || err != nil {
		t.Errorf("Elements: got %d, %v", len(got), err)
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	huge := func() io.Reader {
		return io.MultiReader(strings.NewReader(`"`), io.LimitReader(endless('x'), 20<<20), strings.NewReader("\"\n7"))
	}
	_, tokenErr := api.NewDecoder(huge()).Token()
	_, parseErr := api.ParseReader(huge())
	for _, err := range []error{api.NewDecoder(huge()).Decode(new(any)), tokenErr, parseErr, first(json.Lines[any](huge(), json.LineOptions{API: api}))} {
		if !errors.Is(err, json.ErrLimit) {
			t.Errorf("got %v", err)
		}
	}
	if got := readLines[any](huge(), json.LineOptions{API: api}); !reflect.DeepEqual(got, []string{"line 1", "7"}) {
		t.Errorf("Lines gave %q", got)
	}
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 2<<20 {
		t.Errorf("took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}
