package edit_test

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// A maker makes random values, their texts, and edits of them.
type maker struct {
	random.Source
	comments bool
	repeats  bool // Members may have hidden ones before them.
	wide     int  // This is the most children of the next container.
}

func (m *maker) name() string {
	return random.Pick(m.Source, "a", "b", "", "0", "-", "é/~", "*", `"`, "k"+strconv.Itoa(m.IntN(300)), "k"+strconv.Itoa(m.IntN(300)))
}

func (m *maker) value(depth int) any {
	kind, n := m.IntN(7), m.IntN(max(m.wide, 4))
	if m.wide > 0 {
		kind, m.wide = m.IntN(2), 0
	}
	switch {
	case kind <= 2 && depth > 0 && kind%2 == 0:
		members := object{}
		for range n {
			members[m.name()] = m.value(depth - 1)
		}
		return members
	case kind <= 2 && depth > 0:
		elements := []any{}
		for range n {
			elements = append(elements, m.value(depth-1))
		}
		return elements
	}
	return random.Pick[any](m.Source, nil, true, "", "/* , ] //\n", strings.Repeat("long", m.IntN(30)), stdjson.Number("1.50"), stdjson.Number(strconv.Itoa(m.IntN(9))))
}

func (m *maker) blanks() (s string) {
	for m.OneIn(2) {
		s += random.Pick(m.Source, " ", "\t", "\n", "\r\n", "\n  ", "\r")
		if m.comments && m.OneIn(2) {
			s += random.Pick(m.Source, "// c, ]\n", "//\r\n", "/* \" , */", "/**/", "/* c\n\n // */", "/*/*/")
		}
	}
	return s
}

// text writes v with blanks and comments in all the places that can have them.
func (m *maker) text(v any) string {
	var parts []string
	brackets := "[]"
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			parts = append(parts, m.text(element))
		}
	case object:
		brackets = "{}"
		for _, name := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, m.text(name)+":"+m.text(v[name]))
			for m.repeats && m.OneIn(4) {
				hidden := m.text(name) + ":" + encoded(random.Pick(m.Source, v[name], m.value(1)))
				parts = slices.Insert(parts, m.IntN(len(parts)), hidden)
			}
		}
	default:
		return m.blanks() + encoded(v) + m.blanks()
	}
	if len(parts) == 0 || m.comments && m.OneIn(3) {
		parts = append(parts, m.blanks())
	}
	return m.blanks() + brackets[:1] + strings.Join(parts, ",") + brackets[1:] + m.blanks()
}

func encoded(v any) string {
	text, _ := stdjson.Marshal(v)
	return string(text)
}

func decoded(t *testing.T, text []byte) (v any) {
	t.Helper()
	d := stdjson.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	if !stdjson.Valid(text) || d.Decode(&v) != nil {
		t.Fatalf("invalid JSON: %q", text)
	}
	return v
}

// steps returns a path into v that mostly exists.
func (m *maker) steps(v any) (steps []string) {
	for len(steps) == 0 || !m.OneIn(4) {
		step := m.name()
		switch v := v.(type) {
		case []any:
			if !m.OneIn(6) {
				step = strconv.Itoa(m.IntN(len(v) + 1))
			}
		case object:
			if len(v) > 0 && !m.OneIn(4) {
				step = slices.Sorted(maps.Keys(v))[m.IntN(len(v))]
			}
		default:
			if !m.OneIn(8) {
				return steps
			}
		}
		steps = append(steps, step)
		v, _ = lookUp(v, steps[len(steps)-1:])
	}
	return steps
}

// The model of the edits works on values that it never changes.

func position(step string, elements []any) int {
	if i, err := strconv.Atoi(step); err == nil {
		return i
	} else if step == "-" {
		return len(elements)
	}
	return len(elements) + 1
}

func lookUp(v any, steps []string) (_ any, ok bool) {
	for _, step := range steps {
		if elements, _ := v.([]any); position(step, elements) < len(elements) {
			v = elements[position(step, elements)]
		} else if members, _ := v.(object); members == nil {
			return nil, false
		} else if v, ok = members[step]; !ok {
			return nil, false
		}
	}
	return v, true
}

// modelled returns v after one of the edits set, insert, add, replace and remove.
func modelled(v any, how string, steps []string, x any) (_ any, ok bool) {
	if len(steps) == 0 {
		return x, how != "remove" && how != "insert"
	}
	step, isLast := steps[0], len(steps) == 1
	if v == nil && how == "set" {
		if v = (object{}); step == "-" {
			v = []any{}
		}
	}
	child, exists := lookUp(v, steps[:1])
	if !exists && how != "set" && (!isLast || how == "remove" || how == "replace") {
		return nil, false
	}
	if !isLast {
		if x, ok = modelled(child, how, steps[1:], x); !ok {
			return nil, false
		}
	}
	switch v := v.(type) {
	case object:
		v = maps.Clone(v)
		v[step] = x
		if isLast && how == "remove" {
			delete(v, step)
		}
		return v, !isLast || how != "insert"
	case []any:
		switch i := position(step, v); {
		case i > len(v):
		case isLast && how == "remove":
			return slices.Delete(slices.Clone(v), i, i+1), true
		case i == len(v) || isLast && (how == "insert" || how == "add"):
			return slices.Insert(slices.Clone(v), i, x), true
		default:
			return slices.Replace(slices.Clone(v), i, i+1, x), true
		}
	}
	return nil, false
}

func merged(v, patch any) any {
	changes, ok := patch.(object)
	if !ok {
		return patch
	}
	result := object{}
	old, _ := v.(object)
	maps.Copy(result, old)
	for name, member := range changes {
		result[name] = merged(result[name], member)
		if member == nil {
			delete(result, name)
		}
	}
	return result
}

// everywhere returns v after setting or deleting each member that has the name.
func everywhere(v any, name string, x any, deletes bool) any {
	switch v := v.(type) {
	case []any:
		v = slices.Clone(v)
		for i := range v {
			v[i] = everywhere(v[i], name, x, deletes)
		}
		return v
	case object:
		result := object{}
		for own, member := range v {
			if own != name {
				result[own] = everywhere(member, name, x, deletes)
			} else if !deletes {
				result[own] = x
			}
		}
		return result
	}
	return v
}

// operation returns an operation of a JSON Patch, and its result.
func (m *maker) operation(v any) (op object, _ any, ok bool) {
	how := random.Pick(m.Source, "add", "remove", "replace", "move", "copy", "test")
	to, from, x := m.steps(v), m.steps(v), m.value(2)
	found, exists := lookUp(v, from)
	op = object{"op": how, "path": path.Pointer(to), "from": path.Pointer(from), "value": x}
	switch how {
	case "test":
		op["path"], op["value"] = op["from"], found
		return op, v, exists
	case "move", "copy":
		if !exists || how == "move" && slices.Equal(from, to) {
			return op, v, exists
		}
		if how == "move" {
			if len(from) < len(to) && slices.Equal(from, to[:len(from)]) {
				return op, v, false
			}
			v, _ = modelled(v, "remove", from, nil)
		}
		how, x = "add", found
	}
	v, ok = modelled(v, how, to, x)
	return op, v, ok
}

// edit returns a random edit, its description, and its result.
func (m *maker) edit(v any) (c change, about string, want any, ok bool) {
	steps, x := m.steps(v), m.value(2)
	where, given := path.Pointer(steps), x
	if m.OneIn(3) {
		given = raw(m.text(x))
	}
	how := random.Pick(m.Source, "set", "set", "insert", "remove", "remove", "patch", "patch", "merge", "jsonpath")
	switch want, ok = modelled(v, how, steps, x); how {
	case "set":
		c = set(where, given)
	case "insert":
		c = insert(where, given)
	case "remove":
		c = del(where)
	case "patch":
		ops := []any{}
		for want, ok = v, true; ok && !m.OneIn(4); {
			var op object
			op, want, ok = m.operation(want)
			ops = append(ops, op)
		}
		where = m.text(ops)
		c = patch(where)
	case "merge":
		for _, step := range slices.Backward(steps) {
			x = object{step: x}
		}
		where, want, ok = m.text(x), merged(v, x), true
		c = merge(where)
	case "jsonpath":
		name, deletes := m.name(), m.OneIn(2)
		where, want, ok = "$..['"+name+"']", everywhere(v, name, x, deletes), true
		if c = set(where, given); deletes {
			c = del(where)
		}
	}
	return c, fmt.Sprintf("%s %q %q", how, where, given), want, ok
}

func TestRandomEditsAgreeWithEditsOfAny(t *testing.T) {
	for seed := range testenv.Rounds(1500) {
		m := &maker{Source: random.New(uint64(seed)), comments: seed%2 == 0}
		api, plain, edits := relaxed, rules.Relax, 12
		if !m.comments {
			api, plain = nil, slices.Clone
		}
		if seed%100 < 2 { // This reaches runs and the index of names.
			m.wide, edits = 400, 150
		}
		v := m.value(3)
		m.repeats = seed%3 == 0
		d := open(t, api, m.text(v))
		m.repeats = false
		for range edits {
			before := d.Bytes()
			c, about, want, ok := m.edit(v)
			err := c(d)
			after := d.Bytes()
			if ok {
				v = want
			}
			if (err == nil) != ok || !ok && !bytes.Equal(before, after) || len(after) != cap(after) || !reflect.DeepEqual(decoded(t, plain(after)), v) {
				t.Fatalf("seed %d: %s\n  on %q\n got %q, %v\nwant %s, %v", seed, about, before, after, err, encoded(v), ok)
			}
			steps := m.steps(v)
			want, ok = lookUp(v, steps)
			if got, err := d.Get(path.Pointer(steps)); (err == nil) != ok || ok && !reflect.DeepEqual(decoded(t, got.Raw()), want) {
				t.Fatalf("seed %d: Get(%q) of %q gave %s, %v", seed, steps, after, got.Raw(), err)
			}
		}
	}
}

// In what Indent wrote, each edit has one right text, except that a container that was emptied keeps its two lines.
func TestIndentedDocumentsStayIndented(t *testing.T) {
	emptied := regexp.MustCompile(`([\[{])\s+([\]}])`)
	for seed := range testenv.Rounds(1000) {
		m := &maker{Source: random.New(uint64(seed))}
		unit := random.Pick(m.Source, "\t", "  ", "   ")
		var v any = object{"root": object{"a": m.value(3), "b": m.value(3)}}
		text, _ := stdjson.MarshalIndent(v, "", unit)
		d := open(t, nil, string(text))
		for range 10 {
			op, want, ok := m.operation(v)
			if !ok || op["path"] == "" {
				continue
			}
			before, err := d.Bytes(), d.Patch([]byte(m.text([]any{op})))
			var indented bytes.Buffer
			got := emptied.ReplaceAll(d.Bytes(), []byte("$1$2"))
			if v = want; err != nil || stdjson.Indent(&indented, got, "", unit) != nil || !bytes.Equal(got, indented.Bytes()) {
				t.Fatalf("seed %d: %s on\n%s\ngave %v and\n%s", seed, encoded(op), before, err, got)
			}
		}
	}
}

func TestAddingKeepsEveryComment(t *testing.T) {
	comments := regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/`)
	commentsOf := func(text []byte) []string {
		return slices.DeleteFunc(comments.FindAllString(string(text), -1), func(s string) bool { return s[0] == '"' })
	}
	for seed := range testenv.Rounds(1000) {
		m := &maker{Source: random.New(uint64(seed)), comments: true, wide: 4}
		v := m.value(2)
		text := m.text(v)
		d, steps := open(t, relaxed, text), m.steps(v)
		if _, exists := lookUp(v, steps); d.Insert(path.Pointer(steps), 1) != nil && (exists || d.Set(path.Pointer(steps), 1) != nil) {
			continue
		}
		if !slices.Equal(commentsOf(d.Bytes()), commentsOf([]byte(text))) {
			t.Fatalf("seed %d: adding %q to %q gave %q", seed, steps, text, d.Bytes())
		}
	}
}

func TestMergeOfMergeDiffGivesTheTarget(t *testing.T) {
	refused, rounds := 0, testenv.Rounds(3000)
	for seed := range rounds {
		m := &maker{Source: random.New(uint64(seed))}
		a, b := m.value(3), m.value(3)
		if seed%3 > 0 {
			b = merged(a, b)
		}
		from, to := []byte(m.text(a)), []byte(m.text(b))
		if same, err := edit.Equal(from, to); err != nil || same != reflect.DeepEqual(a, b) {
			t.Fatalf("seed %d: Equal(%q, %q) gave %v, %v", seed, from, to, same, err)
		}
		diff, err := edit.MergeDiff(from, to)
		if (err != nil) != needsNull(a, b) {
			t.Fatalf("seed %d: from %q to %q: %v", seed, from, to, err)
		}
		if err != nil {
			refused++
		} else if got, err := edit.Merge(from, diff); err != nil || !reflect.DeepEqual(decoded(t, got), b) {
			t.Fatalf("seed %d: from %q to %q by %s gave %q, %v", seed, from, to, diff, got, err)
		}
	}
	if refused == 0 || refused > rounds/2 {
		t.Errorf("%d of %d were refused", refused, rounds)
	}
}

// needsNull reports whether b has a null member, outside arrays, that a lacks.
func needsNull(a, b any) bool {
	old, _ := a.(object)
	members, _ := b.(object)
	for name, member := range members {
		if was, ok := old[name]; member == nil && (!ok || was != nil) || needsNull(was, member) {
			return true
		}
	}
	return false
}

func TestOddTextsGiveValidResultsOrErrors(t *testing.T) {
	for seed := range testenv.Rounds(2000) {
		s := random.New(uint64(seed))
		a := s.JSON(3)
		b := s.Mutate(a)
		if s.OneIn(4) {
			b = s.Break(b)
		}
		from, to := []byte(a), []byte(b)
		if got, err := edit.Merge(from, to); (err == nil) != json.Valid(to) || err == nil && !stdjson.Valid(got) {
			t.Fatalf("seed %d: merging %q into %q gave %q, %v", seed, b, a, got, err)
		}
		if diff, err := edit.MergeDiff(from, to); err == nil {
			got, _ := edit.Merge(from, diff)
			if same, err := edit.Equal(got, to); !same {
				t.Fatalf("seed %d: from %q to %q by %q gave %q, %v", seed, a, b, diff, got, err)
			}
		}
	}
}

// FuzzEdit checks that any change of any text either fails and changes nothing, or gives a valid text that has the value.
func FuzzEdit(f *testing.F) {
	for _, where := range []string{"a.b", "/a/-", "$..b", "[0].x", `["a"]`} {
		f.Add(`{"a":{"b":1}, /* c */ "a":{"b":[2],},}`, where, `{"a":{"b":null}}`)
		f.Add("[ // all\n\t{\"b\": 1}\n\t, 2\n]", where, `[{"op":"move","from":"/0","path":"/-"}]`)
	}
	f.Fuzz(func(t *testing.T, text, where, operand string) {
		if _, err := edit.OpenWith(relaxed, []byte(text)); err != nil {
			return
		}
		for i, c := range []change{set(where, raw(operand)), set(where, object{"a": []int{1}}), insert(where, 1), del(where), patch(operand), merge(operand)} {
			d := open(t, relaxed, text)
			err := c(d)
			got := d.Bytes()
			if err != nil && string(got) != text || len(got) != cap(got) || !stdjson.Valid(rules.Relax(got)) {
				t.Fatalf("change %d gave %q, %v", i, got, err)
			}
			v, missing := open(t, relaxed, string(got)).Get(where)
			if i == 0 && err == nil && missing == nil && !reflect.DeepEqual(decoded(t, v.Raw()), decoded(t, rules.Relax([]byte(operand)))) {
				t.Fatalf("Set gave %q", got)
			}
		}
	})
}
