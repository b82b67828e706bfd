package schema

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/briskjson/json/internal/options"
)

// The regular expressions here mean the same in ECMA 262, which JSON Schema names, and in Go.
const (
	numberPattern = `-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?`
	stringPattern = `"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"`

	// The keyword "format" is only a note to most validators, so a time has a pattern too.
	timePattern = `[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?` +
		`(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])`

	// Line breaks may stand anywhere in base64.
	base64Digit   = `[A-Za-z0-9+/][\r\n]*`
	base64Pattern = `[\r\n]*((` + base64Digit + `){4})*((` + base64Digit + `){2}[A-Za-z0-9+/=][\r\n]*=[\r\n]*)?`
)

// scalar returns the schema of a boolean, a number or a string that no method reads.
func (b *builder) scalar(at place) object {
	t, zero := at.typ, reflect.Zero(at.typ)
	var s object
	switch {
	case at.isQuoted || at.isKey && t.Kind() != reflect.String:
		return b.inString(at)
	case t.Kind() == reflect.Bool:
		s = ofType(at.takesNull(), "boolean")
	case t == numberType && !at.isKey:
		s = append(ofType(at.takesNull(), "number", "string"), matching(numberPattern))
	case t.Kind() == reflect.String:
		s = ofType(at.takesNull(), "string")
	case zero.CanFloat():
		most := "1.7976931348623157e308"
		if t.Kind() == reflect.Float32 {
			most = "3.4028235e38"
		}
		s = append(ofType(at.takesNull(), "number"), member{"minimum", "-" + most}, member{"maximum", most})
	case zero.CanInt(), zero.CanUint():
		below, above := magnitudes(t)
		least := "0"
		if below > 0 {
			least = "-" + strconv.FormatUint(below, 10)
		}
		s = append(ofType(at.takesNull(), "integer"), member{"minimum", least}, member{"maximum", strconv.FormatUint(above, 10)})
	default:
		s = ofType(at.takesNull())
	}
	return constrain(s, at)
}

// inString returns the schema of a scalar that stands inside a string: a key, or a field with the option "string".
// Numbers have the syntax of package strconv there.
func (b *builder) inString(at place) object {
	// Without options.QuoteByType, the first byte in a field's string has to be that of a JSON number.
	isLoose := at.isKey || b.Has(options.QuoteByType)
	var forms []string
	switch t, zero := at.typ, reflect.Zero(at.typ); {
	case t == numberType && isLoose:
		return append(ofType(at.takesNull(), "string"), matching(numberPattern))
	case t == numberType:
		forms = []string{`[-0-9][\s\S]*`, `"` + numberPattern + `"`}
	case t.Kind() == reflect.String:
		forms = []string{stringPattern}
	case t.Kind() == reflect.Bool && !at.isKey:
		forms = slices.DeleteFunc([]string{"true", "false"}, func(form string) bool {
			return !holds(at.constraints, reflect.ValueOf(new(form == "true")))
		})
	case zero.CanFloat() && isLoose:
		forms = []string{`[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?`}
	case zero.CanFloat():
		forms = []string{`(-?[0-9]+\.?[0-9]*|-\.[0-9]+)([eE][+-]?[0-9]+)?`}
	case zero.CanInt(), zero.CanUint():
		forms = integerPatterns(t, at.constraints, isLoose)
	default:
		return ofType(at.takesNull())
	}
	if at.isKey && b.Has(options.AnyKeyType) || !at.isKey && at.takesNull() {
		forms = append(forms, "null")
	}
	if len(forms) == 0 {
		return ofType(false)
	}
	return append(ofType(at.takesNull(), "string"), matching(forms...))
}
