//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
)

// A ValueEncoder has json/v2 encode single values of one output, from the first to the last. All go through one
// jsontext.Encoder, which gets only the outline of the text between them. So its offsets are too low.
type ValueEncoder struct {
	encoder jsontext.Encoder
	pending reflect.Value // the bytes that the Encoder has not flushed
	flushed flushedText
	outline outline
	quoted  []byte // a name of the outline
	err     error  // of the outline

	// These describe the last value.
	start    int64 // the Encoder's offset before it
	restated bool
	cause    error // that of the user's which its stand-in has repeated
}

// flushedText takes what the Encoder flushes.
type flushedText struct {
	keeps  bool
	offset int64 // of text
	text   []byte
}

func (f *flushedText) Write(p []byte) (int, error) {
	if f.keeps {
		f.text = append(f.text, p...)
	} else {
		f.offset += int64(len(p))
	}
	return len(p), nil
}

var valueEncoders = sync.Pool{New: func() any {
	e := new(ValueEncoder)
	e.pending = pendingBytesOf(&e.encoder)
	return e
}}

// pendingBytesOf returns the field that holds what enc has not flushed, or the zero Value. An Encoder flushes when
// it sees fit, and has no public way to show the rest. The field is only ever read.
func pendingBytesOf(enc *jsontext.Encoder) reflect.Value {
	v := reflect.ValueOf(enc).Elem()
	for _, name := range []string{"s", "Buf"} {
		if v.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		v = v.FieldByName(name)
	}
	if !v.IsValid() || v.Type() != reflect.TypeFor[[]byte]() {
		return reflect.Value{}
	}
	return v
}

// CanEncodeValues reports whether a ValueEncoder works with this release of json/v2.
func CanEncodeValues() bool {
	e := NewValueEncoder(nil)
	defer e.Release()
	var tracker path.Tracker
	if tracker.Feed([]byte(`{"a":[1,`)); !e.pending.IsValid() {
		return false
	}
	text, err := e.Encode(&tracker, new("b"))
	return err == nil && string(text) == `,"b"`
}

// NewValueEncoder returns a ValueEncoder. Opts is a jsonv2.Options or nil.
func NewValueEncoder(opts any) *ValueEncoder {
	e := valueEncoders.Get().(*ValueEncoder)
	o, _ := opts.(jsonv2.Options)
	e.encoder.Reset(&e.flushed, withoutNewline(), o)
	return e
}

// withoutNewline returns the option by which Marshal writes none after its value. It has no public name.
var withoutNewline = sync.OnceValue(func() (opts jsonv2.Options) {
	var probe optionsProbe
	_, _ = jsonv2.Marshal([]any{&probe, marshalFunc(func() { opts = jsonv2.JoinOptions(probe.enc.Options()) })}) // neither fails
	return opts
})

// Release ends the use of e.
func (e *ValueEncoder) Release() {
	const mostKept = 64 << 10
	if e.err != nil || !e.pending.IsValid() || e.pending.Cap()+cap(e.flushed.text)+cap(e.quoted)+cap(e.outline.levels) > mostKept {
		return
	}
	e.encoder.Reset(io.Discard) // drops the options
	e.flushed, e.outline.levels, e.cause = flushedText{text: e.flushed.text[:0]}, e.outline.levels[:0], nil
	valueEncoders.Put(e)
}

// Encode encodes what pointer points to, at the place where the tracker stands. The text starts with the comma or
// the colon before the value, and is valid until the next call. Nothing can follow an error.
func (e *ValueEncoder) Encode(tracker *path.Tracker, pointer any) (text []byte, err error) {
	e.outline.advance(e, tracker)
	e.restated = false
	return e.encode(pointer)
}

func (e *ValueEncoder) encode(v any, opts ...jsonv2.Options) (text []byte, err error) {
	f := &e.flushed
	if e.start, f.keeps = e.encoder.OutputOffset(), true; e.err == nil {
		e.err = jsonv2.MarshalEncode(&e.encoder, v, opts...)
	}
	skipped := e.start - f.offset
	if text, f.keeps = e.pending.Bytes(), false; len(f.text) > 0 {
		f.offset += int64(len(f.text))
		text = append(f.text, text...)
		f.text = text[:0]
	}
	return text[skipped:], e.err
}

// Restate is Encode for a stand-in, which may also take the place of a name. No user's function runs for it,
// and its error names the type blamed.
func (e *ValueEncoder) Restate(tracker *path.Tracker, standIn any, blamed reflect.Type) (text []byte, err error) {
	e.outline.advance(e, tracker)
	e.restated = true
	switch s := standIn.(type) {
	case FailedMarshalJSON:
		e.cause = s.Err
	case FailedMarshalText:
		e.cause = s.Err
	case FailedAppendText:
		e.cause = s.Err
	case QuotedNumber:
		return e.encode(s.N, withoutFuncs, jsonv2.StringifyNumbers(true))
	case Cycle:
		standIn = FailedMarshalText{Err: cycleCause()}
	case DuplicateKey:
		if e.encoder.WriteToken(jsontext.String(s.Name)) == nil { // otherwise the outline has that name
			e.filler()
		}
		if standIn = s.Name; !s.Sorted { // json/v2 sorts the names apart from their keys
			standIn = FailedMarshalText{Output: []byte(s.Name)}
		}
	}
	depth := tracker.Depth()
	if kind, length := e.encoder.StackIndex(min(depth, e.encoder.StackDepth())); kind == '{' && length == 0 && tracker.Level(depth-1).Index > 0 {
		e.name([]byte(`"`)) // a name that is not the first is due
		e.filler()
	}
	text, err = e.encode(standIn, withoutFuncs)
	return text, renamed(err, reflect.TypeOf(standIn), blamed)
}

// cycleCause returns json/v2's private error for a cycle.
var cycleCause = sync.OnceValue(func() error {
	cycle := make([]any, 1)
	cycle[0] = cycle
	_, err := jsonv2.Marshal(cycle)
	return errors.Unwrap(err)
})

// Place corrects the offsets in err, the last error, for an output in which its text starts at offset.
func (e *ValueEncoder) Place(tracker *path.Tracker, err error, offset int64) {
	at, _ := placeOf(err)
	switch shift := offset - e.start; {
	case e.cause == nil:
		own := jsontext.Pointer(path.Pointer(tracker.Steps(nil)))
		e.shiftAll(err, shift, own, true)
	case at != nil && err != e.cause:
		*at += shift
	}
}

// shiftAll moves the offsets in err and in all that it wraps. A method may also return the error of another call,
// so those of this Encoder are known by their offsets, and by paths in or just around own.
func (e *ValueEncoder) shiftAll(err error, shift int64, own jsontext.Pointer, isOutermost bool) {
	at, pointer := placeOf(err)
	around := own.Parent()
	if at != nil && *at >= e.start && (own.Contains(pointer) || around.Contains(pointer) && (isOutermost || e.restated || around != "")) {
		*at += shift
	}
	switch wrapper := err.(type) {
	case interface{ Unwrap() []error }:
		for _, inner := range wrapper.Unwrap() {
			e.shiftAll(inner, shift, own, false)
		}
	case interface{ Unwrap() error }:
		e.shiftAll(wrapper.Unwrap(), shift, own, false)
	}
}

// placeOf returns the offset and the path of one of json/v2's errors, or nil.
func placeOf(err error) (offset *int64, pointer jsontext.Pointer) {
	if e, ok := err.(*jsonv2.SemanticError); ok && e != nil {
		return &e.ByteOffset, e.JSONPointer
	}
	if e, ok := err.(*jsontext.SyntacticError); ok && e != nil {
		return &e.ByteOffset, e.JSONPointer
	}
	return nil, ""
}

// Forget says that the containers inside the first levels, as many as depth, are no longer part of the output.
func (e *ValueEncoder) Forget(depth int) {
	for len(e.outline.levels) > depth {
		e.outline.closeInnermost(e)
	}
}

func (e *ValueEncoder) write(t jsontext.Token) {
	if err := e.encoder.WriteToken(t); err != nil {
		e.err = err
	}
}

func (e *ValueEncoder) child(bool) {}
func (e *ValueEncoder) filler()    { e.write(zeroToken) }

var zeroToken = jsontext.Int(0)

func (e *ValueEncoder) open(isObject bool) {
	if isObject {
		e.write(jsontext.BeginObject)
	} else {
		e.write(jsontext.BeginArray)
	}
}

func (e *ValueEncoder) close(isObject bool) {
	if isObject {
		e.write(jsontext.EndObject)
	} else {
		e.write(jsontext.EndArray)
	}
}

func (e *ValueEncoder) name(text []byte) {
	if bytes.IndexByte(text, '\\') < 0 {
		e.write(jsontext.String(layout.String(text[:len(text)-1])))
		return
	}
	e.quoted = append(append(e.quoted[:0], '"'), text...)
	if err := e.encoder.WriteValue(e.quoted); err != nil {
		e.err = err
	}
}

// An OutputWriter gives the errors of W the form that json/v2 gives them. Like json/v2, it believes a nil error.
type OutputWriter struct{ W io.Writer }

func (o *OutputWriter) Write(p []byte) (int, error) {
	if n, err := o.W.Write(p); err != nil {
		return n, jsonv2.MarshalWrite(failingWriter{err}, nil)
	}
	return len(p), nil
}

type failingWriter struct{ err error }

func (f failingWriter) Write([]byte) (int, error) { return 0, f.err }
