//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/briskjson/json/v2"
)

// An implementation is the functions of one of the two packages.
type implementation struct {
	marshal         func(any, ...json.Options) ([]byte, error)
	marshalEncode   func(*jsontext.Encoder, any, ...json.Options) error
	unmarshal       func([]byte, any, ...json.Options) error
	unmarshalDecode func(*jsontext.Decoder, any, ...json.Options) error
}

var (
	brisk    = implementation{json.Marshal, json.MarshalEncode, json.Unmarshal, json.UnmarshalDecode}
	standard = implementation{std.Marshal, std.MarshalEncode, std.Unmarshal, std.UnmarshalDecode}

	// inUse is what the methods of the links call, and linkCalls counts those methods' calls.
	inUse     implementation
	linkCalls int
)

// A level has enough plain fields for the engine to run it, whatever L is.
type level[L any] struct {
	Ballast [][][]bool `json:",omitzero"`
	Before  float64
	Next    *L `json:",omitzero"`
	After   float64
}

// Each link passes its level on from inside a method.
type (
	bytesLink struct{ level level[bytesLink] }
	coderLink struct{ level level[coderLink] }
)

// mostLinkCalls ends a test whose work has begun to double at each level.
const mostLinkCalls = 10_000

func countLink(pass func() error) error {
	linkCalls++
	if linkCalls > mostLinkCalls {
		return errors.New("too many calls")
	}
	return pass()
}

func (l *bytesLink) MarshalJSON() (out []byte, err error) {
	err = countLink(func() error { out, err = inUse.marshal(&l.level); return err })
	return out, err
}

func (l *bytesLink) UnmarshalJSON(raw []byte) error {
	return countLink(func() error { return inUse.unmarshal(raw, &l.level) })
}

func (l *coderLink) MarshalJSONTo(enc *jsontext.Encoder) error {
	return countLink(func() error { return inUse.marshalEncode(enc, &l.level) })
}

func (l *coderLink) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return countLink(func() error { return inUse.unmarshalDecode(dec, &l.level) })
}

const links = 40

// checkLinks runs a call that fails with both packages. The errors must agree, and no link may be called twice.
func checkLinks(t *testing.T, name string, call func() error) {
	t.Helper()
	inUse, linkCalls = standard, 0
	want := call()
	inUse, linkCalls = brisk, 0
	if got := call(); want == nil || describe(got) != describe(want) || linkCalls > links {
		t.Errorf("%s: after %d calls for %d values\n got %.300s\nwant %.300s", name, linkCalls, links, describe(got), describe(want))
	}
}

func TestNestedUnmarshalMethodsRunOnceOnErrors(t *testing.T) {
	opening, closing := strings.Repeat(`{"Before":1,"Next":`, links), strings.Repeat(`,"After":2}`, links)
	for name, doc := range map[string]string{
		"a wrong type inside":      opening + `{"Before":"x"}` + closing,
		"a wrong type after each":  opening + `{}` + strings.Repeat(`,"After":[]}`, links),
		"a wrong type at the end":  opening + `{}` + strings.TrimSuffix(closing, "2}") + "true}",
		"a duplicate name inside":  opening + `{"x":1,"x":1}` + closing,
		"invalid UTF-8 inside":     opening + "{\"x\":\"\xff\"}" + closing,
		"a syntax error inside":    opening + `{"Before":1.}` + closing,
		"text after the value":     opening + `{}` + closing + "x",
		"a text that is cut short": opening + `{}`,
	} {
		checkLinks(t, "UnmarshalJSON, "+name, func() error { return inUse.unmarshal([]byte(doc), new(level[bytesLink])) })
		checkLinks(t, "UnmarshalJSONFrom, "+name, func() error { return inUse.unmarshal([]byte(doc), new(level[coderLink])) })
	}
}

// chain returns a level with all the links below it, in which the field After at the given depth cannot be encoded.
func chain[L any](link func(level[L]) *L, faultAt int) *level[L] {
	var l level[L]
	for depth := links; depth >= 0; depth-- {
		if depth < links {
			l = level[L]{Next: link(l)}
		}
		if depth == faultAt {
			l.After = math.NaN()
		}
	}
	return &l
}

func TestNestedMarshalMethodsRunOnceOnErrors(t *testing.T) {
	for _, faultAt := range []int{0, links / 2, links} {
		viaBytes := chain(func(l level[bytesLink]) *bytesLink { return &bytesLink{l} }, faultAt)
		viaCoder := chain(func(l level[coderLink]) *coderLink { return &coderLink{l} }, faultAt)
		checkLinks(t, "MarshalJSON", func() error { _, err := inUse.marshal(viaBytes); return err })
		checkLinks(t, "MarshalJSONTo", func() error { _, err := inUse.marshal(viaCoder); return err })
	}
}

// failsOnce fails only in its first call, so that a second one would hide the error.
type failsOnce struct{ calls *int }

func (f failsOnce) call() error {
	*f.calls++
	if *f.calls == 1 {
		return io.ErrNoProgress
	}
	return nil
}

type (
	jsonFailsOnce  struct{ failsOnce }
	textFailsOnce  struct{ failsOnce }
	coderFailsOnce struct{ failsOnce }
)

func (f jsonFailsOnce) MarshalJSON() ([]byte, error)               { return []byte("0"), f.call() }
func (f jsonFailsOnce) UnmarshalJSON([]byte) error                 { return f.call() }
func (f textFailsOnce) MarshalText() ([]byte, error)               { return nil, f.call() }
func (f textFailsOnce) UnmarshalText([]byte) error                 { return f.call() }
func (f coderFailsOnce) MarshalJSONTo(*jsontext.Encoder) error     { return f.call() }
func (f coderFailsOnce) UnmarshalJSONFrom(*jsontext.Decoder) error { return f.call() }

func TestAMethodThatFailsOnceIsNotTriedAgain(t *testing.T) {
	const doc = `{"Next":"x"}`
	var count int
	f := failsOnce{&count}
	for _, v := range []any{
		&level[jsonFailsOnce]{Next: &jsonFailsOnce{f}}, &level[textFailsOnce]{Next: &textFailsOnce{f}},
		&level[coderFailsOnce]{Next: &coderFailsOnce{f}}, &level[any]{Next: new(any(&coderFailsOnce{f}))},
	} {
		for name, call := range map[string]func() error{
			"Marshal":         func() error { _, err := json.Marshal(v); return err },
			"MarshalWrite":    func() error { return json.MarshalWrite(io.Discard, v) },
			"Unmarshal":       func() error { return json.Unmarshal([]byte(doc), v) },
			"UnmarshalRead":   func() error { return json.UnmarshalRead(strings.NewReader(doc), v) },
			"UnmarshalDecode": func() error { return json.UnmarshalDecode(jsontext.NewDecoder(strings.NewReader(doc)), v) },
		} {
			count = 0
			if err := call(); !errors.Is(err, io.ErrNoProgress) || count != 1 {
				t.Errorf("%s of a %T: %d calls, and the error %v", name, v, count, err)
			}
		}
	}
}

// A method may cut its value out of the input by the offsets before and after it.
func TestMethodsSeeTheRealInputOffsets(t *testing.T) {
	type target struct {
		Ballast [][][][][]bool
		A, B    placed
		List    []*placed
	}
	for _, doc := range []string{
		`{"A":1,"B":2}`, `{"A":1,"x":0,"B":2}`, ` { "A" : 1 , "a long name" : [ ] , "B" : 2 } `, `{"x":{},"\u0041":1,"":0,"\u0042" :2}`,
		`{"List":[1,null,2,3,null,null,4],"A":5}`, `{"B":0,"List" : [ null , 1 , null , 2 , 3 ] , "x":1,"A":5}`,
	} {
		got := observe(func() error { return json.Unmarshal([]byte(doc), new(target)) })
		if want := observe(func() error { return std.Unmarshal([]byte(doc), new(target)) }); got != want {
			t.Errorf("%s\n got %s\nwant %s", doc, got, want)
		}
	}
}
