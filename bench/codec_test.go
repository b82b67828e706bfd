package main

import (
	"bytes"
	"testing"
)

// BenchmarkCodecsInParallel shows the scaling across cores: go test -C bench -run '^$' -bench Parallel -cpu 1,2
func BenchmarkCodecsInParallel(b *testing.B) {
	want, data := sampleRecord()
	for _, lib := range codecLibraries()[:3] {
		b.Run("encode/"+lib.name, func(b *testing.B) {
			b.ReportAllocs()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if got, err := lib.marshal(&want); err != nil || !bytes.Equal(got, data) {
						b.Errorf("got %s, %v", got, err)
						return
					}
				}
			})
		})
		b.Run("decode/"+lib.name, func(b *testing.B) {
			b.ReportAllocs()
			b.RunParallel(func(pb *testing.PB) {
				var own struct {
					record
					_ [128]byte // keeps the goroutines' records on different cache lines
				}
				for pb.Next() {
					own.record = record{}
					if err := lib.unmarshal(data, &own.record); err != nil || own.record != want {
						b.Errorf("got %v, %v", own.record, err)
						return
					}
				}
			})
		})
	}
}
