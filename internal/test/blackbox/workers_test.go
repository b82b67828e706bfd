package json_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

type crate struct {
	ID    int `json:"id,required"`
	Note  string
	Parts []any
	Seal  *seal
}

// A plainCrate has no method.
type plainCrate struct {
	ID         int `json:"id,required"`
	Note, Seal string
	Parts      []any
}

// A seal fails or panics where its text says so, and counts its calls.
type seal struct{ Text string }

var (
	errSeal   = errors.New("broken seal")
	sealCalls atomic.Int64
)

func (s *seal) UnmarshalText(text []byte) error {
	s.Text = string(text)
	_, err := s.MarshalText()
	return err
}

func (s *seal) MarshalText() ([]byte, error) {
	sealCalls.Add(1)
	switch {
	case s.Text == "fails":
		return nil, errSeal
	case strings.HasPrefix(s.Text, "panics"):
		panic(s.Text)
	}
	return []byte(s.Text), nil
}

// crates returns an array whose elements break each of the settings now and then, if faulty is set.
func crates(s random.Source, faulty bool) string {
	elements := make([]string, s.IntN(120))
	for i := range elements {
		elements[i] = fmt.Sprintf(`{"id":%d,"Note":"},{\"id\":1","Parts":[%d,[1.0]],"Seal":"s"}`, i, i)
		if faulty && s.OneIn(25) {
			elements[i] = random.Pick(s, `null`, `7`, `{"id":"x"}`, `{"id":1,"id":2}`, `{"id":1,"ID":2}`, `{"Note":1,"other":2}`, `{"id":1,"Seal":"fails"}`,
				"{\"id\":1,\"Note\":\"\xff\"}", `{"id":1,"Parts":[[[[[[1]]]]]]}`, `{"id":1,"Note":"`+strings.Repeat("long", 200)+`"}`, "{\"id\":1, /* ], */\n}")
		}
	}
	return "[" + strings.Join(elements, random.Pick(s, ",", " ,\n ")) + "]"
}

// oneAndMany returns the APIs of a random Config, without workers and with 2 to 8.
func oneAndMany(s random.Source) (one, many *json.API) {
	c := json.Config{
		Errors: random.Pick(s, json.ErrorsStandard, json.ErrorsPlaced, json.ErrorsAll), Strings: random.Pick(s, 0, json.StringsPacked, json.StringsBorrowed),
		Required: s.OneIn(2), DisallowUnknownFields: s.OneIn(2), RejectDuplicateNames: s.OneIn(3), RejectInvalidUTF8: s.OneIn(3), Relaxed: s.OneIn(2),
		MaxDepth: random.Pick(s, 0, 0, 8), MaxValueSize: random.Pick(s, 0, 0, 0, 500),
	}
	one = json.New(c)
	c.Workers = 2 + s.IntN(7)
	return one, json.New(c)
}

func TestWorkersKeepEverySettingInUnmarshal(t *testing.T) {
	for seed := range testenv.Rounds(600) {
		s := random.New(uint64(seed))
		testenv.ShareFrom(t, random.Pick(s, 64, 2000))
		one, many := oneAndMany(s)
		text := `{"a":` + crates(s, s.OneIn(2)) + `,"b":` + random.Pick(s, crates(s, true), `[]`, `[{"ID":1,"ID":2}]`, "[[[[[[[[\"\xff\"]]]]]]]]") + `}`
		if s.OneIn(5) {
			text = s.Break(text)
		}
		var got, want struct {
			A []crate
			B []struct{ ID, Note string }
		}
		err, wantErr := many.Unmarshal([]byte(text), &got), one.Unmarshal([]byte(text), &want)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr) {
			t.Fatalf("seed %d: %s\n got %v, %v\nwant %v, %v", seed, text, got, err, want, wantErr)
		}
	}
}

// traceElements logs a loop whose body uses the Decoder in other ways, and which is left and resumed, as the seed says.
func traceElements[T any](api *json.API, text string, seed uint64) (log []any) {
	s := random.New(seed)
	reader := random.Reader{Text: text, Cuts: []int{len(text) / 3, len(text) / 2}}
	if s.OneIn(5) {
		reader.Err, reader.ErrAt, reader.Recovers = errRead, s.IntN(len(text)), true
	}
	d := api.NewDecoder(&reader)
	elements := json.Elements[T](d, ".pages[]")
	for range 4 {
		for p, err := range elements {
			log = append(log, p, err, d.InputOffset())
			switch s.IntN(120) {
			case 0:
				log = append(log, fmt.Sprint(d.Skip()))
			case 1:
				log = append(log, fmt.Sprint(d.More(), d.Decode(new(any))))
			case 2:
				d.UseNumber()
			}
			if s.OneIn(100) {
				break
			}
		}
	}
	return log
}

func TestWorkersKeepEverySettingInElements(t *testing.T) {
	for seed := range uint64(testenv.Rounds(500)) {
		s := random.New(seed)
		testenv.ShareFrom(t, random.Pick(s, 200, 2000))
		one, many := oneAndMany(s)
		text := `{"pages":[` + crates(s, s.OneIn(2)) + "," + crates(s, true) + `]}`
		if s.OneIn(3) {
			text = s.Break(text) + " "
		}
		trace := random.Pick(s, traceElements[crate], traceElements[plainCrate], traceElements[any])
		if s.OneIn(8) {
			text, trace = s.Break(`{"pages":[[`+strings.Repeat("10, -2e1,null,", 200)+"0]]}"), random.Pick(s, traceElements[float64], traceElements[*int])
		}
		if got, want := trace(many, text, seed), trace(one, text, seed); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %s\n got %v\nwant %v", seed, text, got, want)
		}
	}
}

// workerJobs returns the ways to take the given seals through an API.
func workerJobs(api *json.API, seals []seal) map[string]func() {
	var text strings.Builder
	for _, s := range seals {
		text.WriteString("," + strconv.Quote(s.Text))
	}
	array := "[" + text.String()[1:] + "]"
	return map[string]func(){
		"Unmarshal": func() { _ = api.Unmarshal([]byte(array), new([]seal)) },
		"Decode":    func() { _ = api.NewDecoder(strings.NewReader(array)).Decode(new([]seal)) },
		"Marshal":   func() { _, _ = api.Marshal(seals) },
		"Append":    func() { _, _ = api.Append(nil, map[string]any{"a": &seals}) },
		"Encode":    func() { _ = api.NewEncoder(io.Discard).Encode(struct{ A []seal }{seals}) },
		"Elements": func() {
			elements := json.Elements[seal](api.NewDecoder(strings.NewReader(array)), "")
			for s, err := range elements {
				if err != nil || s.Text == "500" {
					break
				}
			}
			drain(elements)
		},
		"Lines": func() {
			drain(json.Lines[seal](strings.NewReader(strings.ReplaceAll(text.String(), ",", "\n")), json.LineOptions{API: api}))
		},
	}
}

func drain(seals iter.Seq2[seal, error]) { seals(func(seal, error) bool { return true }) }

func numberedSeals(n int) []seal {
	seals := make([]seal, n)
	for i := range seals {
		seals[i].Text = strconv.Itoa(i)
	}
	return seals
}

func TestWorkersCallEachMethodOnceAndPassOnTheFirstPanic(t *testing.T) {
	testenv.ShareFrom(t, 1000)
	api, seals := json.New(json.Config{Workers: 4}), numberedSeals(3000)
	for name, job := range workerJobs(api, seals) {
		sealCalls.Store(0)
		job()
		if got := sealCalls.Load(); got != int64(len(seals)) {
			t.Errorf("%s: %d calls for %d elements", name, got, len(seals))
		}
	}
	seals[2000].Text, seals[2030].Text = "panics first", "panics later"
	for name, job := range workerJobs(api, seals) {
		func() {
			defer func() {
				stacks := make([]byte, 1<<16)
				if p := recover(); p != "panics first" || strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), ").serve(") {
					t.Errorf("%s: recovered %v, or a worker still runs", name, p)
				}
			}()
			job()
		}()
	}
}

// Codecs wait for each other until two have met, which on a single goroutine they never would. Many of them try,
// since the elements that are at work together depend on where the reads and the pieces end.
func TestWorkersRunSideBySide(t *testing.T) {
	testenv.ShareFrom(t, 8000)
	var haveMet atomic.Bool
	meeting := make(chan struct{})
	meet := func(text string) {
		if haveMet.Load() || !strings.HasSuffix(text, "0") {
			return
		}
		select {
		case meeting <- struct{}{}:
			haveMet.Store(true)
		case <-meeting:
		case <-time.After(time.Millisecond):
		}
	}
	api := json.New(json.Config{Workers: 4, Codecs: []json.Codec{json.TypeCodec[seal]{
		Encode: func(w *json.Writer, s *seal) error {
			meet(s.Text)
			w.Text(s.Text)
			return nil
		},
		Decode: func(v json.Value, s *seal) (err error) {
			s.Text, err = v.Text()
			meet(s.Text)
			return err
		},
	}}})
	for name, job := range workerJobs(api, numberedSeals(20_000)) {
		haveMet.Store(false)
		job()
		if !haveMet.Load() {
			t.Errorf("%s: no two codecs have run at one time", name)
		}
	}
}
