package json_test

import (
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/briskjson/json"
)

func Example() {
	type Order struct {
		ID     int       `json:"id"`
		Placed time.Time `json:"placed,omitzero"`
		Tags   []string  `json:"tags,omitempty"`
	}
	var order Order
	if err := json.Unmarshal([]byte(`{"id": 7, "tags": ["gift"]}`), &order); err != nil {
		fmt.Println(err)
	}
	out, err := json.Marshal(order)
	fmt.Println(string(out), err)
	// Output: {"id":7,"tags":["gift"]} <nil>
}

func ExampleAppend() {
	buf := make([]byte, 0, 1024)
	for _, v := range []any{1, "two", []int{3}} {
		var err error
		buf, err = json.Append(buf[:0], v) // allocates nothing
		fmt.Println(string(buf), err)
	}
	// Output:
	// 1 <nil>
	// "two" <nil>
	// [3] <nil>
}

func ExampleExplain() {
	data := []byte("{\n  \"ports\": [80, 443,]\n}")
	var config map[string][]int
	fmt.Println(json.Explain(data, json.Unmarshal(data, &config)))
	// Output:
	// line 2, column 21, at .ports.2: invalid character ']' looking for beginning of value (JSON allows no trailing comma)
}

func ExampleDecoder_Reset() {
	dec := json.NewDecoder(nil)
	for _, body := range []string{`{"count":1}`, `{"count":2}`} {
		var request struct{ Count int }
		dec.Reset(strings.NewReader(body))
		err := dec.Decode(&request)
		fmt.Println(request.Count, err)
	}
	// Output:
	// 1 <nil>
	// 2 <nil>
}

func ExampleNew() {
	api := json.New(json.Config{Relaxed: true, Numbers: json.NumbersInt64, NilAsEmpty: true})

	var v any
	err := api.Unmarshal([]byte(`[9007199254740993, /* exact */]`), &v)
	fmt.Println(v, err)

	err = api.NewEncoder(os.Stdout).Encode(map[string][]int{"ids": nil})
	fmt.Println(err)
	// Output:
	// [9007199254740993] <nil>
	// {"ids":[]}
	// <nil>
}

func ExampleErrorMode() {
	var order struct {
		Items []struct{ Count int }
		Due   time.Time
	}
	api := json.New(json.Config{Errors: json.ErrorsAll, DisallowUnknownFields: true})
	err := api.Unmarshal([]byte(`{"items": [{"count": "two"}], "due": "soon", "colour": 1}`), &order)
	fmt.Println(err)
	// Output:
	// line 1, column 22, at .items.0.count: expected an integer, found a string
	// line 1, column 38, at .due: expected a time such as "2006-01-02T15:04:05Z", found "soon"
	// line 1, column 46, at .colour: unknown field "colour"
}

func ExampleConfig_untrusted() {
	api := json.New(json.Config{
		MaxValueSize: 1 << 20, MaxDepth: 100,
		RejectDuplicateNames: true, RejectInvalidUTF8: true, CaseSensitive: true,
	})
	var user struct {
		Role string `json:"role"`
	}
	fmt.Println(api.Unmarshal([]byte(`{"role": "guest", "role": "admin"}`), &user))
	// Output: json: duplicate name "role", at .role (offset 18)
}

func ExampleTypeCodec() {
	// A url.URL belongs to another package, and would be written as a struct of a dozen fields.
	urlAsText := json.TypeCodec[url.URL]{
		Encode: func(w *json.Writer, u *url.URL) error {
			w.Text(u.String())
			return nil
		},
		Decode: func(src json.Value, u *url.URL) error {
			text, err := src.TextBytes() // an error unless src is a string
			if err != nil {
				return err
			}
			return u.UnmarshalBinary(text)
		},
	}
	api := json.New(json.Config{Codecs: []json.Codec{urlAsText}}) // make it once and keep it

	var page struct{ Links []*url.URL }
	if err := api.Unmarshal([]byte(`{"Links": ["https://example.com/a"]}`), &page); err != nil {
		log.Fatal(err)
	}
	out, err := api.Marshal(page)
	fmt.Println(page.Links[0].Host, string(out), err)
	// Output: example.com {"Links":["https://example.com/a"]} <nil>
}

func ExampleWriter() {
	w := json.NewWriter(os.Stdout)
	w.BeginObject()
	w.Name("id")
	w.Int64(7)
	w.Name("tags")
	w.Encode([]string{"a", "b"})
	w.EndObject()
	if err := w.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output: {"id":7,"tags":["a","b"]}
}

func ExampleRowEncoder() {
	enc := json.NewRowEncoder(os.Stdout, json.RowOptions{Lines: true, Columns: []string{"id"}})
	for _, row := range []map[string]any{{"city": "Oslo", "id": 1}, {"id": 2, "city": "Lima", "area": 2672}} {
		if err := enc.EncodeRow(row); err != nil {
			log.Fatal(err)
		}
	}
	if err := enc.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"id":1,"city":"Oslo"}
	// {"id":2,"area":2672,"city":"Lima"}
}

func ExampleConfig_iterators() {
	squares := func(yield func(int) bool) {
		for n := 1; n <= 4; n++ {
			if !yield(n * n) {
				return
			}
		}
	}
	api := json.New(json.Config{Iterators: true, FlushSize: 64 << 10})
	if err := api.NewEncoder(os.Stdout).Encode(map[string]any{"squares": squares}); err != nil {
		log.Fatal(err)
	}
	// Output: {"squares":[1,4,9,16]}
}

func ExampleParse() {
	doc, err := json.Parse([]byte(`{"hello":{"world":["a","b"]},"sizes":{"s":1,"m":2}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(json.Get[string](doc.Root(), ".hello.world.0"))
	for name, size := range doc.Root().Field("sizes").Members() {
		fmt.Printf("%s=%s\n", name, size.Raw())
	}
	_, err = doc.Root().Field("hello").Field("moon").Index(3).Text()
	fmt.Println(errors.Is(err, json.ErrNotFound), err)
	// Output:
	// a <nil>
	// s=1
	// m=2
	// true json: not found: no member "moon" in this object
}

func ExampleDocument_Reset() {
	var doc json.Document
	for _, message := range []string{`{"id":8000000000000000001}`, `{"id":1.5}`} {
		if err := doc.Reset([]byte(message)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(doc.Root().Field("id").Int64())
	}
	// Output:
	// 8000000000000000001 <nil>
	// 0 json: cannot unmarshal number 1.5 into Go value of type int64
}
