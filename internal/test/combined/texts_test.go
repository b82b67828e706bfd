package combined

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// A writer makes texts for the types of a world.
type writer struct {
	*world
	random.Source
	odds    int  // About one choice in so many is unsuitable.
	repeats bool // Objects may have a name twice.
}

func (w *writer) errs() bool { return w.OneIn(w.odds) }

func (w *writer) usually(good string, bad ...string) string {
	if w.errs() {
		return random.Pick(w.Source, bad...)
	}
	return good
}

func (w *writer) anything() string {
	return random.Pick(w.Source, `null`, `null`, `"null"`, `"<é>"`, `1.50`, `true`, `{}`, `[]`, `{"type": "one", "kind": [1, {"a": null}]}`)
}

func (w *writer) value(t reflect.Type, depth int) string {
	u, isUnion := w.unions[t]
	switch k := t.Kind(); {
	case w.errs():
		return w.anything()
	case isUnion && depth < 0:
		return `null`
	case isUnion:
		name := random.Pick(w.Source, slices.Sorted(maps.Keys(u.variants))...)
		tag := w.usually(`"`+u.tag+`"`, `"`+strings.ToUpper(u.tag)+`"`, `"z"`) + `:` + w.usually(`"`+name+`"`, `"one"`, `"m"`, `"other"`, `null`, `1`)
		return w.object(behindPointer(u.variants[name]), depth, tag)
	case t == reflect.TypeFor[time.Time]():
		return w.usually(`"2026-01-02T03:04:05Z"`, `"2026"`)
	case isOptional(t):
		return w.value(t.Field(0).Type, depth)
	case k == reflect.Pointer:
		return w.value(t.Elem(), depth)
	case t == restType:
		return w.braces(w.others())
	case k == reflect.Struct:
		return w.object(t, depth)
	case k == reflect.Map:
		return w.braces([]string{`"k":` + w.value(t.Elem(), depth-1), `"l":` + w.value(t.Elem(), depth-1)}[w.IntN(3):])
	case k == reflect.Slice:
		n := 1 + w.IntN(2)
		if w.errs() {
			n = 3 * w.IntN(2)
		}
		return w.array(t.Elem(), n, depth-1)
	case k == reflect.String:
		return w.usually(random.Pick(w.Source, `"ab"`, `"é\u00e9"`), `"bad"`, `"é"`, `""`, `"abcd"`)
	case k == reflect.Bool:
		return `true`
	}
	return w.usually(random.Pick(w.Source, `1`, `2`, `3`), `0`, `7`, `10`, `-1`, `2.5`, `300`)
}

func (w *writer) array(elem reflect.Type, n, depth int) string {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = w.value(elem, depth)
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

// object returns a struct's members among the given ones.
func (w *writer) object(t reflect.Type, depth int, members ...string) string {
	fields, rest := w.fieldsOf(t)
	for _, f := range fields {
		for n := 0; f.name != "type" && (n == 0 || w.repeats && w.OneIn(5)); n++ {
			if w.errs() || !f.required && w.OneIn(4) {
				continue
			}
			value := w.value(f.Type, depth-1)
			if f.quoted && !strings.Contains(value, `"`) && !w.errs() {
				value = `"` + value + `"`
			}
			members = append(members, `"`+w.usually(f.name, strings.ToUpper(f.name))+`":`+value)
		}
	}
	if w.repeats && len(members) > 0 && w.OneIn(5) {
		members = append(members, members[0])
	}
	if rest != nil || w.errs() {
		members = append(members, w.others()...)
	}
	return w.braces(members)
}

// others returns members that no field takes.
func (w *writer) others() (members []string) {
	names := []string{`"x"`, `"<\u00e9>"`, `"More"`, `""`}
	if w.repeats {
		names = append(names, `"x"`, `"\u0078"`)
	}
	for _, name := range names {
		if w.OneIn(3) {
			members = append(members, name+" : "+w.anything())
		}
	}
	return members
}

func (w *writer) braces(members []string) string {
	if w.OneIn(2) {
		w.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return "{" + strings.Join(members, random.Pick(w.Source, ",", ", ")) + "}"
}

var restType = reflect.TypeFor[json.Rest]()
