package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// faultsAt checks that every way of decoding text into a T under ErrorsAll finds faults at exactly the given pointers.
func faultsAt[T any](t *testing.T, c json.Config, text string, want ...string) {
	t.Helper()
	c.Errors = json.ErrorsAll
	for _, c.RejectDuplicateNames = range []bool{false, true} {
		if c.RejectDuplicateNames && !json.New(c).Valid([]byte(text)) {
			continue
		}
		decodeEveryWay(json.New(c), text, func(way string, _ T, err error) {
			t.Helper()
			if got := pointersIn(err); !slices.Equal(got, want) || (err == nil) != (len(want) == 0) {
				t.Errorf("%s of %.200s: got faults at %q, want %q: %v", way, text, got, want, err)
			}
		})
	}
}

func pointersIn(err error) (pointers []string) {
	for _, f := range faultsOf(err) {
		pointers = append(pointers, f.Pointer())
	}
	return pointers
}

type (
	Keyed struct {
		Key string `json:"key,required"`
	}
	boxOf[T any] struct {
		Content T `json:"content,required"`
	}
	signup struct {
		ID int `json:"id,required"`
		*Keyed
		Friend *boxOf[string]          `json:"friend"`
		Home   boxOf[bool]             `json:"home"`
		List   []boxOf[float64]        `json:"list"`
		Map    map[string]boxOf[[]int] `json:"map"`
	}
)

func TestRequiredMembersAreMissedEverywhere(t *testing.T) {
	required := json.Config{Required: true}
	for text, want := range map[string][]string{
		`{"id":0,"key":""}`:                           nil,
		`{"KEY":"","Id":0}`:                           nil,
		`{"id":1,"id":null,"key":""}`:                 nil,
		`{"id":1,"key":"","friend":null,"home":null}`: nil,
		`null`:                              {"/id", "/key"},
		`{}`:                                {"/id", "/key"},
		`{"other":1}`:                       {"/id", "/key"},
		`{"id":null,"key":null}`:            {"/id", "/key"},
		`{"id":"","key":""}`:                {"/id"},
		`{"friend":{},"home":{ },"key":""}`: {"/friend/content", "/home/content", "/id"},
		`{"id":1,"key":"","list":[{"content":1},{},null,{"content":null}]}`:  {"/list/1/content", "/list/2/content", "/list/3/content"},
		`{"id":1,"key":"","map":{"a/":{"content":null},"b":{"content":[]}}}`: {"/map/a~1/content"},
		`{"id":1,"key":"","map":{"a":{"content":[1],"content":null}}}`:       {"/map/a/content"},
	} {
		faultsAt[signup](t, required, text, want...)
	}
	faultsAt[boxOf[*int]](t, required, `{"content":null}`)
	faultsAt[boxOf[any]](t, required, `{"content":null}`)
	faultsAt[boxOf[json.Optional[int]]](t, required, `{"content":null}`)
	faultsAt[boxOf[json.Optional[int]]](t, required, `{}`, "/content")
	faultsAt[boxOf[json.RawMessage]](t, required, `{"content":null}`, "/content")
	faultsAt[signup](t, json.Config{}, `{}`)
}

func TestNullPassesNoRequiredMemberOver(t *testing.T) {
	c := figures(false)
	faultsAt[map[string]Keyed](t, c, `{"a":null}`, "/a/key")
	faultsAt[[][2]Keyed](t, c, `[null,[{"key":""}],[null,{"key":""}]]`, "/0", "/1", "/2/0/key")
	faultsAt[struct{ Pair [2]Keyed }](t, c, `{"Pair":null}`)
	faultsAt[[]*Keyed](t, c, `[null]`)
	faultsAt[boxOf[figure]](t, c, `{"content":null}`, "/content")
	faultsAt[boxOf[figure]](t, c, `{"content":{"type":"square"},"content":null}`, "/content")
	faultsAt[boxOf[*figure]](t, c, `{"content":null}`)

	type quoted struct {
		Int     int64  `json:",string,required"`
		Bool    bool   `json:",string,required"`
		Text    string `json:",string,required"`
		Pointer *int   `json:",string,required"`
	}
	faultsAt[quoted](t, c, `{"Int":"null","Bool":"\u006eull","Text":"null","Pointer":"null"}`, "/Int", "/Bool", "/Text")
	faultsAt[quoted](t, c, `{"Int":"1","Bool":"true","Text":"\"null\"","Pointer":"1"}`)
}

// A selfRead has a method that knows nothing of Config.Required.
type selfRead struct {
	ItemID int `json:",required"`
}

func (s *selfRead) UnmarshalJSON(data []byte) error {
	type plain selfRead
	return stdjson.Unmarshal(data, (*plain)(s))
}

func TestRequiredHoldsAroundMethodsAndInsideCodecs(t *testing.T) {
	c := json.Config{Required: true, FieldName: json.SnakeCase}
	faultsAt[[]selfRead](t, c, `[{"ItemID":1},{},null,{"itemid":null}]`, "/1/item_id", "/2/item_id", "/3/item_id")
	faultsAt[struct{ selfRead }](t, c, `{}`, "/item_id")
	faultsAt[struct{ Member selfRead }](t, c, `{"member":null}`)

	c.Codecs = []json.Codec{json.TypeCodec[Keyed]{Decode: func(src json.Value, v *Keyed) error {
		type plain Keyed
		return src.Decode((*plain)(v))
	}}}
	faultsAt[[]Keyed](t, c, `[null]`, "/0/key")
	faultsAt[struct{ Member Keyed }](t, c, `{"member":null}`)
}

func TestAMissingMemberHasItsPathAndTheOffsetOfItsObject(t *testing.T) {
	data := []byte("{\"id\":1,\"key\":\"\",\n \"home\": {}}")
	const placed = `line 2, column 10, at .home.content: required member "content" is missing`
	for mode, want := range map[json.ErrorMode]string{
		json.ErrorsStandard: `json: required member "content" is missing, at .home.content (offset 27)`,
		json.ErrorsPlaced:   placed,
		json.ErrorsAll:      placed,
	} {
		err := json.New(json.Config{Required: true, Errors: mode}).Unmarshal(data, new(signup))
		at := faultsOf(json.Explain(data, err))
		if !errors.Is(err, json.ErrRequired) || err.Error() != want || len(at) != 1 || at[0].Offset != 27 || at[0].Path != ".home.content" {
			t.Errorf("got %v, explained as %v", err, at)
		}
	}
}

func TestRequiredHoldsForAnyNumberOfFields(t *testing.T) {
	api, source := json.New(json.Config{Required: true, Errors: json.ErrorsAll}), random.New(16)
	for _, count := range []int{63, 64, 65, 130, 600} {
		fields := make([]reflect.StructField, count)
		for i := range fields {
			fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: `json:",required"`}
		}
		for round := range 20 {
			var members, want []string
			for i := range count {
				switch {
				case round == 0 || i != count-round && !source.OneIn(40):
					members = append(members, fmt.Sprintf(`"F%d":1`, i))
					continue
				case source.OneIn(2):
					members = append(members, fmt.Sprintf(`"F%d":null`, i))
				}
				want = append(want, fmt.Sprint("/F", i))
			}
			source.Shuffle(len(members), reflect.Swapper(members))
			err := api.Unmarshal([]byte("{"+strings.Join(members, ",")+"}"), reflect.New(reflect.StructOf(fields)).Interface())
			if got := pointersIn(err); !slices.Equal(got, want) {
				t.Fatalf("%d fields: got %v, want %v", count, got, want)
			}
		}
	}
}
