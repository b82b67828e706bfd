package json_test

import (
	"encoding"
	stdjson "encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

// A Login has members, and a Passcode has methods. Both have a codec that hides their text.
type (
	Login    struct{ Password string }
	Passcode struct{ text string }
	apiKey   string
)

func (p Passcode) MarshalText() ([]byte, error)     { return []byte(p.text), nil }
func (p *Passcode) UnmarshalText(text []byte) error { p.text = string(text); return nil }

// byInitial returns the codec that writes the first letter of a T's text, and reads a text in lower case.
func byInitial[T any](text func(*T) *string) json.Codec {
	return json.TypeCodec[T]{
		Encode: func(w *json.Writer, v *T) error { w.Text((*text(v))[:1] + "*"); return nil },
		Decode: func(src json.Value, v *T) error {
			s, err := src.Text()
			*text(v) = strings.ToLower(s)
			return err
		},
	}
}

var masking = json.Config{Codecs: []json.Codec{
	byInitial(func(l *Login) *string { return &l.Password }),
	byInitial(func(p *Passcode) *string { return &p.text }),
	byInitial(func(k *apiKey) *string { return (*string)(k) }),
	codecs.UnixSeconds(),
}}

type (
	Inheriting struct {
		Passcode
		Lost int
	}
	inheritingAny[T any] struct{ Passcode }
	overriding           struct{ Passcode }
	overridingAny[T any] struct{ Passcode }
)

func (overriding) MarshalText() ([]byte, error)        { return []byte("own"), nil }
func (*overriding) UnmarshalText([]byte) error         { return nil }
func (overridingAny[T]) MarshalText() ([]byte, error)  { return []byte("own"), nil }
func (*overridingAny[T]) UnmarshalText(_ []byte) error { return nil }

func TestAStructThatStandsForAnEmbeddedTypeUsesItsCodec(t *testing.T) {
	type local struct{ *Inheriting }
	code, login := Passcode{"secret"}, Login{"secret"}
	for _, v := range []any{
		struct{ Login }{login}, struct{ *Login }{&login}, &struct{ Passcode }{code}, Inheriting{Passcode: code},
		&local{&Inheriting{Passcode: code}}, inheritingAny[int]{code}, struct{ encoding.TextMarshaler }{code},
	} {
		encodesTo(t, masking, v, `"s*"`)
	}
	encodesTo(t, masking, []encoding.TextMarshaler{Inheriting{Passcode: code}, &Inheriting{Passcode: code}}, `["s*","s*"]`)
	encodesTo(t, masking, []any{local{}, struct{ time.Time }{time.Unix(5, 0)}}, `[null,5]`)
	encodesTo(t, masking, []any{overriding{code}, &overriding{code}, overridingAny[int]{code}}, `["own","own","own"]`)

	decodesToEqual(t, masking, `"SECRET"`, struct{ Login }{login})
	decodesToEqual(t, masking, `["SECRET",null]`, []local{{&Inheriting{Passcode: code}}, {}})
	decodesToEqual(t, masking, `"SECRET"`, inheritingAny[int]{code})
	decodesToEqual(t, masking, `5`, struct{ time.Time }{time.Unix(5, 0).UTC()})
	decodesToEqual(t, masking, `"SECRET"`, overriding{})
	decodesToEqual(t, masking, `"SECRET"`, overridingAny[int]{})
}

func TestMembersOfATypeWithACodecAreNeverMerged(t *testing.T) {
	type User struct {
		Name string
		Login
	}
	type viaPointer struct {
		Name string
		*Login
	}
	type named struct {
		Name  string
		Login `json:"login"`
	}
	for _, v := range []any{User{}, &viaPointer{Login: new(Login)}, struct{ User }{}, []any{User{}}} {
		failsToEncode(t, masking, v, nil, "Login cannot apply")
	}
	encodesTo(t, masking, named{"a", Login{"secret"}}, `{"Name":"a","login":"s*"}`)
	faultsAt[[]User](t, masking, `[null,{"Password":"X"}]`, "/1")
	faultsAt[viaPointer](t, masking, `{}`, "")

	onlyChecks := json.Config{Codecs: []json.Codec{json.TypeCodec[Login]{Validate: func(*Login) error { return nil }}}}
	encodesTo(t, onlyChecks, User{}, `{"Name":"","Password":""}`)
	decodesToEqual(t, onlyChecks, `{"Password":"X"}`, User{Login: Login{"X"}})
}

func TestACodecNamesTheKeysOfItsType(t *testing.T) {
	code, at := Passcode{"b-secret"}, time.Unix(5, 0).UTC()
	encodesTo(t, masking, map[apiKey]int{"b-secret": 2, "<-secret": 1}, `{"\u003c*":1,"b*":2}`)
	encodesTo(t, masking, map[Login]apiKey{{"b-secret"}: "c-secret"}, `{"b*":"c*"}`)
	encodesTo(t, masking, map[time.Time]bool{at: true}, `{"5":true}`)
	encodesTo(t, masking, map[overriding]int{{code}: 1}, `{"own":1}`)
	encodesTo(t, masking, map[encoding.TextMarshaler]int{code: 1, overriding{}: 2}, `{"b*":1,"own":2}`)
	for _, v := range []any{map[*Passcode]int{&code: 1}, map[Inheriting]int{{Passcode: code}: 1}} {
		encodesTo(t, masking, v, `{"b*":1}`)
	}
	failsToEncode(t, masking, map[string]any{"m": map[apiKey]int{"ab": 1, "ac": 2}}, nil, `both written as "a*", at .m`)
	failsToEncode(t, encodingBy(func(w *json.Writer, _ *apiKey) error { w.Null(); return nil }), map[apiKey]int{"a": 1}, nil, "a string or a number")
	failsToEncode(t, encodingBy(func(*json.Writer, *apiKey) error { return strconv.ErrRange }), map[apiKey]int{"a": 1}, strconv.ErrRange, "apiKey")

	decodesToEqual(t, masking, `{"A":1,"\u0042":2,"B":3}`, map[apiKey]int{"a": 1, "b": 3})
	decodesToEqual(t, masking, `{"A":null}`, map[Login]*int{{"a"}: nil})
	decodesToEqual(t, masking, `{"A":1}`, map[Inheriting]int{{Passcode: Passcode{"a"}}: 1})
	decodesToEqual(t, masking, `{"5":1,"\u0036":2}`, map[time.Time]int{at: 1, at.Add(time.Second): 2})
	faultsAt[map[apiKey]int](t, masking, `{"role":1,"ROLE":2,"x":""}`, "/ROLE", "/x")
	faultsAt[map[time.Time]int](t, masking, `{"soon":1,"1.5":2}`, "/soon", "/1.5")
}

func TestACodecForAPredeclaredTypeLeavesKeysAlone(t *testing.T) {
	c := json.Config{Codecs: []json.Codec{
		byInitial(func(s *string) *string { return s }),
		json.TypeCodec[int64]{
			Encode: func(*json.Writer, *int64) error { return strconv.ErrRange },
			Decode: func(json.Value, *int64) error { return strconv.ErrRange },
		},
	}}
	encodesTo(t, c, map[string]map[int64]string{"Key": {7: "value"}}, `{"Key":{"7":"v*"}}`)
	decodesToEqual(t, c, `{"Key":{"7":"VALUE"}}`, map[string]map[int64]string{"Key": {7: "value"}})
}

func TestCodecsReachAnEmbeddedOptional(t *testing.T) {
	type wrapper struct{ json.Optional[apiKey] }
	v := wrapper{json.Some[apiKey]("secret")}
	encodesTo(t, masking, []stdjson.Marshaler{v, &v, v.Optional}, `["s*","s*","s*"]`)
	decodesToEqual(t, masking, `"SECRET"`, v)
}

func TestAbsentValuesAreLeftOutOrRefused(t *testing.T) {
	type wrapper struct{ json.Optional[int] }
	type patch struct {
		A json.Optional[int]
		B json.Optional[int] `json:",omitempty"`
		C *json.Optional[int]
		D wrapper
		E json.Value
		F *json.Value `json:",omitempty"`
	}
	null := json.Optional[int]{Present: true, Null: true}
	encodesTo(t, json.Config{}, patch{C: new(json.Optional[int]), E: json.Value{}.Field("x"), F: new(json.Value)}, `{}`)
	encodesTo(t, json.Config{}, &patch{A: null, B: json.Some(0), D: wrapper{null}}, `{"A":null,"B":0,"C":null,"D":null}`)

	var absent json.Optional[int]
	for _, v := range []any{
		absent, &absent, []json.Optional[int]{{}}, map[string]json.Optional[int]{"a": {}}, json.Some(absent), struct{ A any }{absent},
	} {
		failsToEncode(t, json.Config{}, v, nil, "omitzero")
	}
	_, err := stdjson.Marshal(struct{ A json.Optional[int] }{})
	if _, ok := errors.AsType[*json.MarshalerError](err); !ok || !strings.Contains(err.Error(), "omitzero") {
		t.Errorf("encoding/json gave %v", err)
	}
	out, err := stdjson.Marshal(struct {
		V json.Value `json:",omitzero"`
	}{json.Value{}.Field("x")})
	if string(out) != "{}" || err != nil {
		t.Errorf("encoding/json gave %s, %v", out, err)
	}
}

func TestACycleThroughAnOptionalIsAnError(t *testing.T) {
	type Wrapper struct{ json.Optional[any] }
	type outer struct{ *Wrapper }
	var (
		direct      json.Optional[any]
		byMethod    json.Optional[stdjson.Marshaler]
		embedded    Wrapper
		viaPointer  = outer{new(Wrapper)}
		inContainer json.Optional[[]any]
	)
	direct, byMethod = json.Some[any](&direct), json.Some[stdjson.Marshaler](&byMethod)
	embedded.Optional, viaPointer.Optional, inContainer = json.Some[any](&embedded), json.Some[any](viaPointer), json.Some([]any{&inContainer})
	for i, v := range []any{&direct, &byMethod, &embedded, viaPointer, &inContainer} {
		for _, marshal := range []func(any) ([]byte, error){json.Marshal, stdjson.Marshal} {
			_, err := marshal(v)
			if _, ok := errors.AsType[*json.UnsupportedValueError](err); !ok {
				t.Errorf("cycle %d gave %v", i, err)
			}
		}
	}
}
