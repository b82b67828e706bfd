package main

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/briskjson/json"
)

type event struct {
	ID      int64     `json:"id"`
	Time    time.Time `json:"time"`
	Level   string    `json:"level"`
	Message string    `json:"message"`
	Status  int       `json:"status"`
	Millis  float64   `json:"ms"`
	Cached  bool      `json:"cached"`
	Client  struct {
		Region string `json:"region"`
		Port   int    `json:"port"`
	} `json:"client"`
}

// events returns a stretch of a stream, with the separator after each event.
func events(separator string) (list []event, text []byte, err error) {
	random := rand.New(rand.NewPCG(1, 2))
	list = make([]event, 2000)
	for i := range list {
		e := &list[i]
		e.ID, e.Time, e.Status = random.Int64N(1e12), time.Unix(1.7e9+random.Int64N(1e8), 0).UTC(), 200+random.IntN(5)
		e.Level, e.Message = []string{"info", "warning"}[random.IntN(2)], fmt.Sprintf("GET /v1/parcels/%x done", random.Uint64()>>random.IntN(60))
		e.Millis, e.Cached = float64(random.IntN(1e5))/100, random.IntN(2) == 0
		e.Client.Region, e.Client.Port = "eu-north", random.IntN(1<<16)
		encoded, err := stdjson.Marshal(e)
		if err != nil {
			return nil, nil, err
		}
		text = append(append(text, encoded...), separator...)
	}
	return list, text, nil
}

// repeated reads text a number of times, filling each buffer as a file does.
type repeated struct {
	text, rest []byte
	times      int64
}

func (r *repeated) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if len(r.rest) == 0 {
			if r.times == 0 {
				return n, io.EOF
			}
			r.rest, r.times = r.text, r.times-1
		}
		copied := copy(p[n:], r.rest)
		n, r.rest = n+copied, r.rest[copied:]
	}
	return n, nil
}

func readElements(size int64) (int64, time.Duration, error) {
	list, text, err := events(",")
	if err != nil {
		return 0, 0, err
	}
	times := size/int64(len(text)) + 1
	source := io.MultiReader(strings.NewReader(`{"export":{"events":[`), &repeated{text: text, times: times - 1},
		bytes.NewReader(text[:len(text)-1]), strings.NewReader(`]},"complete":true}`))
	elapsed, err := compare(json.Elements[event](json.NewDecoder(source), ".export.events"), list, times)
	return times * int64(len(text)), elapsed, err
}

func linesWith(workers int) func(int64) (int64, time.Duration, error) {
	return func(size int64) (int64, time.Duration, error) {
		list, text, err := events("\n")
		if err != nil {
			return 0, 0, err
		}
		times := size/int64(len(text)) + 1
		elapsed, err := compare(json.Lines[event](&repeated{text: text, times: times}, json.LineOptions{Workers: workers}), list, times)
		return times * int64(len(text)), elapsed, err
	}
}

// compare checks that got is want, the given number of times.
func compare(got iter.Seq2[event, error], want []event, times int64) (time.Duration, error) {
	start, count := time.Now(), int64(0)
	for e, err := range got {
		if err != nil {
			return 0, err
		}
		if e != want[count%int64(len(want))] {
			return 0, fmt.Errorf("event %d is wrong: %v", count, e)
		}
		count++
	}
	if count != times*int64(len(want)) {
		return 0, fmt.Errorf("got %d events", count)
	}
	return time.Since(start), nil
}
