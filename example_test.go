package json_test

import (
	"fmt"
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
