package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

// withTag returns a pointer to a struct whose one field, V, has the type of example and the given tag.
func withTag(example any, tag string) any {
	return reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeOf(example), Tag: reflect.StructTag(tag)}})).Interface()
}

func TestConstraintsHoldUpToTheirLimits(t *testing.T) {
	api := json.New(json.Config{Constraints: true, Errors: json.ErrorsAll})
	for _, c := range []struct {
		example        any
		tag            string
		good, bad, why string // Good and bad are lists with spaces between the values.
	}{
		{0, `maximum:"130"`, `130 -5 null`, `131`, "must be at most 130"},
		{int8(0), `minimum:"-1.5"`, `-1 127`, `-2 -128`, "must be at least -1.5"},
		{uint16(0), `exclusiveMinimum:"-1" exclusiveMaximum:"1e2"`, `0 99`, `100`, "must be less than 1e2"},
		{int64(0), `exclusiveMinimum:"9007199254740992"`, `9007199254740993`, `9007199254740992`, "must be greater than 9007199254740992"},
		{uint64(0), `maximum:"1e30" minimum:"18446744073709551615"`, `18446744073709551615`, `0`, "must be at least 18446744073709551615"},
		{int32(0), `minimum:"1e30"`, ``, `2147483647`, "must be at least 1e30"},
		{float32(0), `maximum:"0.1"`, `0.1`, `0.1000001`, "must be at most 0.1"},
		{0.0, `exclusiveMinimum:"0"`, `5e-324`, `0 -0`, "must be greater than 0"},
		{0.0, `json:",string" maximum:"1"`, `"1" "null"`, `"2"`, "must be at most 1"},
		{json.Number(""), `maximum:"1"`, `1.0 -1e999`, `1.00000000000000000001 1e999999999999`, "must be at most 1"},
		{new(*int), `minimum:"1"`, `1 null`, `0`, "must be at least 1"},
		{json.Optional[*time.Duration]{}, `minimum:"1"`, `1 null`, `0`, "must be at least 1"},
		{"", `minLength:"2"`, `"ab" "😀é" null`, `"" "😀" "\u00e9"`, "must have at least 2 characters"},
		{"", `maxLength:"1"`, `"\ud83d\ude00"`, `"ab"`, "must have at most 1 character"},
		{"", `pattern:"b+$"`, `"abb"`, `"ba"`, "must match the pattern b+$"},
		{"", `enum:"a,b"`, `"a" "\u0062"`, `"A" ""`, `must be one of "a", "b"`},
		{0, `enum:"1, -2"`, `1 -2`, `2`, `must be one of 1, -2`},
		{false, `enum:"true"`, `true`, `false`, `must be one of true`},
		{slog.Level(0), `enum:"INFO,WARN"`, `"WARN"`, `"ERROR"`, `must be one of "INFO", "WARN"`},
		{"", `doc:"a \"maximum\": 1" x-enum:"a" minLength:"4"`, `"abcd"`, `"😀😀😀"`, "must have at least 4 characters"},
		{netip.Addr{}, `pattern:"^10\\."`, `"10.0.0.1"`, `"11.0.0.1"`, `must match the pattern ^10\.`},
		{[]byte{}, `maxLength:"4"`, `"YWJj"`, `"YWJjZA=="`, "must have at most 4 characters"},
		{[]byte{}, `maxLength:"4"`, ``, `[1,2,3,4,5]`, "must be a string"},
		{[]int{}, `minItems:"1" maxItems:"2"`, `[1] [1,2] null`, `[]`, "must have at least 1 element"},
		{[2]int{}, `maxItems:"2"`, `[1,2]`, `[1,2,3]`, "must have at most 2 elements"},
	} {
		for _, value := range strings.Fields(c.good) {
			if err := api.Unmarshal([]byte(`{"V":`+value+`}`), withTag(c.example, c.tag)); err != nil {
				t.Errorf("%T with %s refuses %s: %v", c.example, c.tag, value, err)
			}
		}
		for value := range strings.FieldsSeq(c.bad) {
			data := []byte(`{"V":` + value + `}`)
			if err := api.Unmarshal(data, withTag(c.example, c.tag)); !errors.Is(err, json.ErrConstraint) || err.Error() != "line 1, column 6, at .V: "+c.why {
				t.Errorf("%T with %s gives %v for %s", c.example, c.tag, err, value)
			}
			if err := json.Unmarshal(data, withTag(c.example, c.tag)); err != nil {
				t.Errorf("the zero Config gives %v for %s", err, value)
			}
		}
		if err := api.Unmarshal([]byte(`{}`), withTag(c.example, c.tag)); err != nil {
			t.Errorf("%T with %s may not be absent: %v", c.example, c.tag, err)
		}
	}
}

func TestATagThatCannotApplyFailsTheFirstUse(t *testing.T) {
	api := json.New(json.Config{Constraints: true})
	for tag, example := range map[string]any{
		`minimum:"1"`: "", `minimum:"one"`: 0, `maximum:"1"`: time.Time{}, `exclusiveMinimum:"1"`: []int{}, `exclusiveMaximum:"1"`: new(any),
		`minLength:"1"`: 0, `maxLength:"-1"`: "", `maxLength:"1"`: json.RawMessage{}, `pattern:"("`: "", `minItems:"1"`: map[string]int{},
		`maxItems:"1.5"`: []int{}, `maxItems:"1"`: json.Rest{}, `enum:""`: "", `enum:"1,a"`: 0, `enum:"256"`: uint8(0), `enum:"a"`: struct{}{},
	} {
		target := withTag(example, tag)
		_, written := api.Marshal(target)
		read := api.Unmarshal([]byte(`[]`), reflect.New(reflect.SliceOf(reflect.TypeOf(target))).Interface())
		for _, err := range []error{written, read} {
			if !strings.Contains(fmt.Sprint(err), "the tag "+tag+" cannot apply to the field V") || errors.Is(err, json.ErrConstraint) {
				t.Errorf("%T with %s gives %v", example, tag, err)
			}
		}
	}
}

func TestAMalformedTagIsNotPassedOver(t *testing.T) {
	api := json.New(json.Config{Constraints: true})
	for _, tag := range []string{`pattern:"^\d+$"`, `maxLength:3`, `json:"v",maxLength:"3"`, `maxLength: "3"`, `json:v enum:"a"`, `minLength="1"`} {
		if err := api.Unmarshal([]byte(`{}`), withTag("", tag)); !strings.Contains(fmt.Sprint(err), "of the field V of struct") {
			t.Errorf("%s gives %v", tag, err)
		}
	}
}

func TestEnumListsTheNamesThatACodecReads(t *testing.T) {
	type task struct {
		Every time.Duration `enum:"1h,24h"`
		Pause time.Duration `enum:"0,1000000000"`
	}
	c := json.Config{Constraints: true, Codecs: []json.Codec{codecs.DurationText()}}
	faultsAt[[]task](t, c, `[{"Every":"1h","Pause":"1s"},{"Every":"2h","Pause":"2s"}]`, "/1/Every", "/1/Pause")
}

// A selfChecked has a method that knows nothing of Config.Constraints.
type selfChecked struct {
	Age int `maximum:"130"`
}

func (s *selfChecked) UnmarshalJSON(data []byte) error {
	type plain selfChecked
	return stdjson.Unmarshal(data, (*plain)(s))
}

func TestConstraintsWorkWithTheOtherChecks(t *testing.T) {
	type (
		Guest struct {
			Name string `json:"name,required" minLength:"2" pattern:"^[A-Z]"`
		}
		party struct {
			*Guest
			Guests []Guest `maxItems:"1"`
			Port   port    `maximum:"9999"`
			Self   selfChecked
		}
	)
	c := json.Config{Constraints: true, Required: true, Codecs: hooked.Codecs}
	faultsAt[party](t, c, `{"name":"a","Guests":[{},{"name":1}],"Port":10000,"Self":{"Age":131}}`,
		"/name", "/name", "/Guests/0/name", "/Guests/1/name", "/Guests", "/Port", "/Self/Age")

	const text = `{"name":"a","Guests":[{"name":"Ada"},{"name":"Bob"}]}`
	for cut := range len(text) + 1 {
		complete, err := json.New(c).UnmarshalPartial([]byte(text[:cut]), new(party))
		if errors.Is(err, json.ErrConstraint) != complete || !complete && err != nil {
			t.Errorf("%s gave %v", text[:cut], err)
		}
	}
}
