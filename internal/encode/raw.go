package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

func encodeRawMessage(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	raw := *layout.At[[]byte](p)
	if raw == nil {
		return appendNull(b)
	}
	return e.appendRaw(b, raw, pl.blamed, depth)
}

// appendRaw is appendChecked for the output of a method.
func (e *state) appendRaw(b, raw []byte, blamed reflect.Type, depth int) []byte {
	b, ok := e.appendChecked(b, raw, depth)
	if !ok {
		e.failAs(b, std.FailedMarshalJSON{Output: raw}, blamed)
	}
	return b
}

// appendChecked compacts and escapes JSON text that came from the user. It appends nothing if that is invalid.
func (e *state) appendChecked(b, raw []byte, depth int) (_ []byte, ok bool) {
	if last := len(raw) - 1; last > 0 && raw[0] == '"' && raw[last] == '"' {
		// Most methods return a string without escapes, and quoting its text again proves that.
		if out := appendString(b, layout.String(raw[1:last]), true); len(out) == len(b)+len(raw) {
			return out, true
		}
	}
	if len(raw) > 0 && raw[0] <= '9' { // a number has nothing to compact or escape
		if out, ok := number.AppendPlain(b, layout.String(raw)); ok {
			return out, true
		}
		if number.Valid(layout.String(raw)) {
			return append(b, raw...), true
		}
	}
	if out, ok := appendPlainRaw(b, raw, depth); ok {
		return out, true
	}
	if !validAt(raw, depth) {
		return b, false
	}
	if size := len(raw) + room; cap(b)-len(b) < size {
		b = grow(b, size)
	}
	return format.AppendCompact(b, raw, e.rawEscapes()), true
}

// appendPlainRaw appends a short text that needs no change. It checks the copy, where the kernel has room to read
// whole blocks, which spares the padded copy that scan would make.
func appendPlainRaw(b, raw []byte, depth int) (_ []byte, ok bool) {
	const longest = 128
	if len(raw) == 0 || len(raw) > longest || cap(b)-len(b) < len(raw)+scan.Slack || !format.IsPlain(raw) {
		return b, false
	}
	out := b[:len(b)+len(raw)+scan.Slack]
	text := out[len(b):]
	text[copy(text, raw)] = 0 // valid nowhere, so the check cannot pass it
	return out[:len(b)+len(raw)], scan.Value(text, 0, options.StandardDepth-depth) == len(raw)
}

// rawError says why appendChecked has refused raw.
func rawError(raw []byte) error {
	if err := std.CompactError(raw); err != nil {
		return err
	}
	return errTooDeep
}

// validAt reports whether raw is one JSON value that may be written at depth.
func validAt(raw []byte, depth int) bool {
	allowed := options.StandardDepth - depth
	if !limitsDepth || len(raw) <= allowed {
		return scan.Valid(raw)
	}
	end := scan.Value(raw, scan.Blanks(raw, 0), allowed)
	return end >= 0 && scan.Blanks(raw, end) == len(raw)
}

func (e *state) rawEscapes() format.Escapes {
	switch {
	case e.escapeHTML:
		return format.EscapeHTML
	case e.settings.options.Has(options.EscapeSeparatorsInRaw):
		return format.EscapeSeparators
	}
	return format.EscapeNothing
}
