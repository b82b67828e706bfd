package compat

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv/random"
)

// errBoom is what readers, writers and methods of the tests fail with.
var errBoom = errors.New("boom")

type step struct {
	label string
	val   any
	err   error
}

// A record is what one implementation did in one case. Values are compared only when the case has ended,
// so one that points into reused memory shows up as changed.
type record struct {
	t        *testing.T
	steps    []step
	panicked string
}

func (r *record) val(label string, v any, err error) { r.steps = append(r.steps, step{label, v, err}) }
func (r *record) note(label string, v any)           { r.val(label, v, nil) }

func differences(got, want *record) (found []string) {
	for i, w := range want.steps {
		if i == len(got.steps) {
			return append(found, fmt.Sprintf("%s: not reached %s", w.label, got.panicked))
		}
		g := got.steps[i]
		if g.label != w.label {
			return append(found, fmt.Sprintf("step %d is %s, want %s", i, g.label, w.label))
		}
		if ge, we := describe(g.err), describe(w.err); ge != we {
			found = append(found, w.label+": error"+contrast(ge, we, 600))
		} else if !same(reflect.ValueOf(g.val), reflect.ValueOf(w.val), 0) {
			found = append(found, fmt.Sprintf("%s: value (error %v)%s", w.label, w.err, contrast(dump(g.val), dump(w.val), 100)))
		}
	}
	if len(got.steps) > len(want.steps) || got.panicked != "" {
		found = append(found, fmt.Sprintf("%d steps, want %d %s", len(got.steps), len(want.steps), got.panicked))
	}
	return found
}

// describe prints all that a caller can learn from an error.
func describe(err error) string {
	if err == nil {
		return "nil"
	}
	s := fmt.Sprintf("%T %q", err, err.Error())
	if e := reflect.Indirect(reflect.ValueOf(err)); e.Kind() == reflect.Struct {
		for i := range e.NumField() {
			field := e.Type().Field(i)
			if !field.IsExported() || field.Name == "Err" {
				continue
			}
			content := e.Field(i).Interface()
			if v, ok := content.(reflect.Value); ok && v.IsValid() {
				content = v.Type()
			}
			s += fmt.Sprintf(" %s=%v", field.Name, content)
		}
	}
	for _, sentinel := range []error{io.EOF, io.ErrUnexpectedEOF, errors.ErrUnsupported, strconv.ErrRange, strconv.ErrSyntax, errBoom, random.ErrMethod} {
		if err == sentinel {
			s += " (the sentinel)"
		}
	}
	if wrapped := errors.Unwrap(err); wrapped != nil {
		s += " wrapping " + describe(wrapped)
	}
	return s
}

// same is reflect.DeepEqual, except that floats compare by their bits, and map keys by what they point to.
// Values nested deeper than any JSON text count as cycles.
func same(a, b reflect.Value, depth int) bool {
	if !a.IsValid() || !b.IsValid() {
		return a.IsValid() == b.IsValid()
	}
	if a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.Func, reflect.Chan:
		return a.IsNil() == b.IsNil()
	case reflect.Pointer, reflect.Interface:
		return depth > 50000 || same(a.Elem(), b.Elem(), depth+1)
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i), depth+1) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		return sameElements(a, b, depth)
	case reflect.Map:
		return sameEntries(a, b, depth)
	}
	return a.Equal(b)
}

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8
}

func sameElements(a, b reflect.Value, depth int) bool {
	if a.Len() != b.Len() || a.Kind() == reflect.Slice && a.IsNil() != b.IsNil() {
		return false
	}
	if isBytes(a) {
		return bytes.Equal(a.Bytes(), b.Bytes())
	}
	for i := range a.Len() {
		if !same(a.Index(i), b.Index(i), depth+1) {
			return false
		}
	}
	return true
}

func sameEntries(a, b reflect.Value, depth int) bool {
	if a.Len() != b.Len() || a.IsNil() != b.IsNil() {
		return false
	}
	for key, elem := range a.Seq2() {
		other := b.MapIndex(key)
		if !other.IsValid() {
			return dumpValue(a, 0) == dumpValue(b, 0)
		}
		if !same(elem, other, depth+1) {
			return false
		}
	}
	return true
}

func clip(s string) string {
	if len(s) > 700 {
		return s[:700] + "..."
	}
	return s
}

// contrast shows two texts from a little before their first difference.
func contrast(got, want string, lead int) string {
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	i = max(0, i-lead)
	return fmt.Sprintf("\n got %s\nwant %s", clip(got[i:]), clip(want[i:]))
}

// dump prints a value without addresses and without calling its methods.
func dump(v any) string { return dumpValue(reflect.ValueOf(v), 0) }

func dumpValue(v reflect.Value, depth int) string {
	if depth > 40 {
		return "..."
	}
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Func, reflect.Chan:
		if v.IsNil() {
			return "nil"
		}
	}
	var parts []string
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		return "&" + dumpValue(v.Elem(), depth+1)
	case kind == reflect.Interface:
		return v.Elem().Type().String() + "(" + dumpValue(v.Elem(), depth+1) + ")"
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Type().Field(i).Name+":"+dumpValue(v.Field(i), depth+1))
		}
	case kind == reflect.Map:
		for key, elem := range v.Seq2() {
			parts = append(parts, dumpValue(key, depth+1)+":"+dumpValue(elem, depth+1))
		}
		slices.Sort(parts)
	case isBytes(v):
		return fmt.Sprintf("bytes%#q", v.Bytes())
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, dumpValue(v.Index(i), depth+1))
		}
	case kind == reflect.String:
		return fmt.Sprintf("%#q", v.String())
	case kind == reflect.Bool:
		return fmt.Sprint(v.Bool())
	case v.CanFloat():
		return fmt.Sprint(v.Float())
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	default:
		return v.Type().String()
	}
	return "{" + strings.Join(parts, " ") + "}"
}
