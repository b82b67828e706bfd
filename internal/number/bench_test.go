package number

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/briskjson/json/internal/layout"
)

// A benchmark goes through many numbers, so that their lengths are hard to predict.
const benchCount = 1 << 16

type kind[T any] struct {
	name string
	draw func(*rand.Rand) T
}

var floatKinds = []kind[float64]{
	{"short", func(r *rand.Rand) float64 { return float64(r.IntN(100000)) / 100 }},
	{"coordinates", func(r *rand.Rand) float64 { return r.Float64()*360 - 180 }},
	{"normal", (*rand.Rand).NormFloat64},
	{"integral", func(r *rand.Rand) float64 { return float64(r.IntN(1000)) }},
	{"ids", func(r *rand.Rand) float64 { return float64(1e12 + r.Int64N(1e12)) }},
	{"exponents", func(r *rand.Rand) float64 { return (1 + r.Float64()) * math.Pow10(r.IntN(600)-300) }},
}

var intKinds = []kind[int64]{
	{"1digit", func(r *rand.Rand) int64 { return r.Int64N(10) }},
	{"1to4", func(r *rand.Rand) int64 { return r.Int64N(int64(tens[1+r.IntN(4)])) }},
	{"signed", func(r *rand.Rand) int64 { return r.Int64N(2000) - 1000 }},
	{"9digits", func(r *rand.Rand) int64 { return 1e8 + r.Int64N(9e8) }},
	{"18digits", func(r *rand.Rand) int64 { return 1e17 + r.Int64N(9e17) }},
	{"1to19", func(r *rand.Rand) int64 { return r.Int64() >> r.IntN(63) }},
}

// forKinds gives run the values of each kind, and their text with a comma after each.
func forKinds[T any](b *testing.B, kinds []kind[T], appendTo func([]byte, T) []byte, run func(*testing.B, []T, []byte)) {
	b.Helper()
	for _, k := range kinds {
		random, values := rand.New(rand.NewPCG(1, 1)), make([]T, benchCount)
		var data []byte
		for i := range values {
			values[i] = k.draw(random)
			data = append(appendTo(data, values[i]), ',')
		}
		b.Run(k.name, func(b *testing.B) { run(b, values, data) })
	}
}

func benchParse[T, V any](b *testing.B, kinds []kind[T], appendTo func([]byte, T) []byte, parse func([]byte, int) (V, int)) {
	b.Helper()
	forKinds(b, kinds, appendTo, func(b *testing.B, _ []T, data []byte) {
		i := 0
		for range b.N {
			_, end := parse(data, i)
			if i = end + 1; i == len(data) {
				i = 0
			} else if end < 0 {
				b.Fatal("no number")
			}
		}
	})
}

func benchAppend[T any](b *testing.B, kinds []kind[T], appendTo func([]byte, T) []byte) {
	b.Helper()
	forKinds(b, kinds, appendTo, func(b *testing.B, values []T, dst []byte) {
		for i := range b.N {
			if i%1024 == 0 {
				dst = dst[:0]
			}
			dst = appendTo(dst, values[i%benchCount])
		}
	})
}

func appendNarrowed(dst []byte, v float64) []byte { return AppendFloat32(dst, float32(v)) }

func BenchmarkEnd(b *testing.B) {
	benchParse(b, floatKinds, AppendFloat64, func(data []byte, i int) (struct{}, int) { return struct{}{}, End(data, i) })
}

func BenchmarkInt(b *testing.B)           { benchParse(b, intKinds, AppendInt, Int) }
func BenchmarkFloat64(b *testing.B)       { benchParse(b, floatKinds, AppendFloat64, Float64) }
func BenchmarkFloat32(b *testing.B)       { benchParse(b, floatKinds[:3], appendNarrowed, Float32) }
func BenchmarkAppendInt(b *testing.B)     { benchAppend(b, intKinds, AppendInt) }
func BenchmarkAppendFloat64(b *testing.B) { benchAppend(b, floatKinds, AppendFloat64) }
func BenchmarkAppendFloat32(b *testing.B) { benchAppend(b, floatKinds[:3], appendNarrowed) }

func BenchmarkStrconvParseFloat(b *testing.B) {
	benchParse(b, floatKinds, AppendFloat64, func(data []byte, i int) (float64, int) {
		end := End(data, i)
		v, err := strconv.ParseFloat(layout.String(data[i:end]), 64)
		if err != nil {
			return 0, -1
		}
		return v, end
	})
}

func BenchmarkStrconvAppendFloat(b *testing.B) {
	benchAppend(b, floatKinds, func(dst []byte, v float64) []byte { return appendFloatByStrconv(dst, v, 64) })
}
