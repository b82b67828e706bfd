package rules

import (
	"bytes"

	"github.com/briskjson/json/internal/text"
)

// nameSets holds the names met so far in each open object, unescaped.
type nameSets struct {
	text   []byte // all of them, one after another
	ends   []int  // of each in text
	levels []level
}

type level struct {
	isObject bool
	first    int                 // the index in ends of its first name
	index    map[string]struct{} // replaces the search once there are many names
}

const maxSearched = 32

func (s *nameSets) size() int { return len(s.text) }

func (s *nameSets) inObject() bool { return len(s.levels) > 0 && s.levels[len(s.levels)-1].isObject }

func (s *nameSets) open(isObject bool) {
	s.levels = append(s.levels, level{isObject: isObject, first: len(s.ends)})
}

func (s *nameSets) close() {
	if top := len(s.levels) - 1; top >= 0 {
		first := s.levels[top].first
		s.text, s.ends = s.text[:s.start(first)], s.ends[:first]
		s.levels[top], s.levels = level{}, s.levels[:top]
	}
}

func (s *nameSets) start(name int) int {
	if name == 0 {
		return 0
	}
	return s.ends[name-1]
}

func (s *nameSets) name(i int) []byte { return s.text[s.start(i):s.ends[i]] }

// add enters a name in the innermost object, given its text from after the opening quote.
func (s *nameSets) add(quoted []byte) (name []byte, isNew bool) {
	extended, _, ok := text.AppendUnquoted(s.text, quoted)
	if !ok {
		return nil, true // left to the grammar
	}
	s.text, s.ends = extended, append(s.ends, len(extended))
	l, last := &s.levels[len(s.levels)-1], len(s.ends)-1
	name = s.name(last)
	if last-l.first <= maxSearched {
		for i := l.first; i < last; i++ {
			if bytes.Equal(s.name(i), name) {
				return name, false
			}
		}
		return name, true
	}
	if l.index == nil {
		l.index = map[string]struct{}{}
	}
	for i := l.first + len(l.index); i <= last; i++ {
		l.index[string(s.name(i))] = struct{}{}
	}
	return name, len(l.index) == last-l.first+1
}
