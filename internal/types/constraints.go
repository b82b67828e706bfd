package types

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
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
	SubjectText           // a string with the value of the JSON string, which a method, a codec or base64 has parsed
	SubjectArray          // a layout.Slice with the length of the JSON array, which a Go array does not keep
)

var keywords = [...]string{
	"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "minLength", "maxLength", "pattern", "minItems", "maxItems", "enum",
}

// parseConstraints returns those of a field in the struct type in, or nil if it has none. A field that has no member
// of its own can have none.
func (c *Catalog) parseConstraints(in reflect.Type, f reflect.StructField, hasMember bool) *Constraints {
	var all *Constraints
	written := wordsOutsideValues(string(f.Tag))
	for _, keyword := range keywords {
		value, ok := f.Tag.Lookup(keyword)
		if !ok && !slices.Contains(written, keyword) {
			continue
		}
		if all == nil {
			all = c.newConstraints(f)
		}
		if !ok {
			all.Err = fmt.Errorf("the tag %s of the field %s of %v cannot be read: write each tag as key:\"value\", "+
				"with a space between two, and double each backslash", keyword, f.Name, in)
			break
		}
		err := errors.New("it has no member of its own")
		if hasMember {
			err = all.add(keyword, value)
		}
		if err != nil {
			all.Err = fmt.Errorf("the tag %s:%q cannot apply to the field %s of %v: %w", keyword, value, f.Name, in, err)
			break
		}
	}
	return all
}

// wordsOutsideValues returns what may be meant as the keys of a struct tag. Package reflect passes over a malformed
// one in silence, such as pattern:"\d", and its check would never run.
func wordsOutsideValues(tag string) []string {
	inValue, isEscaped := false, false
	return strings.Fields(strings.Map(func(r rune) rune {
		inValue = inValue != (r == '"' && !isEscaped)
		isEscaped = r == '\\' && !isEscaped
		if inValue || strings.ContainsRune(`":=,;`, r) {
			return ' '
		}
		return r
	}, tag))
}

func (c *Catalog) newConstraints(f reflect.StructField) *Constraints {
	all := new(Constraints)
	all.Value, all.Pointers = heldValue(f.Type)
	pointer := reflect.PointerTo(all.Value)
	readsJSON := v2bridge.HasUnmarshalFrom(pointer) || pointer.Implements(reflect.TypeFor[json.Unmarshaler]())
	all.Subject = subjectOf(all.Value, readsJSON)

	// An enumeration is often an integer whose method or codec reads names.
	first, _, _ := strings.Cut(f.Tag.Get("enum"), ",")
	listsNames := first != "" && !number.Valid(strings.TrimSpace(first))
	if all.Subject == SubjectNumber && listsNames && (readsJSON || c.HasDecoder != nil && c.HasDecoder(all.Value)) {
		all.Subject = SubjectText
	}
	return all
}

func subjectOf(t reflect.Type, readsJSON bool) Subject {
	isBytes := t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
	switch k := t.Kind(); {
	case t == numberType:
		return SubjectNumber
	case !readsJSON && (isBytes || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())):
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
		var limit countLimit
		limit, asked, err = parseCount(keyword, value, "character")
		made.Holds = limit.holdsForString
	case strings.HasSuffix(keyword, "Items") && isList:
		var limit countLimit
		limit, asked, err = parseCount(keyword, value, "element")
		made.Holds = func(p layout.Pointer) bool { return limit.allows(layout.At[layout.Slice](p).Len) }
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

// A countLimit is how many characters or elements a value may have.
type countLimit struct{ least, most int64 }

func parseCount(keyword, value, unit string) (limit countLimit, asked string, err error) {
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil || n < 0 || strconv.FormatInt(n, 10) != value {
		return limit, "", errors.New("it needs an integer of at least 0")
	}
	if n != 1 {
		unit += "s"
	}
	if strings.HasPrefix(keyword, "min") {
		return countLimit{n, math.MaxInt64}, "have at least " + value + " " + unit, nil
	}
	return countLimit{0, n}, "have at most " + value + " " + unit, nil
}

func (l countLimit) allows(count int) bool { return l.least <= int64(count) && int64(count) <= l.most }

// holdsForString counts the characters only if the count of bytes leaves the answer open, which is rare.
func (l countLimit) holdsForString(p layout.Pointer) bool {
	s := *layout.At[string](p)
	fewest := (len(s) + utf8.UTFMax - 1) / utf8.UTFMax
	return l.allows(len(s)) && l.allows(fewest) || l.allows(utf8.RuneCountInString(s))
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
