package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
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
	if last := len(raw) - 1; 0 < last && last < text.Huge && raw[0] == '"' && raw[last] == '"' {
		// Most methods return a string without escapes, and quoting its text again proves that.
		if out := appendString(b, layout.String(raw[1:last]), &allEscapes); len(out) == len(b)+len(raw) {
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
	if b = reserveFor(b, len(raw)); cap(b)-len(b) < len(raw)+scan.Slack {
		b = grow(b, len(raw)+scan.Slack)
	}
	if copyIfCompactAndValid(b[len(b):cap(b)], raw, depth) {
		return b[:len(b)+len(raw)], true
	}
	if !validAt(raw, depth) {
		return b, false
	}
	return format.AppendCompact(b, raw, e.rawEscapes()), true
}

// copyIfCompactAndValid copies a text that needs no change. It checks the copy, after which the kernel has room to
// read whole blocks, so the last of them take no second look. Invariant: room is scan.Slack bytes longer than raw.
func copyIfCompactAndValid(room, raw []byte, depth int) bool {
	if len(raw) == 0 || !format.CopyIfCompact(room, raw) {
		return false
	}
	room[len(raw)] = 0 // valid nowhere, so the check cannot pass it
	return scan.Value(room[:len(raw)+scan.Slack], 0, options.StandardDepth-depth) == len(raw)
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
	case e.quoter.EscapeHTML:
		return format.EscapeHTML
	case e.settings.options.Has(options.EscapeSeparatorsInRaw):
		return format.EscapeSeparators
	}
	return format.EscapeNothing
}
