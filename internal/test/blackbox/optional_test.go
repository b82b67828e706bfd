package json_test

import (
	stdjson "encoding/json"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

type amendment struct {
	Name  json.Optional[string]     `json:"name,omitzero"`
	Count json.Optional[big.Int]    `json:"count"`
	Next  json.Optional[*amendment] `json:"next,omitzero"`
	List  []json.Optional[[]int]    `json:"list,omitempty"`
}

func TestOptionalIsTheSameHereAndInEncodingJSON(t *testing.T) {
	null := json.Optional[big.Int]{Present: true, Null: true}
	for text, want := range map[string]amendment{
		`{"count":null}`:                       {Count: null},
		`{"name":null,"count":12}`:             {Name: json.Optional[string]{Present: true, Null: true}, Count: json.Some(*big.NewInt(12))},
		`{"name":"\u003c","count":null}`:       {Name: json.Some("<"), Count: null},
		`{"count":null,"next":{"count":null}}`: {Count: null, Next: json.Some(&amendment{Count: null})},
		`{"count":null,"list":[[1],null]}`:     {Count: null, List: []json.Optional[[]int]{json.Some([]int{1}), {Present: true, Null: true}}},
	} {
		decodesToEqual(t, json.Config{}, text, want)
		encodesTo(t, json.Config{}, want, text)
		encodesTo(t, json.Config{}, &want, text)
		var got amendment
		err := stdjson.Unmarshal([]byte(text), &got)
		if out, _ := stdjson.Marshal(want); err != nil || !reflect.DeepEqual(got, want) || string(out) != text {
			t.Errorf("encoding/json made %+v and %s of %s: %v", got, out, text, err)
		}
	}
	decodesToEqual(t, json.Config{}, `{"name":"a","name":null}`, amendment{Name: json.Optional[string]{Present: true, Null: true}})
	decodesToEqual(t, json.Config{}, `{"name":null,"name":"a"}`, amendment{Name: json.Some("a")})
	encodesTo(t, json.Config{}, amendment{}, `{}`)
	for o, want := range map[json.Optional[int]]bool{{}: false, {Present: true, Null: true}: false, json.Some(0): true} {
		if _, ok := o.Get(); ok != want {
			t.Errorf("Get of %+v gave %t", o, ok)
		}
	}
}

func TestSettingsAndCodecsReachInsideAnOptional(t *testing.T) {
	type inside struct {
		DueDay time.Time `json:",required"`
		Any    any
		List   []int
	}
	c := json.Config{
		Codecs: []json.Codec{codecs.TimeLayout(time.DateOnly)}, FieldName: json.SnakeCase, Required: true,
		Numbers: json.NumbersInt64, NilAsEmpty: true, DisallowUnknownFields: true,
	}
	v := []*json.Optional[inside]{new(json.Some(inside{DueDay: time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), Any: int64(1)}))}
	decodesToEqual(t, c, `[{"due_day":"2026-01-02","any":1}]`, v)
	encodesTo(t, c, v, `[{"due_day":"2026-01-02","any":1,"list":[]}]`)
	faultsAt[[]json.Optional[inside]](t, c, `[null,{"x":1,"list":[""]}]`, "/1/x", "/1/list/0", "/1/due_day")
}

func TestASyntaxErrorLeavesAnOptionalAsItWas(t *testing.T) {
	for _, before := range []amendment{{}, {Name: json.Some("a")}} {
		v := before
		if err := json.Unmarshal([]byte(`{"name":null,"next":{"name":"b"},]`), &v); err == nil || !reflect.DeepEqual(v, before) {
			t.Errorf("got %+v and %v", v, err)
		}
	}
}
