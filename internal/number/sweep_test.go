package number

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

var sweep = flag.Uint64("sweep", 0, "check one in `n` of all float32 values and of 100 million float64 values")

// sweepShards run in parallel; -run 'Sweep/^3$' picks one.
const sweepShards = 16

func TestSweepAgreesWithStrconv(t *testing.T) {
	if *sweep == 0 {
		t.Skip("takes minutes: run with -sweep 1 -timeout 0")
	}
	for shard := range uint64(sweepShards) {
		t.Run(strconv.FormatUint(shard, 10), func(t *testing.T) {
			t.Parallel()
			s := sweeper{t, make([]byte, 0, 128), make([]byte, 0, 128)}
			for b := shard * *sweep; b <= math.MaxUint32; b += sweepShards * *sweep {
				s.check(float64(math.Float32frombits(uint32(b))), 32)
			}
			random := rand.New(rand.NewPCG(shard, 9))
			for range 100_000_000 / sweepShards / *sweep {
				s.check(randomFloat(random), 64)
			}
		})
	}
}

type sweeper struct {
	t         *testing.T
	got, want []byte
}

// check prints v and reads it back. strconv's shortest text parses to v, so v is the oracle for parsing.
func (s *sweeper) check(v float64, bitSize int) {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return
	}
	var got []byte
	if bitSize == 32 {
		got = AppendFloat32(s.got, float32(v))
	} else {
		got = AppendFloat64(s.got, v)
	}
	want := appendFloatByStrconv(s.want, v, bitSize)
	if !bytes.Equal(got, want) {
		s.t.Fatalf("float%d %x: printed %s, want %s", bitSize, v, got, want)
	}
	var back float64
	var end int
	data := got
	data = append(data, padding...)
	if bitSize == 32 {
		var narrow float32
		narrow, end = Float32(data, 0)
		back = float64(narrow)
	} else {
		back, end = Float64(data, 0)
	}
	if math.Float64bits(back) != math.Float64bits(v) || end != len(got) {
		s.t.Fatalf("float%d %s: parsed %x up to %d, want %x", bitSize, got, back, end, v)
	}
}
