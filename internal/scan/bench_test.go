package scan

import (
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

const message = `{"id":12345,"name":"Ada Lovelace","admin":true,"score":9.5}`

func BenchmarkValid(b *testing.B) {
	files := append(testenv.Corpus(b),
		testenv.File{Name: "tiny", Data: []byte(`{"id":12345,"ok":true}`)},
		testenv.File{Name: "message", Data: []byte(message)},
		testenv.File{Name: "messages", Data: []byte("[" + strings.Repeat(message+",", 4) + message + "]")})
	for _, f := range files {
		b.Run(f.Name, func(b *testing.B) {
			b.SetBytes(int64(len(f.Data)))
			for b.Loop() {
				if !Valid(f.Data) {
					b.Fatal("not valid")
				}
			}
		})
	}
}

func BenchmarkValueInsideADocument(b *testing.B) {
	for _, c := range [][2]string{
		{"number", "12345"}, {"null", "null"}, {"string", `"Ada Lovelace"`}, {"text", `"` + strings.Repeat("word ", 20) + `"`},
		{"empty", "[]"}, {"pair", "[10,25]"}, {"message", message},
	} {
		data := []byte(c[1] + strings.Repeat(","+message, 10))
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if Value(data, 0, options.StandardDepth) != len(c[1]) {
					b.Fatal("wrong end")
				}
			}
		})
	}
}
