package jsonpath

import (
	"regexp"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
)

// A patternCall is match() or search().
type patternCall struct {
	subject, pattern expression
	literal          *regexp.Regexp // This is the pattern, if the query spells out a valid one.
	whole            bool
}

// A stringKey is the same for two strings only if they are equal. It takes a bounded time to make and to compare.
type stringKey struct {
	small string
	large address
}

func keyOf(v json.Value) stringKey {
	if isLarge(v) {
		return stringKey{large: addressOf(v)}
	}
	return stringKey{small: layout.String(v.Raw())}
}

// An attempt is a call with its arguments.
type attempt struct {
	call             *patternCall
	subject, pattern stringKey
}

type compiledPattern struct {
	key    stringKey
	source string
	regexp *regexp.Regexp // It is nil if the source is no I-Regexp, or is too large.
}

func (c *patternCall) evaluate(e *evaluation, current json.Value) operand {
	subject := c.subject.evaluate(e, current).value
	if subject.Kind() != json.KindString {
		return operand{}
	}
	pattern := c.pattern.evaluate(e, current).value
	switch {
	case pattern.Kind() != json.KindString:
		return operand{}
	case isLarge(subject) || isLarge(pattern):
		key := attempt{c, keyOf(subject), keyOf(pattern)}
		return logical(once(&e.matches, key, func() bool { return c.matches(e, subject, pattern) }))
	}
	return logical(c.matches(e, subject, pattern))
}

func (c *patternCall) matches(e *evaluation, subject, pattern json.Value) bool {
	re := c.compiled(e, pattern)
	if re == nil {
		return false
	}
	content := e.text(subject)
	e.work += len(content)
	return re.Match(content)
}

// compiled returns the regexp for a pattern, or nil if there is none. Only the last is kept, since a regexp
// can be a thousand times as large as its source.
func (c *patternCall) compiled(e *evaluation, pattern json.Value) *regexp.Regexp {
	if c.literal != nil {
		return c.literal
	}
	last := e.patterns[c]
	if key := keyOf(pattern); key != last.key {
		source := e.text(pattern)
		e.work += len(source)
		if last.key == (stringKey{}) || string(source) != last.source {
			last.source = string(source)
			last.regexp, _ = compileIRegexp(last.source, c.whole)
		}
		last.key = key
		store(&e.patterns, c, last)
	}
	return last.regexp
}
