package text

import (
	"strings"
	"testing"
)

// samples are strings as they stand in JSON.
var samples = [][2]string{
	{"short", "Ada Lovelace"},
	{"url", "https://example.com/images/profile/1234567890/photo_normal.jpeg"},
	{"long", strings.Repeat("The quick brown fox jumps over the lazy dog. ", 20)},
	{"markup", strings.Repeat(`<a href=\"/docs/page\" rel=\"nofollow\">a link to it</a>\n`, 10)},
	{"japanese", strings.Repeat("いろはにほへと、ちりぬるを。", 10)},
	{"codes", strings.Repeat(`\u3044\u308d\u306f\u00e9\ud83d\ude00 `, 10)},
}

// eachSample times f, which gets a sample followed by more of a document, and its decoded text.
func eachSample(b *testing.B, f func(src []byte, decoded string) (ok bool)) {
	b.Helper()
	for _, sample := range samples {
		src := []byte(sample[1] + `"` + strings.Repeat(",0", 64))
		decoded, end := stdUnquote(src)
		b.Run(sample[0], func(b *testing.B) {
			b.SetBytes(int64(end))
			for b.Loop() {
				if !f(src, decoded) {
					b.Fatal("wrong result")
				}
			}
		})
	}
}

func BenchmarkEnd(b *testing.B) {
	eachSample(b, func(src []byte, decoded string) bool { return End(src, 0) > len(decoded) })
}

func BenchmarkUnquote(b *testing.B) {
	dst := make([]byte, 2048)
	eachSample(b, func(src []byte, decoded string) bool {
		_, written, status := Unquote(dst, src)
		return status == Done && written == len(decoded)
	})
}

func BenchmarkAppendQuoted(b *testing.B) {
	dst := make([]byte, 0, 2048)
	eachSample(b, func(_ []byte, decoded string) bool { return len(AppendQuoted(dst, decoded, true)) > len(decoded) })
}

// BenchmarkEmpty times slices without an address, which a vector kernel is slow to touch even under a mask.
func BenchmarkEmpty(b *testing.B) {
	b.Run("AppendQuoted", func(b *testing.B) {
		for dst := make([]byte, 0, 256); b.Loop(); {
			AppendQuoted(dst, "", true)
		}
	})
	b.Run("Unquote", func(b *testing.B) {
		for src := []byte(`"` + strings.Repeat(",0", 64)); b.Loop(); {
			Unquote(nil, src)
		}
	})
}

func BenchmarkIsVerbatim(b *testing.B) {
	for name, piece := range map[string]string{"ascii": "a parcel ", "mixed": "荷物は посылка 🙂 Größe "} {
		// The strings lie side by side, as in a document that is larger than the first cache.
		inside := strings.Repeat(piece, 4000/len(piece))
		all := []byte(strings.Repeat(inside, 100))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(all)))
			for b.Loop() {
				for rest := all; len(rest) > 0; rest = rest[len(inside):] {
					if !IsVerbatim(rest[:len(inside)]) {
						b.Fatal("wrong result")
					}
				}
			}
		})
	}
}
