// Package dialect says which encoding/json the toolchain has, since brisk behaves as that one does.
// Plans and error paths branch on V2; hot loops do not.
package dialect

// MaxDepth is the deepest nesting of arrays and objects that encoding/json reads.
const MaxDepth = 10000
