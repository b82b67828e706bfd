package jsonpath_test

import (
	"fmt"
	"log"

	"github.com/briskjson/json"
	"github.com/briskjson/json/jsonpath"
)

func Example() {
	doc, err := json.Parse([]byte(`{"books":[{"title":"Emma","price":8.5},{"title":"Ulysses","price":21}]}`))
	if err != nil {
		log.Fatal(err)
	}
	cheap, err := jsonpath.Compile(`$.books[?@.price < 10].title`)
	if err != nil {
		log.Fatal(err)
	}
	for where, title := range cheap.Locate(doc.Root()) {
		fmt.Printf("%s %s\n", where, title.Raw())
	}
	// Output: $['books'][0]['title'] "Emma"
}
