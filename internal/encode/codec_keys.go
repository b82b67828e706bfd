package encode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A codec names the keys of its type in a map. It has to write a string or a number, and a different one for each key.

var errNoName = errors.New("a map's key must be written as a string or a number")

// codesKey reports whether a codec names a map's key of type t.
func (s *Settings) codesKey(t reflect.Type) bool {
	if len(s.codecs) == 0 {
		return false
	}
	f, err := s.codedField(t, cmp.Or(s.textMethod(t), s.methodOf(t, false)))
	return s.hasCodec(t) && types.CodecAppliesToKeys(t) || f != nil || err != nil
}

// mayCodeKeys reports whether a codec names keys of type t or what they point to, or may name what they hold.
// Usual is the namer for the other keys, or nil.
func (s *Settings) mayCodeKeys(t reflect.Type, usual namer) bool {
	if s.codesKey(t) || t.Kind() == reflect.Pointer && s.codesKey(t.Elem()) {
		return true
	}
	return len(s.codecs) > 0 && usual != nil && (t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer)
}

// codedKey follows the pointers and interfaces of a key to a value that a codec names. It returns nil if there is none.
func (s *Settings) codedKey(key reflect.Value) (*rootPlan, layout.Pointer) {
	for links := 0; key.IsValid() && links <= watchedLinks; links++ {
		root := s.roots.Get(layout.WordOf(key.Type()))
		if root == nil {
			root = s.planRoot(key.Type())
		}
		switch kind := key.Kind(); {
		case root.codesKey:
			held := reflect.New(key.Type())
			held.Elem().Set(key)
			return root, held.UnsafePointer()
		case kind != reflect.Pointer && kind != reflect.Interface:
			return nil, nil
		}
		key = key.Elem()
	}
	return nil, nil
}

// codedName is a namer for a map whose keys a codec may name, and reports whether one has. Usual may be nil.
// The codec writes behind b, so it returns b again, which may have moved.
func (e *state) codedName(b []byte, key reflect.Value, usual namer, depth int) (_ []byte, name string, coded bool) {
	root, p := e.settings.codedKey(key)
	if root == nil && usual != nil {
		return b, usual(e, b, key), false
	}
	if k := e.sink; k != nil { // The name has to stay in the buffer.
		defer func(limit int) { k.limit = limit }(k.limit)
		k.limit = math.MaxInt
	}
	start := len(b)
	if root != nil {
		b = root.encode(e, b, &root.plan, p, depth)
	}
	switch written := b[start:]; {
	case root != nil && written[0] == '"':
		content, _ := text.Content(written, len(written))
		name = e.keep(content)
	case root != nil && written[0] <= '9':
		name = e.keep(written)
	default:
		e.failInCodec(b[:start], key.Type(), errNoName)
	}
	return b[:start], name, true
}

// refuseCollision fails if two of the names, which a codec has given to keys of type t, are the same.
func (e *state) refuseCollision(b []byte, names []string, order []uint64, t reflect.Type) {
	if k := e.firstDuplicate(names, order); k >= 0 {
		e.failInCodec(b, t, fmt.Errorf("two keys of a map are both written as %.100q", names[order[k]]))
	}
}
