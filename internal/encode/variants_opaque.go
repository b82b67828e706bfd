package encode

import (
	"errors"
	"math"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A method, a codec or a field with the option "embed" may write a variant's tag anywhere, with any value, or not at all.
// So the tag is put right in the text afterwards. The outermost such variant does that for all inside it, in one pass,
// since otherwise each level would move all the text below it.

// An untaggedObject is the text of a variant that has yet to get its tag.
type untaggedObject struct {
	start int // in the buffer
	tag   *types.MemberName
	name  string // the tag's value; if it is empty, the object's own first tag stays
}

var errNoObject = errors.New("the variant of a union must be written as an object")

// tagOpaque wraps the plan of a type with a method or a codec, if it is a variant with a name.
func (s *Settings) tagOpaque(pl *plan) {
	if v := pl.variant; v != nil && (v.Name != "" || len(v.Names) > 1 || len(v.Others) > 0) {
		pl.encode = s.tagging(v, pl.encode)
	}
}

// planRetaggedStruct completes the plan of a variant whose steps do not write each of its tags exactly once.
func (s *Settings) planRetaggedStruct(pl *plan, all types.Struct) {
	fields := &plan{planKey: pl.planKey, size: pl.size, variant: pl.variant}
	pl.encode = s.tagging(pl.variant, func(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
		return encodeStruct(e, b, fields, p, depth)
	})
	s.planSteps(fields, all)
}

// tagging returns inner, with the tags of v put first and once into the object that it writes.
func (s *Settings) tagging(v *types.Variant, inner encodeFunc) encodeFunc {
	for _, other := range slices.Backward(v.Others) {
		inner = s.tagging(other, inner)
	}
	tag, choose := s.TagName(v), s.chooseTag(v)
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		start, outer, name := len(b), len(e.untagged), choose(e, b, p)
		if outer == 0 {
			defer e.endTagging(e.holdBack())
		}
		e.untagged = append(e.untagged, untaggedObject{start, &tag, name})
		b = inner(e, b, pl, p, depth)
		switch {
		case b[start] == 'n':
			e.untagged = e.untagged[:outer]
		case b[start] != '{':
			e.failInCodec(b[:start], pl.typ, errNoObject)
		case outer == 0:
			e.untrack(b, start)
			return e.putTags(b, start)
		}
		return b
	}
}

// holdBack keeps all text in the buffer, and returns the limit that the sink had.
func (e *state) holdBack() (limit int) {
	if e.sink != nil {
		limit, e.sink.limit = e.sink.limit, math.MaxInt
	}
	return limit
}

// endTagging undoes holdBack and forgets the objects, also after a failure.
func (e *state) endTagging(limit int) {
	if e.sink != nil {
		e.sink.limit = limit
	}
	const mostKept = 16
	clear(e.untagged)
	e.untagged = e.untagged[:0]
	if cap(e.untagged) > mostKept {
		e.untagged = nil
	}
}

// A tagger copies compact text, and gives the untagged objects in it their tags.
type tagger struct {
	text    []byte
	base    int              // where text was in the buffer
	objects []untaggedObject // those that have not been reached, in the order of the text
	ends    map[int]int      // of the large containers in text; may be nil
	quoter  *text.Quoter
}

// putTags rewrites the object that starts at b[start] and ends b.
func (e *state) putTags(b []byte, start int) []byte {
	t := tagger{text: slices.Clone(b[start:]), base: start, objects: e.untagged, quoter: &e.quoter}
	if len(t.objects) > 1 {
		const leastListed = 256 // bounds how deep the other containers nest
		t.ends = scan.ContainerEnds(t.text, leastListed)
	}
	return t.appendRange(b[:start], 0, len(t.text))
}

// appendRange appends the text between two indexes.
func (t *tagger) appendRange(b []byte, from, to int) []byte {
	for len(t.objects) > 0 && t.objects[0].start-t.base < to {
		if start := t.objects[0].start - t.base; start >= from {
			b, from = t.appendObject(append(b, t.text[from:start]...), start)
		} else { // It lay in a member that was left out.
			t.objects = t.objects[1:]
		}
	}
	return append(b, t.text[from:to]...)
}

// appendObject appends the untagged object at start, and returns its end too. It is the text of several variants
// if the codec of one has written another. Of their tags with one name, the outermost counts.
func (t *tagger) appendObject(b []byte, start int) (_ []byte, end int) {
	var room [2]*types.MemberName
	written, opener := room[:0], len(b)
	var own *types.MemberName // of a variant without a name, until that tag has been met
	isWritten := func(name string) bool {
		return slices.ContainsFunc(written, func(tag *types.MemberName) bool { return tag.Matches(name) })
	}
	for ; len(t.objects) > 0 && t.objects[0].start-t.base == start; t.objects = t.objects[1:] {
		if o := t.objects[0]; o.name == "" {
			own = o.tag
		} else if !isWritten(o.tag.Exact) {
			b, written = appendString(appendLabel(b, ',', o.tag.Exact, t.quoter), o.name, t.quoter), append(written, o.tag)
		}
	}
	c := scan.Children(t.text, start)
	for c.More() {
		end, isListed := t.ends[c.Value]
		if !isListed {
			end = scan.Skim(t.text, c.Value, 1, 1)
		}
		name, _ := text.Content(t.text[c.Start:], len(c.Name()))
		if !isWritten(layout.String(name)) {
			b = t.appendRange(append(b, ','), c.Start, end)
		}
		if own != nil && own.Matches(layout.String(name)) {
			written, own = append(written, own), nil
		}
		c.Next(end)
	}
	if len(b) == opener {
		b = append(b, ',')
	}
	b[opener] = '{'
	return append(b, '}'), c.End()
}
