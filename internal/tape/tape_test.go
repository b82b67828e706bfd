package tape

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

// appendCompact writes the value of n out again from the tape alone.
func (t *Tape) appendCompact(dst, data []byte, n Node) []byte {
	opener := data[n.Start()]
	if opener != '[' && opener != '{' {
		return append(dst, data[n.Start():][:n.Extent()]...)
	}
	dst = append(dst, opener)
	for i, child := range t.Children(n.Extent()) {
		if opener == '{' && i%2 == 1 {
			dst = append(dst, ':')
		} else if i > 0 {
			dst = append(dst, ',')
		}
		dst = t.appendCompact(dst, data, child)
	}
	return append(dst, data[n.Start()+t.Size(n.Extent())-1])
}

// check holds Build to encoding/json's verdict, and the tape to the compact text.
func (t *Tape) check(test *testing.T, data []byte) {
	test.Helper()
	built := t.Build(data, options.StandardDepth)
	root, ok := t.Root()
	if valid := json.Valid(data); built != valid || ok != valid {
		test.Fatalf("Build(%.500q) = %v, with a root: %v", data, built, ok)
	}
	var want bytes.Buffer
	if json.Compact(&want, data) == nil && !bytes.Equal(t.appendCompact(nil, data, root), want.Bytes()) {
		test.Fatalf("the tape of %.500q reads %.500q", data, t.appendCompact(nil, data, root))
	}
}

func TestTapeHoldsRandomTextAndRefusesFaults(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random, guarded := rand.New(rand.NewPCG(5, 6)), testenv.Guarded(t, 1<<20)
		var reused Tape
		for range testenv.Rounds(5000) {
			text := testenv.RandomJSON(random)
			new(Tape).check(t, text)
			for _, text := range [][]byte{text, text[:random.IntN(len(text))], testenv.Mutated(random, text)} {
				data := guarded[(len(guarded)-len(text))*random.IntN(2):][:len(text)]
				copy(data, text)
				reused.check(t, data)
			}
		}
	})
}

func TestTapeHoldsPublicData(t *testing.T) {
	files := append(testenv.Corpus(t), testenv.Shared(t, "conformance/jsontestsuite/*.json")...)
	testenv.EachKernel(t, func(t *testing.T) {
		for _, file := range files {
			new(Tape).check(t, file.Data)
		}
	})
}

func TestTapeHoldsExtremeShapes(t *testing.T) {
	long, repeat := strings.Repeat("1", 2*kernel.MaxRun), strings.Repeat
	testenv.EachKernel(t, func(t *testing.T) {
		for _, text := range []string{
			`{"` + long + `":["` + long + `",` + long + repeat(" ", len(long)) + `]}`,
			"[" + repeat("0,", 100_000) + `"` + long + `"]`,
			`["` + long + `"` + repeat(",[0],[ ],{}", 30_000) + "]",
			repeat(`[1,{"a":`, 5000) + "0" + repeat(`,"b":[]},2]`, 5000),
			repeat(`{"a":[`, 4999) + "0" + repeat(`]}`, 4999),
			repeat(`{"a":[`, 100) + "0" + repeat(`]}`, 30) + repeat(`}]`, 70),
			"[0" + repeat(" ", 200) + "]" + repeat(" ", 200), "[0]" + repeat(",0", 200), repeat(" ", 200),
		} {
			new(Tape).check(t, []byte(text))
		}
	})
}

func TestDepthIsLimitedExactly(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		var tape Tape
		for depth := 1; depth < 200; depth++ {
			for _, padding := range []string{"", "0,", "[0,1,2,3,4,5,6,7,8,9],"} {
				data := []byte(strings.Repeat("["+padding, depth) + "[]" + strings.Repeat("]", depth) + strings.Repeat(" ", 100))
				if !tape.Build(data, depth+1) || tape.Build(data, depth) {
					t.Fatalf("%s is not taken to have %d levels", data, depth+1)
				}
			}
		}
	})
}

const record = `{"key1":"value","array":[],"obj":{},"atomArray":[11201,1e112,true,false,null,"str"]}`

func TestFreshTapeTakesAtMost16BytesAValue(t *testing.T) {
	const values = 11 // in a record
	testenv.EachKernel(t, func(t *testing.T) {
		for _, megabytes := range []int{1, 5, 10} {
			records := megabytes * 1e6 / len(record)
			data := []byte("[" + strings.Repeat(record+",", records-1) + record + "]")
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			ok := new(Tape).Build(data, 3)
			runtime.ReadMemStats(&after)
			if each := float64(after.TotalAlloc-before.TotalAlloc) / float64(records*values); !ok || each > 16 {
				t.Errorf("%d MB: built: %v, allocating %.1f bytes a value in all", megabytes, ok, each)
			}
		}
	})
}
