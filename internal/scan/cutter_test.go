package scan

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCutsAreExact(t *testing.T) {
	elements := []string{`0`, ` "],[" `, `{"a":[1,2],"b":"\"},{"}`, `"\\"`, "\n[]", `"` + strings.Repeat(`,`, 300) + `"`}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		parts := make([]string, 1+r.IntN(200))
		for i := range parts {
			parts[i] = elements[r.IntN(1+r.IntN(len(elements)))]
		}
		data := []byte("[" + strings.Join(parts, ",") + "],1")
		size, most, total := 1+r.IntN(400), 1+r.IntN(100), 0
		var c Cutter
		for p := (Piece{}); data[p.End] != ']'; total += p.Count {
			start := p.End + 1
			p = c.Cut(data, start, size, most)
			var got []any
			err := json.Unmarshal([]byte("["+string(data[start:p.End])+"]"), &got)
			if err != nil || len(got) != p.Count || p.Count == 0 || p.Count > most || p.Count > 1 && p.End-start > 2*size {
				t.Fatalf("seed %d: %+v of %s: %v", seed, p, data, err)
			}
			if cut := new(Cutter).Cut(data[:p.End], start, size, most); cut.Count >= p.Count {
				t.Fatalf("seed %d: %+v takes an element whose end is not in the text", seed, cut)
			}
		}
		if total != len(parts) {
			t.Fatalf("seed %d: counted %d of %d elements", seed, total, len(parts))
		}
	}
}
