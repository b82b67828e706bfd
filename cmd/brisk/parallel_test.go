package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// untidyLog returns enough lines for several pieces, some of them of the kinds that a worker leaves to the reader.
func untidyLog(prefix string, odd ...string) string {
	random := rand.New(rand.NewPCG(1, 4))
	odd = append(odd, "", " {\"n\":1} \r", "{}", "{\"n\":\n2}", `{"n":3} {"n":4}`, `{"n":5,"s":"`+strings.Repeat("x", 30_000)+`"}`)
	var log strings.Builder
	for i := range 15_000 {
		if i > 3000 && random.IntN(200) == 0 {
			log.WriteString(prefix + odd[random.IntN(len(odd))] + "\n")
		}
		fmt.Fprintf(&log, "%s{\"s\":\"é,\\n\", \"list\":[%d],\"n\":%d}\n", prefix, i, random.IntN(10))
	}
	return log.String()
}

// With --relaxed one goroutine does all the work, and it changes nothing else for this input.
func TestAllCoresGiveWhatOneDoes(t *testing.T) {
	t.Setenv("GOMAXPROCS", "4")
	for name, log := range map[string]string{"good": untidyLog(""), "bad": untidyLog("", "oops", `{"n":"cut`), "sequence": untidyLog("\x1e")} {
		f := newFolder(t, name, log)
		for _, args := range []string{
			"get .list", "get . --where @.n>4 --skip-bad", "get $..n", "lines .list --skip-bad", "lines --join", "table .n,.s,.list.0 --skip-bad",
			"fmt", "check --strict", "set .n [0]", "delete .s --skip-bad",
		} {
			got, want := f.run(args+" "+name, ""), f.run(args+" --relaxed "+name, "")
			if got != want || (got.status != 0) != (name == "bad" && !strings.Contains(args, "--skip-bad")) {
				t.Errorf("brisk %s %s: %d bytes, status %d, %.300q; with one core %d bytes, status %d, %.300q",
					args, name, len(got.stdout), got.status, got.stderr, len(want.stdout), want.status, want.stderr)
			}
		}
	}
}

func TestEditOfManyLinesChangesNothingElse(t *testing.T) {
	for _, log := range []string{untidyLog(""), untidyLog("\x1e"), strings.ReplaceAll(untidyLog(""), "\n", "\r")} {
		f := newFolder(t, "log", log)
		f.expect(use{"set -w .new 7 log", "", "", 0, ""}, use{"get .new --where @.new!=7 log", "", "", 0, ""}, use{"delete -w .new log", "", "", 0, ""})
		if f.read("log") != log {
			t.Errorf("adding and deleting a member has changed %.40q", log)
		}
	}
}

// hugeArray returns a document whose array is large enough for all cores. Its strings and inner arrays look like the
// places between its elements, and it has the given texts among those.
func hugeArray(separator string, odd ...string) string {
	random := rand.New(rand.NewPCG(2, 5))
	kinds := []string{
		`{"n":%d,"s":"é},{\"n\":1},{\"n\":2},"}`, `{"n":0,"list":[{"n":1},{"n":2},{"n":3}],"n":%d}`, `{"s":",1,2,[3],","n":%d}`,
		`{"n":%d,"s":"` + strings.Repeat("long, ", 200) + `"}`, `[%d,[],{}]`, `",\",%d,"`,
	}
	var text strings.Builder
	text.WriteString(`{"a":[0],"data":[`)
	for i := 0; text.Len() < 5<<20 || len(odd) > 0; i++ {
		if text.Len() > 5<<20 && i%100 == 0 {
			text.WriteString(odd[0] + separator)
			odd = odd[1:]
		}
		fmt.Fprintf(&text, kinds[random.IntN(len(kinds))]+separator, i)
	}
	return text.String() + strings.Repeat(`{"n":7}`+separator, 60_000) + `null],"z":[1,2]}`
}

func TestAllCoresReadOneArrayAsOneDoes(t *testing.T) {
	t.Setenv("GOMAXPROCS", "4")
	f := newFolder(t)
	compare := func(status int, args string) {
		t.Helper()
		got, want := f.run(args+" x", ""), f.run(args+" --relaxed x", "")
		if status != 0 && strings.HasPrefix(got.stdout, want.stdout) { // The output before a fault may be held back or not.
			want.stdout = got.stdout
		}
		if got != want || got.status != status {
			t.Errorf("brisk %s: %d bytes, status %d, %.400q; with one core %d bytes, status %d, %.400q",
				args, len(got.stdout), got.status, got.stderr, len(want.stdout), want.status, want.stderr)
		}
	}
	f.write("x", hugeArray(",", `{"late":1}`, `"`+strings.Repeat("x,", 200_000)+`"`))
	for _, args := range []string{
		"lines .data", "get .data[].n --where @.late||@.n>9", "get .data[].list[].n", "get .z", "get .data.30000", "get -r .data", "fmt",
		"table .n,.s,.late --from .data", "check --one",
	} {
		compare(0, args)
	}
	deep := strings.Repeat("[", 9999) + strings.Repeat("]", 9999)
	for i, bad := range []string{`{"n":[1,2}`, `{"n":1}{}`, `"a` + "\n" + `"`, deep} {
		f.write("x", hugeArray([]string{",", ",\n  "}[i%2], bad))
		compare(1, "check")
		compare(1, "lines .data")
	}
	f.write("x", strings.ReplaceAll(hugeArray(",\n", "\"\xff\"", `{"k":1,"k":2}`), `"n":0,"list"`, `"list"`))
	f.expect(use{"check x", "", "", 1, "invalid UTF-8"})
	f.write("x", strings.ReplaceAll(f.read("x"), "\xff", ""))
	compare(1, "check --strict")
}
