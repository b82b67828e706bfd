package types

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/v2bridge"
)

// Constraints is what the tags of a field ask of its member under options.Constraints.
type Constraints struct {
	List []Constraint // in the order of keywords
	Err  error        // why a tag cannot apply; the other fields are then incomplete

	// The tags apply to a value of type Value, which lies behind so many Pointers, and inside any Optionals.
	Value    reflect.Type
	Pointers int
	Subject  Subject
}

// Locate returns the address of the value in the field at p, or nil if a pointer on the way is nil.
func (c *Constraints) Locate(p layout.Pointer) layout.Pointer {
	for n := c.Pointers; n > 0 && p != nil; n-- {
		p = *layout.At[layout.Pointer](p)
	}
	return p
}

// A Constraint is one tag.
type Constraint struct {
	Keyword string // the tag's key, which is a keyword of JSON Schema
	JSON    string // its value in a schema

	Holds  func(subject layout.Pointer) bool
	Broken error // says what is asked, and wraps fault.ErrConstraint
}

// A Subject says what Constraint.Holds gets the address of.
type Subject uint8

// The subjects.
const (
	noSubject     Subject = iota
	SubjectBool           // the Go value
	SubjectNumber         // the Go value: an integer, a float or a json.Number
	SubjectString         // the Go value
	SubjectSlice          // the Go value
	SubjectText           // a string with the value of the JSON string, which a text method or base64 has parsed
	SubjectArray          // a layout.Slice with the length of the JSON array, which a Go array does not keep
)

var keywords = [...]string{
	"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "minLength", "maxLength", "pattern", "minItems", "maxItems", "enum",
}

// parseConstraints returns those of a field in the struct type in, or nil if it has none. A field that has no member
// of its own can have none.
func parseConstraints(in reflect.Type, f reflect.StructField, hasMember bool) *Constraints {
	var c *Constraints
	for _, keyword := range keywords {
		value, ok := f.Tag.Lookup(keyword)
		if !ok {
			continue
		}
		if c == nil {
			c = newConstraints(f.Type)
		}
		err := errors.New("it has no member of its own")
		if hasMember {
			err = c.add(keyword, value)
		}
		if err != nil {
			c.Err = fmt.Errorf("the tag %s:%q cannot apply to the field %s of %v: %w", keyword, value, f.Name, in, err)
			break
		}
	}
	return c
}

func newConstraints(t reflect.Type) *Constraints {
	c := new(Constraints)
	for seen := map[reflect.Type]bool{}; !seen[t]; { // A type may point to itself.
		seen[t] = true
		if t.Kind() == reflect.Pointer {
			t, c.Pointers = t.Elem(), c.Pointers+1
		} else if IsOptional(t) {
			t = OptionalOf(t).Value
		}
	}
	c.Value, c.Subject = t, subjectOf(t)
	return c
}

func subjectOf(t reflect.Type) Subject {
	pointer := reflect.PointerTo(t)
	readsJSON := v2bridge.HasUnmarshalFrom(pointer) || pointer.Implements(reflect.TypeFor[json.Unmarshaler]())
	isBytes := t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
	switch k := t.Kind(); {
	case t == numberType:
		return SubjectNumber
	case !readsJSON && (isBytes || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())):
		return SubjectText
	case k == reflect.Bool:
		return SubjectBool
	case k == reflect.String:
		return SubjectString
	case isScalar(k):
		return SubjectNumber
	case k == reflect.Slice && !isBytes && !IsRest(t):
		return SubjectSlice
	case k == reflect.Array && !readsJSON:
		return SubjectArray
	}
	return noSubject
}

// add parses one tag.
func (c *Constraints) add(keyword, value string) (err error) {
	made := Constraint{Keyword: keyword, JSON: value}
	isString := c.Subject == SubjectString || c.Subject == SubjectText
	isList := c.Subject == SubjectSlice || c.Subject == SubjectArray
	var asked string
	switch bound, isBound := bounds[keyword]; {
	case isBound && c.Subject == SubjectNumber:
		asked = "be " + bound.words + " " + value
		made.Holds, err = bound.test(c.Value, value)
	case strings.HasSuffix(keyword, "Length") && isString:
		asked, made.Holds, err = limitCount(keyword, value, "character", func(p layout.Pointer) int {
			return utf8.RuneCountInString(*layout.At[string](p))
		})
	case strings.HasSuffix(keyword, "Items") && isList:
		asked, made.Holds, err = limitCount(keyword, value, "element", func(p layout.Pointer) int { return layout.At[layout.Slice](p).Len })
	case keyword == "pattern" && isString:
		var pattern *regexp.Regexp
		pattern, err = regexp.Compile(value)
		asked, made.JSON = "match the pattern "+value, quoted(value)
		made.Holds = func(p layout.Pointer) bool { return pattern.MatchString(*layout.At[string](p)) }
	case keyword == "enum" && (isString || c.Subject == SubjectNumber || c.Subject == SubjectBool):
		var literals []string
		literals, made.Holds, err = c.parseEnum(value)
		asked, made.JSON = "be one of "+strings.Join(literals, ", "), "["+strings.Join(literals, ",")+"]"
	default:
		return fmt.Errorf("it is not for the type %v", c.Value)
	}
	made.Broken = fault.Reword("must "+asked, fault.ErrConstraint)
	c.List = append(c.List, made)
	return err
}

// limitCount parses a tag that limits how many of some unit a value has.
func limitCount(keyword, value, unit string, count func(layout.Pointer) int) (asked string, holds func(layout.Pointer) bool, err error) {
	limit, err := strconv.ParseInt(value, 10, 64)
	if err != nil || limit < 0 || strconv.FormatInt(limit, 10) != value {
		return "", nil, errors.New("it needs an integer of at least 0")
	}
	if limit != 1 {
		unit += "s"
	}
	if strings.HasPrefix(keyword, "min") {
		return "have at least " + value + " " + unit, func(p layout.Pointer) bool { return int64(count(p)) >= limit }, nil
	}
	return "have at most " + value + " " + unit, func(p layout.Pointer) bool { return int64(count(p)) <= limit }, nil
}

// parseEnum returns the values that commas separate as JSON, and the test for them.
func (c *Constraints) parseEnum(value string) (literals []string, holds func(layout.Pointer) bool, err error) {
	if value == "" {
		return nil, nil, errors.New("it lists no values")
	}
	values := strings.Split(value, ",")
	if c.Subject == SubjectString || c.Subject == SubjectText {
		for _, v := range values {
			literals = append(literals, quoted(v))
		}
		return literals, func(p layout.Pointer) bool { return slices.Contains(values, *layout.At[string](p)) }, nil
	}
	var tests []func(layout.Pointer) bool
	for _, v := range values {
		v = strings.TrimSpace(v)
		test := equalTo(c.Value, v)
		if test == nil {
			return nil, nil, fmt.Errorf("%q is no value of the type %v", v, c.Value)
		}
		literals, tests = append(literals, v), append(tests, test)
	}
	return literals, func(p layout.Pointer) bool {
		return slices.ContainsFunc(tests, func(test func(layout.Pointer) bool) bool { return test(p) })
	}, nil
}

func quoted(s string) string { return string(text.AppendQuoted(nil, s, false)) }
