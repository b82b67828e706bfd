package json_test

import (
	"errors"
	"fmt"
	"log"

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

func ExampleConfig_constraints() {
	type Guest struct {
		Name  string   `json:"name" minLength:"1" maxLength:"80"`
		Age   *int     `json:"age" minimum:"0" maximum:"130"`
		Cabin string   `json:"cabin" enum:"economy,business"`
		Bags  []string `json:"bags" maxItems:"2"`
	}
	api := json.New(json.Config{Constraints: true, Errors: json.ErrorsAll})
	err := api.Unmarshal([]byte(`{"name": "Ada", "age": 200, "cabin": "first"}`), new(Guest))
	fmt.Println(errors.Is(err, json.ErrConstraint))
	fmt.Println(err)
	// Output:
	// true
	// line 1, column 24, at .age: must be at most 130
	// line 1, column 38, at .cabin: must be one of "economy", "business"
}

func ExampleRest() {
	var request struct {
		Model  string `json:"model"`
		Others json.Rest
	}
	err := json.Unmarshal([]byte(`{"top_p": 0.90, "model": "small", "stop": ["."]}`), &request)
	request.Model = "large"
	out, _ := json.Marshal(request)
	fmt.Println(request.Others[0].Name, string(out), err)
	// Output: top_p {"model":"large","top_p":0.90,"stop":["."]} <nil>
}

func ExampleConfig_tagKey() {
	type User struct {
		Name  string `json:"name" public:"nick"`
		Email string `json:"email" public:"-"`
	}
	api := json.New(json.Config{TagKey: "public"})
	out, _ := api.Marshal(User{"Ada", "ada@example.com"})
	fmt.Println(string(out))
	// Output: {"nick":"Ada"}
}

func ExampleTypeCodec_severalFaults() {
	type Trip struct{ From, To, Guests, Beds int }
	validate := func(t *Trip) (err error) {
		if t.To < t.From {
			err = errors.New("the trip ends before it starts")
		}
		if t.Beds < t.Guests {
			err = errors.Join(err, errors.New("each guest needs a bed"))
		}
		return err
	}
	api := json.New(json.Config{Errors: json.ErrorsAll, Codecs: []json.Codec{json.TypeCodec[Trip]{Validate: validate}}})
	fmt.Println(api.Unmarshal([]byte(`[{"from": 5, "to": 2, "guests": 1}]`), new([]Trip)))
	// Output:
	// line 1, column 2, at .0: the trip ends before it starts
	// line 1, column 2, at .0: each guest needs a bed
}

func ExampleUnion_sharedTypes() {
	type Message interface{}
	type Prompt interface{}
	type Text struct {
		Role string `json:"role"`
		Body string `json:"body"`
	}
	api := json.New(json.Config{Codecs: []json.Codec{
		json.Union("role", map[string]Message{"user": Text{}, "assistant": Text{}}),
		json.Union("role", map[string]Prompt{"system": Text{}}),
	}})
	var chat struct {
		Prompt   Prompt
		Messages []Message
	}
	err := api.Unmarshal([]byte(`{"prompt": {"role": "system"}, "messages": [{"role": "user", "body": "Hi"}]}`), &chat)
	fmt.Println(chat.Prompt.(Text).Role, chat.Messages[0].(Text).Role, err)
	// Output: system user <nil>
}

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
