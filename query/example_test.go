package query_test

import (
	"fmt"
	"log"

	"github.com/briskjson/json/query"
)

func ExampleGet() {
	body := []byte(`{"items":[{"id":1},{"id":2}]}`)
	fmt.Println(query.Get[int](body, "items.0.id"))
	fmt.Println(query.Get[int](body, "items.2.id"))
	// Output:
	// 1 <nil>
	// 0 json: not found: no "2" for "items.2" of the path "items.2.id"
}

func ExampleMany() {
	values, err := query.Many([]byte(`{"level":"warn","user":{"id":7}}`), "user.id", "trace", "level")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %v %s\n", values[0], values[1] == nil, values[2])
	// Output: 7 true "warn"
}

func ExampleEach() {
	body := []byte(`{"items":[{"id":1},{"id":2}]}`)
	sum := 0
	err := query.Each(body, "items", func(item []byte) error {
		id, err := query.Get[int](item, "id")
		sum += id
		return err
	})
	fmt.Println(sum, err)
	// Output: 3 <nil>
}

func ExampleSet() {
	edited, err := query.Set([]byte(`{"price": 1.50}`), "stock.count", 3)
	fmt.Println(string(edited), err)
	// Output: {"price": 1.50, "stock": {"count": 3}} <nil>
}

func ExampleDelete() {
	edited, err := query.Delete([]byte(`{"user": "ann", "token": "abc"}`), "token")
	fmt.Println(string(edited), err)
	// Output: {"user": "ann"} <nil>
}
