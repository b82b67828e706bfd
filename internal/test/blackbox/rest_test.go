package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/briskjson/json"
)

// restOf returns the Rest of names and values in turn.
func restOf(texts ...string) json.Rest {
	rest := json.Rest{}
	for i := 0; i < len(texts); i += 2 {
		rest = append(rest, json.Member[json.RawMessage]{Name: texts[i], Value: json.RawMessage(texts[i+1])})
	}
	return rest
}

type openRequest struct {
	Others json.Rest
	Model  string       `json:"model,omitempty"`
	Next   *openRequest `json:"next,omitempty"`
}

func TestRestTakesTheOtherMembersInTheirOrder(t *testing.T) {
	c := json.Config{DisallowUnknownFields: true}
	want := openRequest{restOf("z", `[1, 2]`, "<", `null`, "Others", `"x"`), "m", &openRequest{Others: restOf("b", `1`, "b", `2`)}}
	decodesToEqual(t, c, `{"z":[1, 2],"MODEL":"m","\u003c":null,"next":{"b":1,"b":2},"Others":"x"}`, want)
	encodesTo(t, c, want, `{"model":"m","next":{"b":1,"b":2},"z":[1,2],"\u003c":null,"Others":"x"}`)
	decodesToEqual(t, c, `{}`, openRequest{})
	encodesTo(t, c, openRequest{}, `{}`)
	encodesTo(t, c, openRequest{Others: json.Rest{{Name: "nil"}}}, `{"nil":null}`)
	if value, ok := want.Next.Others.Get("b"); !ok || string(value) != "2" {
		t.Errorf("Get gave %s", value)
	}
	strict := json.New(json.Config{RejectDuplicateNames: true})
	for _, target := range []any{new(openRequest), new(json.Rest)} {
		if err := strict.Unmarshal([]byte(`{"b":1,"b":2}`), target); !errors.Is(err, json.ErrDuplicateName) {
			t.Errorf("%T: got %v", target, err)
		}
	}
}

func TestAnEmbeddedRestDoesNotHideTheOtherFields(t *testing.T) {
	type (
		Inner struct {
			ID int
			json.Rest
		}
		outer struct{ *Inner }
	)
	const text = `{"ID":1,"a":2}`
	v := outer{&Inner{1, restOf("a", "2")}}
	decodesToEqual(t, json.Config{}, text, v)
	encodesTo(t, json.Config{}, []json.Marshaler{v, v.Inner}, "["+text+","+text+"]")
}

func TestRestKeepsWhatTheInputDoesNotName(t *testing.T) {
	stored := openRequest{Others: restOf("a", "1", "b", "2")}
	patched := stored
	if err := json.Unmarshal([]byte(`{"a":3,"c":4}`), &patched); err != nil || !reflect.DeepEqual(patched.Others, restOf("b", "2", "a", "3", "c", "4")) {
		t.Errorf("got %v and %v", patched, err)
	}
	for _, before := range []openRequest{{}, stored} {
		v := before
		if err := json.Unmarshal([]byte(`{"a":3,"c":4,`), &v); err == nil || !reflect.DeepEqual(v, before) {
			t.Errorf("invalid input gave %v and %v", v, err)
		}
	}
	if !reflect.DeepEqual(stored.Others, restOf("a", "1", "b", "2")) {
		t.Errorf("the original of a copy became %v", stored)
	}

	decodesToEqual(t, json.Config{}, `{"next":{"a":1,"b":1},"next":{"a":2},"next":{"a":3}}`, openRequest{Next: &openRequest{Others: restOf("b", "1", "a", "3")}})
}

func TestRestTakesLinearMemoryForARepeatedObject(t *testing.T) {
	const repeats = 5000
	data := []byte(`{`)
	for i := range repeats {
		data = fmt.Appendf(data, `"next":{"%d":1},`, i)
	}
	data = append(data, `"a":1}`...)
	var v openRequest
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := json.Unmarshal(data, &v)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || len(v.Next.Others) != repeats || used > 300*uint64(len(data)) {
		t.Errorf("got %d members and %v, with %d bytes allocated", len(v.Next.Others), err, used)
	}
}

func TestRestMayNotRepeatAFieldOrATag(t *testing.T) {
	c := json.Config{Codecs: []json.Codec{json.Union("type", map[string]any{"open": openRequest{}})}}
	for _, name := range []string{"model", "MODEL", "type"} {
		failsToEncode(t, c, []openRequest{{Others: restOf(name, "1")}}, nil, `has the name of a field or of a union's tag, at .0.`+name)
	}
	failsToEncode(t, c, openRequest{Others: restOf("a", "{")}, nil, "")
	decodesToEqual[any](t, c, `{"a":1,"type":"open"}`, openRequest{Others: restOf("a", "1")})
	c.CaseSensitive = true
	encodesTo(t, c, openRequest{Others: restOf("MODEL", "1")}, `{"type":"open","MODEL":1}`)

	type part any
	c.Codecs = append(c.Codecs, json.Union("kind", map[string]part{"open": openRequest{}}))
	failsToEncode(t, c, openRequest{Others: restOf("kind", "1")}, nil, "of a union's tag")

	type twice struct{ A, B json.Rest }
	failsToEncode(t, c, twice{}, nil, "both take the other members")
}

func TestRestIsAnOrderedObjectAnywhereElse(t *testing.T) {
	type holder struct {
		Named json.Rest `json:"named"`
		List  []json.Rest
	}
	const text = `{"named":{"z":1,"a":{"y":2,"b":3}},"List":[null,{}]}`
	want := holder{restOf("z", "1", "a", `{"y":2,"b":3}`), []json.Rest{nil, {}}}
	decodesToEqual(t, json.Config{}, text, want)
	encodesTo(t, json.Config{}, want, text)
	encodesTo(t, json.Config{NilAsEmpty: true}, json.Rest(nil), `{}`)
	faultsAt[holder](t, json.Config{}, `{"named":[]}`, "/named")

	var got holder
	err := stdjson.Unmarshal([]byte(text), &got)
	if out, _ := stdjson.Marshal(got); err != nil || string(out) != text {
		t.Errorf("encoding/json gave %s and %v", out, err)
	}
}
