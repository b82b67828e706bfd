package encode

import (
	"bytes"
	"reflect"
	"unicode/utf8"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// This file has raw values and the output of methods under json/v2's rules.

// strictMemory is what the search for duplicate names needs.
type strictMemory struct {
	checker rules.Checker
	names   rules.NameSets
}

func (m *strictMemory) footprint() int { return m.checker.Footprint() + m.names.Footprint() }

func (e *state) strictMemory() *strictMemory {
	if e.strict == nil {
		e.strict = new(strictMemory)
	}
	return e.strict
}

// strictRules refuse all that json/v2 may refuse. Its options decide about such a text.
var strictRules = &rules.Rules{Options: options.With(options.Toolchain | options.Strict)}

func encodeExactRawMessage(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	raw := *layout.At[[]byte](p)
	if raw == nil {
		return appendNull(b)
	}
	return e.appendExactRaw(b, raw, pl.typ, depth)
}

// appendExactRaw is appendRaw by json/v2's rules.
func (e *state) appendExactRaw(b, raw []byte, blamed reflect.Type, depth int) []byte {
	if bytes.IndexByte(raw, '\\') < 0 {
		if out, ok := e.appendChecked(b, raw, depth); ok && e.isUsualRaw(raw) {
			return out
		}
	} else if validAt(raw, depth) && e.isUsualRaw(raw) {
		return e.appendCompact(reserveFor(b, len(raw)), raw)
	}
	return e.restate(b, std.FailedMarshalJSON{Output: raw}, blamed)
}

// isUsualRaw reports whether the engine can write the text raw, which follows the grammar.
func (e *state) isUsualRaw(raw []byte) bool {
	if e.quoter.EscapeHTML && e.quoter.KeepSeparators && mayHaveSeparator(raw) { // no format.Escapes says that
		return false
	}
	if bytes.IndexByte(raw, '{') < 0 && bytes.IndexByte(raw, '\\') < 0 {
		return utf8.Valid(raw)
	}
	return e.strictMemory().checker.Whole(strictRules, raw) == nil
}

func mayHaveSeparator(raw []byte) bool {
	return bytes.Contains(raw, []byte("\u2028")) || bytes.Contains(raw, []byte("\u2029")) || bytes.Contains(raw, []byte(`\u202`))
}

// appendCompact appends the valid text raw without blanks, and with the escapes that the settings ask for.
func (e *state) appendCompact(b, raw []byte) []byte {
	if e.settings.options.Has(options.RequoteRawStrings) && bytes.IndexByte(raw, '\\') >= 0 {
		raw = e.requoted(raw)
	}
	return format.AppendCompact(b, raw, e.rawEscapes())
}

// requoted returns the valid text raw with each string that has an escape written anew. It is valid until
// the state is used again.
func (e *state) requoted(raw []byte) []byte {
	var out []byte
	for out = e.emptyScratch(); ; {
		escape := bytes.IndexByte(raw, '\\')
		if escape < 0 {
			out = append(out, raw...)
			e.scratch = out
			return out
		}
		start := bytes.LastIndexByte(raw[:escape], '"')
		end := text.End(raw, start+1)
		content, _ := text.Content(raw[start:], end-start)
		out, raw = e.quoter.Append(append(out, raw[:start]...), layout.String(content)), raw[end:]
	}
}
