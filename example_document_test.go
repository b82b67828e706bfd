package json_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/briskjson/json"
)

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
