package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// mayCall reports whether p's method or codec may run. A user's function runs only on input that is accepted
// as a whole. The pure methods of the standard library need no such care, since the undo log covers them.
func (d *decoder) mayCall(p *plan) bool {
	d.calledUser = d.calledUser || p.exposed
	return !p.exposed || d.check()
}

// rawForMethod returns the text of the value at i. It is part of the caller's input, never of pooled memory.
func (d *decoder) rawForMethod(p *plan, i int) (raw []byte, end int) {
	switch {
	case !d.mayCall(p):
		return nil, stop
	case d.checked && i == d.valueStart:
		end = scan.BlanksBefore(d.input, len(d.input))
	case d.checked && scan.IsOpener(d.data[i]):
		end = d.skimValue(i)
	case scan.Peek(d.data, i) == '"':
		if end = text.PlainEnd(d.data, i+1, maxPlainArgument); end > 0 {
			break
		}
		fallthrough
	default:
		end = d.skip(i)
	}
	if end <= i || end > len(d.input) {
		return nil, stop
	}
	return d.input[i:end:end], end
}

func decodeByJSONMethod(d *decoder, p *plan, i int, dst layout.Pointer) int {
	raw, end := d.rawForMethod(p, i)
	if end < 0 {
		return stop
	}
	d.noteUnread(i)
	if err := layout.Pack(p.address, dst).(json.Unmarshaler).UnmarshalJSON(raw); err != nil {
		return d.noteOrAbort(fault.Fault{Code: fault.MethodFailed, Offset: i, End: end, Type: p.typ, Cause: err})
	}
	return end
}

func decodeByTextMethod(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '"' {
		return d.notText(p, i, dst)
	}
	if !d.mayCall(p) {
		return stop
	}
	content, end := d.readArgument(i)
	if end < 0 {
		return stop
	}
	if err := layout.Pack(p.address, dst).(encoding.TextUnmarshaler).UnmarshalText(content); err != nil {
		return d.noteOrAbort(fault.Fault{Code: fault.TextMethodFailed, Offset: i, End: end, Type: p.typ, Cause: err})
	}
	return end
}

// readArgument returns the value of the string at i for a method: as part of the input if its text is its value,
// and otherwise in memory of its own.
func (d *decoder) readArgument(i int) (content []byte, end int) {
	if end = text.PlainEnd(d.data, i+1, maxPlainArgument); end > 0 {
		return d.input[i+1 : end-1 : end-1], end
	}
	if end = d.skip(i); end > 0 {
		content, _ = text.Content(d.input[i:], end-i)
	}
	return content, end
}

// maxPlainArgument covers IDs, addresses and times, for which words are faster than two calls of the kernel.
const maxPlainArgument = 48

// notText handles a value that is no string, for a type with UnmarshalText.
func (d *decoder) notText(p *plan, i int, dst layout.Pointer) int {
	if d.flags.Has(options.NullZeroes) {
		return d.unsuited(p, i, dst)
	}
	end := d.refuse(fault.WrongKindForText, p.typ, i)
	if k := p.typ.Kind(); end > 0 && d.data[i] == 'n' && (k == reflect.Map || k == reflect.Slice) && !d.flags.Has(options.NullSkipsTextMethod) {
		layout.ValueAt(p.address, dst).SetZero()
	}
	return end
}

// decodeByCodec returns the plan for a type with a codec.
func decodeByCodec(codec Codec) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		raw, end := d.rawForMethod(p, i)
		if end < 0 {
			return stop
		}
		origin := d.origin
		origin.Offset, origin.Mark = origin.Offset+int64(i), d.markAt(i)
		if err := codec(raw, origin, dst); err != nil {
			return d.abort(fault.Fault{Code: fault.CodecFailed, Offset: i, End: end, Type: p.typ, Cause: err})
		}
		return end
	}
}

// callOnLiteral calls p's method for a literal that was found inside the string from i to end. The method
// gets a copy, since the literal lies in scratch memory.
func (d *decoder) callOnLiteral(p *plan, literal []byte, i, end int, dst layout.Pointer) int {
	f := fault.Fault{Code: fault.MethodFailed, Offset: i, End: end}
	if receiver := layout.Pack(p.address, dst); p.kind == kindJSONMethod {
		f.Cause = receiver.(json.Unmarshaler).UnmarshalJSON(bytes.Clone(literal))
	} else {
		f.Code, f.Cause = fault.TextMethodFailed, receiver.(encoding.TextUnmarshaler).UnmarshalText(bytes.Clone(literal))
	}
	if f.Cause != nil {
		return d.abort(f)
	}
	return end
}
