//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"bytes"
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"sync"
)

// marshal encodes v as encoding/json does, with or without HTML escapes.
func marshal(v any, escapeHTML bool) ([]byte, error) {
	return jsonv2.Marshal(v, json.DefaultOptionsV1(), jsontext.EscapeForHTML(escapeHTML))
}

// marshalAfter encodes v for its error. It replays the output before v, since errors give an offset and a path.
func marshalAfter(before []byte, v any) error {
	v1 := jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	dec, enc := jsontext.NewDecoder(bytes.NewReader(before), v1), jsontext.NewEncoder(io.Discard, v1)
	for {
		token, err := dec.ReadToken()
		if err != nil || enc.WriteToken(token) != nil {
			return jsonv2.MarshalEncode(enc, v)
		}
	}
}

// NilReceiver takes a pointer to an interface that holds a nil pointer. If the interface is one of the
// marshalers, encoding/json calls its method all the same: the result is a value that does so. Otherwise it is nil.
func NilReceiver(holder any) any {
	switch m := holder.(type) {
	case *jsonv2.MarshalerTo:
		return struct{ jsonv2.MarshalerTo }{*m}
	case *json.Marshaler:
		return struct{ jsonv2.Marshaler }{*m}
	case *encoding.TextAppender:
		return struct{ encoding.TextAppender }{*m}
	case *encoding.TextMarshaler:
		return struct{ encoding.TextMarshaler }{*m}
	}
	return nil
}

// A MethodEncoder calls MarshalJSONTo methods, all with the same jsontext.Encoder. That is rewound for each,
// so a method finds itself at the start of a text. The zero MethodEncoder is ready.
type MethodEncoder struct {
	enc    jsontext.Encoder
	output appender
	busy   bool // a method is running, or has panicked
	most   int  // the longest output so far

	start      jsontext.Encoder // a copy of enc from just after its last Reset
	escapeHTML bool             // in start
	copiesLeft int
}

// An appender is a writer that appends to a slice.
type appender struct{ b []byte }

func (a *appender) Write(p []byte) (int, error) {
	a.b = append(a.b, p...)
	return len(p), nil
}

// rewind puts the Encoder at the start of a text. Reset takes as long as a small method, and assigning a copy
// of the reset Encoder a quarter of that. An occasional Reset keeps the memory that the Encoder has grown since.
func (m *MethodEncoder) rewind(escapeHTML bool) {
	if m.copiesLeft > 0 && m.escapeHTML == escapeHTML {
		m.enc = m.start
		m.copiesLeft--
		return
	}
	opts := optionsInMarshal()
	if m.escapeHTML, m.copiesLeft = escapeHTML, copiesPerReset(); escapeHTML {
		m.enc.Reset(&m.output, opts.escaping)
	} else {
		m.enc.Reset(&m.output, opts.plain)
	}
	m.start = m.enc
}

// copiesPerReset is 0 unless assigning an earlier copy does rewind an Encoder, which jsontext does not promise.
var copiesPerReset = sync.OnceValue(func() int {
	const value = `{"a":[1]}`
	var output bytes.Buffer
	enc := jsontext.NewEncoder(&output)
	start := *enc
	_ = enc.WriteValue([]byte(value))
	_ = enc.WriteToken(jsontext.BeginObject)
	_ = enc.WriteToken(jsontext.String("a"))
	*enc = start
	output.Reset()
	if _, values := enc.StackIndex(0); values != 0 || enc.StackDepth() != 0 || enc.OutputOffset() != 0 ||
		enc.WriteValue([]byte(value)) != nil || output.String() != value+"\n" {
		return 0
	}
	return 64
})

var errEncoderReset = errors.New("jsontext: cannot reset Encoder passed to json.MarshalerTo")

// Append runs the MarshalJSONTo method of the pointer v once, judges its conduct as encoding/json does, and
// appends its output to dst. If the method declines, the type's next representation is due.
func (m *MethodEncoder) Append(dst []byte, v any, escapeHTML bool) (out []byte, declined bool, err error) {
	if m.busy { // an Encoder that a panic has passed through may refuse to be reset
		*m = MethodEncoder{}
	}
	m.rewind(escapeHTML)
	m.output.b, m.busy = dst, true
	err = v.(jsonv2.MarshalerTo).MarshalJSONTo(&m.enc)
	out, m.output.b, m.busy = m.output.b, nil, false

	_, values := m.enc.StackIndex(0)
	offset := m.enc.OutputOffset()
	if int(offset) > m.most { // the Encoder may have grown, which the copy does not know
		m.most, m.copiesLeft = int(offset), 0
	}
	if err == nil && values == 1 && m.enc.StackDepth() == 0 {
		if int64(len(out)-len(dst)) == offset {
			return out, false, nil
		}
		err = errEncoderReset
	}
	if values == 0 && errors.Is(err, errors.ErrUnsupported) {
		return dst, true, nil
	}
	*m = MethodEncoder{} // a write that failed may have left large buffers behind
	return dst, false, MarshalError(nil, failedMarshalTo{err}, reflect.TypeOf(v))
}

// Size returns a measure of the memory that m holds, which is a small multiple of it.
func (m *MethodEncoder) Size() int { return m.most }

// failedMarshalTo stands in for a MarshalJSONTo method that has returned err, or that has returned nil
// without writing exactly one value.
type failedMarshalTo struct{ err error }

func (f failedMarshalTo) MarshalJSONTo(enc *jsontext.Encoder) error {
	_ = enc.WriteToken(jsontext.BeginArray) // this makes nil and ErrUnsupported errors too
	return f.err
}

// optionsInMarshal returns the options that an Encoder has during encoding/json's Marshal. They are copied
// from a real call, because one of them, which leaves out the newline after a value, has no public name.
var optionsInMarshal = sync.OnceValue(func() (opts struct{ plain, escaping jsonv2.Options }) {
	var probe optionsProbe
	_, _ = marshal([]any{&probe, marshalFunc(func() {
		opts.plain = jsonv2.JoinOptions(probe.enc.Options())
		opts.escaping = jsonv2.JoinOptions(opts.plain, jsontext.EscapeForHTML(true))
	})}, false)
	return opts
})

// An optionsProbe learns the Encoder of a call. Its options are read only after the probe's method has
// returned, since until then they also forbid Reset.
type optionsProbe struct{ enc *jsontext.Encoder }

func (p *optionsProbe) MarshalJSONTo(enc *jsontext.Encoder) error {
	p.enc = enc
	return enc.WriteToken(jsontext.Null)
}

// A marshalFunc runs when it is encoded.
type marshalFunc func()

func (f marshalFunc) MarshalJSON() ([]byte, error) {
	f()
	return []byte("null"), nil
}

// QuotedMarshaler returns a function that has the standard library encode a value of type t under the
// option "string". Only a struct field can carry that option, so the value travels in one.
func QuotedMarshaler(t reflect.Type) func(v reflect.Value, escapeHTML bool) ([]byte, error) {
	carrier := reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: `json:",string"`}})
	return func(v reflect.Value, escapeHTML bool) ([]byte, error) {
		holder := reflect.New(carrier).Elem()
		holder.Field(0).Set(v)
		out, err := marshal(holder.Interface(), escapeHTML)
		if err != nil {
			return nil, err
		}
		return out[len(`{"V":`) : len(out)-len("}")], nil
	}
}
