package trust

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var rounds = flag.Int("rounds", 1, "multiplies the rounds of the stress tests")

var errPanic = errors.New("a method panicked")

// recovering reports whether f panicked with errPanic, and lets any other panic pass.
func recovering(f func()) (panicked bool) {
	defer func() {
		p := recover()
		if panicked = p != nil; panicked && p != errPanic {
			panic(p)
		}
	}()
	f()
	return false
}

const goroutines = 16

// stress starts all goroutines of a round at once, while the collector runs all the time. They are new, so
// their stacks are small, and each is a little deeper than the last, so that the stacks move at different points.
func stress(count int, work func(round, id int)) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	count *= *rounds
	if testing.Short() {
		count = (count + 3) / 4
	}
	for round := range count {
		var all sync.WaitGroup
		start := make(chan struct{})
		for id := range goroutines {
			all.Go(func() {
				<-start
				below(round%7+3*id, func() { work(round, id) })
			})
		}
		close(start)
		all.Wait()
	}
}

//go:noinline
func below(frames int, f func()) {
	if frames == 0 {
		f()
	} else {
		below(frames-1, f)
	}
}

// Every goroutine meets the same new types, in another order.
func TestStressFirstUseOfManyTypes(t *testing.T) {
	const typesPerRound = 6
	stress(12, func(round, id int) {
		for i := range typesPerRound {
			s := random.New(uint64(round*typesPerRound + (i+id)%typesPerRound))
			typ := s.Type()
			text, err := stdjson.Marshal(s.Value(typ).Interface())
			got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
			if err != nil || stdjson.Unmarshal(text, want) != nil {
				continue
			}
			err = json.Unmarshal(text, got)
			gotText, gotErr := json.Marshal(got)
			wantText, wantErr := stdjson.Marshal(want)
			// Keys with the same text come in any order, so only the lengths of the texts must agree.
			if err != nil || (gotErr == nil) != (wantErr == nil) || len(gotText) != len(wantText) || !sameBytes(gotText, wantText) {
				t.Errorf("%v from %s: %v, and then %s, %v; want %s, %v", typ, text, err, gotText, gotErr, wantText, wantErr)
			}
		}
	})
}

// sameBytes reports whether a and b are equal but for their order.
func sameBytes(a, b []byte) bool {
	var surplus [256]int
	for i := range a {
		surplus[a[i]]++
		surplus[b[i]]--
	}
	return surplus == [256]int{}
}

// A doll encodes and decodes its inside by calling the library again, and panics at the name "panic".
type doll struct {
	Name   string
	Sizes  []int
	Extra  map[string]any
	Inside []doll
}

type plainDoll doll

func (d doll) MarshalJSON() ([]byte, error) {
	if d.Name == "panic" {
		panic(errPanic)
	}
	return json.Marshal(plainDoll(d))
}

func (d *doll) UnmarshalJSON(data []byte) error {
	err := json.NewDecoder(bytes.NewReader(data)).Decode((*plainDoll)(d))
	if d.Name == "panic" {
		panic(errPanic)
	}
	return err
}

// dollsByCodec does the same through a codec.
var dollsByCodec *json.API

func init() {
	dollsByCodec = json.New(json.Config{Codecs: []json.Codec{json.TypeCodec[doll]{
		Encode: func(w *json.Writer, d *doll) error {
			if d.Name == "panic" {
				w.BeginArray()
				panic(errPanic)
			}
			w.Encode((*plainDoll)(d))
			return nil
		},
		Decode: func(src json.Value, d *doll) error {
			err := dollsByCodec.Unmarshal(src.Raw(), (*plainDoll)(d))
			if d.Name == "panic" {
				panic(errPanic)
			}
			return err
		},
	}}})
}

// nestedDolls returns a value and its text.
func nestedDolls(owner, innermost string, depth int) (doll, string) {
	d, text := doll{Name: innermost}, `{"Name":"`+innermost+`","Sizes":null,"Extra":null,"Inside":null}`
	for level := range depth {
		d = doll{owner, []int{level}, map[string]any{"a": owner, "b": []any{1.5, owner}}, []doll{d}}
		text = fmt.Sprintf(`{"Name":%q,"Sizes":[%d],"Extra":{"a":%[1]q,"b":[1.5,%[1]q]},"Inside":[%[3]s]}`, owner, level, text)
	}
	return d, text
}

func TestStressMethodsAndCodecsThatCallBackOrPanic(t *testing.T) {
	stress(12, func(round, id int) {
		api := []*json.API{json.New(json.Config{}), dollsByCodec}[id%2]
		for _, innermost := range []string{"panic", "calm", "panic", "calm"} {
			want, wantText := nestedDolls(fmt.Sprint("doll ", round, id), innermost, 1+(round+id)%12)
			var got doll
			var text []byte
			var encodeErr, decodeErr error
			encodePanicked := recovering(func() { text, encodeErr = api.Marshal(want) })
			decodePanicked := recovering(func() { decodeErr = api.Unmarshal([]byte(wantText), &got) })
			if panics := innermost == "panic"; encodePanicked != panics || decodePanicked != panics ||
				!panics && (string(text) != wantText || !reflect.DeepEqual(got, want)) {
				t.Errorf("%s: encoded %s, %v, panic: %t; decoded %v, %v, panic: %t", wantText, text, encodeErr, encodePanicked, got, decodeErr, decodePanicked)
			}
		}
	})
}

func TestStressDeepValuesOnGrowingStacks(t *testing.T) {
	type chain struct {
		Text string
		Next []*chain
		Any  any
	}
	stress(4, func(_, id int) {
		depth := 20 + 15*id
		text := rep(`{"Text":"t\n","Next":[`, depth) + "null" + rep(`],"Any":{"k":[1,"v"]}}`, depth)
		var typed chain
		var generic any
		err := errors.Join(json.Unmarshal([]byte(text), &typed), json.Unmarshal([]byte(text), &generic))
		fromTyped, typedErr := json.Marshal(&typed)
		fromGeneric, genericErr := json.Marshal(generic)
		want, _ := stdjson.Marshal(generic)
		if err = errors.Join(err, typedErr, genericErr); err != nil || string(fromTyped) != text || !bytes.Equal(fromGeneric, want) || len(want) != len(text) {
			t.Errorf("depth %d: %v\n%s\n%s", depth, err, fromTyped, fromGeneric)
		}
	})
}

// A hoarder breaks the rule that UnmarshalJSON copies what it keeps.
type hoarder []byte

func (h *hoarder) UnmarshalJSON(data []byte) error {
	*h = data
	return nil
}

// Each goroutine's input is one letter, and so all that it is ever given must be, even if it keeps that too long.
func TestStressNoCallerSeesAnothersBytes(t *testing.T) {
	stress(12, func(round, id int) {
		letter := string(rune('A' + id))
		word := `"` + rep(letter, 1+37*round%300) + `"`
		text := "[" + rep(word+",", 60) + word + "]"
		open := func() *json.Decoder { return json.NewDecoder(strings.NewReader(text)) }
		var kept [][]byte
		for range 4 {
			var hoarded []hoarder
			var raws []json.RawMessage
			err := errors.Join(open().Decode(&hoarded), open().Decode(&raws))
			encoded, encodeErr := json.Marshal(raws)
			kept = append(kept, hoarded[60], raws[60], encoded)

			d := json.NewDecoder(strings.NewReader(text + word))
			for range 40 {
				_, _ = d.Token() // the text is valid
			}
			token, tokenErr := d.NextToken()
			for d.More() {
				_ = d.Skip()
			}
			_, _ = d.Token()
			err = errors.Join(err, encodeErr, tokenErr, d.Decode(new(string)))
			rest, _ := io.ReadAll(d.Buffered())
			if kept = append(kept, token, rest); err != nil {
				t.Error(err)
			}
		}
		for i, b := range kept {
			if foreign := bytes.Trim(b, letter+`[],"`); len(foreign) > 0 {
				t.Errorf("result %d of %s holds %.40q", i%5, letter, foreign)
			}
		}
	})
}
