package jsonpath

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

// maxNesting bounds the parser's stack, and what a filter adds to that of an evaluation.
const maxNesting = 100

// A term is a parsed part of a filter, with one of the RFC's three types. What a bare query means
// depends on where it stands, so it becomes an expression only through asTest, asValue or a call.
type term struct {
	expression expression
	query      *query // A bare query has this in place of an expression.
	isTest     bool   // The expression is true or false, and not a value.
	relative   bool   // It depends on "@".
	offset     int
}

// hoisted returns t's expression. If that does not depend on "@", it is evaluated once in a run and
// not for each value that the filter sees.
func (p *parser) hoisted(t term) expression {
	if _, isLiteral := t.expression.(*literal); isLiteral || t.relative {
		return t.expression
	}
	p.fixed = append(p.fixed, t.expression)
	return fixedPart(len(p.fixed) - 1)
}

func (p *parser) asTest(t term) term {
	if t.query != nil {
		t.expression, t.query, t.isTest = existence{t.query}, nil, true
	} else if !t.isTest {
		p.fail(t.offset, "a value is no test; compare it with something")
	}
	return t
}

func (p *parser) asValue(t term) term {
	switch {
	case t.isTest:
		p.fail(t.offset, "a test stands where a value is needed")
	case t.query == nil:
	case t.query.isSingular():
		t.expression, t.query = soleValue{t.query}, nil
	default:
		p.fail(t.offset, "a query that can select several values stands where one is needed; see value()")
	}
	return t
}

// disjunction reads a whole expression. Every recursion of the parser passes through it.
func (p *parser) disjunction() term {
	p.nesting++
	if p.nesting > maxNesting {
		p.fail(p.at, "%w: filters, parentheses and calls nest deeper than %d", json.ErrLimit, maxNesting)
	}
	defer func() { p.nesting-- }()
	return p.junction("||", func() term { return p.junction("&&", p.basic) })
}

func (p *parser) junction(operator string, operand func() term) term {
	t := operand()
	if !p.takePadded(operator) {
		return t
	}
	j := &junction{terms: []expression{p.hoisted(p.asTest(t))}, decisive: operator == "||"}
	for more := true; more; more = p.takePadded(operator) {
		next := p.asTest(operand())
		j.terms, t.relative = append(j.terms, p.hoisted(next)), t.relative || next.relative
	}
	return term{expression: j, isTest: true, relative: t.relative, offset: t.offset}
}

// basic reads a negation, a comparison or a primary.
func (p *parser) basic() term {
	start := p.at
	if p.takePadded("!") {
		t := p.asTest(p.primary())
		t.expression, t.offset = negation{t.expression}, start
		return t
	}
	left := p.primary()
	for _, operator := range operators {
		if p.takePadded(operator.text) {
			left = p.asValue(left)
			right := p.asValue(p.primary())
			c := &comparison{p.hoisted(left), p.hoisted(right), operator.holds}
			return term{expression: c, isTest: true, relative: left.relative || right.relative, offset: start}
		}
	}
	return left
}

// primary reads parentheses, a query, a literal or a call.
func (p *parser) primary() (t term) {
	start := p.at
	switch c := p.peek(); {
	case p.takePadded("("):
		t = p.asTest(p.disjunction())
		p.expect(")")
	case p.take("@"):
		t = term{query: &query{segments: p.segments(p.descended)}, relative: true}
		if !p.inQuery {
			p.outerQueries = append(p.outerQueries, t.query)
		}
	case p.take("$"):
		t = term{query: &query{segments: p.segments(false), absolute: true}}
		p.outerQueries = append(p.outerQueries, t.query)
	case c == '"' || c == '\'':
		t = p.literal(text.AppendQuoted(nil, p.quoted(), false))
	case c == '-' || isDigit(c):
		p.at = number.End(layout.Bytes(p.text), start)
		if p.at < 0 {
			p.fail(start, "invalid number")
		}
		t = p.literal([]byte(p.text[start:p.at]))
	default:
		switch word := p.takeWhile(isNameByte); {
		case word != "" && p.take("("):
			t = p.call(word, start)
		case word == "true" || word == "false" || word == "null":
			t = p.literal([]byte(word))
		default:
			p.fail(start, `a query, a literal or a call is missing`)
		}
	}
	t.offset = start
	return t
}

func (p *parser) literal(source []byte) term {
	doc, err := json.Parse(source)
	if err != nil {
		p.fail(p.at, "%w", err)
		return term{}
	}
	return term{expression: &literal{doc.Root()}}
}

// call reads what follows a function's name and its "(".
func (p *parser) call(name string, start int) term {
	p.blanks()
	arguments := []term{p.disjunction()}
	for p.takePadded(",") {
		arguments = append(arguments, p.disjunction())
	}
	p.expect(")")

	takes := func(n int) bool {
		if len(arguments) != n {
			p.fail(start, "%s() has %d arguments, and takes %d", name, len(arguments), n)
		}
		return p.err == nil
	}
	first := arguments[0]
	result := term{relative: first.relative}
	switch name {
	case "length":
		if takes(1) {
			result.expression = lengthCall{p.asValue(first).expression}
		}
	case "count", "value":
		if takes(1) && first.query == nil {
			p.fail(first.offset, "%s() takes a query", name)
		}
		result.expression = (soleValue{first.query})
		if name == "count" {
			result.expression = countCall{first.query}
		}
	case "match", "search":
		if takes(2) {
			result = p.patternCall(p.asValue(first), p.asValue(arguments[1]), name == "match")
		}
	default:
		p.fail(start, "no function %q; there are length, count, match, search and value", name)
	}
	return result
}

func (p *parser) patternCall(subject, pattern term, whole bool) term {
	c := &patternCall{subject: p.hoisted(subject), pattern: p.hoisted(pattern), whole: whole}
	if l, isLiteral := pattern.expression.(*literal); isLiteral {
		source, err := l.value.Text()
		if err == nil {
			c.literal, err = compileIRegexp(source, whole)
			if err != nil {
				p.fail(pattern.offset, "%w: the pattern is too large: %w", json.ErrLimit, err)
			}
		}
		if c.literal == nil {
			p.badPatterns = append(p.badPatterns, string(l.value.Raw()))
		}
	}
	return term{expression: c, isTest: true, relative: subject.relative || pattern.relative}
}
