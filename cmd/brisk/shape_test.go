package main

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// joined returns n pieces, each the pattern with its index, between two brackets.
func joined(brackets, pattern string, n int) string {
	pieces := make([]string, n)
	for i := range pieces {
		pieces[i] = fmt.Sprintf(pattern, i)
	}
	return brackets[:1] + strings.Join(pieces, ",") + brackets[1:]
}

func TestShape(t *testing.T) {
	newFolder(t).expect(
		use{"shape", events + `{"id":null,"a.b":true,"*":[]}`, `PATH          TYPES             COUNT  EXAMPLE
.             object                3
.id           number 2, null 1      3  1
.user         object                2
.user.name    string                2  "Zo\u00eb"
.user.tags    array                 1
.user.tags[]  string                2  "a"
.["a.b"]      boolean               1  true
.["*"]        array                 1
`, 0, ""},
		use{"shape", joined("{}", `"user%d":{"n":1}`, 5000), `PATH  TYPES   COUNT  EXAMPLE
.     object      1
.*    object   5000
.*.n  number   5000  1
`, 0, ""},
		use{"shape", joined("{}", `"2024-01-1%d":"\u001b`+"\u009b"+`"`, 10), `PATH  TYPES   COUNT  EXAMPLE
.     object      1
.*    string     10  "\u001b\u009b"
`, 0, ""},
		use{"shape", "", "", 1, "empty"},
		use{"shape", "{}\n{]\n", "", 1, "2:2"},
	)
}

// tree returns a value with as many paths as leaves, and few keys.
func tree(depth int) string {
	if depth == 0 {
		return "1"
	}
	below := tree(depth - 1)
	return `{"l":` + below + `,"r":` + below + `}`
}

func TestShapeKeepsCountsWherePathsAreUnbounded(t *testing.T) {
	f := newFolder(t)
	got := f.run("shape", tree(17))
	var leaves int
	for line := range strings.Lines(got.stdout) {
		var path, types string
		var count int
		if _, _ = fmt.Sscan(line, &path, &types, &count); types == "number" {
			leaves += count
		}
	}
	if rows := strings.Count(got.stdout, "\n"); leaves != 1<<17 || rows > 25_000 {
		t.Errorf("%d leaves in %d rows", leaves, rows)
	}
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	if got := f.run("shape", deep); got.status != 0 || !strings.HasSuffix(got.stdout, "(not all paths below are listed)\n") {
		t.Errorf("%+v", got)
	}
}

func TestGoTypes(t *testing.T) {
	newFolder(t).expect(use{"shape --go", `{"userId":1,"entries":[{"url":"x","at":1.5}],"note":null} {"userId":2,"entries":[],"note":"x","geo":{"ok":true}}`,
		strings.ReplaceAll(`package main

type Record struct {
	UserID  int64   'json:"userId"'
	Entries []Entry 'json:"entries"'
	Note    *string 'json:"note"'
	Geo     *Geo    'json:"geo,omitzero"'
}

type Entry struct {
	URL string  'json:"url"'
	At  float64 'json:"at"'
}

type Geo struct {
	Ok bool 'json:"ok"'
}
`, "'", "`"), 0, ""})
}

// decodeProgram decodes the samples with their types, and allows unknown keys only where the types name them.
// A sample with the name "kept" must be written back as it was.
const decodeProgram = `package main

import ("encoding/json"; "io"; "log"; "os"; "reflect"; "strings"
%s)

func decode[T any](name string) {
	data, _ := os.ReadFile(name + "/sample")
	types, _ := os.ReadFile(name + "/types.go")
	d := json.NewDecoder(strings.NewReader(string(data)))
	if !strings.Contains(string(types), "is left out") { d.DisallowUnknownFields() }
	for {
		var typed T
		start := d.InputOffset()
		if err := d.Decode(&typed); err == io.EOF { return } else if err != nil { log.Fatal(name, ": ", err) }
		var want, got any
		written, _ := json.Marshal(typed)
		json.Unmarshal(data[start:d.InputOffset()], &want)
		json.Unmarshal(written, &got)
		if strings.Contains(string(data), "kept") && !reflect.DeepEqual(got, want) { log.Fatalf("%%s comes back as %%s", name, written) }
	}
}

func main() {
%s}
`

func TestGoTypesCompileAndDecode(t *testing.T) {
	samples := []string{
		events, export, "1", "null", "1e999 null", `[{"a":1},null]`, `[1,"x",1e999]`, "{} []", tree(5),
		`{"kept":false,"n":0,"s":"","a":[],"m":{},"o":{"x":0},"any":0} {} {"any":""}`,
		`{"a":1,"A":"x","a_":[],"A2":0,"-":1,"日本":2,"1":3,"type":4,"a b":5,"$ref":6,"_":7,"ß":8,"record":{"record":{"x":1}}}`,
		"{\"\":1,\"a,b\":2,\"q\\\"\":3,\"`\\n\":4,\"😀\":5,\"ok\":{\"'\":1}}", `{"-":1} {}`,
		`{"u":18446744073709551615,"i":-9223372036854775808,"big":[-1,18446744073709551615],"z":[-0,9223372036854775808],"f":[1,1e2],"h":-1E400}`,
		joined("{}", `"k%d":{"v":[1]}`, 1500), strings.Repeat(`{"a":`, 100) + "1e999" + strings.Repeat("}", 100),
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 6 {
		samples = append(samples, `{"v":`+string(testenv.RandomJSON(random))+`}`)
	}
	f := newFolder(t, "go.mod", "module m\ngo 1.26\n")
	var imports, calls string
	for i, sample := range samples {
		got, name := f.run("shape --go", sample), fmt.Sprint("p", i)
		if formatted, err := format.Source([]byte(got.stdout)); got.status != 0 || err != nil || string(formatted) != got.stdout {
			t.Fatalf("%.100s: %v, %+v", sample, err, got)
		}
		f.must(os.Mkdir(f.path(name), 0o755))
		f.write(name+"/sample", sample)
		f.write(name+"/types.go", strings.Replace(got.stdout, "package main", "package "+name, 1))
		imports += fmt.Sprintf("\"m/%s\"\n", name)
		calls += fmt.Sprintf("decode[%s.Record](%q)\n", name, name)
	}
	f.write("main.go", fmt.Sprintf(decodeProgram, imports, calls))
	cmd := exec.Command("go", "run", ".")
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestGoTypesTellMapsFromRecords(t *testing.T) {
	f := newFolder(t)
	for sample, maps := range map[string]int{
		joined("{}", `"lib%d":{"version":"1","requires":{"dep%[1]d":"1"}}`, 30): 2,
		joined("{}", `"node_modules/lib%d":{"version":"1"}`, 5):                 1,
		joined("{}", `"text%d":"a"`, 150):                                       1,
		strings.Repeat(joined("{}", `"column%d":"a"`, 150), 3):                  0,
		joined("{}", `"section%d":{"setting%[1]d":1}`, 30):                      0,
		joined("{}", `"field%d":"a"`, 30):                                       0,
	} {
		if got := f.run("shape --go", sample).stdout; strings.Count(got, "map[string]") != maps {
			t.Errorf("%.80s gives\n%.400s", sample, got)
		}
	}
}
