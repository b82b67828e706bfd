package json

import (
	"iter"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/std"
)

// Values decodes each top-level value of d's stream into a new T. If d stands inside an array,
// it decodes that array's remaining elements instead, and stops before the closing bracket.
//
// A value that does not suit T is yielded, as far as it was decoded, with its error, and the loop may go on.
// An error of the stream is yielded last. Offsets in errors count from the start of the stream.
func Values[T any](d *Decoder) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { yieldValues(d, yield) }
}

// Elements decodes each element of the array at path, inside the next value of d's stream, into a new T.
// Only one element is in memory at a time, and all that is passed over is checked, also the rest of the
// enclosing value after the array. Null counts as an empty array.
//
// Errors are as for [Values] and [Decoder.Find]: a stream without another value gives [io.EOF].
// After leaving the loop early, d stands inside the array.
func Elements[T any](d *Decoder, path string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		depth := d.stream.Depth()
		first, err := d.stream.Find(path)
		var mismatch error
		switch {
		case err != nil:
		case first == '[':
			if _, err = d.stream.NextToken(); err == nil && !yieldValues(d, yield) {
				return
			}
		case first == 'n':
			err = d.Skip()
		default:
			mismatch = &UnmarshalTypeError{Value: fault.KindName(first), Type: reflect.TypeFor[[]T](), Offset: d.InputOffset() + 1}
			err = d.Skip()
		}
		if err == nil {
			err = d.stream.Leave(depth)
		}
		if err == nil {
			err = mismatch
		}
		if err != nil {
			yield(*new(T), err)
		}
	}
}

// yieldValues reports whether it has reached the end of the container or the stream.
func yieldValues[T any](d *Decoder, yield func(T, error) bool) bool {
	var target fresh[T]
	for {
		var window []byte
		var end int
		more, err := d.stream.HasValue()
		if more {
			window, end, err = d.stream.NextValue()
		}
		if err != nil {
			yield(*new(T), err)
		}
		if err != nil || !more {
			return err == nil
		}
		lent, err := d.api.decoding.DecodeChecked(window, end, target.place(), d.options)
		if start := d.stream.Done(lent) - int64(end); err != nil {
			err = std.Absolute(err, start)
		}
		if !yield(target.take(lent), err) {
			return false
		}
	}
}

// fresh gives each value of a loop a zero T to be decoded into. One allocation serves until a user's
// function has seen its address.
type fresh[T any] struct{ v *T }

func (f *fresh[T]) place() *T {
	if f.v == nil {
		f.v = new(T)
	}
	return f.v
}

func (f *fresh[T]) take(lent bool) (v T) {
	if lent {
		v, f.v = *f.v, nil
	} else {
		v, *f.v = *f.v, v
	}
	return v
}
