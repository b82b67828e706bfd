package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	jsoniter "github.com/json-iterator/go"
	"github.com/modern-go/reflect2"

	brisk "github.com/briskjson/json"
)

func init() {
	register("codec", "A record of two times and two nullable values whose own methods are slow; brisk and jsoniter have codecs for them",
		single(encodingRecord), single(decodingRecord))
}

// nullInt and nullString stand for types of another module: they bring their own slow methods.
type nullInt struct {
	N     int64
	Valid bool
}

type nullString struct {
	S     string
	Valid bool
}

func (n nullInt) MarshalJSON() ([]byte, error) {
	if !n.Valid {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, n.N, 10), nil
}

func (n *nullInt) UnmarshalJSON(data []byte) error {
	n.Valid = string(data) != "null"
	return json.Unmarshal(data, &n.N)
}

func (n nullString) MarshalJSON() ([]byte, error) {
	if !n.Valid {
		return []byte("null"), nil
	}
	return json.Marshal(n.S)
}

func (n *nullString) UnmarshalJSON(data []byte) error {
	n.Valid = string(data) != "null"
	return json.Unmarshal(data, &n.S)
}

type record struct {
	A    nullInt
	B, C time.Time
	D    nullString
}

// iterCodec adapts typed functions to jsoniter's interfaces.
type iterCodec[T any] struct {
	jsoniter.DummyExtension
	encode func(*T, *jsoniter.Stream)
	decode func(*T, *jsoniter.Iterator)
}

func (c *iterCodec[T]) IsEmpty(unsafe.Pointer) bool                   { return false }
func (c *iterCodec[T]) Encode(p unsafe.Pointer, s *jsoniter.Stream)   { c.encode((*T)(p), s) }
func (c *iterCodec[T]) Decode(p unsafe.Pointer, i *jsoniter.Iterator) { c.decode((*T)(p), i) }

func (c *iterCodec[T]) CreateEncoder(t reflect2.Type) jsoniter.ValEncoder {
	if t.Type1() != reflect.TypeFor[T]() {
		return nil
	}
	return c
}

func (c *iterCodec[T]) CreateDecoder(t reflect2.Type) jsoniter.ValDecoder {
	if t.Type1() != reflect.TypeFor[T]() {
		return nil
	}
	return c
}

func iterWithCodecs() library {
	api := jsoniter.Config{EscapeHTML: true, SortMapKeys: true}.Froze()
	api.RegisterExtension(&iterCodec[nullInt]{
		encode: func(n *nullInt, s *jsoniter.Stream) { s.WriteInt64(n.N) },
		decode: func(n *nullInt, i *jsoniter.Iterator) {
			n.Valid = !i.ReadNil()
			if n.Valid {
				n.N = i.ReadInt64()
			}
		},
	})
	api.RegisterExtension(&iterCodec[nullString]{
		encode: func(n *nullString, s *jsoniter.Stream) { s.WriteStringWithHTMLEscaped(n.S) },
		decode: func(n *nullString, i *jsoniter.Iterator) {
			n.Valid = !i.ReadNil()
			if n.Valid {
				n.S = i.ReadString()
			}
		},
	})
	api.RegisterExtension(&iterCodec[time.Time]{
		encode: func(t *time.Time, s *jsoniter.Stream) {
			s.SetBuffer(append(t.AppendFormat(append(s.Buffer(), '"'), time.RFC3339Nano), '"'))
		},
		decode: func(t *time.Time, i *jsoniter.Iterator) { must(0, t.UnmarshalText(i.ReadStringAsSlice())) },
	})
	return library{name: "jsoniter codecs", marshal: api.Marshal, unmarshal: api.Unmarshal}
}

var nullCodecs = brisk.JoinCodecs(
	brisk.TypeCodec[nullInt]{
		Encode: func(w *brisk.Writer, n *nullInt) error { w.Int64(n.N); return nil },
		Decode: func(v brisk.Value, n *nullInt) (err error) {
			n.Valid = v.Kind() != brisk.KindNull
			if n.Valid {
				n.N, err = v.Int64()
			}
			return err
		},
	},
	brisk.TypeCodec[nullString]{
		Encode: func(w *brisk.Writer, n *nullString) error { w.Text(n.S); return nil },
		Decode: func(v brisk.Value, n *nullString) (err error) {
			n.Valid = v.Kind() != brisk.KindNull
			if n.Valid {
				n.S, err = v.Text()
			}
			return err
		},
	},
)

// ownTimeCodec is what a user would write, although time.Time has a native path.
var ownTimeCodec = brisk.TypeCodec[time.Time]{
	Encode: func(w *brisk.Writer, t *time.Time) error {
		w.TextBytes(t.AppendFormat(w.AvailableBuffer(), time.RFC3339Nano))
		return nil
	},
	Decode: func(src brisk.Value, t *time.Time) error {
		text, err := src.TextBytes()
		if err != nil {
			return err
		}
		return t.UnmarshalText(text)
	},
}

func codecLibraries() []library {
	return append([]library{
		configured(ours, brisk.Config{Codecs: []brisk.Codec{nullCodecs}}),
		configured(ours+" own time", brisk.Config{Codecs: []brisk.Codec{nullCodecs, ownTimeCodec}}),
		iterWithCodecs(),
	}, peers...)
}

func sampleRecord() (record, []byte) {
	at := time.Date(2026, 3, 4, 5, 6, 7, 123456789, time.UTC)
	r := record{nullInt{42, true}, at, at.Add(-time.Hour), nullString{"hello", true}}
	return r, must(json.Marshal(r))
}

func encodingRecord() workload {
	r, want := sampleRecord()
	w := workload{name: "encode", size: len(want)}
	for _, lib := range codecLibraries() {
		w.contenders = append(w.contenders, entry(lib.name,
			func() ([]byte, error) { return lib.marshal(&r) }, func(got []byte) bool { return bytes.Equal(got, want) }))
	}
	return w
}

func decodingRecord() workload {
	want, data := sampleRecord()
	w := workload{name: "decode", size: len(data)}
	for _, lib := range codecLibraries() {
		got := new(record)
		w.contenders = append(w.contenders, entry(lib.name,
			func() (*record, error) { *got = record{}; return got, lib.unmarshal(data, got) }, func(got *record) bool { return *got == want }))
	}
	return w
}
