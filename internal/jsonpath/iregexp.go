package jsonpath

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// mostRepeats is package regexp's limit for a repeat count.
const mostRepeats = 1000

// compileIRegexp compiles an I-Regexp (RFC 9485), to match a whole string or any part of one.
// For an ill-formed pattern it returns nil, and for one beyond the limits of package regexp an error too.
func compileIRegexp(pattern string, whole bool) (*regexp.Regexp, error) {
	t := translator{rest: pattern}
	if !t.translate() {
		return nil, nil //nolint:nilnil // by the RFC this is no error; the call is false
	}
	source := string(t.out)
	if whole {
		source = `\A(?:` + source + `)\z`
	}
	re, err := regexp.Compile(source)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, errors.New(fault.Code.String()) // Its text would quote the translation.
	}
	return re, err
}

// A translator checks an I-Regexp and rewrites it in the syntax of package regexp, which accepts
// more and gives some characters another meaning.
type translator struct {
	rest string
	out  []byte
}

func (t *translator) take(prefix string) (ok bool) {
	t.rest, ok = strings.CutPrefix(t.rest, prefix)
	return ok
}

func (t *translator) write(s string) { t.out = append(t.out, s...) }

func (t *translator) writeRune(r rune) { t.out = fmt.Appendf(t.out, `\x{%x}`, r) }

func (t *translator) translate() bool {
	groups := 0
	for t.rest != "" {
		switch {
		case t.take("("):
			groups++
			t.write("(?:")
			continue
		case t.take("|"):
			t.write("|")
			continue
		case groups > 0 && t.take(")"):
			groups--
			t.write(")")
		case !t.atom():
			return false
		}
		if !t.quantifier() {
			return false
		}
	}
	return groups == 0
}

func (t *translator) atom() bool {
	switch {
	case t.take("."):
		t.write(`[^\n\r]`)
	case t.take("^"):
		t.write(`\A`)
	case t.take("$"):
		t.write(`\z`)
	case t.take("["):
		return t.class()
	case t.category():
	default:
		r, ok := t.character(`()*+?[]{}`)
		t.writeRune(r)
		return ok
	}
	return true
}

// character reads an escape, or a character that is not one of the reserved ones.
func (t *translator) character(reserved string) (r rune, ok bool) {
	escaped := t.take(`\`)
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	if !escaped {
		return r, size > 0 && !strings.ContainsRune(reserved, r)
	}
	if i := strings.IndexRune("nrt", r); i >= 0 {
		return rune("\n\r\t"[i]), true
	}
	return r, strings.ContainsRune(`()*+-.?[\]^{|}`, r)
}

// category passes \p{...} or \P{...} if it comes next and names a category.
func (t *translator) category() bool {
	const names = "L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps Z Zl Zp Zs S Sc Sk Sm So C Cc Cf Cn Co"
	if !strings.HasPrefix(t.rest, `\p{`) && !strings.HasPrefix(t.rest, `\P{`) {
		return false
	}
	end := strings.IndexByte(t.rest, '}')
	if end < 0 || !slices.Contains(strings.Fields(names), t.rest[len(`\p{`):end]) {
		return false
	}
	t.write(t.rest[:end+1])
	t.rest = t.rest[end+1:]
	return true
}

// class reads what follows a "[". A hyphen stands for itself only at the start and at the end.
func (t *translator) class() bool {
	t.write("[")
	if t.take("^") {
		t.write("^")
	}
	for isFirst := true; isFirst || !t.take("]"); isFirst = false {
		if (isFirst || strings.HasPrefix(t.rest, "-]")) && t.take("-") {
			t.writeRune('-')
		} else if !t.classItem() {
			return false
		}
	}
	t.write("]")
	return true
}

func (t *translator) classItem() bool {
	const reserved = "-[]"
	if t.category() {
		return true
	}
	low, ok := t.character(reserved)
	t.writeRune(low)
	if !ok || strings.HasPrefix(t.rest, "-]") || !t.take("-") {
		return ok
	}
	high, ok := t.character(reserved)
	t.write("-")
	t.writeRune(high)
	return ok && low <= high
}

// quantifier passes the one that comes next, if any.
func (t *translator) quantifier() bool {
	for _, sign := range [...]string{"*", "+", "?"} {
		if t.take(sign) {
			t.write(sign)
			return true
		}
	}
	if !t.take("{") {
		return true
	}
	least, ok := t.count()
	t.out = fmt.Appendf(t.out, "{%d", least)
	if t.take(",") {
		t.write(",")
		if most, bounded := t.count(); bounded {
			t.out = fmt.Appendf(t.out, "%d", most)
			ok = ok && least <= most
		}
	}
	t.write("}")
	return ok && t.take("}")
}

func (t *translator) count() (n int, ok bool) {
	for ; t.rest != "" && isDigit(t.rest[0]); t.rest = t.rest[1:] {
		n, ok = min(10*n+int(t.rest[0]-'0'), mostRepeats+1), true
	}
	return n, ok
}
