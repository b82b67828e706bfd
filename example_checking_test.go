package json_test

import (
	"errors"
	"fmt"

	"github.com/briskjson/json"
)

func ExampleConfig_required() {
	type Order struct {
		ID    int `json:"id,required"`
		Items []struct {
			SKU   string `json:"sku,required"`
			Count int    `json:"count"`
		} `json:"items"`
	}
	api := json.New(json.Config{Required: true, Errors: json.ErrorsAll})
	err := api.Unmarshal([]byte(`{"items": [{"count": "two"}]}`), new(Order))
	faults, _ := errors.AsType[json.ErrorList](err)
	for _, f := range faults {
		fmt.Println(f.Pointer(), f.Err)
	}
	// Output:
	// /items/0/count expected an integer, found a string
	// /items/0/sku required member "sku" is missing
	// /id required member "id" is missing
}

func ExampleSnakeCase() {
	api := json.New(json.Config{FieldName: json.SnakeCase})
	out, _ := api.Marshal(struct{ UserID, HTTPPort int }{7, 80})
	fmt.Println(string(out))
	// Output: {"user_id":7,"http_port":80}
}

func ExampleTypeCodec_defaultAndValidate() {
	type Page struct{ Size, Number int }
	api := json.New(json.Config{Errors: json.ErrorsPlaced, Codecs: []json.Codec{json.TypeCodec[Page]{
		Default: func(p *Page) { p.Size = 20 },
		Validate: func(p *Page) error {
			if p.Size > 100 {
				return errors.New("a page has at most 100 rows")
			}
			return nil
		},
	}}})
	var pages []Page
	err := api.Unmarshal([]byte(`[{"number": 3}, {"size": 500}]`), &pages)
	fmt.Println(pages[0], err)
	// Output: {20 3} line 1, column 17, at .1: a page has at most 100 rows
}

func ExampleOptional() {
	var patch struct {
		Name  json.Optional[string] `json:"name,omitzero"`
		Phone json.Optional[string] `json:"phone,omitzero"`
		Age   json.Optional[int]    `json:"age,omitzero"`
	}
	err := json.Unmarshal([]byte(`{"name": "Ada", "phone": null}`), &patch)
	name, hasName := patch.Name.Get()
	fmt.Println(name, hasName, patch.Phone.Null, patch.Age.Present, err)
	// Output: Ada true true false <nil>
}

func ExampleUnion() {
	type Shape interface{}
	type Circle struct{ Radius int }
	type Rect struct{ Width, Height int }
	api := json.New(json.Config{Codecs: []json.Codec{
		json.Union("type", map[string]Shape{"circle": Circle{}, "rect": &Rect{}}),
	}})
	var shapes []Shape
	err := api.Unmarshal([]byte(`[{"radius": 2, "type": "circle"}, {"type": "rect", "width": 3}]`), &shapes)
	out, _ := api.Marshal(shapes)
	fmt.Println(shapes[0].(Circle).Radius, string(out), err)
	// Output: 2 [{"type":"circle","Radius":2},{"type":"rect","Width":3,"Height":0}] <nil>
}

func ExampleUnmarshalPartial() {
	var args struct {
		Cities []string `json:"cities"`
		Days   int      `json:"days"`
	}
	var arrived []byte
	for _, piece := range []string{`{"cities": ["Oslo", "Li`, `ma"], "days": 1`, `4}`} {
		arrived = append(arrived, piece...)
		complete, err := json.UnmarshalPartial(arrived, &args)
		fmt.Println(args, complete, err)
	}
	// Output:
	// {[Oslo Li] 0} false <nil>
	// {[Oslo Lima] 0} false <nil>
	// {[Oslo Lima] 14} true <nil>
}
