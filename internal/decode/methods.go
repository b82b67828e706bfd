package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
)

// rawForMethod returns the text of the value at i, once all the input is known to be valid.
// It is part of the caller's input, never of pooled memory.
func (d *decoder) rawForMethod(i int) (raw []byte, end int) {
	if end = d.skip(i); end < 0 || !d.check() {
		return nil, stop
	}
	d.lent = true
	return d.input[i:end:end], end
}

func decodeByJSONMethod(d *decoder, p *plan, i int, dst layout.Pointer) int {
	raw, end := d.rawForMethod(i)
	if end < 0 {
		return stop
	}
	if err := layout.Pack(p.address, dst).(json.Unmarshaler).UnmarshalJSON(raw); err != nil {
		return d.methodFailed(i, end, err, &failingJSON{err})
	}
	return end
}

func decodeByTextMethod(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peek(d.data, i) != '"' {
		return d.notText(p, i, dst)
	}
	content, end := d.unquote(i)
	if end < 0 || !d.check() {
		return stop
	}
	d.lent = true
	argument := d.input[i+1 : end-1 : end-1]
	if !bytes.Equal(argument, content) {
		argument = bytes.Clone(content)
	}
	if err := layout.Pack(p.address, dst).(encoding.TextUnmarshaler).UnmarshalText(argument); err != nil {
		return d.methodFailed(i, end, err, &failingText{err})
	}
	return end
}

// decodeByCodec returns the plan for a type with a codec. Its error ends decoding.
func decodeByCodec(codec Codec) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		raw, end := d.rawForMethod(i)
		if end < 0 {
			return stop
		}
		if err := codec(raw, dst); err != nil {
			err = fmt.Errorf("json: codec for %v: %w", p.typ, err)
			return d.abort(i, &fault.Placed{Offset: int64(i), Path: fault.PathText(d.input, i), Err: err})
		}
		return end
	}
}

var errNotString = errors.New("JSON value must be string type")

// notText handles a value that is no string, for a type with UnmarshalText.
func (d *decoder) notText(p *plan, i int, dst layout.Pointer) int {
	first := d.err == nil
	end := d.mismatch(p.typ, i, errNotString)
	if options.Toolchain.Has(options.NullSkipsTextMethod) || end < 0 {
		return end
	}
	if k := p.typ.Kind(); d.data[i] == 'n' && (k == reflect.Map || k == reflect.Slice) {
		if !d.check() {
			return stop
		}
		layout.ValueAt(p.address, dst).SetZero()
	}
	if first && d.err != nil {
		d.blamesHolder = true
	}
	return end
}

// methodFailed notes the error of a method for the value from i to end. Only V2 goes on after one.
func (d *decoder) methodFailed(i, end int, err error, standIn any) int {
	if !options.Toolchain.Has(options.ContinueAfterErrors) {
		return d.abort(i, err)
	}
	if d.err != nil {
		d.errors++
		return end
	}
	restated := json.Unmarshal([]byte(`""`), standIn)
	if truncated, ok := errors.AsType[*json.SyntaxError](restated); ok && err == io.EOF { //nolint:errorlint // only io.EOF itself is rewritten
		truncated.Offset = int64(len(d.input))
	}
	d.save(i, restated)
	return end
}

// V2 rewrites some errors of methods into types with private fields. These stand-ins fail with a
// given error, to see what it makes of it.
type (
	failingJSON struct{ err error }
	failingText struct{ err error }
)

func (f *failingJSON) UnmarshalJSON([]byte) error { return f.err }
func (f *failingText) UnmarshalText([]byte) error { return f.err }

// handOver returns the plan for a type with UnmarshalJSONFrom, whose argument only the standard
// library can make.
func handOver(r role) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		raw, end := d.rawForMethod(i)
		if end < 0 {
			return stop
		}
		err := std.UnmarshalFrom(raw, layout.Pack(p.address, dst), r == roleQuoted, d.Numbers == AsText, d.DisallowUnknownFields)
		if err == nil {
			return end
		}
		if d.save(i, err) {
			if placed := d.typeError(); placed != nil && placed.Offset > 0 {
				placed.Offset += int64(i)
				d.needsPath = true
			}
		}
		return end
	}
}
