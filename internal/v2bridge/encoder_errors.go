//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/std"
)

func (e *encoder) Restate(at *OutputPlace, standIn any, blamed reflect.Type) (text []byte, err error) {
	e.seatAt(at)
	switch s := standIn.(type) {
	case std.QuotedNumber:
		standIn, blamed = s.N, reflect.TypeOf(s.N)
		e.flags.turnOn(stringifyBit, true)
	case Cycle:
		standIn = std.FailedMarshalText{Err: cycleCause()}
	case DuplicateKey:
		e.writeEarlierMember(s.Name, at.Offset)
		if standIn = s.Name; !s.Sorted { // json/v2 sorts the names apart from their keys
			standIn = std.FailedMarshalText{Output: []byte(s.Name)}
		}
	}
	start := len(*e.buffer)
	err = jsonv2.MarshalEncode(&e.coder, standIn, withoutFuncs)
	return (*e.buffer)[start:], renamed(err, reflect.TypeOf(standIn), blamed)
}

// writeEarlierMember makes the coder know a name in the innermost object, as that of a member that ends at offset.
func (e *encoder) writeEarlierMember(name string, offset int64) {
	*e.innermost &^= uncheckedBit
	e.namespaces.Index(e.namespaces.Len() - 1).SetZero()
	_ = e.coder.WriteToken(jsontext.String(name)) // The engine has written that name, so it is valid.
	_ = e.coder.WriteToken(jsontext.Null)
	*e.base = offset - int64(len(*e.buffer))
}

// cycleCause returns json/v2's private error for a cycle.
var cycleCause = sync.OnceValue(func() error {
	cycle := make([]any, 1)
	cycle[0] = cycle
	_, err := jsonv2.Marshal(cycle)
	return errors.Unwrap(err)
})

// WriteError returns the error of a writer in the form that json/v2 gives it under the options.
func WriteError(err error, opts Options) error {
	return jsonv2.MarshalWrite(failingWriter{err}, nil, opts)
}

type failingWriter struct{ err error }

func (f failingWriter) Write([]byte) (int, error) { return 0, f.err }
