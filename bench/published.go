package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/json/bench/published"
	"github.com/briskjson/json/everywhere"
)

// oursEverywhere is encoding/json while it is redirected to brisk, as it is only during this contender's turns.
const oursEverywhere = ours + " everywhere"

var canRedirect = everywhere.Active()

func init() {
	everywhere.SetActive(false)
	register("published-decode", "Unmarshal of traffic into the types of published modules", onTraffic(decodingTraffic))
	register("published-encode", "Marshal of the same values", onTraffic(encodingTraffic))
}

func onTraffic(do func(traffic) workload) source {
	return fixed(func(yield func(workload) bool) {
		for _, w := range published.All {
			if !yield(do(traffic{w, w.Messages()})) {
				return
			}
		}
	})
}

// traffic is a published workload with its messages. One call of a contender handles them all.
type traffic struct {
	published.Workload
	messages []published.Message
}

// contestants returns the drop-ins, and the redirected encoding/json in a build that has it.
func (traffic) contestants() []library {
	if !canRedirect {
		return libraries
	}
	return append(slices.Clone(libraries), library{name: oursEverywhere, marshal: json.Marshal, unmarshal: json.Unmarshal})
}

// pass handles each message with lib, which the types' own methods call too where they can be made to.
// It reuses results, so that keeping them costs the library nothing.
func pass[R any](t traffic, lib library, results []R, handle func(i int) (R, error)) (_ []R, err error) {
	if lib.name == oursEverywhere {
		everywhere.SetActive(true)
		defer everywhere.SetActive(false)
	}
	if t.Plug != nil {
		t.Plug(lib)
	}
	for i := 0; i < len(results) && err == nil; i++ {
		results[i], err = handle(i)
	}
	return results, err
}

func (t traffic) decoder(lib library) func() ([]any, error) {
	values := make([]any, len(t.messages))
	return func() ([]any, error) {
		return pass(t, lib, values, func(i int) (any, error) {
			v := t.messages[i].New()
			return v, lib.unmarshal(t.messages[i].Text, v)
		})
	}
}

func decodingTraffic(t traffic) workload {
	want, size := must(t.decoder(standard)()), 0
	for _, m := range t.messages {
		size += len(m.Text)
	}
	return compete(t.contestants(), t.Name, size, t.decoder, func(_ library, got []any) bool { return reflect.DeepEqual(got, want) })
}

func encodingTraffic(t traffic) workload {
	values := must(t.decoder(standard)())
	encoder := func(lib library) func() ([][]byte, error) {
		texts := make([][]byte, len(values))
		return func() ([][]byte, error) {
			return pass(t, lib, texts, func(i int) ([]byte, error) { return lib.marshal(values[i]) })
		}
	}
	want := must(encoder(standard)())
	return compete(t.contestants(), t.Name, len(bytes.Join(want, nil)), encoder, func(lib library, got [][]byte) bool {
		return slices.EqualFunc(got, want, lib.wrote)
	})
}
