package edit_test

import (
	"fmt"
	"testing"

	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
)

func eachDocument(b *testing.B, run func(data []byte) ([]byte, error)) {
	for _, file := range testenv.Corpus(b) {
		b.Run(file.Name, func(b *testing.B) {
			b.SetBytes(int64(len(file.Data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := run(file.Data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCanonical(b *testing.B) { eachDocument(b, edit.Canonical) }

func BenchmarkOpenAndBytes(b *testing.B) {
	eachDocument(b, func(data []byte) ([]byte, error) { return edit.Patch(data, []byte("[]")) })
}

// BenchmarkScale measures Open, the edits and Bytes together.
func BenchmarkScale(b *testing.B) {
	for _, s := range shapes {
		for _, megabytes := range []int{2, 20} {
			text, children := s.document(megabytes * 1e6)
			for _, edits := range []int{3, 1000, 10_000} {
				b.Run(fmt.Sprintf("%s/%dMB/%d", s.name, megabytes, edits), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						s.edited(b, text, children, edits).Bytes()
					}
				})
			}
		}
	}
}
