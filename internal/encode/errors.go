package encode

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
)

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
	if e.settings.options.Has(options.DelegateToV2) {
		return encodeByV2(e, b, pl, p, 0)
	}
	if !e.settings.options.Has(options.NonFiniteAsNull) {
		e.fail(nonFiniteError(valueAt(pl.typ, p)))
	}
	return appendNull(b)
}

func nonFiniteError(v reflect.Value) error {
	return &json.UnsupportedValueError{Value: v, Str: strconv.FormatFloat(v.Float(), 'g', -1, 64)}
}

func (e *state) cycleError(v reflect.Value) error {
	err := &json.UnsupportedValueError{Str: "encountered a cycle via " + v.Type().String()}
	if !e.settings.options.Has(options.CycleWithoutValue) {
		err.Value = v
	}
	return err
}

// failTooDeep reports that no array or object may be opened at the end of b.
func (e *state) failTooDeep(b []byte) {
	if e.settings.delegate != nil {
		e.restate(b, [0]int{}, nil)
	}
	e.mustLocate()
	e.fail(std.OutputTooDeep(e.offset(b) + e.unseen - int64(e.origin)))
}

// failAs fails as encoding/json does for standIn when it has written the text before.
// If that is a MarshalerError, it is made to name the type blamed, unless that is nil.
func (e *state) failAs(before []byte, standIn any, blamed reflect.Type) {
	if e.settings.delegate != nil && before != nil { // Parts of the text may be gone, and its lines are yet to be broken.
		e.restate(before, standIn, blamed)
	}
	if before != nil {
		before = e.textBefore(before)
	}
	e.fail(std.MarshalError(before, standIn, blamed))
}
