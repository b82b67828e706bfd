// Package json holds the tests of the root package that use only its exported names. It has that package's name
// because errors, which the tests compare, name the package of a type.
package json
