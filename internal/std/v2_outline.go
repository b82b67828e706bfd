//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import "github.com/briskjson/json/internal/path"

// A method can ask its coder where it is, and an error names its place. So the coder to which the engine leaves a
// value is first led there, through an outline of the text before it: only the brackets, names and element counts
// that the path consists of. Going on from one such value to the next costs only what has changed in the path.

// An outline is the levels that a coder has open.
type outline struct {
	levels []outlineLevel
}

type outlineLevel struct {
	offset   int64 // of the bracket in the real text
	children int64 // those that the coder has begun
	isObject bool
}

// An outlineWriter takes the tokens of an outline.
type outlineWriter interface {
	// child announces a member or an element.
	child(isFirst bool)
	open(isObject bool)
	close(isObject bool)
	// name takes a name as it is written after its opening quote.
	name(text []byte)
	// filler takes the place of a value.
	filler()
}

// closeInnermost ends a level.
func (o *outline) closeInnermost(w outlineWriter) {
	last := len(o.levels) - 1
	w.close(o.levels[last].isObject)
	o.levels = o.levels[:last]
}

// advance writes the tokens that lead to where the tracker of the real text stands, which is before a value or a name.
func (o *outline) advance(w outlineWriter, tracker *path.Tracker) {
	depth := tracker.Depth()
	for n := len(o.levels); n > depth || n > 0 && o.levels[n-1].offset != tracker.LevelOffset(n-1); n-- {
		o.closeInnermost(w)
	}
	for i := max(len(o.levels)-1, 0); i < depth; i++ {
		actual := tracker.Level(i)
		if i == len(o.levels) {
			w.open(actual.IsObject)
			o.levels = append(o.levels, outlineLevel{offset: actual.Offset, isObject: actual.IsObject})
		}
		level := &o.levels[i]
		for ; !level.isObject && level.children < actual.Index; level.children++ {
			w.child(level.children == 0)
			w.filler()
		}
		w.child(level.children == 0)
		if level.children++; actual.Name != nil {
			w.name(actual.Name)
		}
	}
}
