package trust

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	// Their imports count too.
	_ "github.com/briskjson/json/adapters"
	_ "github.com/briskjson/json/codecs"
	_ "github.com/briskjson/json/jsonpath"
	_ "github.com/briskjson/json/query"
)

// firstCallVariable makes the test binary time one call, print the nanoseconds and exit.
const firstCallVariable = "TRUST_FIRST_CALL"

func TestMain(m *testing.M) {
	if name := os.Getenv(firstCallVariable); name != "" {
		fmt.Println(timeFirstCall(name, 0).Nanoseconds())
		return
	}
	m.Run()
}

// again runs this binary with a variable set.
func again(t testing.TB, variable string) string {
	exe, err := os.Executable()
	must(t, err)
	cmd := exec.Command(exe, "-test.run=^$")
	cmd.Env = append(os.Environ(), variable)
	out, err := cmd.CombinedOutput()
	if err != nil && len(out) == 0 {
		t.Skip("this binary cannot start itself, as under an emulator:", err)
	}
	must(t, err)
	return string(out)
}

// importCost adds up what the runtime reports for initializing the library's packages.
func importCost(t testing.TB) (milliseconds float64, bytes int) {
	trace := again(t, "GODEBUG=inittrace=1")
	for line := range strings.Lines(trace) {
		var name string
		var at, clock float64
		var size int
		_, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock, %d bytes", &name, &at, &clock, &size)
		if err == nil && strings.HasPrefix(name, "github.com/briskjson/json") && !strings.Contains(name, "/testenv") && !strings.Contains(name, "/trust") {
			milliseconds, bytes = milliseconds+clock, bytes+size
		}
	}
	if bytes == 0 {
		t.Fatalf("the library is not in the trace:\n%s", trace)
	}
	return milliseconds, bytes
}

func TestImportBuildsNoTables(t *testing.T) {
	if _, bytes := importCost(t); bytes > 8<<10 {
		t.Errorf("importing allocates %d bytes", bytes)
	}
}

func reportMedian(b *testing.B, unit string, sample func() float64) {
	var samples []float64
	for b.Loop() {
		samples = append(samples, sample())
	}
	slices.Sort(samples)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(samples[len(samples)/2], unit)
}

func BenchmarkImport(b *testing.B) {
	reportMedian(b, "µs", func() float64 {
		milliseconds, _ := importCost(b)
		return 1e3 * milliseconds
	})
}

// timeFirstCall times a call, named like "Marshal/brisk", on a struct of 50 fields that is new for each serial.
func timeFirstCall(name string, serial int) time.Duration {
	samples := []any{"text", 12345, true, 1.5, int32(7), []string{"a"}, new("p"), time.Unix(1e9, 0).UTC(), map[string]string{"k": "v"}, []int{1}}
	texts := []string{`"text"`, `12345`, `true`, `1.5`, `7`, `["a"]`, `"p"`, `"2001-09-09T01:46:40Z"`, `{"k":"v"}`, `[1]`}
	var fields []reflect.StructField
	var members []string
	for i := range 50 {
		tag := fmt.Sprintf(`json:"field_%d%s"`, i, []string{"", ",omitempty"}[i%3/2])
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i, "_", serial), Type: reflect.TypeOf(samples[i%10]), Tag: reflect.StructTag(tag)})
		members = append(members, fmt.Sprintf(`"field_%d":%s`, i, texts[i%10]))
	}
	typ, data := reflect.StructOf(fields), []byte("{"+strings.Join(members, ",")+"}")
	zero, filled := reflect.New(typ), reflect.New(typ)
	for i := range fields {
		filled.Elem().Field(i).Set(reflect.ValueOf(samples[i%10]))
	}
	l := ours
	if strings.HasSuffix(name, "/std") {
		l = standard
	}
	var err error
	start := time.Now()
	if strings.HasPrefix(name, "Marshal") {
		_, err = l.marshal(filled.Interface())
	} else {
		err = l.unmarshal(data, zero.Interface())
	}
	if err != nil {
		panic(err)
	}
	return time.Since(start)
}

// BenchmarkFirstCall times the first call in a process, and the first for a type in a process that has seen others.
func BenchmarkFirstCall(b *testing.B) {
	serial := 0
	for _, name := range []string{"Unmarshal/brisk", "Unmarshal/std", "Marshal/brisk", "Marshal/std"} {
		b.Run("process/"+name, func(b *testing.B) {
			reportMedian(b, "µs", func() (nanoseconds float64) {
				_, err := fmt.Sscan(again(b, firstCallVariable+"="+name), &nanoseconds)
				must(b, err)
				return nanoseconds / 1e3
			})
		})
		b.Run("type/"+name, func(b *testing.B) {
			reportMedian(b, "µs", func() float64 {
				serial++
				return timeFirstCall(name, serial).Seconds() * 1e6
			})
		})
	}
}
