package testenv

import (
	"math/rand/v2"
	"strings"
)

var (
	textPieces = []string{
		`\n`, `\"`, `\/`, `\t\r`, `\f`, `\b`, `\\`, `\\\"`, `\\u`, `\u003c`, `\u0026\u007F`, `\u0022`, `\u005c`, `\u0000`, `\u0080`,
		`\u00e9`, `\u3044`, `\ud83d\ude00`, "é", "いろは", "🙂", "u0041", `{[,]}`, "\x7f",
	}
	textFaults = []string{`"`, `\`, `\\"`, `\x`, `\u`, `\u00`, `\u003g`, `\u00G0`, `\U0041`, "\n", "\x00", "\x1f", "\\\n", "\\é", "\x80", "\xC3", "\xE3\x81", `\ud83d`}
)

// LongContent returns at least n bytes for the inside of a valid string. Like real text it has only a few sorts of
// escapes and characters, at one density, which is what sends a kernel into each of its loops.
func LongContent(r *rand.Rand, n int) string {
	pieces := make([]string, 1+r.IntN(4))
	for i := range pieces {
		pieces[i] = pick(r, textPieces...)
	}
	var content strings.Builder
	for gap := 1 << r.IntN(10); content.Len() < n; {
		content.WriteString(strings.Repeat("a", r.IntN(gap)))
		content.WriteString(pick(r, pieces...))
	}
	return content.String()
}

// WithTextFault returns content with something put in at any byte that ends, spoils or needs repair in a string.
func WithTextFault(r *rand.Rand, content string) string {
	at := r.IntN(len(content) + 1)
	return content[:at] + pick(r, textFaults...) + content[at:]
}
