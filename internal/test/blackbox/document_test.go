package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func rootOf(t *testing.T, api *json.API, text string) json.Value {
	t.Helper()
	doc, err := api.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Root()
}

func TestParseFailsAsUnmarshalDoes(t *testing.T) {
	s := random.New(3)
	for _, config := range []json.Config{
		{}, {Relaxed: true}, {RejectDuplicateNames: true}, {RejectInvalidUTF8: true}, {MaxDepth: 2}, {MaxValueSize: 40},
	} {
		api := json.New(config)
		for range testenv.Rounds(2000) {
			text := s.JSON(3)
			text = random.Pick(s, text, text, s.Break(text), "/**/"+text, " "+text+strings.Repeat("\n", 100))
			var raw json.RawMessage
			want := api.Unmarshal([]byte(text), &raw)
			fromBytes, bytesErr := api.Parse([]byte(text))
			fromReader, readerErr := api.ParseReader(random.Pick(s, io.Reader(strings.NewReader(text)), iotest.OneByteReader(strings.NewReader(text))))
			if config.MaxValueSize > 0 && want != nil && readerErr != nil {
				readerErr = want // a reader is refused sooner, and blanks beyond the limit do not count for offsets
			}
			if !reflect.DeepEqual(bytesErr, want) || !reflect.DeepEqual(readerErr, want) {
				t.Fatalf("%+v, %q: Parse gives %v and ParseReader %v, want %v", config, text, bytesErr, readerErr, want)
			}
			if want == nil && (!bytes.Equal(fromBytes.Root().Raw(), raw) || !bytes.Equal(fromReader.Root().Raw(), raw)) {
				t.Fatalf("%+v, %q: the roots are %q and %q", config, text, fromBytes.Root().Raw(), fromReader.Root().Raw())
			}
		}
	}
}

func TestParseRefusesFourGigabytes(t *testing.T) {
	size := int64(1) << 32
	if int64(int(size)) != size {
		t.Skip("no slice is that long")
	}
	// The pages are never touched, and so take no memory.
	if _, err := json.Parse(testenv.Guarded(t, int(size))[:size]); !errors.Is(err, json.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

// A repeater reads as one byte without end.
type repeater struct {
	b     byte
	given int
}

func (r *repeater) Read(p []byte) (int, error) {
	r.given += len(p)
	return copy(p, bytes.Repeat([]byte{r.b}, len(p))), nil
}

func TestParseReaderStopsAtTheSizeLimit(t *testing.T) {
	const limit = 10_000
	for _, r := range []*repeater{{b: '1'}, {b: ' '}} {
		if _, err := json.New(json.Config{MaxValueSize: limit}).ParseReader(r); !errors.Is(err, json.ErrLimit) || r.given > 3*limit {
			t.Errorf("%v after %d times %q", err, r.given, r.b)
		}
	}
}

type stalledReader struct{}

func (stalledReader) Read([]byte) (int, error) { return 0, nil }

func TestParseReaderReportsTheReadersFailure(t *testing.T) {
	for r, want := range map[io.Reader]error{iotest.ErrReader(io.ErrClosedPipe): io.ErrClosedPipe, stalledReader{}: io.ErrNoProgress} {
		if _, err := json.ParseReader(io.MultiReader(strings.NewReader("1"), r)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestDocumentKeepsItsSettingsAndIsEmptyAfterAFailure(t *testing.T) {
	doc, err := json.New(json.Config{Numbers: json.NumbersInt64, RejectDuplicateNames: true}).Parse([]byte(`0`))
	if err != nil {
		t.Fatal(err)
	}
	if err := doc.Reset([]byte(`{"a":1,"a":2}`)); !errors.Is(err, json.ErrDuplicateName) || doc.Root().Kind() != json.KindMissing {
		t.Errorf("got %v and a root of kind %v", err, doc.Root().Kind())
	}
	if err := doc.ResetReader(strings.NewReader(`[7]`)); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Get[any](doc.Root(), "0"); got != int64(7) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestReusedDocumentDoesNotAllocate(t *testing.T) {
	for _, copies := range []int{0, 2000} {
		data := []byte(`{"items":[` + strings.Repeat(`{"id":1,"tags":[]},`, copies) + `{"id":2}],"hello":{"wörld":["text",1.5,true]}}`)
		var doc json.Document
		reader := bytes.NewReader(nil)
		for name, reset := range map[string]func() error{
			"Reset":       func() error { return doc.Reset(data) },
			"ResetReader": func() error { reader.Reset(data); return doc.ResetReader(reader) },
		} {
			allocations := testenv.Allocations(10, func() {
				resetErr, sum := reset(), 0
				for _, item := range doc.Root().Field("items").Elements() {
					id, _ := json.Get[int](item, "id")
					for name := range item.Members() {
						sum += id * len(name)
					}
				}
				text, _ := doc.Root().At(".hello.wörld.0").TextBytes()
				half, _ := json.Get[float64](doc.Root(), "/hello/wörld/1")
				missing := doc.Root().Field("none").Index(1).Kind() + doc.Root().At("hello.none").Kind()
				if resetErr != nil || sum != 6*copies+4 || string(text) != "text" || half != 1.5 || missing != json.KindMissing {
					t.Fatal(resetErr, sum, text, half, missing)
				}
			})
			if allocations != 0 {
				t.Errorf("%s of %d bytes: %v allocations", name, len(data), allocations)
			}
		}
	}
}

func TestOnlyBorrowedTextOfTheCallersBytesIsNoCopy(t *testing.T) {
	for mode, want := range map[json.StringMode]string{json.StringsPacked: "old", json.StringsBorrowed: "new"} {
		data := []byte(`"old"`)
		doc, err := json.New(json.Config{Strings: mode}).Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		fromBytes, _ := doc.Root().Text()
		copy(data, `"new"`)
		firstErr := doc.ResetReader(strings.NewReader(`"old"`))
		fromReader, _ := json.Get[string](doc.Root(), "")
		if err := errors.Join(firstErr, doc.ResetReader(strings.NewReader(`"new"`))); err != nil || fromBytes != want || fromReader != "old" {
			t.Errorf("mode %d: %q from bytes, %q from a reader, %v", mode, fromBytes, fromReader, err)
		}
	}
}

// descendants returns v and values inside it, calling every method on the way.
func descendants(v json.Value, depth int) []json.Value {
	_, _ = v.Bool()
	_, _ = v.Int64()
	_, _ = v.Uint64()
	_, _ = v.Float64()
	_, _ = v.Text()
	_, _ = v.MarshalJSON()
	_ = v.Decode(new(any))
	all := []json.Value{v, v.Index(v.Len() - 1), v.At("a.0")}
	if depth > 0 {
		for _, element := range v.Elements() {
			all = append(all, descendants(element, depth-1)...)
		}
		for _, member := range v.Members() {
			all = append(all, descendants(member, depth-1)...)
		}
	}
	return all
}

func TestValuesFromBeforeAResetStayInBounds(t *testing.T) {
	s := random.New(4)
	var doc json.Document
	var stale []json.Value
	for range testenv.Rounds(2000) {
		text := s.JSON(3)
		if text = random.Pick(s, text, text, s.Break(text)); (doc.ResetReader(strings.NewReader(text)) == nil) != stdjson.Valid([]byte(text)) {
			t.Fatalf("wrong verdict on %q", text)
		}
		for _, v := range stale {
			descendants(v, 1)
		}
		stale = descendants(doc.Root(), 3)
	}
}

func TestGoroutinesShareADocument(t *testing.T) {
	root := rootOf(t, new(json.API), `{"a":[{"b":"x\ny"},[1,2.5,null]],"\u0063":true}`)
	want := len(descendants(root, 4))
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := len(descendants(root, 4)); got != want {
				t.Errorf("%d values, want %d", got, want)
			}
		})
	}
	readers.Wait()
}

func TestValuesAndDocumentsAreDecodedAndEncoded(t *testing.T) {
	long := `[` + strings.Repeat(`{"a":1},`, 1000) + `2]`
	for _, text := range []string{`{"a":[1,"x"]}`, `null`, `"é"`, `-1.50`, long} {
		var target struct {
			V json.Value
			D json.Document
			M map[string]json.Value
		}
		want := `{"V":` + text + `,"D":` + text + `,"M":{"k":` + text + `}}`
		input := []byte(want)
		err := json.Unmarshal(input, &target)
		value, getErr := json.Get[json.Value](target.V, "")
		clear(input)
		got, marshalErr := json.Marshal(&target)
		if err := errors.Join(err, getErr, marshalErr); err != nil || string(got) != want || string(value.Raw()) != text {
			t.Errorf("%.40s became %.200s and %.40s, %v", text, got, value.Raw(), err)
		}
	}
	for _, target := range []json.Unmarshaler{new(json.Value), new(json.Document)} {
		if _, ok := errors.AsType[*json.SyntaxError](target.UnmarshalJSON([]byte(`[1,`))); !ok {
			t.Errorf("%T takes invalid text", target)
		}
	}
}

func TestReusedDocumentUnescapesWithoutAllocating(t *testing.T) {
	data := []byte(`{"a\n":"` + strings.Repeat(`é\t`, 100) + `","b":"\"\""}`)
	var doc json.Document
	var kept string
	read := func() {
		if err := doc.Reset(data); err != nil {
			t.Fatal(err)
		}
		var size int
		for name, member := range doc.Root().Members() {
			content, _ := member.TextBytes()
			size += len(name) + len(content)
		}
		if size != 305 {
			t.Fatalf("the strings have %d bytes", size)
		}
	}
	read()
	read()
	if n := testenv.Allocations(10, read); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if err := doc.Reset(data); err != nil {
		t.Fatal(err)
	}
	kept, _ = doc.Root().Field("b").Text()
	read()
	if kept != `""` {
		t.Errorf("Reset changed a result of Text to %q", kept)
	}
}
