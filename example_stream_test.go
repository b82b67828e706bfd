package json_test

import (
	"errors"
	"fmt"
	"io"
	"log"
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
			fmt.Println("skipping line", bad.Line)
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(entry.Status)
	}
	// Output:
	// 200
	// skipping line 3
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
