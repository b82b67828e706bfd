package everywhere

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

func TestWithoutTheToolNothingHappens(t *testing.T) {
	if installed {
		t.Skip("this build has the tool")
	}
	SetActive(true)
	if activeAtStart || Active() || stackIn(calls["Marshal"]).hasBrisk() {
		t.Error("the package is active")
	}
}

func TestEachFunctionReachesBrisk(t *testing.T) {
	needTool(t)
	counts, want := countCalls(t), map[string]int{}
	var out bytes.Buffer
	for name, call := range map[string]func() any{
		"Marshal":       func() any { text, _ := json.Marshal([]string{"<"}); return text },
		"MarshalIndent": func() any { text, _ := json.MarshalIndent([]int{1}, "p", "i"); return text },
		"Unmarshal":     func() (v any) { _ = json.Unmarshal([]byte(`{"a":[1]}`), &v); return v },
		"Valid":         func() any { return json.Valid([]byte("[]")) },
		"Compact":       func() any { return json.Compact(&out, []byte("[ 1 ]")) },
		"Indent":        func() any { return json.Indent(&out, []byte("[1]"), "p", "i") },
		"HTMLEscape":    func() any { json.HTMLEscape(&out, []byte(`"<"`)); return nil },
		"NewDecoder":    func() any { return useDecoder(json.NewDecoder(strings.NewReader(`[1.50, {"x":1}] rest`))) },
		"Encode":        func() any { return useEncoder(json.NewEncoder(&out)) },
	} {
		var results [2]string
		for i, on := range []bool{false, true} {
			SetActive(on)
			out.Reset()
			results[i] = fmt.Sprintf("%#v %s", call(), &out)
		}
		want[name] = 1
		if !maps.Equal(counts, want) || results[0] != results[1] {
			t.Fatalf("%s: calls are %v, want %v; results are %q", name, counts, want, results)
		}
	}
}

// useDecoder calls each method. Under brisk, one that was not redirected would find no reader.
func useDecoder(dec *json.Decoder) string {
	dec.UseNumber()
	dec.DisallowUnknownFields()
	bracket, _ := dec.Token()
	number, _ := dec.Token()
	more, err := dec.More(), dec.Decode(new(struct{}))
	rest, _ := io.ReadAll(dec.Buffered())
	return fmt.Sprintf("%#v %#v %v %v %d %s", bracket, number, more, err, dec.InputOffset(), rest)
}

func useEncoder(enc *json.Encoder) error {
	enc.SetEscapeHTML(false)
	enc.SetIndent("p", "i")
	return enc.Encode([]string{"<"})
}

func TestSwitchDecidesWhoCallsAMethod(t *testing.T) {
	needTool(t)
	for name, call := range calls {
		for _, on := range []bool{false, true} {
			SetActive(on)
			if Active() != on || stackIn(call).hasBrisk() != on {
				t.Errorf("%s ignores SetActive(%v)", name, on)
			}
		}
	}
}

func TestStacksKeepTheirFilesAndLines(t *testing.T) {
	needTool(t)
	want := os.Getenv(stacksVariable)
	if want == "" {
		t.Skip("only TestUnderTheTool knows the stacks of a build without the tool")
	}
	SetActive(false)
	if standardStacks() != want {
		t.Errorf("got\n%s\nwant\n%s", standardStacks(), want)
	}
}

func TestCallsBeforeTheSetUpAreStandard(t *testing.T) {
	needTool(t)
	if len(earlyStack) == 0 || earlyStack.hasBrisk() || stackIn(func(v any) { _ = earlyDecoder.Decode(v) }).hasBrisk() {
		t.Error("an early call has not run the standard code")
	}
}

func TestStreamsKeepTheirEngine(t *testing.T) {
	needTool(t)
	for _, on := range []bool{false, true} {
		SetActive(on)
		dec, enc := json.NewDecoder(strings.NewReader("1")), json.NewEncoder(io.Discard)
		enc.SetIndent("", " ") // The standard Encode of Go 1.27 then calls Indent.
		SetActive(!on)
		counts := countCalls(t)
		decoding, encoding := stackIn(func(v any) { _ = dec.Decode(v) }), stackIn(func(v any) { _ = enc.Encode(v) })
		if len(decoding) == 0 || len(encoding) == 0 || decoding.hasBrisk() != on || encoding.hasBrisk() != on || len(counts) > 0 {
			t.Errorf("a stream that was made with brisk=%v has changed its engine; calls are %v", on, counts)
		}
	}
}

func TestZeroStreamsAreStandard(t *testing.T) {
	needTool(t)
	var enc json.Encoder
	var s spy
	func() {
		defer func() { _ = recover() }() // It has no writer.
		_ = enc.Encode(&s)
	}()
	if len(s.stack) == 0 || stack(s.stack).hasBrisk() {
		t.Error("the zero Encoder has not run the standard code")
	}
	var dec json.Decoder
	dec.UseNumber()
	dec = *json.NewDecoder(strings.NewReader("1"))
	if !stackIn(func(v any) { _ = dec.Decode(v) }).hasBrisk() {
		t.Error("the copy of a Decoder has lost its engine")
	}
}

func TestCopiesHaveSettingsOfTheirOwn(t *testing.T) {
	needTool(t)
	dec := json.NewDecoder(strings.NewReader(`1 2 3 {"x":1} {"x":1}`))
	strict := *dec
	strict.UseNumber()
	strict.DisallowUnknownFields()
	var first, third any
	_ = dec.Decode(&first)
	second, _ := strict.Token()
	_ = dec.Decode(&third)
	if first != 1.0 || second != json.Number("2") || third != 3.0 || dec.Decode(new(struct{})) != nil || strict.Decode(new(struct{})) == nil {
		t.Errorf("the Decoders share settings; they have read %#v, %#v and %#v", first, second, third)
	}

	var out strings.Builder
	enc := json.NewEncoder(&out)
	indenting := *enc
	_, _ = useEncoder(&indenting), enc.Encode([]string{"<"})
	if want := "[\npi\"<\"\np]\n[\"\\u003c\"]\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

type failingOnce struct{ writes int }

func (w *failingOnce) Write(p []byte) (int, error) {
	w.writes++
	if w.writes == 1 {
		return 0, errOwn
	}
	return len(p), nil
}

func TestOnlyTheWritersErrorEndsAnEncoder(t *testing.T) {
	needTool(t)
	for _, every := range []int{0, 1} {
		verifyDuring(t, every)
		enc := json.NewEncoder(new(failingOnce))
		if own, first, later := enc.Encode(failingJSON{}), enc.Encode(1), enc.Encode(2); own == nil || first != errOwn || later != errOwn {
			t.Errorf("got %v, %v and %v", own, first, later)
		}
	}
}

func TestStreamsAllocateNothingForTheirSettings(t *testing.T) {
	needTool(t)
	testenv.SkipUnderRace(t)
	dec, enc, n := json.NewDecoder(strings.NewReader(strings.Repeat("1 ", 1000))), json.NewEncoder(io.Discard), new(int)
	dec.UseNumber()
	if got := testenv.Allocations(100, func() { _, _ = dec.Decode(n), enc.Encode(n) }); got > 0 {
		t.Errorf("got %v allocations", got)
	}
}

func TestSwitchedOffAnEncoderStaysOnTheStack(t *testing.T) {
	needTool(t)
	testenv.SkipUnderRace(t)
	if testing.CoverMode() != "" {
		t.Skip("counters change what is inlined")
	}
	SetActive(false)
	if n := testenv.Allocations(100, func() { json.NewEncoder(io.Discard).SetIndent("", " ") }); n > 0 {
		t.Errorf("got %v allocations", n)
	}
}

func TestSwitchingIsSafeDuringCalls(t *testing.T) {
	needTool(t)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for i := range 500 {
				SetActive(i%2 == 0)
				var got []int
				text, _ := json.MarshalIndent([]int{i}, "", " ")
				if err := json.NewDecoder(bytes.NewReader(text)).Decode(&got); err != nil || len(got) != 1 || got[0] != i {
					t.Errorf("got %v, %v for %d", got, err, i)
				}
			}
		})
	}
	callers.Wait()
}

func TestEnvironmentSetsTheStart(t *testing.T) {
	needTool(t)
	const childVariable = "BRISK_TEST_CHILD"
	if os.Getenv(childVariable) != "" {
		fmt.Println("start:", activeAtStart, trials.every.Load(), "later:", Active())
		return
	}
	for setting, want := range map[string]string{
		"": "true 0", "on": "true 0", "off": "false 0", "OFF": "false 0", "0": "false 0",
		"verify": "true 1", "verify:1000": "true 1000", "verify:often": "stays off\nstart: false 0", "of": "stays off\nstart: false 0",
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(child.Environ(), childVariable+"=1", "BRISK_EVERYWHERE="+setting)
		if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte(want+" later: true")) {
			t.Errorf("BRISK_EVERYWHERE=%s: %s%v", setting, out, err)
		}
	}
}
