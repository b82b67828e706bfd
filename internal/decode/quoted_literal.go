package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

// This file has the "string" option as encoding/json reads it before V2: the string holds a literal,
// whose kind is judged by its first byte. The field is a scalar or a pointer to one.

func decodeQuotedLiteral(d *decoder, p *plan, i int, dst layout.Pointer) int {
	p = p.underlying
	switch first := peek(d.data, i); {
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
	case startsNumber(first):
		if v, end := d.readAny(i); v == nil && end > 0 { // out of range: an error, and then taken for null
			return d.storeLiteral(p, []byte("null"), i, end, dst)
		}
	}
	d.save(i, fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", p.typ))
	return d.skip(i)
}

// storeLiteral stores the literal that was found in the string from i to end.
func (d *decoder) storeLiteral(p *plan, literal []byte, i, end int, dst layout.Pointer) int {
	if len(literal) == 0 {
		d.save(i, misquoted(literal, p.typ))
		return end
	}
	fieldType, isNull := p.typ, literal[0] == 'n'
	if p.typ.Kind() == reflect.Pointer {
		pointer := layout.At[layout.Pointer](dst)
		switch {
		case string(literal) == "null":
			*pointer = nil
			return end
		case isNull:
			d.save(i, misquoted(literal, p.typ))
			return end
		case *pointer == nil:
			*pointer = p.allocate()
		}
		p, dst = p.elem, *pointer
	}
	var fatal error
	d.lent = d.lent || p.exposed
	switch {
	case p.exposed && !d.check():
		return stop
	case p.kind == kindJSONMethod:
		fatal = layout.Pack(p.address, dst).(json.Unmarshaler).UnmarshalJSON(bytes.Clone(literal))
	case p.kind != kindTextMethod || isNull:
		fatal = d.storeScalar(p.typ, literal, i, end, dst)
	case literal[0] != '"':
		d.save(i, misquoted(literal, fieldType))
	default:
		if content, ok := unquoteLoosely(literal); ok {
			fatal = layout.Pack(p.address, dst).(encoding.TextUnmarshaler).UnmarshalText(content)
		} else {
			fatal = misquoted(literal, fieldType)
		}
	}
	if fatal != nil {
		return d.abort(i, fatal)
	}
	return end
}

// storeScalar returns an error only if it ends decoding.
func (d *decoder) storeScalar(t reflect.Type, literal []byte, i, end int, dst layout.Pointer) error {
	switch first := literal[0]; {
	case string(literal) == "null":
	case t.Kind() == reflect.Bool && (string(literal) == "true" || string(literal) == "false"):
		*layout.At[bool](dst) = first == 't'
	case first == 'n', first == 't', first == 'f':
		d.save(i, misquoted(literal, t))
	case first == '"':
		switch content, ok := unquoteLoosely(literal); {
		case !ok:
			return misquoted(literal, t)
		case t.Kind() != reflect.String:
			d.saveTypeError(i, "string", t, end, nil)
		case t == numberType && !number.Valid(layout.String(content)):
			return invalidNumber(literal)
		default:
			*layout.At[string](dst) = d.keepString(content, end)
		}
	case startsNumber(first) && t == numberType:
		*layout.At[string](dst) = d.keepString(literal, end)
	case !startsNumber(first) || !isNumeric(t.Kind()):
		return misquoted(literal, t)
	case !parseNumeric(t, literal, dst):
		d.saveTypeError(i, "number "+string(literal), t, end, nil)
	}
	return nil
}

func misquoted(literal []byte, t reflect.Type) error {
	return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", literal, t)
}

// unquoteLoosely is unquoteWhole, except that a single quote may be escaped.
func unquoteLoosely(literal []byte) (content []byte, ok bool) {
	strict := make([]byte, 0, len(literal))
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) {
			if i++; literal[i] != '\'' {
				strict = append(strict, '\\')
			}
		}
		strict = append(strict, literal[i])
	}
	return unquoteWhole(strict)
}
