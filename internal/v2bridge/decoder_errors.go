//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/std"
)

func (d *decoder) Error(f *fault.Fault) error {
	switch f.Code {
	case fault.MethodFailed:
		return d.methodError(f, &std.FailedUnmarshalJSON{Err: f.Cause})
	case fault.TextMethodFailed:
		return d.methodError(f, &std.FailedUnmarshalText{Err: f.Cause})
	case fault.DuplicateName:
		return &jsontext.SyntacticError{ByteOffset: int64(f.Offset), JSONPointer: d.pointer(f), Err: jsontext.ErrDuplicateName}
	case fault.UnknownField:
		return d.placedLike(f, f.Offset, `{"x":0}`, new(struct{}), jsonv2.RejectUnknownMembers(true))
	case fault.AmbiguousName:
		return d.placedLike(f, f.Offset, `{"ab":0}`, new(struct{ AB, Ab int }), jsonv2.MatchCaseInsensitiveNames(true))
	case fault.RestNotObject:
		return d.placedLike(f, f.Offset, `{"x":0}`, &std.EmbeddedRaw{Members: []byte("0")})
	case fault.TooFewElements:
		return d.placedLike(f, f.End-1, `[]`, new([1]int))
	case fault.TooManyElements:
		return d.placedLike(f, f.End-1, `[0]`, new([0]int))
	}
	// The value does not suit its type, which json/v2 notices before it calls a method.
	if _, err := d.Decode(InputPlace{Index: f.Offset, Object: -1}, reflect.New(f.Type).Interface()); err != nil {
		return err
	}
	return std.ErrDisagreement
}

// methodError has json/v2 meet a stand-in that fails as the method of f's value has.
func (d *decoder) methodError(f *fault.Fault, standIn any) error {
	d.Seat(InputPlace{Index: f.Offset, Object: -1})
	return renamed(jsonv2.UnmarshalDecode(&d.coder, standIn, withoutFuncs), reflect.TypeOf(standIn).Elem(), f.Type)
}

// renamed makes err name the actual type where it names that of a stand-in.
func renamed(err error, standIn, actual reflect.Type) error {
	if semantic, ok := err.(*jsonv2.SemanticError); ok && semantic != nil && semantic.GoType == standIn {
		semantic.GoType = actual
	}
	if failure, ok := err.(*json.MarshalerError); ok && actual != nil {
		failure.Type = actual
	}
	return err
}

// placedLike returns the error that json/v2 has for a small sample, with the type and the path of f, and the given
// offset. Its cause and its action are private, so it cannot be written as a literal.
func (d *decoder) placedLike(f *fault.Fault, offset int, sample string, target any, opts ...jsonv2.Options) error {
	err, ok := errors.AsType[*jsonv2.SemanticError](jsonv2.Unmarshal([]byte(sample), target, opts...))
	if !ok {
		return std.ErrDisagreement
	}
	err.ByteOffset, err.JSONPointer, err.GoType = int64(offset), d.pointer(f), f.Type
	return err
}

func (d *decoder) pointer(f *fault.Fault) jsontext.Pointer {
	return jsontext.Pointer(path.Pointer(path.StepsAt(d.input, f.Offset)))
}
