package edit

import (
	"bytes"
	"iter"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

// Equal reports whether two documents hold the same value. Blanks, escapes, the order of members and the spelling
// of numbers do not count: 1.0 equals 1e0. Numbers are never rounded, so 9007199254740993 differs from
// 9007199254740992. Of a repeated name the last member counts, as in decoding. Invalid JSON is an error.
func Equal(a, b []byte) (bool, error) {
	x, y, err := parseBoth(a, b)
	return err == nil && equal(x, y), err
}

func parseBoth(a, b []byte) (x, y json.Value, err error) {
	if x, err = rootOf(json.Parse(a)); err == nil {
		y, err = rootOf(json.Parse(b))
	}
	return x, y, err
}

func equal(a, b json.Value) bool {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return false
	case kind == json.KindObject:
		return equalObjects(a, b)
	case kind == json.KindArray:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equal(a.Index(i), b.Index(i))
		}
		return same
	case bytes.Equal(a.Raw(), b.Raw()):
		return true
	case kind == json.KindNumber:
		return number.NewDecimal(a.Raw()).Compare(number.NewDecimal(b.Raw())) == 0
	case kind == json.KindString:
		x, _ := a.TextBytes()
		y, _ := b.TextBytes()
		return bytes.Equal(x, y)
	}
	return false
}

func equalObjects(a, b json.Value) bool {
	x, y := membersOf(a), membersOf(b)
	same := len(x.values) == len(y.values)
	for name, member := range x.values {
		same = same && equal(member, y.values[name])
	}
	return same
}

// members is the last member of each name in an object.
type members struct {
	object json.Value
	values map[string]json.Value
}

// membersOf finds none in a value that is no object.
func membersOf(v json.Value) members {
	m := members{object: v}
	if v.Kind() == json.KindObject {
		m.values = make(map[string]json.Value, v.Len())
	}
	for name, member := range v.Members() {
		m.values[layout.String(name)] = member
	}
	return m
}

// take removes a member and returns its value, which is missing if there is none.
func (m members) take(name string) json.Value {
	v := m.values[name]
	delete(m.values, name)
	return v
}

// all takes the members that are left, in the order of the text.
func (m members) all() iter.Seq2[string, json.Value] {
	return func(yield func(string, json.Value) bool) {
		for own := range m.object.Members() {
			name := layout.String(own)
			if v := m.take(name); v.Kind() != json.KindMissing && !yield(name, v) {
				return
			}
		}
	}
}
