package testenv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// RandomJSON returns a valid array or object, mostly of some hundred bytes, with every kind of token and blank.
func RandomJSON(r *rand.Rand) []byte {
	g := textMaker{Rand: r, blankOdds: 1 + r.IntN(20)}
	g.container(r.IntN(4))
	return g.out
}

type textMaker struct {
	*rand.Rand
	out       []byte
	blankOdds int
}

func (g *textMaker) token(text string) {
	if g.IntN(g.blankOdds) == 0 && len(g.out) > 0 {
		g.out = append(g.out, pick(g.Rand, " ", " ", "\t", "\r\n", "\n"+strings.Repeat(" ", g.IntN(80)))...)
	}
	g.out = append(g.out, text...)
}

func (g *textMaker) container(depth int) {
	brackets := pick(g.Rand, "[]", "{}")
	g.token(brackets[:1])
	for i := range g.IntN(7) {
		if i > 0 {
			g.token(",")
		}
		if brackets == "{}" {
			g.token(`"` + RandomContent(g.Rand, g.IntN(6)) + `"`)
			g.token(":")
		}
		g.value(depth)
	}
	g.token(brackets[1:])
}

func (g *textMaker) value(depth int) {
	digits := func() string { return strings.Repeat(pick(g.Rand, "0", "5", "90"), 1+g.IntN(1<<g.IntN(7))) }
	switch kind := g.IntN(5); {
	case kind < 2 && depth > 0:
		g.container(depth - 1)
	case kind == 2:
		g.token(pick(g.Rand, "true", "false", "null"))
	case kind == 3:
		g.token(`"` + RandomContent(g.Rand, g.IntN(1<<g.IntN(8))) + `"`)
	default:
		exponent := pick(g.Rand, "e", "E") + pick(g.Rand, "", "+", "-") + digits()
		g.token(pick(g.Rand, "", "-") + pick(g.Rand, "0", "7", "1"+digits()) + pick(g.Rand, "", "."+digits()) + pick(g.Rand, "", "", exponent))
	}
}

// RandomContent returns n characters as they stand between the quotes of a JSON string: valid UTF-8 and
// escapes, without lone surrogates. The mix differs from call to call.
func RandomContent(r *rand.Rand, n int) string {
	var out []byte
	for kinds := r.IntN(32) | 1<<r.IntN(5); n > 0; {
		kind := r.IntN(5)
		if kinds>>kind&1 == 0 {
			continue
		}
		n--
		c := r.Int32N(1 << (7 + r.IntN(14)))
		switch {
		case kind == 0 || !utf8.ValidRune(c):
			out = append(out, pick(r, "a", "u", "0", " ", "t", "e", "{", "]", ",", ":", "/", "<", ">", "&", "\x7f")...)
		case kind == 1:
			out = append(out, pick(r, `\"`, `\\`, `\\`, `\/`, `\b`, `\f`, `\n`, `\r`, `\t`)...)
		case kind == 2 && c > 0xFFFF:
			out = fmt.Appendf(out, `\u%04x\u%04X`, 0xD7C0+c>>10, 0xDC00+c&0x3FF)
		case kind == 2:
			out = fmt.Appendf(out, pick(r, `\u%04x`, `\u%04X`), c)
		case kind == 3:
			out = utf8.AppendRune(out, c+utf8.RuneSelf)
		default:
			out = append(out, "plain text"[:1+r.IntN(10)]...)
		}
	}
	return string(out)
}

// Mutated returns a copy of data with a byte or a troublesome piece inserted, replaced or removed.
func Mutated(r *rand.Rand, data []byte) []byte {
	const meaningful = "{}[],:\"\\ \n0123-+.eEtfnu\x00"
	piece := pick(r, "", `\ud800`, `\udc00`, `\u`, "\u2028", "\u2029", "\xed\xa0\x80", "\xe3\x81", "null", `""`)
	switch r.IntN(4) {
	case 0:
		piece = string([]byte{byte(r.IntN(256))})
	case 1, 2:
		piece = string(meaningful[r.IntN(len(meaningful))])
	}
	i := r.IntN(len(data) + 1)
	return slices.Concat(data[:i], []byte(piece), data[min(i+r.IntN(2), len(data)):])
}
