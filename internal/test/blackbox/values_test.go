package json_test

import (
	stdjson "encoding/json"
	"errors"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// collect returns the values up to the first error.
func collect[T any](all iter.Seq2[T, error]) (values []T, err error) {
	for v, err := range all {
		if err != nil {
			return values, err
		}
		values = append(values, v)
	}
	return values, nil
}

// first returns the error of the first value, and leaves the loop.
func first[T any](all iter.Seq2[T, error]) error {
	for _, err := range all {
		return err
	}
	return errors.New("no value")
}

func TestValuesAndElementsAgreeWithEncodingJSON(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(5)
		for range testenv.Rounds(100) {
			array := longText(s)
			if array[0] != '[' {
				array = "[" + array + "]"
			}
			var want []stdjson.RawMessage
			if err := stdjson.Unmarshal([]byte(array), &want); err != nil {
				t.Fatal(err)
			}
			text := `{"skipped":` + longText(s) + `,"d\u0061ta":[0,` + array + `,2],"date":3} "next"`
			eachCutting(s, text, func(r io.Reader, buf []byte) {
				dec := json.NewDecoderBuffer(r, buf)
				got, err := collect(json.Elements[json.RawMessage](dec, ".data.1"))
				rest, restErr := collect(json.Values[string](dec))
				if err != nil || restErr != nil || !reflect.DeepEqual(got, want) || !slices.Equal(rest, []string{"next"}) {
					t.Fatalf("%q: got %s, %v, then %q, %v", text, got, err, rest, restErr)
				}
			})
		}
	})
}

func TestFindLeavesTheDecoderInPlace(t *testing.T) {
	const text = `{"a":[10,{"b":20},30],"0":{"":40},"a":50} 60`
	for path, want := range map[string]string{
		"":        `{ "a" [ 10 { "b" 20 } 30 ] "0" { "" 40 } "a" 50 } 60`,
		"a.1.b":   `20 } 30 ] "0" { "" 40 } "a" 50 } 60`,
		"/a/2":    `30 ] "0" { "" 40 } "a" 50 } 60`,
		`0[""]`:   `40 } "a" 50 } 60`,
		"a.3":     `missing 60`,
		"a.b":     `missing 60`,
		"a.0.x":   `missing 60`,
		"a.1.c.d": `missing 60`,
		`a["0"]`:  `missing 60`,
		"A":       `missing 60`,
		"a..":     `bad { "a" [ 10 { "b" 20 } 30 ] "0" { "" 40 } "a" 50 } 60`,
	} {
		dec := json.NewDecoder(strings.NewReader(text))
		var got []string
		switch err := dec.Find(path); {
		case errors.Is(err, json.ErrNotFound):
			got = append(got, "missing")
		case errors.Is(err, json.ErrBadPath):
			got = append(got, "bad")
		case err != nil:
			t.Fatal(err)
		}
		rest, _ := nextTokens(dec)
		if got := strings.Join(append(got, rest...), " "); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestElementsChecksAllAroundTheArray(t *testing.T) {
	for _, text := range []string{`{"x":[01],"k":[1]}`, `{"k":[1],"x":tru }`, `{"k":[1]]`, `{"k":[1,]}`, `{"k":{"x":?}}`} {
		_, err := collect(json.Elements[int](json.NewDecoder(strings.NewReader(text)), "k"))
		if want := streamError(text); describe(err) != describe(want) {
			t.Errorf("%s: got %s, want %s", text, describe(err), describe(want))
		}
	}
}

func TestElementsNeedsAnArray(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`{"k":null} {"k":{"a":[1]},"b":2} {} {"k":[3]}`))
	next := func() ([]int, error) { return collect(json.Elements[int](dec, "k")) }
	if got, err := next(); got != nil || err != nil {
		t.Errorf("null: got %v, %v", got, err)
	}
	if _, err := next(); !strings.Contains(describe(err), "object into Go value of type []int") {
		t.Errorf("object: got %v", err)
	}
	if _, err := next(); !errors.Is(err, json.ErrNotFound) {
		t.Errorf("missing: got %v", err)
	}
	if got, err := next(); !slices.Equal(got, []int{3}) || err != nil {
		t.Errorf("array: got %v, %v", got, err)
	}
	if _, err := next(); !errors.Is(err, io.EOF) {
		t.Errorf("end: got %v", err)
	}
}

func TestValuesStartFromZeroAndGoOnAfterAMismatch(t *testing.T) {
	type item struct {
		N    int
		List []int
	}
	var got []item
	var offsets []int64
	for v, err := range json.Values[item](json.NewDecoder(strings.NewReader(`{"N":1,"List":[1]} {"N":"x","List":[2]} {}`))) {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offsets = append(offsets, mismatch.Offset)
		} else if err != nil {
			t.Fatal(err)
		}
		got = append(got, v)
	}
	if want := []item{{1, []int{1}}, {0, []int{2}}, {}}; !reflect.DeepEqual(got, want) || !slices.Equal(offsets, []int64{27}) {
		t.Errorf("got %v with errors at %v", got, offsets)
	}
}

func TestCutNumberIsNotDelivered(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`[100,123`))
	if got, err := collect(json.Elements[int](dec, "")); !slices.Equal(got, []int{100}) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("Elements: got %v, %v", got, err)
	}
	dec.Reset(strings.NewReader(`[100,123`))
	_, openErr := dec.Token()
	if got, err := collect(json.Values[int](dec)); openErr != nil || !slices.Equal(got, []int{100}) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("Values: got %v, %v", got, err)
	}
	dec.Reset(strings.NewReader(`{"total":123`))
	var total int
	if findErr, err := dec.Find("total"), dec.Decode(&total); findErr != nil || total != 0 || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("Find and Decode: got %d, %v, %v", total, findErr, err)
	}
}

func TestSkipStaysAtAClosingBracket(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`[1]`))
	if err := errors.Join(dec.Find("0"), dec.Skip()); err != nil {
		t.Fatal(err)
	}
	if err := dec.Skip(); err == nil {
		t.Error("no error")
	}
	if rest, err := nextTokens(dec); !slices.Equal(rest, []string{"]"}) || !errors.Is(err, io.EOF) {
		t.Errorf("then got %q, %v", rest, err)
	}
}
