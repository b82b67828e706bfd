package decode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

type counted struct {
	Hits  atomic.Int64 `json:"-"`
	Other int64
	Name  string
}

// Run with -race, this shows that unnamed fields are not even read.
func TestFieldsThatTheInputNeverNamesAreLeftAlone(t *testing.T) {
	type Embedded struct{ Inner counted }
	var v struct {
		counted
		*Embedded
		Pointer *counted
		List    []counted
		Array   [1]counted
	}
	v.Embedded, v.Pointer, v.List = new(Embedded), new(counted), make([]counted, 1)
	others := []*counted{&v.counted, &v.Inner, v.Pointer, &v.List[0], &v.Array[0]}
	const members, rounds = `{"Name":"n","Inner":{"Name":"n"},"Pointer":{"Name":"n"},"List":[{"Name":"n"}],"Array":[{"Name":"n"}]`, 2000
	var writer sync.WaitGroup
	writer.Go(func() {
		for range rounds {
			others[2] = v.Pointer // The input names this pointer, but decoding only follows it.
			for _, c := range others {
				c.Other++
			}
		}
	})
	for i := range rounds {
		if err := settings.Unmarshal([]byte(members+[]string{"}", ",}"}[i%2]), &v); (err == nil) != (i%2 == 0) {
			t.Fatal(err)
		}
	}
	writer.Wait()
	for i, c := range others {
		if c.Other != rounds || c.Name != "n" {
			t.Errorf("struct %d has %d and %q", i, c.Other, c.Name)
		}
	}
}

func TestALateSyntaxErrorLeavesRandomTargetsAsTheyWere(t *testing.T) {
	for seed := range uint64(testenv.Rounds(6000)) {
		s := random.New(seed)
		typ := s.Type()
		text, err := json.Marshal(s.Value(typ).Interface())
		got, want := random.New(^seed).Value(typ).Interface(), random.New(^seed).Value(typ).Interface()
		if s.OneIn(3) {
			got, want = reflect.New(typ).Interface(), reflect.New(typ).Interface()
		}
		if err != nil || !reflect.DeepEqual(got, want) { // NaN is unequal to itself
			continue
		}
		input := []byte(s.Mutate(string(text)) + "?")
		if err := settings.Unmarshal(input, got); err == nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s into %v: got %v, %v", input, typ, got, err)
		}
	}
}

func TestUndoCoversRepeatedNamesAndPureMethods(t *testing.T) {
	type target struct {
		N    int
		Host netip.Addr
	}
	for _, before := range []target{{}, {5, netip.IPv6Loopback()}} {
		for _, repeats := range []int{1, maxSaved} {
			got := before
			if err := settings.Unmarshal([]byte(`{"Host":"10.0.0.1",`+strings.Repeat(`"N":0,"N":7,`, repeats)), &got); err == nil || got != before {
				t.Errorf("got %v, %v, want %v", got, err, before)
			}
		}
	}
}

func TestSyntaxErrorsAreFoundFromWhereDecodingStopped(t *testing.T) {
	for seed := range uint64(testenv.Rounds(6000)) {
		s := random.New(seed)
		typ := s.Type()
		text, _ := json.Marshal(s.Value(typ).Interface())
		input := s.Break(s.Mutate(cmp.Or(string(text), s.JSON(3))))
		if s.OneIn(2) {
			input = input[:s.IntN(len(input)+1)]
		}
		input = strings.Repeat(" ", random.Pick(s, 0, 0, 5000)) + input
		want, isInvalid := json.Unmarshal([]byte(input), new(json.RawMessage)).(*json.SyntaxError)
		if !isInvalid {
			continue
		}
		if got := settings.Unmarshal([]byte(input), reflect.New(typ).Interface()); !reflect.DeepEqual(got, error(want)) {
			t.Fatalf("%q into %v:\n got %#v\nwant %#v", strings.TrimLeft(input, " "), typ, got, want)
		}
	}
}

func TestInputThatIsCutShortAllocatesNextToNothing(t *testing.T) {
	testenv.SkipUnderRace(t)
	whole := `{"list":[` + strings.Repeat(`{"name":"a \"[quoted\" text","tags":["x"]},`, 5000)
	for cut := len(whole) - 50; cut <= len(whole); cut++ {
		var err error
		data := []byte(whole[:cut])
		if used := testenv.AllocatedBytes(func() { err = settings.Unmarshal(data, new(any)) }); err == nil || used > 32<<10 {
			t.Errorf("…%s: %d bytes allocated, and the error %v", data[cut-20:], used, err)
		}
	}
}

var seen struct {
	Map   map[string]*observer
	Slice []*observer
}

// An observer notes the containers around it as they are when it is decoded.
type observer struct{ View string }

func (o *observer) UnmarshalJSON([]byte) error {
	o.View = fmt.Sprint(seen.Map == nil, len(seen.Map), len(seen.Slice) > 1 && seen.Slice[0] != nil)
	return nil
}

func TestMethodsSeeTheEarlierEntriesAndElements(t *testing.T) {
	var views [2]string
	for i, unmarshal := range []func([]byte, any) error{json.Unmarshal, settings.Unmarshal} {
		seen.Map, seen.Slice = nil, nil
		if err := unmarshal([]byte(`{"Map":{"a":1,"b":2,"c":3},"Slice":[1,2,3]}`), &seen); err != nil {
			t.Fatal(err)
		}
		views[i] = fmt.Sprint(*seen.Map["a"], *seen.Map["c"], *seen.Slice[2])
	}
	if views[0] != views[1] {
		t.Errorf("got %s, want %s", views[1], views[0])
	}
}
