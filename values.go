package json

import (
	"iter"
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/walk"
)

// Values decodes each top-level value of d's stream into a new T. If d stands inside an array,
// it decodes that array's remaining elements instead, and stops before the closing bracket.
//
// A value that does not suit T is yielded, as far as it was decoded, with its error, and the loop may go on.
// An error of the stream is yielded last. Offsets in errors count from the start of the stream.
// Ranging over the iterator again goes on with the next value.
func Values[T any](d *Decoder) iter.Seq2[T, error] {
	workers := newElementWorkers[T](d)
	return func(yield func(T, error) bool) { yieldValues(d, workers, d.stream.HasValue, yield) }
}

// Elements decodes each element of the array at path, inside the next value of d's stream, into a new T.
// Only one element is in memory at a time, or with [Config.Workers] those of one read. All that is passed over is
// checked, also the rest of the enclosing value after the array. Null counts as an empty array.
//
// The step [] stands for each element or member, so ".pages[].items" gives the items of all pages in one loop.
// A page without items is passed over, unless no page has any: then the loop ends with [ErrNotFound].
// For a page whose items are no array it yields an [UnmarshalTypeError], and the loop may go on.
//
// Of a repeated name on the path the last member counts, as in decoding. If the loop has already yielded values from
// an earlier one, it ends with [ErrDuplicateName] instead.
//
// Errors are as for [Values] and [Decoder.Find]: a stream without another value gives [io.EOF].
// After leaving the loop early, d stands inside the array, and ranging over the iterator again goes on with
// the next element. Once the loop has ended by itself, another one searches the stream's next value.
func Elements[T any](d *Decoder, path string) iter.Seq2[T, error] {
	cursor := d.newCursor(path, '[', reflect.TypeFor[[]T]())
	workers := newElementWorkers[T](d)
	return func(yield func(T, error) bool) {
		cursor.StartOrResume()
		yieldValues(d, workers, cursor.Next, yield)
	}
}

// A Member is a name in an object, and its value.
type Member[T any] struct {
	Name  string
	Value T
}

// Members is [Elements] for an object: it yields each member of the object at path, in the order of the input,
// with its value decoded into a new T. A name that occurs twice is yielded twice, unless
// [Config.RejectDuplicateNames] is set. A value that does not suit T comes with its name and its error.
func Members[T any](d *Decoder, path string) iter.Seq2[Member[T], error] {
	cursor := d.newCursor(path, '{', reflect.TypeFor[map[string]T]())
	return func(yield func(Member[T], error) bool) {
		cursor.StartOrResume()
		yieldValues(d, nil, cursor.Next, func(v T, err error) bool { return yield(Member[T]{cursor.Name(), v}, err) })
	}
}

// newCursor returns a cursor for the containers at path that start with opener. The error for a value
// of another kind names the type container.
func (d *Decoder) newCursor(path string, opener byte, container reflect.Type) *walk.Cursor {
	return walk.NewCursor(&d.stream, path, opener, func(first byte, offset int64, atFork bool) error {
		if atFork {
			return d.mismatch(first, offset, reflect.TypeFor[[]any]())
		}
		return d.mismatch(first, offset, container)
	})
}

// yieldValues decodes and yields the next value of d for as long as next reports that there is one.
// If next returns true with an error, it has passed a value, and the loop may go on.
func yieldValues[T any](d *Decoder, workers *elementWorkers[T], next func() (bool, error), yield func(T, error) bool) {
	if workers != nil {
		defer workers.Stop()
	}
	var target stream.Target[T]
	for {
		var window []byte
		var end int
		more, err := next()
		if more && err == nil && workers != nil && d.stream.IsFarIn() {
			if e := workers.take(d); e != nil {
				refused := e.Refused
				if !yield(e.Value, d.endValue(e.Offset, e.Outcome, std.Absolute)) || refused {
					return
				}
				continue
			}
		}
		if more && err == nil && d.attempt(target.Pointer()) {
			if !yield(target.Take(false), nil) {
				return
			}
			continue
		}
		if more && err == nil {
			window, end, err = d.stream.NextAbridged()
			more = err == nil
		}
		if err != nil && !yield(*new(T), d.placed(err)) || !more {
			return
		}
		if err != nil {
			continue
		}
		exposed, refused, err := d.decodeValue(window, end, target.Pointer(), std.Absolute)
		if !yield(target.Take(exposed), err) || refused {
			return
		}
	}
}

// elementWorkers decode the elements of a large array before a loop comes to them. They are the
// stream.ElementDecoder of a Decoder.
type elementWorkers[T any] struct {
	*stream.Ahead[T]
	settings *decode.Settings
	choices  decode.Choices // The results were made with these.
}

// newElementWorkers returns nil if d's settings have no workers.
func newElementWorkers[T any](d *Decoder) *elementWorkers[T] {
	api := d.api.orDefault()
	if api.decoding.Workers <= 1 {
		return nil
	}
	w := &elementWorkers[T]{settings: &api.decoding}
	w.Ahead = stream.NewAhead[T](w)
	return w
}

func (w *elementWorkers[T]) Decode(window []byte, end int, offset int64, v any) (o stream.Outcome) {
	o.Exposed, o.Refused, o.Err = w.settings.DecodeGrammatical(window, end, v, decode.Origin{Choices: w.choices, Offset: offset})
	return o
}

func (w *elementWorkers[T]) Attempt(window []byte, maxDepth int, offset int64, v any) (end int) {
	return w.settings.Attempt(window, maxDepth, v, decode.Origin{Choices: w.choices, Offset: offset})
}

// take consumes the value that d stands before and returns it, if the workers have decoded it.
func (w *elementWorkers[T]) take(d *Decoder) *stream.Element[T] {
	if w.choices != d.choices {
		w.Drop()
		w.choices = d.choices
	}
	return w.Take(&d.stream)
}
