package everywhere

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// The tests that need the tool skip without it. TestUnderTheTool runs this package's tests again with it,
// and hands them the standard stacks of its own build in this variable.
const stacksVariable = "BRISK_TEST_STACKS"

// These are set before the package is set up, because variables come before init functions.
var (
	earlyStack     = stackIn(calls["Unmarshal"])
	earlyDecoder   = json.NewDecoder(strings.NewReader("1"))
	stopEarlyCalls = startEarlyCalls()
)

var activeAtStart bool

// startEarlyCalls lets the race detector see calls that overlap with the setting up.
func startEarlyCalls() (stop func()) {
	var stopped atomic.Bool
	var caller sync.WaitGroup
	started := make(chan struct{})
	caller.Go(func() {
		close(started)
		for last := false; !last; runtime.Gosched() {
			last = stopped.Load()
			_ = json.NewDecoder(strings.NewReader("[1,]")).Decode(new(any))
		}
	})
	<-started
	return func() {
		stopped.Store(true)
		caller.Wait()
	}
}

func TestMain(m *testing.M) {
	stopEarlyCalls()
	activeAtStart = Active()
	m.Run()
}

// needTool skips the test in a build without the tool, and otherwise switches brisk on.
func needTool(t *testing.T) {
	t.Helper()
	testenv.NeedEverywhere(t, installed)
	SetActive(true)
}

var builds = flag.Bool("builds", false, "run the tests again under the tool, which compiles encoding/json and brisk again")

func TestUnderTheTool(t *testing.T) {
	if !*builds {
		t.Skip("this test needs -builds")
	}
	testenv.RerunEverywhere(t, []string{stacksVariable + "=" + standardStacks()})
}

// countCalls counts the calls of brisk's functions by their names, until the test ends.
func countCalls(t *testing.T) map[string]int {
	counts := map[string]int{}
	countIn(t, &plainV1, "", counts)
	return counts
}

func countIn[F any](t *testing.T, functions *F, prefix string, counts map[string]int) {
	before := *functions
	t.Cleanup(func() { *functions = before })
	for field, slot := range reflect.ValueOf(functions).Elem().Fields() {
		if function := reflect.ValueOf(slot.Interface()); function.Kind() == reflect.Func {
			slot.Set(reflect.MakeFunc(field.Type, func(args []reflect.Value) []reflect.Value {
				counts[prefix+field.Name]++
				return function.Call(args)
			}))
		}
	}
}

// A spy's methods record the frames above them.
type spy struct{ stack []runtime.Frame }

func (s *spy) MarshalJSON() ([]byte, error) { return []byte("1"), s.UnmarshalJSON(nil) }

func (s *spy) UnmarshalJSON([]byte) error {
	callers := make([]uintptr, 100)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	s.stack = nil
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		s.stack = append(s.stack, frame)
	}
	return nil
}

// calls has each way to reach a user's method.
var calls = map[string]func(v any){
	"Marshal":       func(v any) { _, _ = json.Marshal(v) },
	"MarshalIndent": func(v any) { _, _ = json.MarshalIndent(v, "", " ") },
	"Unmarshal":     func(v any) { _ = json.Unmarshal([]byte("1"), v) },
	"Decode":        func(v any) { _ = json.NewDecoder(strings.NewReader("1")).Decode(v) },
	"Encode":        func(v any) { _ = json.NewEncoder(new(strings.Builder)).Encode(v) },
}

type stack []runtime.Frame

func stackIn(call func(v any)) stack {
	var s spy
	call(&s)
	return s.stack
}

func (s stack) hasBrisk() bool {
	for _, frame := range s {
		if strings.HasPrefix(frame.Function, "github.com/briskjson/json") && !strings.HasSuffix(frame.File, "_test.go") {
			return true
		}
	}
	return false
}

// standardPlaces lists the files and lines of the frames in encoding/json.
func (s stack) standardPlaces() (places string) {
	for _, frame := range s {
		if strings.HasPrefix(frame.Function, "encoding/json") {
			places += fmt.Sprintf(" %s:%d", frame.File[max(strings.LastIndex(frame.File, "encoding/json"), 0):], frame.Line)
		}
	}
	return places
}

// standardStacks describes the stack in each of calls.
func standardStacks() string {
	places := map[string]string{}
	for name, call := range calls {
		places[name] = stackIn(call).standardPlaces()
	}
	return fmt.Sprint(places)
}
