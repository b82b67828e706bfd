package kubernetes

import (
	"slices"
	"strconv"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Warnings do not change what is decoded, and most documents have none. So the decoding loops only note the values
// that they pass, and a second pass over the text makes the warnings if there can be any.

// uniqueNames refuses a document if any of its objects has a name twice, be it one that nothing decodes.
var uniqueNames = rules.Rules{Options: options.With(options.RejectDuplicateNames)}

// maxWarnings is the number at which the fork stops collecting.
const maxWarnings = 100

// A lister walks over the parts of a valid document that have been decoded.
type lister struct {
	data          []byte
	passed        decode.Passed // what lies ahead; its ListsUnread says that there may be duplicates
	warnOfUnknown bool

	path     []byte // of the current value, such as spec.ports[0].name
	warnings []Warning
}

// listWarnings returns the warnings in the order of the text, each once.
func listWarnings(data []byte, passed decode.Passed, warnOfUnknown bool) []Warning {
	l := lister{data: data, passed: passed, warnOfUnknown: warnOfUnknown}
	l.value(scan.Blanks(data, 0), true)
	return l.warnings
}

// value returns the end of the value at i, or -1 if there can be no further warning.
func (l *lister) value(i int, isRoot bool) (end int) {
	if takeFirst(&l.passed.Unread, i) || !scan.IsOpener(l.data[i]) {
		return l.skip(i)
	}
	var seen map[string]bool
	if l.passed.ListsUnread && l.data[i] == '{' {
		seen = map[string]bool{}
	}
	parent := len(l.path)
	c := scan.Children(l.data, i)
	for n := 0; c.More(); n++ {
		if len(l.warnings) == maxWarnings || !l.passed.ListsUnread && len(l.passed.Unknown) == 0 {
			return -1
		}
		l.path = l.path[:parent]
		if l.data[i] == '{' {
			c.Next(l.member(&c, seen, isRoot))
		} else {
			l.path = append(strconv.AppendInt(append(l.path, '['), int64(n), 10), ']')
			c.Next(l.value(c.Value, false))
		}
	}
	return c.End()
}

// member is value for the member at c. Seen has the names before it, and is nil if there are no duplicates.
func (l *lister) member(c *scan.Cursor, seen map[string]bool, inRoot bool) (end int) {
	if !inRoot {
		l.path = append(l.path, '.')
	}
	name, _ := text.Content(l.data[c.Start:], len(c.Name()))
	l.path = append(l.path, name...)
	switch {
	case takeFirst(&l.passed.Unknown, c.Value):
		if l.warnOfUnknown {
			l.warn(false)
		}
		return l.skip(c.Value)
	case seen[string(name)]:
		l.warn(true)
	case seen != nil:
		seen[string(name)] = true
	}
	return l.value(c.Value, false)
}

func (l *lister) skip(i int) (end int) { return scan.Value(l.data, i, options.StandardDepth) }

func (l *lister) warn(isDuplicate bool) {
	isSame := func(w Warning) bool { return w.IsDuplicate == isDuplicate && w.Path == string(l.path) }
	if !slices.ContainsFunc(l.warnings, isSame) {
		l.warnings = append(l.warnings, Warning{IsDuplicate: isDuplicate, Path: string(l.path)})
	}
}

// takeFirst reports whether offset is the first in list, and if so removes it.
func takeFirst(list *[]int, offset int) bool {
	if len(*list) == 0 || (*list)[0] != offset {
		return false
	}
	*list = (*list)[1:]
	return true
}
