//go:build !(amd64 || arm64) || purego

package kernel

var names = [...]string{"go"}

func highestLevel(string) int { return 0 }

// Grammar passes nothing without a vector kernel.
func Grammar(_ []byte, _ byte, kinds, _ uint64) (read int, kindsAfter uint64) { return 0, kinds }

// Tokens passes nothing without a vector kernel.
func Tokens(_ []byte, _ byte, kinds, _ uint64, _ *Spans, _ int) (read, count int, kindsAfter uint64) {
	return 0, 0, kinds
}

// Names passes nothing without a vector kernel.
func Names(_ []byte, _ byte, kinds, _ uint64, _ *Spans, _ int) (read, count int, kindsAfter uint64) {
	return 0, 0, kinds
}

// Lex passes nothing without a vector kernel.
func Lex([]byte, *Spans, int) (read, count int) { return 0, 0 }

// Skim passes nothing without a vector kernel.
func Skim(_ []byte, depth, commas int, within uint64) (read, depthAfter, commasAfter int, withinAfter uint64) {
	return 0, depth, commas, within
}

// SkimMembers passes nothing without a vector kernel.
func SkimMembers(_ []byte, _ int, _ byte, depth int, within uint64) (read, depthAfter int, withinAfter uint64) {
	return 0, depth, within
}

// SkipString passes nothing without a vector kernel.
func SkipString([]byte) (read int) { return 0 }

// Verbatim vouches for nothing without a vector kernel.
func Verbatim([]byte) (ok bool) { return false }

// ValidUTF8 vouches for nothing without a vector kernel.
func ValidUTF8([]byte) (ok bool) { return false }

// Unquote passes nothing without a vector kernel.
func Unquote(_, _ []byte) (read, written int, closed bool) { return 0, 0, false }

// Quote passes nothing without a vector kernel.
func Quote(_ []byte, _ string, _ bool) (read, written int) { return 0, 0 }

// EncodeBase64 passes nothing without a vector kernel.
func EncodeBase64(_, _ []byte) (read int) { return 0 }

// DecodeBase64 passes nothing without a vector kernel.
func DecodeBase64(_, _ []byte) (read int) { return 0 }

// Tidy passes nothing without a vector kernel.
func Tidy([]byte) (read int) { return 0 }

// SkipPlain passes nothing without a vector kernel.
func SkipPlain([]byte) (read int, within uint64) { return 0, 0 }
