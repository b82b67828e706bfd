package json_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/briskjson/json"
)

type (
	Retry struct{ Times, Seconds int }
	port  int
	job   struct {
		Retry    Retry
		Pointer  *Retry
		List     []Retry
		Map      map[string]Retry
		Optional json.Optional[Retry]
		Port     port  `json:",string"`
		Other    *port `json:",string"`
	}
)

var (
	errTooOften = errors.New("too often")
	hooked      = json.Config{Codecs: []json.Codec{
		json.TypeCodec[Retry]{Default: func(r *Retry) { r.Times, r.Seconds = 3, 10 }},
		json.TypeCodec[Retry]{Validate: func(r *Retry) error {
			if r.Times > 5 || r.Times == 0 {
				return errTooOften
			}
			return nil
		}},
		json.TypeCodec[port]{Validate: func(p *port) error {
			if *p < 1024 {
				return errors.New("a reserved port")
			}
			return nil
		}},
	}}
)

func TestDefaultSetsUpEachValueThatTheInputHas(t *testing.T) {
	decodesToEqual(t, hooked, `{"Retry":{"Times":1},"Pointer":{},"List":[{"Seconds":0},{}],"Map":{"a":{}},"Optional":{},"Port":"2000"}`, job{
		Retry: Retry{1, 10}, Pointer: &Retry{3, 10}, List: []Retry{{3, 0}, {3, 10}}, Map: map[string]Retry{"a": {3, 10}},
		Optional: json.Some(Retry{3, 10}), Port: 2000,
	})
	decodesToEqual(t, hooked, `{"Retry":null,"Pointer":null,"Other":null}`, job{})
	filled := Retry{Times: 1}
	if err := json.New(hooked).Unmarshal([]byte(`{}`), &filled); err != nil || filled != (Retry{Times: 1}) {
		t.Errorf("a value that was not zero became %v: %v", filled, err)
	}
}

func TestValidateRunsOnlyAfterAValueWithoutAFault(t *testing.T) {
	faultsAt[job](t, hooked, `{"Retry":{"Times":9},"Pointer":{"Times":9},"List":[{},{"Times":9}],"Map":{"a":{"Times":9}},"Optional":{"Times":9},"Port":"1","Other":"1"}`,
		"/Retry", "/Pointer", "/List/1", "/Map/a", "/Optional", "/Port", "/Other")
	faultsAt[job](t, hooked, `{"Retry":{"Times":9,"Seconds":""}}`, "/Retry/Seconds")
	faultsAt[port](t, hooked, `1`, "")
	if err := json.New(hooked).Unmarshal([]byte(`{"List":[{"Times":9}]}`), new(job)); !errors.Is(err, errTooOften) {
		t.Errorf("got %v", err)
	}
}

func TestHooksApplyToEmbeddedStructs(t *testing.T) {
	type (
		Direct struct {
			Name string
			Retry
		}
		behind struct{ *Direct }
	)
	decodesToEqual(t, hooked, `{"Times":1}`, Direct{Retry: Retry{1, 10}})
	decodesToEqual(t, hooked, `{"Name":"a"}`, behind{&Direct{"a", Retry{3, 10}}})
	decodesToEqual(t, hooked, `{}`, behind{})
	faultsAt[[]behind](t, hooked, `[{},{"Times":9}]`, "/1")
}

func TestHooksRunOnceAroundMethodsAndCodecs(t *testing.T) {
	var calls []string
	api := json.New(json.Config{Codecs: []json.Codec{
		json.TypeCodec[even]{Default: func(*even) { calls = append(calls, "default") }, Validate: func(*even) error { calls = append(calls, "even"); return nil }},
		json.TypeCodec[string]{
			Decode:   func(_ json.Value, s *string) error { *s = "coded"; return nil },
			Validate: func(s *string) error { calls = append(calls, *s); return nil },
		},
		json.TypeCodec[int]{Validate: func(*int) error { return errOdd }},
	}})
	var v struct {
		E even
		S string
	}
	if err := api.Unmarshal([]byte(`{"E":2,"S":1,`), &v); err == nil || calls != nil {
		t.Errorf("invalid input gave %v and the calls %v", err, calls)
	}
	if err := api.Unmarshal([]byte(`{"E":2,"S":1}`), &v); err != nil || !reflect.DeepEqual(calls, []string{"default", "even", "coded"}) {
		t.Errorf("got %v and the calls %v", err, calls)
	}
	doc, _ := api.Parse([]byte(`[1]`))
	if _, err := json.Get[int](doc.Root(), ".0"); !errors.Is(err, errOdd) {
		t.Errorf("Get gave %v", err)
	}
}

func TestValidateSeesWhatNullLeavesUnlessThatIsAMember(t *testing.T) {
	faultsAt[Retry](t, hooked, `null`, "")
	faultsAt[struct{ Retry }](t, hooked, `null`, "")
	faultsAt[job](t, hooked, `{"List":[null],"Map":{"a":null}}`, "/List/0", "/Map/a")
	faultsAt[[]port](t, hooked, `[2000,null]`, "/1")
	faultsAt[[2]Retry](t, hooked, `[{}]`, "")
	faultsAt[[]*Retry](t, hooked, `[null]`)
	faultsAt[[]json.Optional[Retry]](t, hooked, `[null]`)
	faultsAt[job](t, hooked, `{"Retry":null,"Optional":null,"Port":"null","Other":"n\u0075ll"}`)
	faultsAt[map[port]int](t, hooked, `{"2000":1,"80":2}`, "/80")

	c := figures(false)
	c.Codecs = append(c.Codecs, json.TypeCodec[figure]{Validate: func(f *figure) error { (*f).isFigure(); return nil }})
	faultsAt[group](t, c, `{"members":[{"type":"square"},null]}`, "/members/1")
	faultsAt[struct{ F figure }](t, c, `{"F":null}`)
}

func TestValidateRunsForATypeWhoseMethodIsInherited(t *testing.T) {
	type (
		named struct {
			even `json:"e"`
		}
		twice   struct{ named }
		stamped struct{ time.Time }
		maybe   struct{ json.Optional[even] }
	)
	calls := 0
	api := json.New(json.Config{Codecs: []json.Codec{
		json.TypeCodec[even]{Validate: func(*even) error { calls++; return errTooOften }},
		json.TypeCodec[time.Time]{Validate: func(*time.Time) error { calls++; return errTooOften }},
	}})
	for target, text := range map[any]string{
		new(struct{ even }): `2`, new(named): `2`, new(twice): `2`, new(maybe): `2`, new(stamped): `"2026-01-02T03:04:05Z"`,
	} {
		calls = 0
		if err := api.Unmarshal([]byte(text), target); !errors.Is(err, errTooOften) || calls != 1 {
			t.Errorf("%T: got %v after %d calls", target, err, calls)
		}
	}
}

func TestEachErrorThatValidateJoinsIsAFault(t *testing.T) {
	c := json.Config{Codecs: []json.Codec{json.TypeCodec[Retry]{Validate: func(*Retry) error {
		return errors.Join(errTooOften, errors.Join(errOdd, fmt.Errorf("%w and %w", errWrite, errOdd)))
	}}}}
	faultsAt[[]Retry](t, c, `[{}]`, "/0", "/0", "/0")
	for c.Errors = range json.ErrorsAll + 1 {
		err := json.New(c).Unmarshal([]byte(`{}`), new(Retry))
		if !errors.Is(err, errTooOften) || errors.Is(err, errWrite) == (c.Errors == json.ErrorsPlaced) {
			t.Errorf("mode %d gave %v", c.Errors, err)
		}
	}
}

// decodesToEqual is decodesTo for values with pointers, whose printed addresses differ.
func decodesToEqual[T any](t *testing.T, c json.Config, text string, want T) {
	t.Helper()
	decodeEveryWay(json.New(c), text, func(way string, got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s of %s: got %#v, %v, want %#v", way, text, got, err, want)
		}
	})
}
