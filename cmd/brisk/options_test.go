package main

import (
	"strings"
	"testing"
)

func TestWhere(t *testing.T) {
	large := `{"pad":"` + strings.Repeat("x", 1<<20) + `","a":{"b":2}}`
	newFolder(t, "log", requests).expect(
		use{`get .status --where @.level=="error" log`, "", "503\n4.04e2\n", 0, ""},
		use{"get -c .user --where @.status>=404&&@.user!=null log", "", `{"name":"Zo\u00eb, Jr."}` + "\n", 0, ""},
		use{`get .status --where search(@.user.name,"ë") log`, "", "503\n", 0, ""},
		use{"get .a --where @.a.b==2 --max-size 1k", large, "{\"b\":2}\n", 0, ""},
		use{"lines .tags --where @>'a' log", "", "\"b\"\n", 0, "missing from 1 of 3"},
		use{"lines --join --where @>1", "1 2 3", "[\n2,\n3\n]\n", 0, ""},
		use{"fmt --where @[0]==2", "[1] [2]", "[\n  2\n]\n", 0, ""},
		use{"get . --where @.nope log", "", "", 0, "has found no @.nope in"},
		use{"get .status --where @.status==200||@.user.nmae log", "", "200\n", 0, "no @.user.nmae in"},
		use{"lines --join --where @[?@.typo]", `[{"a":1}]`, "[]\n", 0, "no .typo in"},
		use{`get . --where search(@.a,"(?i)disk")`, "", "", 2, "[Dd]isk"},
		use{`get . --where match(@.a,"\d+")`, "", "", 2, "[0-9]"},
		use{`get . --where match(@.a,"\\w")`, "", "", 2, "[A-Za-z0-9_]"},
		use{`delete $[?search(@.a,"(")]`, "", "", 2, "no I-Regexp"},
		use{"get . --where @.a", `[{"a":1}]`, "", 0, "'brisk lines . --where' tests its elements"},
		use{"get .nope --where @.status log", "", "", 3, "not found"},
		use{"get . --where @.a=1 log", "", "", 2, "bad filter"},
		use{"get . --where @.a --where @.b log", "", "", 2, "given twice"},
		use{"fmt -w --where @.a log", "", "", 2, "would delete"},
	)
}

func TestEachStep(t *testing.T) {
	for _, padding := range []string{"", strings.Repeat(" ", 1<<20)} {
		pages := `{"pages":[{"items":[1,2]},{},` + padding + `{"items":[3]}],"n":{"a":4,"b":5}}`
		newFolder(t).expect(
			use{"lines .pages[].items", pages, "1\n2\n3\n", 0, ""},
			use{"get .pages[].items[] --where @>1", pages, "2\n3\n", 0, ""},
			use{"get .pages[].items --where @.items[1]", pages, "[1,2]\n", 0, ""},
			use{"lines .pages[].items --where @<$.n.a&&@!=2", pages, "1\n3\n", 0, ""},
			use{"get $.n.* --where @.pages", pages, "4\n5\n", 0, ""},
			use{"get .n[]", pages, "4\n5\n", 0, ""},
			use{"get .pages[].nope", pages, "", 3, "not found"},
			use{"get .n.a[]", "\n" + pages, "", 1, "line 2: the value before []"},
		)
	}
}

func TestSyntaxOfOtherToolsIsNamed(t *testing.T) {
	f := newFolder(t, "log", requests)
	for where, advice := range map[string]string{
		".user|.name":          "the pipe | is jq's syntax",
		".level,.status":       "brisk table",
		"select(.status>1)":    "use --where",
		".user.*":              "as in .user[]",
		`$[?@.level=="error"]`: "use --where",
	} {
		f.expect(use{"get " + where + " log", "", "", 3, advice})
	}
}

func TestDemandsOfCheck(t *testing.T) {
	newFolder(t).expect(
		use{"check --one --strict", export, "", 0, ""},
		use{"check --one", "1\n2\n", "", 1, "2:1: a second value"},
		use{"check --lines", events, "", 0, ""},
		use{"check --lines", "{}\n{} {}\n", "", 1, "2:4: a second value starts on this line"},
		use{"check --lines", export, "", 1, "--lines demands"},
		use{"check --strict", `[{"a":1,"\u0061":2}]`, "", 1, "1:9:"},
	)
}

func TestIndentCheckColorAndCompletion(t *testing.T) {
	f := newFolder(t, "neat", "[\n  1\n]\n", "tight", "[1]\n")
	f.expect(
		use{"fmt --indent 4 tight", "", "[\n    1\n]\n", 0, ""},
		use{"fmt --indent tab tight", "", "[\n\t1\n]\n", 0, ""},
		use{"fmt --indent wide tight", "", "", 2, "needs a number"},
		use{"fmt --check neat", "", "", 0, ""},
		use{"fmt --check neat tight", "", "tight\n", 1, ""},
		use{"fmt --check -c neat tight", "", "neat\n", 1, ""},
		use{"get .0 --color always tight", "", "\x1b[36m1\x1b[0m\n", 0, ""},
		use{"get .0 --color pink tight", "", "", 2, "auto, always or never"},
		use{"completion", "", "", 2, "name of a shell"},
	)
	if got := f.run("completion bash", ""); got.status != 0 || !strings.Contains(got.stdout, "__start_brisk") {
		t.Errorf("brisk completion bash: status %d, %s", got.status, got.stderr)
	}
}
