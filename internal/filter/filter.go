// Package filter lets the command run the filter expressions of package jsonpath, which exports only whole queries.
package filter

// A Filter is a compiled logical expression of RFC 9535, in which both "@" and "$" are the value under test.
// It needs only some parts of that value, which the caller can find while it reads the value for other ends.
type Filter struct {
	// Inputs are the paths of those parts.
	Inputs [][]Step

	// NewTest returns a function for one goroutine. It takes the valid text at each of the Inputs, or nil
	// where there is none, and keeps no use of it. It fails only for an input that a Document cannot hold.
	NewTest func() func(inputs [][]byte) (holds bool, err error)
}

// A Step selects the element at Index of an array or, if Index is negative, the member Name of an object.
type Step struct {
	Name  string
	Index int
}

// Compile parses an expression such as "@.status >= 500". Package jsonpath sets it when it is initialized.
var Compile func(expression string) (*Filter, error)
