//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/v2"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the differential tests")
	seedCount = flag.Int("seeds", 400, "how many seeds each differential test tries")
)

// eachSeed runs a test for each seed, until a few have failed.
func eachSeed(t *testing.T, test func(seed uint64) string) {
	t.Helper()
	failures := 0
	for i := range uint64(testenv.Rounds(*seedCount)) {
		if complaint := test(*firstSeed + i); complaint != "" {
			t.Errorf("seed %d: %.3000s", *firstSeed+i, complaint)
			failures++
			if failures == 4 {
				return
			}
		}
	}
}

// calls lists the calls of the methods and functions below, with what each has seen.
var calls []string

func logCall(format string, args ...any) { calls = append(calls, fmt.Sprintf(format, args...)) }

// first is a method that runs before any other value, after which a call cannot start again.
type first struct{}

func (first) MarshalJSON() ([]byte, error) { logCall("first"); return []byte("0"), nil }
func (*first) UnmarshalJSON([]byte) error  { logCall("first"); return nil }

// placed logs where its coder is.
type placed struct{ n int }

func (p placed) MarshalJSONTo(enc *jsontext.Encoder) error {
	logCall("to %d %s %d", enc.StackDepth(), enc.StackPointer(), enc.OutputOffset())
	err := enc.WriteToken(jsontext.Null)
	logCall("wrote %s %d", enc.StackPointer(), enc.OutputOffset())
	return err
}

func (p *placed) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	before := dec.InputOffset()
	raw, err := dec.ReadValue()
	p.n = len(raw)
	if err == nil {
		logCall("from %d %s %d-%d %s", dec.StackDepth(), dec.StackPointer(), before, dec.InputOffset(), raw)
		dec.PeekKind()
	}
	return err
}

// nested passes its field on, to the package that its test has chosen, and then may fail.
type nested struct {
	Inner struct {
		N    int
		List []string `json:"list,omitempty"`
	}
}

var unmarshalDecode = std.UnmarshalDecode

func (n *nested) MarshalJSONTo(enc *jsontext.Encoder) error {
	return errors.Join(std.MarshalEncode(enc, &n.Inner))
}

func (n *nested) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if err := unmarshalDecode(dec, &n.Inner); err != nil || n.Inner.N != 1 {
		return err
	}
	return random.ErrMethod
}

type (
	caseless struct {
		FirstName  string `json:"first_name,case:ignore"`
		Firstname2 int    `json:"firstName,case:ignore"`
		Size       int    `json:",case:ignore"`
		Kind       int    `json:",case:strict"`
	}
	withRawRest struct {
		A    int            `json:",omitempty"`
		Rest jsontext.Value `json:",embed"`
	}
	withMapRest struct {
		A    int               `json:"a,omitzero"`
		Rest map[string]placed `json:",embed"`
	}
	emptiable struct {
		P *placed `json:",omitempty"`
		S struct {
			P placed `json:",omitempty"`
		} `json:",omitempty"`
		Q struct{ P placed }
		A any `json:",omitempty"`
	}
)

var v2Types = []reflect.Type{
	reflect.TypeFor[placed](), reflect.TypeFor[[]placed](), reflect.TypeFor[map[string][]*placed](), reflect.TypeFor[nested](),
	reflect.TypeFor[caseless](), reflect.TypeFor[withRawRest](), reflect.TypeFor[withMapRest](), reflect.TypeFor[[]emptiable](),
	reflect.TypeFor[[3]byte](), reflect.TypeFor[time.Duration](), reflect.TypeFor[map[netip.Addr]int](), reflect.TypeFor[any](),
	reflect.TypeFor[map[int]any](), reflect.TypeFor[time.Time](), reflect.TypeFor[jsontext.Value](), reflect.TypeFor[[]byte](),
}

// randomType returns a type that is mostly run by the engine, whatever its parts are: a field of ballast, which stays
// empty, makes it seem to hold many plain values.
func randomType(s random.Source) reflect.Type {
	if s.OneIn(4) {
		return s.Type()
	}
	fields := []reflect.StructField{{Name: "Ballast", Type: reflect.TypeFor[[][][][][][][][]bool](), Tag: `json:",omitzero"`}}
	if s.OneIn(2) {
		fields = append(fields, reflect.StructField{Name: "First", Type: reflect.TypeFor[first]()})
	}
	for i := range 1 + s.IntN(3) {
		f := reflect.StructField{Name: fmt.Sprint("V", i), Type: random.Pick(s, v2Types...)}
		if !s.OneIn(3) {
			f.Type = s.Type()
		}
		f.Tag = random.Pick[reflect.StructTag](s, "", "", `json:",omitempty"`)
		fields = append(fields, f)
	}
	return reflect.StructOf(fields)
}

// randomValue returns a pointer to a value without ballast.
func randomValue(s random.Source, t reflect.Type) reflect.Value {
	v := s.Value(t)
	if t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Name == "Ballast" {
		v.Elem().Field(0).SetZero()
	}
	return v
}

var (
	someMarshalers = json.JoinMarshalers(
		json.MarshalFunc(func(v int16) ([]byte, error) {
			logCall("func %d", v)
			return fmt.Appendf(nil, `"<%d>"`, v), map[bool]error{true: random.ErrMethod}[v == 3]
		}),
		json.MarshalToFunc(func(enc *jsontext.Encoder, v fmt.Stringer) error { return errors.ErrUnsupported }),
		json.MarshalToFunc(func(enc *jsontext.Encoder, v *int) error { return enc.WriteToken(jsontext.Int(int64(*v) / 2)) }),
	)
	someUnmarshalers = json.JoinUnmarshalers(
		json.UnmarshalFunc(func(raw []byte, v *int16) error {
			logCall("func %s", raw)
			*v = int16(len(raw))
			return map[bool]error{true: random.ErrMethod}[len(raw) == 3]
		}),
		json.UnmarshalFromFunc(func(dec *jsontext.Decoder, v fmt.Stringer) error { return errors.ErrUnsupported }),
	)
	// forAny reads numbers itself, gives some objects a type, and leaves the other values to the package.
	forAny = json.UnmarshalFromFunc(func(dec *jsontext.Decoder, v *any) error {
		if offset := dec.InputOffset(); offset%3 == 0 {
			logCall("any %d %s %d", dec.StackDepth(), dec.StackPointer(), offset)
		} else if offset%7 == 0 && dec.PeekKind() == '{' {
			*v = new(map[string]placed)
		}
		if dec.PeekKind() != '0' {
			return errors.ErrUnsupported
		}
		raw, err := dec.ReadValue()
		*v = len(raw)
		if len(raw) == 4 {
			return random.ErrMethod
		}
		return err
	})
	switches = []func(bool) json.Options{
		json.StringifyNumbers, json.FormatNilSliceAsNull, json.FormatNilMapAsNull, json.OmitZeroStructFields,
		json.RejectUnknownMembers, json.MatchCaseInsensitiveNames, jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8,
		jsontext.EscapeForHTML, jsontext.EscapeForJS, jsontext.PreserveRawStrings, jsontext.Multiline, jsonv1.FormatDurationAsNano,
	}
)

// randomOptions returns options, and their names. Few sets recur often, since each has plans of its own.
func randomOptions(s random.Source) (opts []json.Options, names string) {
	asV1 := s.OneIn(3)
	if asV1 {
		opts, names = append(opts, jsonv1.DefaultOptionsV1()), " v1"
	}
	if s.OneIn(8) || asV1 && s.OneIn(2) {
		opts, names = append(opts, json.WithUnmarshalers(json.JoinUnmarshalers(forAny, random.Pick(s, nil, someUnmarshalers)))), names+" any"
	}
	if asV1 && s.OneIn(4) {
		opts, names = append(opts, json.MatchCaseInsensitiveNames(false), jsontext.AllowDuplicateNames(s.OneIn(2))), names+" exact"
	}
	for range random.Pick(s, 0, 0, 1, 1, 2, 4) {
		switch i := s.IntN(len(switches) + 4); i - len(switches) {
		case 0:
			opts, names = append(opts, json.WithMarshalers(someMarshalers), json.WithUnmarshalers(someUnmarshalers)), names+" funcs"
		case 1:
			opts, names = append(opts, jsontext.WithIndent(random.Pick(s, "", "  ")), jsontext.WithIndentPrefix(random.Pick(s, "", "\t"))), names+" indent"
		case 2:
			opts, names = append(opts, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)), names+" lax"
		case 3:
			opts, names = []json.Options{json.JoinOptions(opts...)}, names+" joined"
		default:
			byDefault, _ := json.GetOption(json.JoinOptions(opts...), switches[i])
			on := byDefault == s.OneIn(6)
			opts, names = append(opts, switches[i](on)), fmt.Sprintf("%s %d=%t", names, i, on)
		}
	}
	return opts, names
}

// describe spells out all that a caller can learn from an error.
func describe(err error) string {
	switch e := err.(type) {
	case nil:
		return "nil"
	case *json.SemanticError:
		return fmt.Sprintf("%v {%d %q %v %s %v} <%s>", e, e.ByteOffset, e.JSONPointer, e.JSONKind, e.JSONValue, e.GoType, describe(e.Err))
	case *jsontext.SyntacticError:
		return fmt.Sprintf("%v {%d %q} <%s>", e, e.ByteOffset, e.JSONPointer, describe(e.Err))
	case *jsonv1.UnmarshalTypeError:
		return fmt.Sprintf("%v {%d %q %q %v} <%s>", e, e.Offset, e.Struct, e.Field, e.Type, describe(e.Err))
	case *jsonv1.SyntaxError:
		return fmt.Sprintf("%v {%d}", e, e.Offset)
	case *jsonv1.MarshalerError:
		return fmt.Sprintf("%v <%s>", e, describe(e.Err))
	}
	return fmt.Sprintf("%T %v", err, err)
}

// observe runs a call, and returns its error and the calls of methods that it has made.
func observe(call func() error) (outcome string) {
	calls = nil
	defer func() {
		if p := recover(); p != nil {
			outcome = fmt.Sprint("panic: ", p)
		}
	}()
	return describe(call()) + "\n   calls: " + strings.Join(calls, "; ")
}

// randomDocument returns a text that is near to one for type t.
func randomDocument(s random.Source, t reflect.Type, opts []json.Options) string {
	text, err := []byte(nil), io.EOF
	for try := 0; try < 4 && err != nil; try++ {
		text, err = std.Marshal(randomValue(s, t).Interface(), std.JoinOptions(opts...), std.Deterministic(true),
			jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsonv1.ReportErrorsWithLegacySemantics(try > 1))
	}
	doc := string(text)
	if err != nil {
		doc = s.JSON(3)
	}
	if s.OneIn(2) {
		doc = s.Mutate(doc)
	}
	if s.OneIn(8) {
		doc = s.Break(doc)
	}
	return doc
}

type unmarshalFunc func(doc string, target any, opts []json.Options) error

// compareDecoding has both functions decode some documents, into zero targets and into filled ones.
func compareDecoding(seed uint64, ours, theirs unmarshalFunc) string {
	s := random.New(seed)
	typ := randomType(s)
	opts, names := randomOptions(s)
	for range 6 {
		doc, got, want := randomDocument(s, typ, opts), reflect.New(typ), reflect.New(typ)
		if fill := s.Uint64(); s.OneIn(2) {
			got, want = randomValue(random.New(fill), typ), randomValue(random.New(fill), typ)
			if !reflect.DeepEqual(got.Interface(), want.Interface()) { // a NaN, or a pointer as a key
				continue
			}
		}
		unmarshalDecode = json.UnmarshalDecode
		gotOutcome := observe(func() error { return ours(doc, got.Interface(), opts) })
		unmarshalDecode = std.UnmarshalDecode
		wantOutcome := observe(func() error { return theirs(doc, want.Interface(), opts) })
		if gotOutcome != wantOutcome {
			return fmt.Sprintf("options%s\n got %s\nwant %s\n%s\n%v", names, gotOutcome, wantOutcome, doc, typ)
		}
		if !reflect.DeepEqual(got.Interface(), want.Interface()) && dump(got) != dump(want) {
			return fmt.Sprintf("options%s: %s\n got %s\nwant %s\n%s\n%v", names, gotOutcome, dump(got), dump(want), doc, typ)
		}
	}
	return ""
}

func TestUnmarshalAgrees(t *testing.T) {
	eachSeed(t, func(seed uint64) string {
		return compareDecoding(seed,
			func(doc string, v any, opts []json.Options) error { return json.Unmarshal([]byte(doc), v, opts...) },
			func(doc string, v any, opts []json.Options) error { return std.Unmarshal([]byte(doc), v, opts...) })
	})
}

func TestUnmarshalReadAgrees(t *testing.T) {
	badEscape := regexp.MustCompile("invalid (surrogate pair|escape sequence)")
	reading := func(seed uint64, read func(io.Reader, any, ...json.Options) error) unmarshalFunc {
		s := random.New(seed)
		return func(doc string, v any, opts []json.Options) error {
			if s.OneIn(4) {
				return read(bytes.NewBufferString(doc), v, opts...)
			}
			r := s.Reader(doc)
			if s.OneIn(4) {
				r.Err, r.ErrAt = io.ErrClosedPipe, s.IntN(len(doc)+1)
			}
			err := read(&r, v, opts...)
			// Where a read has ended changes how much of a bad escape json/v2 shows, and which names it has lost.
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				syntax.JSONPointer = ""
				if badEscape.MatchString(err.Error()) {
					syntax.Err = nil
				}
			}
			return err
		}
	}
	eachSeed(t, func(seed uint64) string {
		return compareDecoding(seed, reading(seed, json.UnmarshalRead), reading(seed, std.UnmarshalRead))
	})
}

func TestUnmarshalDecodeAgrees(t *testing.T) {
	decoding := func(decode func(*jsontext.Decoder, any, ...json.Options) error) unmarshalFunc {
		return func(doc string, v any, opts []json.Options) error {
			half := len(opts) / 2
			dec := jsontext.NewDecoder(bytes.NewBufferString(`{"k":[0, `+doc+`,7]}`), opts[:half]...)
			for range 4 {
				_, _ = dec.ReadToken()
			}
			err := decode(dec, v, opts[half:]...)
			logCall("%d %s", dec.InputOffset(), dec.StackPointer())
			next, nextErr := dec.ReadToken()
			logCall("%v %v", next, nextErr)
			return err
		}
	}
	eachSeed(t, func(seed uint64) string {
		return compareDecoding(seed, decoding(json.UnmarshalDecode), decoding(std.UnmarshalDecode))
	})
}
