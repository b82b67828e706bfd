package json_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/briskjson/json"
)

func ExampleElements() {
	type User struct{ Name string }
	file := strings.NewReader(`{"meta": {}, "data": {"users": [{"name": "a"}, {"name": "b"}]}}`)
	for user, err := range json.Elements[User](json.NewDecoder(file), ".data.users") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(user.Name)
	}
	// Output:
	// a
	// b
}

func ExampleElements_pages() {
	file := strings.NewReader(`{"pages": [{"items": [1, 2]}, {"items": []}, {"items": [3]}]}`)
	for item, err := range json.Elements[int](json.NewDecoder(file), ".pages[].items") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(item)
	}
	// Output:
	// 1
	// 2
	// 3
}

// readPage hands each item of a response to use, and returns the cursor for the next page.
func readPage(body io.Reader, use func(item string)) (cursor string, err error) {
	dec := json.NewDecoder(body)
	if open, err := dec.Token(); open != json.Delim('{') {
		return "", cmp.Or(err, errors.New("the response is not an object"))
	}
	for {
		name, err := dec.Token()
		switch {
		case errors.Is(err, io.EOF):
			err = io.ErrUnexpectedEOF
		case name == json.Delim('}'):
			return cursor, nil
		case name == "items":
			for item, err := range json.Elements[string](dec, "") {
				if err != nil {
					return "", err
				}
				use(item)
			}
		case name == "next":
			err = dec.Decode(&cursor)
		case err == nil:
			err = dec.Skip()
		}
		if err != nil {
			return "", err
		}
	}
}

func ExampleElements_cursor() {
	body := strings.NewReader(`{"items": ["a", "b"], "total": 9, "next": "page-2"}`)
	fmt.Println(readPage(body, func(item string) { fmt.Println(item) }))
	// Output:
	// a
	// b
	// page-2 <nil>
}

func ExampleMembers() {
	type Package struct{ Version string }
	file := strings.NewReader(`{"packages": {"left-pad": {"version": "1.3.0"}, "ms": {"version": "2.1.3"}}}`)
	for member, err := range json.Members[Package](json.NewDecoder(file), ".packages") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(member.Name, member.Value.Version)
	}
	// Output:
	// left-pad 1.3.0
	// ms 2.1.3
}

func ExampleRowEncoder_EncodeValues() {
	enc := json.NewRowEncoder(os.Stdout, json.RowOptions{Columns: []string{"id", "city"}})
	for _, cells := range [][]any{{1, "Oslo"}, {2, nil}} {
		if err := enc.EncodeValues(cells...); err != nil {
			log.Fatal(err)
		}
	}
	if err := enc.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: [{"id":1,"city":"Oslo"},{"id":2,"city":null}]
}

func ExampleValues() {
	for list, err := range json.Values[[]int](json.NewDecoder(strings.NewReader("[1] [2,\n3]"))) {
		fmt.Println(list, err)
	}
	// Output:
	// [1] <nil>
	// [2 3] <nil>
}

func ExampleLines() {
	type Entry struct{ Status int }
	file := strings.NewReader("{\"status\":200}\r\n\n{\"status\":\n{\"status\":404}")
	for entry, err := range json.Lines[Entry](file, json.LineOptions{Workers: 4}) {
		if bad, ok := errors.AsType[*json.LineError](err); ok {
			fmt.Printf("skipping line %d: %s\n", bad.Line, bad.Text)
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(entry.Status)
	}
	// Output:
	// 200
	// skipping line 3: {"status":
	// 404
}

func ExampleDecoder_Find() {
	dec := json.NewDecoder(strings.NewReader(`{"pages": [{"ids": [1]}, {"ids": [[0, 0], 2, 3]}]}`))
	if err := dec.Find(".pages.1.ids.0"); err != nil {
		log.Fatal(err)
	}
	if err := dec.Skip(); err != nil {
		log.Fatal(err)
	}
	var id int
	err := dec.Decode(&id)
	fmt.Println(id, err)
	// Output: 2 <nil>
}

func ExampleDecoder_NextToken() {
	dec := json.NewDecoderBuffer(strings.NewReader(`{"caf\u00e9": [1.50, null]}`), make([]byte, 64<<10))
	for {
		token, err := dec.NextToken()
		if err == nil && token[0] == '"' {
			token, err = json.AppendUnquote(token[:0], token)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("<%s>", token)
	}
	// Output: <{><café><[><1.50><null><]><}>
}

func ExampleScanner() {
	scanner := json.NewScanner(strings.NewReader(`{"a": [1, true]}`))
	for token := scanner.Next(); token != nil; token = scanner.Next() {
		fmt.Printf("%s ", token)
	}
	fmt.Println(scanner.Err())
	// Output: { "a" : [ 1 , true ] } <nil>
}

func ExampleConfig_workers() {
	api := json.New(json.Config{Workers: runtime.GOMAXPROCS(0)})
	type Export struct{ Users []struct{ Name string } }
	data := []byte(`{"Users":[` + strings.Repeat(`{"Name":"ann"},`, 99_999) + `{"Name":"bob"}]}`)
	var export Export
	if err := api.Unmarshal(data, &export); err != nil {
		log.Fatal(err)
	}
	again, err := api.Marshal(export)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(export.Users), export.Users[99_999].Name, bytes.Equal(again, data))
	// Output: 100000 bob true
}

func ExampleDecoder_TextReader() {
	dec := json.NewDecoder(strings.NewReader(`{"name": "a.txt", "content": "aGVsbG8K"}`))
	if err := dec.Find(".content"); err != nil {
		log.Fatal(err)
	}
	text, err := dec.TextReader()
	if err != nil {
		log.Fatal(err)
	}
	if _, err := io.Copy(os.Stdout, base64.NewDecoder(base64.StdEncoding, text)); err != nil {
		log.Fatal(err)
	}
	// Output: hello
}

func ExampleWriter_TextWriter() {
	file := strings.NewReader("hello\n")
	w := json.NewWriter(os.Stdout)
	w.BeginObject()
	w.Name("content")
	text := w.TextWriter()
	encoder := base64.NewEncoder(base64.StdEncoding, text)
	if _, err := io.Copy(encoder, file); err != nil {
		log.Fatal(err)
	}
	if err := cmp.Or(encoder.Close(), text.Close()); err != nil {
		log.Fatal(err)
	}
	w.EndObject()
	if err := w.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output: {"content":"aGVsbG8K"}
}
