package jsonpath

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/briskjson/json"
)

// Containers are compared by their normal forms: bytes that are the same exactly if the values are equal.
// A long form is replaced by a serial number, and that of a large value is kept. So each part of the document
// is read once, however often it is compared, and however the compared values lie inside each other.

// equalContainers compares two arrays or two objects.
func (e *evaluation) equalContainers(a, b json.Value) bool {
	// Objects of different lengths can be equal, since duplicate names count once.
	if x, y := a.Len(), b.Len(); x == 0 || y == 0 || x != y && a.Kind() == json.KindArray {
		return x == y
	}
	first := e.appendForm(e.scratch[:0], a)
	e.scratch = e.appendForm(first, b)
	return bytes.Equal(e.scratch[:len(first)], e.scratch[len(first):])
}

// serialMark starts a form that is a serial number. Every other form starts with a Kind.
const serialMark = 0xFF

// appendForm appends the normal form of v, which has at most largeSize bytes. No form is the start of another.
func (e *evaluation) appendForm(dst []byte, v json.Value) []byte {
	if isLarge(v) {
		if form, ok := e.forms[addressOf(v)]; ok {
			return append(dst, form...)
		}
	}
	start := len(dst)
	dst = e.appendLongForm(dst, v)
	e.work += len(dst) - start
	if form := dst[start:]; len(form) > largeSize {
		serial := once(&e.serials, string(form), func() int { return len(e.serials) })
		dst = appendCount(append(dst[:start], serialMark), serial)
	}
	if isLarge(v) {
		store(&e.forms, addressOf(v), string(dst[start:]))
	}
	return dst
}

// appendLongForm appends the kind of v and its content, in which the children have their normal forms.
func (e *evaluation) appendLongForm(dst []byte, v json.Value) []byte {
	dst = append(dst, byte(v.Kind()))
	switch v.Kind() {
	case json.KindArray:
		dst = appendCount(dst, v.Len())
		for i := range v.Len() {
			dst = e.appendForm(dst, v.Index(i))
		}
	case json.KindObject:
		members := sortedMembers(v)
		e.work += v.Len()
		dst = appendCount(dst, len(members))
		for _, m := range members {
			dst = e.appendForm(appendCounted(dst, m.name), m.value)
		}
	case json.KindString:
		dst = appendCounted(dst, e.text(v))
	case json.KindNumber:
		d := e.decimal(v)
		before, after, _ := bytes.Cut(d.Digits, []byte("."))
		dst = binary.AppendVarint(append(dst, byte(d.Sign)), d.Magnitude)
		dst = append(append(appendCount(dst, len(before)+len(after)), before...), after...)
	default:
		dst = append(dst, v.Raw()[0])
	}
	return dst
}

func appendCount(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendCounted(dst, content []byte) []byte {
	return append(appendCount(dst, len(content)), content...)
}

type member struct {
	name  []byte
	value json.Value
}

// sortedMembers returns the last member of each name.
func sortedMembers(object json.Value) []member {
	members := make([]member, 0, object.Len())
	for name, value := range object.Members() {
		members = append(members, member{name, value})
	}
	slices.Reverse(members)
	slices.SortStableFunc(members, func(a, b member) int { return bytes.Compare(a.name, b.name) })
	return slices.CompactFunc(members, func(a, b member) bool { return bytes.Equal(a.name, b.name) })
}
