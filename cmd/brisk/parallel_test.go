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
