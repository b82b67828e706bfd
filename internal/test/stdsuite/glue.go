package main

import (
	"fmt"
	"strings"
)

// The API of Go 1.26, which the package under test must export.
var (
	apiFuncs = strings.Fields("Compact HTMLEscape Indent Marshal MarshalIndent NewDecoder NewEncoder Unmarshal Valid")
	apiTypes = strings.Fields("Decoder Delim Encoder InvalidUTF8Error InvalidUnmarshalError Marshaler MarshalerError Number RawMessage " +
		"SyntaxError Token UnmarshalFieldError UnmarshalTypeError Unmarshaler UnsupportedTypeError UnsupportedValueError")
)

// standIns replace private names of encoding/json, unless a test file declares them.
var standIns = map[string]string{
	"scanner":                   `type scanner struct{}`,
	"isZeroer":                  `type isZeroer interface{ IsZero() bool }`,
	"errUnexpectedEnd":          `var errUnexpectedEnd = errors.New("unexpected end of JSON input")`,
	"startDetectingCyclesAfter": `const startDetectingCyclesAfter = 1000`,
	"isValidNumber":             `func isValidNumber(s string) bool { _, err := Marshal(Number(s)); return s != "" && err == nil }`,
	"checkValid": `func checkValid(b []byte, _ ...*scanner) error {
	err := Unmarshal(b, new(RawMessage))
	if Valid(b) != (err == nil) { return errors.New("stdsuite: Valid and Unmarshal disagree") }
	return err
}`,
}

// helpers are what the rewritten tests call.
const helpers = `
type stdsuiteSE struct { msg string; Offset int64 }

// Builds a SyntaxError by setting the private field that holds its text.
func stdsuiteSyntaxError(s stdsuiteSE) *SyntaxError {
	for i := range reflect.TypeFor[SyntaxError]().NumField() {
		e := &SyntaxError{Offset: s.Offset}
		if f := reflect.ValueOf(e).Elem().Field(i); f.Kind() == reflect.String {
			*(*string)(unsafe.Pointer(f.UnsafeAddr())) = s.msg
			if e.Error() == s.msg { return e }
		}
	}
	panic("stdsuite: SyntaxError has no string field that holds its text")
}

// reflect.DeepEqual, except that a SyntaxError's other private fields are ignored.
func stdsuiteEqual(a, b any) bool {
	x, _ := a.(*SyntaxError)
	y, _ := b.(*SyntaxError)
	if x != nil && y != nil { return x.Offset == y.Offset && x.Error() == y.Error() }
	return reflect.DeepEqual(a, b)
}

var _ = errors.New
`

// redirection is the file that lets no test pass unless the standard package runs on brisk.
const redirection = `package json_test

import "github.com/briskjson/json/everywhere"

func init() {
	if !everywhere.Active() { panic("stdsuite: encoding/json is not redirected") }
}
`

// glue returns the file that makes pkg look like the package that the tests were written in.
// It declares aliases, because a dot import would clash with the tests' own Name, Point or Value.
func glue(pkg string, declarations []string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "package json\n\nimport (\n\"errors\"\n\"reflect\"\n\"unsafe\"\ntarget %q\n)\n", pkg)
	for _, name := range apiTypes {
		fmt.Fprintf(&b, "type %s = target.%[1]s\n", name)
	}
	for _, name := range apiFuncs {
		fmt.Fprintf(&b, "var %s = target.%[1]s\n", name)
	}
	return b.String() + strings.Join(declarations, "\n") + helpers
}
