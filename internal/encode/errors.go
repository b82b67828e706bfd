package encode

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// MarshalerError and SyntaxError have private fields, and their texts differ between releases. We get them
// by giving encoding/json a small stand-in that fails in the same way.

// fail ends the call with err; state.run recovers.
func (e *state) fail(err error) {
	e.err = err
	panic(err)
}

// caught returns the failure that its caller has just recovered. The state's stacks are then out of step,
// so it serves for nothing more than to fail again.
func (e *state) caught() error {
	err := e.err
	e.err = nil
	return err
}

func refuseType(e *state, b []byte, pl *plan, _ layout.Pointer, _ int) []byte {
	e.fail(&json.UnsupportedTypeError{Type: pl.typ})
	return b
}

// nonFinite deals with the NaN or infinity at p.
func (e *state) nonFinite(b []byte, pl *plan, p layout.Pointer) []byte {
	if !e.settings.options.NonFiniteAsNull {
		e.fail(nonFiniteError(valueAt(pl.typ, p)))
	}
	return appendNull(b)
}

func nonFiniteError(v reflect.Value) error {
	return &json.UnsupportedValueError{Value: v, Str: strconv.FormatFloat(v.Float(), 'g', -1, 64)}
}

func cycleError(v reflect.Value) error {
	err := &json.UnsupportedValueError{Str: "encountered a cycle via " + v.Type().String()}
	if !options.Toolchain.Has(options.CycleWithoutValue) {
		err.Value = v
	}
	return err
}

// failTooDeep reports that no array or object may be opened at the end of b.
func (e *state) failTooDeep(b []byte) {
	e.fail(format.TooDeep(e.offset(b) - int64(e.origin)))
}

// failAs fails as encoding/json does for standIn when it has written the text before.
// If that is a MarshalerError, it is made to name the type blamed, unless that is nil.
func (e *state) failAs(before []byte, standIn any, blamed reflect.Type) {
	err := standardError(before[min(e.origin, len(before)):], standIn)
	if err == nil { // the value changed while it was being encoded
		err = &json.UnsupportedValueError{Str: "a value that changed during encoding"}
	}
	if failure, ok := errors.AsType[*json.MarshalerError](err); ok && blamed != nil {
		failure.Type = blamed
	}
	e.fail(err)
}

// Stand-ins for values whose method has failed.
type (
	failedJSON struct {
		output []byte
		err    error
	}
	failedText   struct{ err error }
	failedAppend struct{ err error }
)

func (f failedJSON) MarshalJSON() ([]byte, error)          { return f.output, f.err }
func (f failedText) MarshalText() ([]byte, error)          { return nil, f.err }
func (f failedAppend) AppendText(b []byte) ([]byte, error) { return b, f.err }
