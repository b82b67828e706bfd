package decode

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
)

// errorState is the error that a call will return, unless the input turns out to be invalid.
// Where it happened is worked out only once there is one: in the V2 dialect from the input, and
// otherwise by the structs that the decoder returns through.
type errorState struct {
	err    error
	errAt  int // the index of the token that caused err, or -1
	errors int // how many there were

	needsPath    bool         // V2: err is our own UnmarshalTypeError
	blamesHolder bool         // before V2: err names the outermost pointer or interface around the type
	innermost    reflect.Type // before V2: the first struct returned through
	trail        []string     // before V2: the fields returned through
}

// save notes an error after which decoding goes on. The first one wins, and then save returns true.
func (d *decoder) save(i int, err error) bool {
	d.errors++
	if d.err != nil {
		return false
	}
	d.err, d.errAt = err, i
	return true
}

// abort notes an error that ends decoding and replaces any other.
func (d *decoder) abort(i int, err error) int {
	d.errorState = errorState{err: err, errAt: i, errors: d.errors + 1}
	return stop
}

// saveTypeError notes that the token at i does not suit t. The cause shows only in the V2 dialect.
func (d *decoder) saveTypeError(i int, value string, t reflect.Type, offset int, cause error) {
	if d.err != nil {
		d.errors++
		return
	}
	err := &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)}
	std.SetCause(err, cause)
	d.needsPath = d.save(i, err)
}

// mismatch passes a value of a kind that t cannot hold. For null that is no error.
func (d *decoder) mismatch(t reflect.Type, i int, cause error) int {
	end := d.skip(i)
	if end < 0 || d.data[i] == 'n' {
		return end
	}
	offset := end
	if c := d.data[i]; c == '{' || c == '[' {
		offset = i + 1
	}
	d.saveTypeError(i, fault.KindName(d.data[i]), t, offset, cause)
	return end
}

// decodeNothing is the plan of channels, functions and complex numbers.
func decodeNothing(d *decoder, p *plan, i int, _ layout.Pointer) int {
	return d.mismatch(p.typ, i, nil)
}

// numberMismatch passes a value that the numeric type t cannot hold, by its kind or by its size.
func (d *decoder) numberMismatch(t reflect.Type, i int) int {
	if !startsNumber(peek(d.data, i)) {
		return d.mismatch(t, i, nil)
	}
	end := d.skip(i)
	if end > 0 {
		d.saveTypeError(i, "number "+string(d.data[i:end]), t, end, nil)
	}
	return end
}

func startsNumber(c byte) bool { return c-'0' <= 9 || c == '-' }

// blameHolder is called for each pointer or interface that the value at i was decoded through.
func (d *decoder) blameHolder(i int, holder reflect.Type) {
	if !options.Toolchain.Has(options.TypeErrorsWithPath) && d.errAt == i && d.blamesHolder {
		d.renameType(holder)
	}
}

func (d *decoder) renameType(t reflect.Type) {
	if err := d.typeError(); err != nil {
		err.Type = t
	}
}

// typeError returns the error if it is an UnmarshalTypeError itself, not if it wraps one.
func (d *decoder) typeError() *json.UnmarshalTypeError {
	err, _ := d.err.(*json.UnmarshalTypeError) //nolint:errorlint // encoding/json does not unwrap here either
	return err
}

// noteField is called for each struct field whose value, at i, has been decoded.
func (d *decoder) noteField(p *plan, f *field, i int) {
	if !options.Toolchain.Has(options.TypeErrorsWithPath) && d.errAt >= i {
		d.extendTrail(p, f)
	}
}

func (d *decoder) extendTrail(p *plan, f *field) {
	if d.innermost == nil {
		d.innermost = p.typ
	}
	d.trail = append(d.trail, f.Embedding+f.Name)
}

// finishError returns the error of a call whose input is valid, with its place filled in.
func (d *decoder) finishError(t *target) error {
	err := d.typeError()
	switch {
	case d.err == nil:
		return std.ErrDisagreement
	case err == nil:
	case options.Toolchain.Has(options.TypeErrorsWithPath) && d.needsPath:
		steps := fault.Path(d.input, d.errAt)
		for i, step := range steps {
			steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~", "~0"), "/", "~1")
		}
		if len(steps) > 0 || err.Field != "" {
			err.Struct = t.pointerType.Elem().Name()
			err.Field = joinPath(steps, err.Field)
		}
	case d.innermost != nil:
		slices.Reverse(d.trail)
		err.Struct, err.Field = d.innermost.Name(), joinPath(d.trail, err.Field)
	}
	return d.err
}

func joinPath(steps []string, inner string) string {
	if inner != "" {
		steps = append(steps, inner)
	}
	return strings.Join(steps, ".")
}
