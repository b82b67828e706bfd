package edit_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
)

// repeated returns a JSON Patch that has the given operations n times.
func repeated(operations string, n int) string {
	return "[" + strings.Repeat(operations+",", n-1) + operations + "]"
}

func nested(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

func TestChangesPastALimitAreRefused(t *testing.T) {
	shallow := json.New(json.Config{MaxDepth: 3})
	large := `{"a":["` + strings.Repeat("x", 1<<20) + `"]}`
	duplicates := "{" + strings.Repeat(`"a":{},`, 999) + `"a":{}}`
	for name, c := range map[string]struct {
		api    *json.API
		text   string
		change change
	}{
		"doubling":                   {nil, large, patch(repeated(`{"op":"copy","from":"","path":"/a/-"}`, 100))},
		"copying and opening":        {nil, large, patch(repeated(`{"op":"copy","from":"/a","path":"/b"},{"op":"remove","path":"/b/0"}`, 300))},
		"writing through duplicates": {nil, duplicates, patch(repeated(`{"op":"add","path":"/a/b","value":1}`, 1000))},
		"testing duplicates":         {nil, duplicates, patch(repeated(`{"op":"test","path":"","value":{"a":{}}}`, 4000))},
		"merging into duplicates":    {nil, duplicates, merge(`{"a":{"` + strings.Repeat("x", 1<<20) + `":null}}`)},
		"a long path":                {nil, `{}`, set(strings.Repeat("/a", 10_001), 1)},
		"a deep value":               {nil, `{}`, set("a", raw(nested(10_000)))},
		"a deep patch":               {nil, `{}`, patch(`[{"op":"add","path":"/a","value":` + nested(100_000) + `}]`)},
		"a deep merge patch":         {nil, `{}`, merge(strings.Repeat(`{"a":`, 10_001) + "1" + strings.Repeat("}", 10_001))},
		"a deep copy": {nil, `{"a":` + nested(6000) + `}`,
			patch(`[{"op":"copy","from":"/a","path":"/a` + strings.Repeat("/0", 5000) + `"}]`)},
		"Set and MaxDepth":      {shallow, `[[[]]]`, set("0.0.0", []int{})},
		"Insert and MaxDepth":   {shallow, `[[[]]]`, insert("0.0.0", []int{})},
		"JSONPath and MaxDepth": {shallow, `[1,[[2]]]`, set("$..[?@>0]", []int{})},
		"a move and MaxDepth":   {shallow, `[[],[[]]]`, patch(`[{"op":"move","from":"/1","path":"/0/0"}]`)},
	} {
		d := open(t, c.api, c.text)
		if err := c.change(d); !errors.Is(err, json.ErrLimit) || string(d.Bytes()) != c.text {
			t.Errorf("%s: got %.200v, or the document has changed", name, err)
		}
	}
}

func TestChangesUpToALimitAreMade(t *testing.T) {
	if err := open(t, nil, `{}`).Set(strings.Repeat("/a", 10_000), 1); err != nil {
		t.Errorf("10,000 levels: %.200v", err)
	}
	deep := strings.Repeat("[", 500) + `"` + strings.Repeat("x", 1<<20) + `"` + strings.Repeat("]", 500)
	if err := patch(repeated(`{"op":"add","path":"`+strings.Repeat("/0", 500)+`","value":1}`, 100))(open(t, nil, deep)); err != nil {
		t.Errorf("a deep path into a large value: %.200v", err)
	}
	// Copies of a string share its memory, so this takes little until the text is asked for.
	for size, allowed := range map[int]int{1 << 20: 64, 8 << 20: 9} {
		text := `["` + strings.Repeat("x", size-len(`"",`)) + `"]`
		for copies, want := range map[int]error{allowed: nil, allowed + 1: json.ErrLimit} {
			if err := patch(repeated(`{"op":"copy","from":"/0","path":"/-"}`, copies))(open(t, nil, text)); !errors.Is(err, want) {
				t.Errorf("%d copies of %d bytes: got %v, want %v", copies, size, err, want)
			}
		}
	}
}

func TestRepeatedNamesDoNotMultiplyAValue(t *testing.T) {
	text, large := "{"+strings.Repeat(`"a":{"b":0},`, 999)+`"a":{"b":0}}`, strings.Repeat("x", 1<<16)
	for i, c := range []change{
		set("a", large), set("a.b", large), set("$.a.b", large), merge(`{"a":{"b":"` + large + `"}}`),
		patch(`[{"op":"add","path":"/a/b","value":"` + large + `"}]`),
	} {
		d := open(t, nil, text)
		if err := c(d); err != nil || len(d.Bytes()) > len(text)+len(large) || bytes.Contains(d.Bytes(), []byte("0")) {
			t.Errorf("change %d: got %d bytes, %v", i, len(d.Bytes()), err)
		}
	}
}

// Each search is counted as work, so a patch that read the name for each operation would pass its limit.
func TestALongNameIsNotReadForEachOperation(t *testing.T) {
	text := `{"` + strings.Repeat(`\n`, 500_000) + `":0}`
	for i, c := range []change{patch(repeated(`{"op":"add","path":"/a","value":1}`, 2000)), merge("{" + strings.Repeat(`"a":1,`, 2000) + `"a":1}`)} {
		if err := c(open(t, nil, text)); err != nil {
			t.Errorf("change %d: %.200v", i, err)
		}
	}
}

func TestJSONPathTakesMemoryInProportionToTheText(t *testing.T) {
	testenv.SkipUnderRace(t)
	for child, changes := range map[string][]change{
		`100,`:              {set("$[*]", 1), del("$[*]")},
		`{"id":1,"k":"x"},`: {set("$..k", "*"), del("$[*].k")},
	} {
		text := "[" + strings.Repeat(child, 100_000) + "0]"
		for i, c := range changes {
			d := open(t, nil, text)
			if got := testenv.AllocatedBytes(func() { _ = c(d) }); got > 8*len(text) || len(d.Bytes()) > len(text) {
				t.Errorf("change %d of %s: allocated %d bytes for a document of %d", i, child, got, len(text))
			}
		}
	}
}

// A shape is a kind of large document, with a way to change its child i.
type shape struct {
	name     string
	brackets string
	child    string // This is a format that takes the index.
	change   func(d *edit.Doc, i int) error
}

const record = `{"id":%[1]d,"name":"Customer %[1]d","tags":["new","mail"],"address":{"city":"Oslo","zip":"0150"}}`

var shapes = []shape{
	{"SetInArray", "[]", record, func(d *edit.Doc, i int) error { return d.Set(fmt.Sprintf("/%d/name", i), "x") }},
	{"InsertInArray", "[]", record, func(d *edit.Doc, i int) error { return d.Insert(fmt.Sprint("/", i), 1) }},
	{"DeleteInObject", "{}", `"k%[1]d":` + record, func(d *edit.Doc, i int) error { return d.Delete(fmt.Sprint("/k", i)) }},
}

// document returns a text of at least size bytes, and the number of its children.
func (s shape) document(size int) (text []byte, children int) {
	for text = append(text, s.brackets[0]); len(text) < size; children++ {
		text = append(fmt.Appendf(text, s.child, children), ',')
	}
	text[len(text)-1] = s.brackets[1]
	return text, children
}

// edited opens text, and changes n of its children, which are spread over all of it.
func (s shape) edited(t testing.TB, text []byte, children, n int) *edit.Doc {
	const prime = 1_000_003 // Its multiples visit each child once.
	d, err := edit.Open(text)
	for i := 0; i < n && err == nil; i++ {
		err = s.change(d, int(int64(i)*prime%int64(children)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestThreeChangesCopyALargeDocumentOnce(t *testing.T) {
	testenv.SkipUnderRace(t)
	for _, s := range shapes {
		text, children := s.document(20e6)
		if got := testenv.AllocatedBytes(func() { s.edited(t, text, children, 3).Bytes() }); got >= len(text)*3/2 {
			t.Errorf("%s: allocated %d bytes for a document of %d", s.name, got, len(text))
		}
		if got := testenv.AllocatedBytes(func() { _, _ = s.edited(t, text, children, 3).WriteTo(io.Discard) }); got >= len(text)/2 {
			t.Errorf("%s: allocated %d bytes with WriteTo, for a document of %d", s.name, got, len(text))
		}
	}
}

func TestMemoryGrowsInProportion(t *testing.T) {
	testenv.SkipUnderRace(t)
	for _, s := range shapes {
		var allocated [2]int
		for i, scale := range []int{1, 10} {
			text, children := s.document(scale * 200_000)
			allocated[i] = testenv.AllocatedBytes(func() { s.edited(t, text, children, scale*500).Bytes() })
		}
		if allocated[1] > 13*allocated[0] {
			t.Errorf("%s: ten times the size and the edits took %d bytes in place of %d", s.name, allocated[1], allocated[0])
		}
	}
}
