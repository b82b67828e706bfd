package json_test

import (
	"fmt"
	"log"

	"github.com/briskjson/json"
)

func ExampleSchema() {
	type Forecast struct {
		City string `json:"city,required" minLength:"1" doc:"Its name in English"`
		Days uint8  `json:"days" maximum:"14"`
	}
	api := json.New(json.Config{Required: true, Constraints: true, DisallowUnknownFields: true})
	schema, err := json.Schema[Forecast](api)
	if err != nil {
		log.Fatal(err)
	}
	var keywords json.Rest
	if err := json.Unmarshal(schema, &keywords); err != nil {
		log.Fatal(err)
	}
	for _, k := range keywords {
		fmt.Printf("%s: %s\n", k.Name, k.Value)
	}
	// Output:
	// $schema: "https://json-schema.org/draft/2020-12/schema"
	// type: "object"
	// properties: {"city":{"description":"Its name in English","type":"string","minLength":1},"days":{"type":["integer","null"],"minimum":0,"maximum":14}}
	// required: ["city"]
	// additionalProperties: false
}
