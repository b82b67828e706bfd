package main

import (
	"encoding/json"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strconv"
	"time"
)

func init() {
	const about = " of lists of records with the kinds of field that no inferred type has"
	register("encode-kinds", "Marshal"+about, onKinds(encoding)...)
	register("decode-kinds", "Unmarshal"+about, onKinds(decoding)...)
}

type pair[A, B any] struct {
	First  A
	Second B
}

// cents is a number with methods of its own.
type cents int64

func (c cents) MarshalJSON() ([]byte, error) {
	return strconv.AppendInt(make([]byte, 0, 20), int64(c), 10), nil
}

func (c *cents) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseInt(string(text), 10, 64)
	*c = cents(v)
	return err
}

// Header is exported so that decoding can fill a pointer that embeds it.
type Header struct {
	ID   int
	Name string
}

func onKinds(do job) []source {
	type embedding struct {
		*Header
		Count int
	}
	type optional struct {
		Name  string   `json:",omitempty"`
		Count int      `json:",omitempty"`
		Next  *int     `json:",omitempty"`
		Tags  []string `json:",omitempty"`
		Done  bool     `json:",omitempty"`
	}
	return []source{
		onRecords(do, "narrow_integers", func(g generator) pair[int8, uint16] {
			return pair[int8, uint16]{int8(g.IntN(256)), uint16(g.IntN(1 << 16))}
		}),
		onRecords(do, "float32", generator.Float32),
		onRecords(do, "number", func(g generator) pair[json.Number, json.Number] {
			return pair[json.Number, json.Number]{json.Number(strconv.Itoa(g.IntN(1e5))), json.Number(g.decimal(0, 500, 2))}
		}),
		onRecords(do, "short_bytes", func(g generator) pair[[]byte, int] {
			return pair[[]byte, int]{[]byte(g.word(latin) + g.word(latin) + g.word(latin)), g.IntN(100)}
		}),
		onRecords(do, "raw_message", func(g generator) pair[json.RawMessage, int] {
			return pair[json.RawMessage, int]{json.RawMessage(`{"lat":` + g.decimal(-90, 90, 3) + `,"name":"` + g.word(latin) + `"}`), g.IntN(100)}
		}),
		onRecords(do, "json_methods", func(g generator) pair[cents, cents] {
			return pair[cents, cents]{cents(g.IntN(1e5)), cents(g.IntN(100))}
		}),
		onRecords(do, "text_methods", func(g generator) pair[netip.Addr, int] {
			return pair[netip.Addr, int]{netip.AddrFrom4([4]byte{192, 0, 2, byte(g.IntN(256))}), g.IntN(100)}
		}),
		onRecords(do, "time", func(g generator) pair[time.Time, time.Duration] {
			return pair[time.Time, time.Duration]{time.Unix(g.Int64N(2e9), g.Int64N(1e9)).UTC(), time.Duration(g.Int64N(1e10))}
		}),
		onRecords(do, "embedded_pointer", func(g generator) embedding { return embedding{&Header{g.IntN(1000), g.word(latin)}, g.IntN(10)} }),
		onRecords(do, "omitempty", func(g generator) optional {
			return optional{Name: g.word(latin), Count: g.IntN(3), Done: g.IntN(2) == 0}
		}),
	}
}

// onRecords does a job on a list of records, which is the same on every run.
func onRecords[T any](do job, name string, record func(generator) T) source {
	return single(func() workload {
		g, records := generator{rand.New(rand.NewPCG(1, 2))}, make([]T, tableCells/100)
		for i := range records {
			records[i] = record(g)
		}
		return do(document{name, must(json.Marshal(records))}, reflect.TypeFor[[]T]())
	})
}
