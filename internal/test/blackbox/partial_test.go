package json_test

import (
	stdjson "encoding/json"
	"errors"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestUnmarshalPartialKeepsWhatHasArrived(t *testing.T) {
	const untouched = `"untouched"`
	api := json.New(json.Config{Relaxed: true, RejectInvalidUTF8: true})
	for text, want := range map[string]string{
		``: untouched, ` `: untouched, `12`: untouched, `-`: untouched, `tru`: untouched, "\xef\xbb": untouched, `/* a`: untouched,
		`"`: `""`, `"a\`: `"a"`, `"a\\`: `"a\\"`, `"a\u00`: `"a"`, "\"a\xf0\x9f\x98": `"a"`, `"a\ud83d`: `"a"`, `"a\ud83d\ude0`: `"a"`,
		`"\ud83d\ude00`: `"😀"`, `"\\ud83d`: `"\\ud83d"`, `"a\"`: `"a\""`,
		`[`: `[]`, `[1`: `[]`, `[1 `: `[1]`, `[1,`: `[1]`, `[1,2.`: `[1]`, `[nul`: `[]`, `[null`: `[null]`, `["a","b"`: `["a","b"]`, `[[],[{`: `[[],[{}]]`,
		`{"a`: `{}`, `{"a"`: `{}`, `{"a" : `: `{}`, `{"a":"`: `{"a":""}`, `{"a":"b"`: `{"a":"b"}`, `{"a":true, "b\"":1`: `{"a":true}`, `{"a":{"b":1},"`: `{"a":{"b":1}}`,
		`[1,/`: `[1]`, `[1, // a`: `[1]`, `[1/* a *`: `[1]`, `[[1,],`: `[[1]]`, `{} /* a`: `{}`,
	} {
		var v any = "untouched"
		complete, err := api.UnmarshalPartial([]byte(text), &v)
		if got, _ := stdjson.Marshal(v); complete || err != nil || string(got) != want {
			t.Errorf("%q gave %s, %t and %v, want %s", text, got, complete, err, want)
		}
	}
	for _, text := range []string{`12 `, `true`, `"a"`, `{}`, `[] // a`} {
		if complete, err := api.UnmarshalPartial([]byte(text), new(any)); !complete || err != nil {
			t.Errorf("%q gave %t and %v", text, complete, err)
		}
	}
}

func TestUnmarshalPartialRefusesWhatNoContinuationMends(t *testing.T) {
	api := json.New(json.Config{RejectDuplicateNames: true, RejectInvalidUTF8: true, MaxDepth: 2, MaxValueSize: 30, Errors: json.ErrorsPlaced})
	for text, offset := range map[string]int64{
		`[1,]`: 3, `[tx`: 2, `{} {`: 3, `[01`: 2, `["\x`: 3, `[[[`: 2, `{"a":1,"a"`: 7, `{"a":1,"a":"`: 7, "[\"\xffa": 1,
		`["` + strings.Repeat("a", 30): 0,
	} {
		var v any
		complete, err := api.UnmarshalPartial([]byte(text), &v)
		if faults := faultsOf(err); complete || v != nil || len(faults) != 1 || faults[0].Offset != offset {
			t.Errorf("%q gave %v, %t and %v", text, v, complete, err)
		}
	}
	if _, err := api.UnmarshalPartial([]byte(`{"times":"1`), new(Retry)); err == nil || faultsOf(err)[0].Offset != 9 {
		t.Errorf("a string for an integer gave %v", err)
	}
	if _, err := json.UnmarshalPartial(nil, nil); !errors.As(err, new(*json.InvalidUnmarshalError)) {
		t.Errorf("no target gave %v", err)
	}
}

// isPartOf reports whether part is what a prefix of the text of whole may give.
func isPartOf(part, whole any) bool {
	switch part := part.(type) {
	case string:
		whole, ok := whole.(string)
		return ok && strings.HasPrefix(whole, part)
	case []any:
		whole, ok := whole.([]any)
		last := len(part) - 1
		return ok && last < len(whole) && (last < 0 || reflect.DeepEqual(part[:last], whole[:last]) && isPartOf(part[last], whole[last]))
	case map[string]any:
		whole, ok := whole.(map[string]any)
		open := 0
		for name, value := range part {
			other, has := whole[name]
			if ok = ok && has && isPartOf(value, other); !reflect.DeepEqual(value, other) {
				open++
			}
		}
		return ok && open <= 1
	}
	return part == whole
}

func TestEveryPrefixGivesAPartOfTheWhole(t *testing.T) {
	api, distinct := json.New(json.Config{Numbers: json.NumbersText}), json.New(json.Config{RejectDuplicateNames: true})
	type untouched struct{}
	tried := 0
	for seed := range uint64(testenv.Rounds(600)) {
		data := []byte(random.New(seed).JSON(3) + " ")
		var whole, earlier any
		if !distinct.Valid(data) || len(data) > 1000 || api.Unmarshal(data, &whole) != nil {
			continue
		}
		for cut := range len(data) + 1 {
			var part any = untouched{}
			complete, err := api.UnmarshalPartial(data[:cut:cut], &part)
			tried++
			if err != nil || complete && !reflect.DeepEqual(part, whole) || cut == len(data) && !complete {
				t.Fatalf("%q gave %v, %t and %v", data[:cut], part, complete, err)
			}
			if part == (untouched{}) && earlier == nil {
				continue
			}
			if !isPartOf(part, whole) || earlier != nil && !isPartOf(earlier, part) {
				t.Fatalf("%q gave %#v, after %#v and before %#v", data[:cut], part, earlier, whole)
			}
			earlier = part
		}
	}
	if tried < 500 {
		t.Errorf("only %d prefixes were tried", tried)
	}
}

func TestChecksWaitForTheWholeText(t *testing.T) {
	type call struct {
		At      *time.Time
		Data    [][]byte
		Count   json.Optional[json.Number]
		Serial  int `json:",string"`
		Hosts   map[string]netip.Addr
		Retry   Retry
		Parcel  parcel
		Figures []figure
		Circle  circle
		Last    string `json:",required"`
	}
	const text = `{"At":"2026-01-02T03:04:05Z","Data":["YWJjZGVm"],"Count":"123","Serial":"456","Hosts":{"a":"10.0.0.12"},"Retry":{"Times":0,"Times":2},` +
		`"Parcel":{"id":1,"key":"k"},"Figures":[{"radius":1,"type":"circle"},{"type":"star"}],"Circle":{"type":"circle","radius":1},"Last":"end"}`
	c := figures(true)
	c.Codecs = append(append(c.Codecs, hooked.Codecs...), json.TypeCodec[parcel]{Decode: func(src json.Value, _ *parcel) error { return src.Decode(new(signup)) }})
	api := json.New(c)
	var whole call
	if complete, err := api.UnmarshalPartial([]byte(text), &whole); !complete || err != nil {
		t.Fatal(complete, err)
	}
	for cut := range len(text) {
		var v call
		if _, err := api.UnmarshalPartial([]byte(text[:cut]), &v); err != nil {
			t.Fatalf("%s: %v", text[:cut], err)
		}
		for i := range 5 { // These parse their strings, and so have all of the value or nothing.
			got, want := reflect.ValueOf(v).Field(i), reflect.ValueOf(whole).Field(i)
			if k := got.Kind(); !got.IsZero() && !reflect.DeepEqual(got.Interface(), want.Interface()) && (k != reflect.Slice && k != reflect.Map || got.Len() > 0) {
				t.Fatalf("%s gave %v", text[:cut], got)
			}
		}
		for i, tag := range []string{`"circle"`, `"star"`} {
			if isSet := len(v.Figures) > i && v.Figures[i] != nil; isSet != strings.Contains(text[:cut], tag) || isSet && v.Figures[i] != whole.Figures[i] {
				t.Fatalf("%s gave %v", text[:cut], v.Figures)
			}
		}
	}
	if complete, err := api.UnmarshalPartial([]byte(`{}`), new(call)); !complete || !errors.Is(err, json.ErrRequired) {
		t.Errorf("a whole text gave %t and %v", complete, err)
	}
	dates := json.New(json.Config{Codecs: []json.Codec{codecs.TimeLayout(time.DateOnly)}})
	for text, fails := range map[string]bool{`["2026-0`: false, `["2026-0",`: true} {
		if _, err := dates.UnmarshalPartial([]byte(text), new([]time.Time)); (err != nil) != fails {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestUnmarshalPartialFollowsWhatAnInterfaceHolds(t *testing.T) {
	type (
		arguments struct {
			At     time.Time
			Data   []byte
			Figure figure
			Text   string
		}
		call struct{ Arguments any }
	)
	c := figures(false)
	api := json.New(c)
	for member, want := range map[string]arguments{`"At":"2026-0`: {}, `"Data":"YWJj`: {}, `"Figure":{"type":"circ`: {}, `"Text":"ab`: {Text: "ab"}} {
		var inField, inSlice arguments
		_, first := api.UnmarshalPartial([]byte(`{"Arguments":{`+member), &call{&inField})
		_, second := api.UnmarshalPartial([]byte(`[1,{`+member), &[]any{nil, new(any(&inSlice))})
		if first != nil || second != nil || !reflect.DeepEqual(inField, want) || !reflect.DeepEqual(inSlice, want) {
			t.Errorf("%s gave %v, %v and %v, %v", member, inField, first, inSlice, second)
		}
	}
	c.Codecs = append(c.Codecs, json.TypeCodec[call]{Default: func(c *call) { c.Arguments = new(arguments) }})
	if _, err := json.New(c).UnmarshalPartial([]byte(`{"Arguments":{"At":"2026-0`), new(call)); err != nil {
		t.Errorf("behind an interface that Default has set: %v", err)
	}
}
