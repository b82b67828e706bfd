package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/internal/types"
)

// The keywords for numbers do not apply inside a string, so there an integer's range becomes a regular expression.

// magnitudes returns how far the integer type t reaches below and above zero.
func magnitudes(t reflect.Type) (below, above uint64) {
	above = math.MaxUint64 >> (64 - t.Bits())
	if reflect.Zero(t).CanInt() {
		return above/2 + 1, above / 2
	}
	return 0, above
}

// A span is the integers of one sign whose magnitudes lie from least to most.
type span struct {
	isNegative  bool
	least, most uint64
}

// integerPatterns returns the regular expressions for the values of the integer type t that meet c, which may be nil.
func integerPatterns(t reflect.Type, c *types.Constraints, takesPlus bool) (patterns []string) {
	below, above := magnitudes(t)
	plus, sign := "", "-?"
	if takesPlus && below > 0 {
		plus, sign = `\+?`, "[+-]?"
	}
	if c == nil && below > 0 { // Both signs share all magnitudes but one, which halves the most common pattern.
		return []string{sign + "0*" + digitsBetween(0, above), "-0*" + strconv.FormatUint(below, 10)}
	}
	for _, s := range spansOf(t, c) {
		if s.isNegative {
			patterns = append(patterns, "-0*"+digitsBetween(s.least, s.most))
		} else {
			patterns = append(patterns, plus+"0*"+digitsBetween(s.least, s.most))
		}
	}
	return patterns
}

// spansOf returns the values of the integer type t that meet c. If t is signed, zero counts with both signs.
func spansOf(t reflect.Type, c *types.Constraints) []span {
	below, above := magnitudes(t)
	spans := []span{{false, 0, above}}
	if below > 0 {
		spans = append(spans, span{true, 0, below})
	}
	if c == nil {
		return spans
	}
	if i := slices.IndexFunc(c.List, func(each types.Constraint) bool { return each.Keyword == "enum" }); i >= 0 {
		spans = nil
		for literal := range strings.SplitSeq(strings.Trim(c.List[i].JSON, "[]"), ",") {
			magnitude, _ := strconv.ParseUint(strings.TrimPrefix(literal, "-"), 10, 64) // Package types has checked it.
			spans = append(spans, span{magnitude > 0 && literal[0] == '-', magnitude, magnitude})
			if magnitude == 0 && below > 0 {
				spans = append(spans, span{isNegative: true})
			}
		}
	}
	for _, each := range c.List {
		var kept []span
		for _, s := range spans {
			if rest, ok := s.narrowed(t, each); ok {
				kept = append(kept, rest)
			}
		}
		spans = kept
	}
	return spans
}

// narrowed returns the part of s that meets c, if there is one. C's answer changes at most once along s.
func (s span) narrowed(t reflect.Type, c types.Constraint) (_ span, ok bool) {
	v := reflect.New(t)
	meets := func(magnitude uint64) bool {
		switch {
		case s.isNegative:
			v.Elem().SetInt(-int64(magnitude))
		case v.Elem().CanInt():
			v.Elem().SetInt(int64(magnitude))
		default:
			v.Elem().SetUint(magnitude)
		}
		return c.Holds(v.UnsafePointer())
	}
	leastMeets := meets(s.least)
	if leastMeets == meets(s.most) {
		return s, leastMeets
	}
	low, high := s.least, s.most
	for high-low > 1 {
		if middle := low + (high-low)/2; meets(middle) == leastMeets {
			low = middle
		} else {
			high = middle
		}
	}
	if leastMeets {
		return span{s.isNegative, s.least, low}, true
	}
	return span{s.isNegative, high, s.most}, true
}

// holds reports whether the value that pointer points to meets c, which may be nil.
func holds(c *types.Constraints, pointer reflect.Value) bool {
	return c == nil || !slices.ContainsFunc(c.List, func(each types.Constraint) bool { return !each.Holds(pointer.UnsafePointer()) })
}

// digitsBetween returns a regular expression for the decimal numbers from least to most, without leading zeros.
func digitsBetween(least, most uint64) string {
	low, high := strconv.FormatUint(least, 10), strconv.FormatUint(most, 10)
	if len(low) == len(high) {
		return sameLengthBetween(low, high)
	}
	alternatives := []string{sameLengthBetween(low, strings.Repeat("9", len(low)))}
	if len(high)-len(low) > 1 {
		alternatives = append(alternatives, "[1-9]"+anyDigits(len(low), len(high)-2))
	}
	return group(append(alternatives, sameLengthBetween("1"+strings.Repeat("0", len(high)-1), high)))
}

// sameLengthBetween returns a regular expression for the strings of digits from low to high, which have one length.
func sameLengthBetween(low, high string) string {
	if low == high {
		return low
	}
	if low[0] == high[0] {
		return low[:1] + sameLengthBetween(low[1:], high[1:])
	}
	var alternatives []string
	rest := len(low) - 1
	first, last := low[0], high[0] // of the leading digits that any others may follow
	if zeros := strings.Repeat("0", rest); low[1:] != zeros {
		alternatives, first = append(alternatives, low[:1]+sameLengthBetween(low[1:], strings.Repeat("9", rest))), first+1
	}
	if nines := strings.Repeat("9", rest); high[1:] != nines {
		alternatives, last = append(alternatives, high[:1]+sameLengthBetween(strings.Repeat("0", rest), high[1:])), last-1
	}
	if first <= last {
		alternatives = append(alternatives, digitFrom(first, last)+anyDigits(rest, rest))
	}
	return group(alternatives)
}

func digitFrom(first, last byte) string {
	if first == last {
		return string(first)
	}
	return fmt.Sprintf("[%c-%c]", first, last)
}

func anyDigits(least, most int) string {
	switch {
	case least < most:
		return fmt.Sprintf("[0-9]{%d,%d}", least, most)
	case most > 1:
		return fmt.Sprintf("[0-9]{%d}", most)
	}
	return strings.Repeat("[0-9]", most)
}
