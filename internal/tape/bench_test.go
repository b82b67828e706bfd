package tape

import (
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

func BenchmarkBuild(b *testing.B) {
	records := testenv.File{Name: "records", Data: []byte("[" + strings.Repeat(record+",", 10_000) + record + "]")}
	for _, file := range append(testenv.Corpus(b), records) {
		b.Run(file.Name, func(b *testing.B) {
			var tape Tape
			b.SetBytes(int64(len(file.Data)))
			for b.Loop() {
				if !tape.Build(file.Data, options.StandardDepth) {
					b.Fatal("refused")
				}
			}
		})
	}
}
