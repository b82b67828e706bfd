package everywhere

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

// verifyDuring verifies one call in n until the test ends, and starts with an empty report.
func verifyDuring(t *testing.T, n int) {
	t.Cleanup(func() { Verify(0) })
	trials.report = Report{}
	for i := range trials.searching {
		trials.searching[i].Store(0)
	}
	Verify(n)
}

func expectReport(t *testing.T, calls, differences int64) {
	t.Helper()
	if r := Verified(); r.Calls != calls || r.Differences != differences || (r.First != "") != (differences > 0) {
		t.Errorf("got %+v, want %d calls and %d differences", r, calls, differences)
	}
}

// standardErrorOf returns what f prints there.
func standardErrorOf(t *testing.T, f func()) string {
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	before := os.Stderr
	os.Stderr = file
	f()
	os.Stderr = before
	text, err := os.ReadFile(file.Name())
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEachFunctionIsVerified(t *testing.T) {
	needTool(t)
	var out bytes.Buffer
	for name, call := range map[string]func() any{
		"Marshal":       func() any { return fmt.Sprint(json.Marshal([]string{"<"})) },
		"failing":       func() any { return fmt.Sprint(json.Marshal(math.NaN())) },
		"MarshalIndent": func() any { return fmt.Sprint(json.MarshalIndent([]int{1}, "p", "i")) },
		"Unmarshal":     func() (v any) { _ = json.Unmarshal([]byte(`{"a":[1]}`), &v); return v },
		"empty map":     func() any { m := map[string]int{}; _ = json.Unmarshal([]byte(`{"a":1}`), &m); return m },
		"invalid":       func() any { return json.Unmarshal([]byte(`[1,]`), new(any)) },
		"Valid":         func() any { return json.Valid([]byte("[]")) },
		"Compact":       func() any { return json.Compact(&out, []byte("[ 1 ]")) },
		"Indent":        func() any { return json.Indent(&out, []byte("[1]"), "p", "i") },
		"HTMLEscape":    func() any { json.HTMLEscape(&out, []byte(`"<"`)); return nil },
		"Decode":        func() any { return useDecoder(json.NewDecoder(strings.NewReader(`[1.50, {"x":1}] rest`))) },
		"Encode":        func() any { return useEncoder(json.NewEncoder(&out)) },
	} {
		t.Run(name, func(t *testing.T) {
			var results [2]string
			for every := range results {
				verifyDuring(t, every)
				out.Reset()
				out.WriteString("before")
				results[every] = fmt.Sprintf("%#v %s", call(), &out)
				expectReport(t, int64(every), 0)
			}
			if results[0] != results[1] {
				t.Errorf("results are %q", results)
			}
		})
	}
}

func TestVerifiedDecoderKeepsItsOffsets(t *testing.T) {
	needTool(t)
	read := func() (seen []string) {
		dec := json.NewDecoder(strings.NewReader("  \"a\"\n\n{\"k\" :  [true] , \"l\":2}  [ 1 ,  \"b\",3]  x"))
		for _, step := range "dttdtdttddddtd" {
			var n int
			var err error
			if step == 't' {
				_, err = dec.Token()
			} else {
				err = dec.Decode(&n)
			}
			seen = append(seen, fmt.Sprintf("%d %v %d %d", n, err, offsetIn(err), dec.InputOffset()))
		}
		return seen
	}
	SetActive(false)
	want := read()
	SetActive(true)
	verifyDuring(t, 1)
	if got := read(); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	expectReport(t, 6, 0)
}

// A witness differs by the engine that calls its methods, and counts those calls.
type witness struct{ ByBrisk bool }

var witnessCalls int

func (w *witness) UnmarshalJSON([]byte) error {
	witnessCalls++
	w.ByBrisk = enclosingRun() != standardRun
	return nil
}

func (witness) MarshalJSON() ([]byte, error) {
	if enclosingRun() == briskRun {
		panic("secret")
	}
	return []byte(`"secret"`), nil
}

func TestADifferenceGivesTheStandardResultAndNoData(t *testing.T) {
	needTool(t)
	verifyDuring(t, 1)
	witnessCalls = 0
	var w map[string]witness
	var text []byte
	printed := standardErrorOf(t, func() {
		_ = json.Unmarshal([]byte(`{"secret":"secret"}`), &w)
		text, _ = json.Marshal(witness{})
	})
	expectReport(t, 2, 2)
	const first = "encoding/json.Unmarshal with *map[string]everywhere.witness"
	if len(w) != 1 || w["secret"].ByBrisk || witnessCalls != 2 || string(text) != `"secret"` {
		t.Errorf("got %v after %d calls, and %s", w, witnessCalls, text)
	}
	if Verified().First != first || strings.Count(printed, "\n") != 1 || !strings.Contains(printed, first) || strings.Contains(printed, "secret") {
		t.Errorf("the report is %+v, and the tool has printed %q", Verified(), printed)
	}
}

func TestFilledTargetRunsOnceOnBrisk(t *testing.T) {
	needTool(t)
	verifyDuring(t, 1)
	witnessCalls = 0
	list := make([]witness, 1)
	if err := json.Unmarshal([]byte(`[1]`), &list); err != nil || witnessCalls != 1 || !list[0].ByBrisk {
		t.Errorf("got %v, %v after %d calls", list, err, witnessCalls)
	}
	expectReport(t, 0, 0)
}

// A chain's method calls encoding/json for the next link.
type chain struct {
	next    *chain
	engines *[2]int // counts the methods that ran without brisk above them, and with it
}

func (c chain) MarshalJSON() ([]byte, error) {
	if stack := stackIn(calls["Marshal"]); strings.HasPrefix(stack[min(3, len(stack)-1)].Function, "encoding/json") {
		c.engines[0]++
	} else {
		c.engines[1]++
	}
	return json.Marshal([]*chain{c.next})
}

func TestNestedCallsStayOnTheirEngine(t *testing.T) {
	needTool(t)
	verifyDuring(t, 1)
	const links = 20
	var engines [2]int
	var first *chain
	for range links {
		first = &chain{first, &engines}
	}
	if _, err := json.Marshal(first); err != nil || engines != [2]int{links, links} {
		t.Errorf("got %v; the engines ran %v methods", err, engines)
	}
	expectReport(t, 1, 0)
}

func TestOneCallInNIsVerified(t *testing.T) {
	needTool(t)
	verifyDuring(t, 10)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 250 {
				_ = json.Unmarshal([]byte(`{"a":[1,2,3]}`), new(any))
			}
		})
	}
	callers.Wait()
	expectReport(t, 100, 0)

	// Calls that take turns are both sampled.
	verifyDuring(t, 2)
	var due [2]int
	for i := range 100 {
		if isDue() {
			due[i%2]++
		}
	}
	if due[0] < 10 || due[1] < 10 {
		t.Errorf("got %v", due)
	}
}

func TestSwitchedOffNothingIsVerified(t *testing.T) {
	needTool(t)
	verifyDuring(t, 1)
	SetActive(false)
	_ = json.NewEncoder(io.Discard).Encode(1)
	expectReport(t, 0, 0)
}

func TestSameValue(t *testing.T) {
	type node struct {
		next *node
		f    func()
		n    float64
	}
	loop := func(n float64) *node {
		v := &node{f: func() {}, n: n}
		v.next = v
		return v
	}
	zoned := func() any { return map[time.Time]int{time.Unix(0, 0).In(time.FixedZone("", 90)): 1} }
	for i, c := range []struct {
		a, b any
		want bool
	}{
		{loop(math.NaN()), loop(math.NaN()), true},
		{zoned(), zoned(), true},
		{nil, nil, true},
		{loop(0), loop(math.Copysign(0, -1)), false},
		{loop(0), &node{}, false},
		{[]int{}, []int(nil), false},
		{[]byte("a"), []byte("b"), false},
		{[]any{1.0}, []any{int64(1)}, false},
		{map[string]int{"a": 1}, map[string]int{"b": 1}, false},
		{map[string][1]string{"a": {"x"}}, map[string][1]string{"a": {"y"}}, false},
	} {
		if sameValue(c.a, c.b) != c.want || sameValue(c.b, c.a) != c.want {
			t.Errorf("case %d: want %v", i, c.want)
		}
	}
	if sameError(&json.SyntaxError{Offset: 1}, &json.SyntaxError{Offset: 2}) || sameError(io.EOF, nil) || !sameError(errors.New("a"), errors.New("a")) {
		t.Error("errors are not told apart")
	}
}
