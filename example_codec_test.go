package json_test

import (
	"fmt"
	"log"
	"net/url"
	"os"

	"github.com/briskjson/json"
)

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
