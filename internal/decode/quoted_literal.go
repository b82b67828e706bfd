package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
)

// This file has the "string" option without options.QuoteByType: the string holds a literal,
// whose kind is judged by its first byte. The field is a scalar or a pointer to one.

func decodeQuotedLiteral(d *decoder, p *plan, i int, dst layout.Pointer) int {
	p = p.underlying
	switch first := scan.Peek(d.data, i); {
	case first == '"':
		if !p.exposed {
			if end := d.storeBareNumber(p, i, dst); end > 0 {
				return end
			}
		}
		literal, end := d.unquote(i)
		if end < 0 {
			return stop
		}
		return d.storeLiteral(p, literal, i, end, dst)
	case first == 'n':
		return p.decode(d, p, i, dst)
	case startsNumber(d.data, i):
		if v, end := d.readAny(i); v == nil && end > 0 { // out of range: an error, and then taken for null
			return d.storeLiteral(p, []byte("null"), i, end, dst)
		}
	}
	return d.refuse(fault.NotQuoted, p.typ, i)
}

// storeLiteral stores the literal that was found in the string from i to end.
func (d *decoder) storeLiteral(p *plan, literal []byte, i, end int, dst layout.Pointer) int {
	if len(literal) == 0 {
		return d.note(misquoted(literal, p.typ, i, end))
	}
	fieldType, isNull := p.typ, literal[0] == 'n'
	if p.typ.Kind() == reflect.Pointer {
		pointer := layout.At[layout.Pointer](dst)
		switch {
		case string(literal) == "null":
			*pointer = nil
			return end
		case isNull:
			return d.note(misquoted(literal, p.typ, i, end))
		case *pointer == nil:
			*pointer = p.allocate()
		}
		p, dst = p.elem, *pointer
	}
	switch {
	case !d.mayCall(p):
		return stop
	case p.kind == kindJSONMethod:
		return d.callOnLiteral(p, literal, i, end, dst)
	case p.kind != kindTextMethod || isNull:
		return d.storeScalar(p.typ, literal, i, end, dst)
	case literal[0] != '"':
		return d.note(misquoted(literal, fieldType, i, end))
	}
	content, ok := unquoteLoosely(literal)
	if !ok {
		return d.abort(misquoted(literal, fieldType, i, end))
	}
	return d.callOnLiteral(p, content, i, end, dst)
}

// storeScalar is storeLiteral for a type without a method.
func (d *decoder) storeScalar(t reflect.Type, literal []byte, i, end int, dst layout.Pointer) int {
	switch first := literal[0]; {
	case string(literal) == "null":
	case t.Kind() == reflect.Bool && (string(literal) == "true" || string(literal) == "false"):
		*layout.At[bool](dst) = first == 't'
	case first == 'n', first == 't', first == 'f':
		return d.note(misquoted(literal, t, i, end))
	case first == '"':
		switch content, ok := unquoteLoosely(literal); {
		case !ok:
			return d.abort(misquoted(literal, t, i, end))
		case t.Kind() != reflect.String:
			return d.note(fault.Fault{Code: fault.BadQuotedString, Offset: i, End: end, Type: t})
		case t == numberType && !number.Valid(layout.String(content)):
			return d.abort(fault.Fault{Code: fault.BadNumberText, Offset: i, End: end, Type: t, Literal: string(literal)})
		default:
			*layout.At[string](dst) = d.keepString(content, end)
		}
	case startsNumber(literal, 0) && t == numberType:
		*layout.At[string](dst) = d.keepString(literal, end)
	case !startsNumber(literal, 0) || !isNumeric(t.Kind()):
		return d.abort(misquoted(literal, t, i, end))
	case !parseNumeric(t, literal, dst):
		return d.note(fault.Fault{Code: fault.BadQuotedNumber, Offset: i, End: end, Type: t, Literal: string(literal)})
	}
	return end
}

func misquoted(literal []byte, t reflect.Type, i, end int) fault.Fault {
	return fault.Fault{Code: fault.BadQuotedLiteral, Offset: i, End: end, Type: t, Literal: string(literal)}
}

// unquoteLoosely is unquoteWhole, except that a single quote may be escaped.
func unquoteLoosely(literal []byte) (content []byte, ok bool) {
	strict := make([]byte, 0, len(literal))
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) {
			i++
			if literal[i] != '\'' {
				strict = append(strict, '\\')
			}
		}
		strict = append(strict, literal[i])
	}
	return unquoteWhole(strict)
}
