package main

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

const (
	events = `{"id":1,"user":{"name":"Zo\u00eb","tags":["a","b"]}}` + "\n" + `{"id":2.50,"user":{"name":"é\t😀"}}` + "\n"
	export = "{\n  \"z\": 1E+2,\n  \"data\": {\n    \"items\": [\n      {\n        \"n\": 12345678901234567890123\n      },\n      [],\n      \"\\/é😀\"\n    ]\n  }\n}\n"
	items  = "{\"n\":12345678901234567890123}\n[]\n\"\\/é😀\"\n"
)

func TestGet(t *testing.T) {
	newFolder(t, "e.jsonl", events, "x.json", export, "-r", "7").expect(
		use{"get .id e.jsonl", "", "1\n2.50\n", 0, ""},
		use{"get user.name", events, "\"Zo\\u00eb\"\n\"é\\t😀\"\n", 0, ""},
		use{"get .user.name e.jsonl -r", "", "Zoë\né\t😀\n", 0, ""},
		use{"--raw get /user/tags - e.jsonl", "{}", "[\"a\",\"b\"]\n", 0, "missing from 2 of 3 records"},
		use{"get .data.items[0] x.json", "", "{\"n\":12345678901234567890123}\n", 0, ""},
		use{"get . -- -r", "", "7\n", 0, ""},
		use{"get .", "1 2\n[ 3 ]{}\"x\"null", "1\n2\n[3]\n{}\n\"x\"\nnull\n", 0, ""},
		use{"get .a", `{"a":null}`, "null\n", 0, ""},
		use{"get .a", `{"a":1,"a":2}`, "2\n", 0, ""},
		use{"get -r $..tags[*] e.jsonl", "", "a\nb\n", 0, ""},
		use{"get $.data.items[?@.n>1] x.json", "", "{\"n\":12345678901234567890123}\n", 0, ""},
		use{"get .nope e.jsonl x.json", "", "", 3, ".nope is not found in 3 records"},
		use{"get $.nope e.jsonl", "", "", 3, "not found"},
		use{"get .a", "", "", 3, "empty"},
		use{"get .a", "{\"a\":1}\n{\"a\":2,]\n{\"a\":3}\n", "1\n", 1, "<stdin>:2:8:"},
		use{"get .a", `{"a":12`, "", 1, "ends before"},
		use{"get .", "007", "", 1, "leading zeros"},
		use{"get .a missing.json", "", "", 1, "missing.json"},
		use{"get .a .", "", "", 1, "directory"},
	)
}

func TestLines(t *testing.T) {
	newFolder(t, "x.json", export).expect(
		use{"lines .data.items x.json", "", items, 0, ""},
		use{"lines $..items x.json", "", items, 0, ""},
		use{"lines .", "[1,[2]] null [] [3]", "1\n[2]\n3\n", 0, ""},
		use{"lines .data x.json", "", "", 1, "object, not an array"},
		use{"lines .nope x.json", "", "", 3, "not found"},
		use{"lines .", `[1,{"a":2},{"a":`, "1\n{\"a\":2}\n", 1, "at .2.a: the input ends"},
		use{"lines .a", `{"a":[1],"b":tru}`, "1\n", 1, "1:17"},
		use{"lines --join", items, "[\n{\"n\":12345678901234567890123},\n[],\n\"\\/é😀\"\n]\n", 0, ""},
		use{"lines --join", "\n", "[]\n", 0, "empty"},
		use{"lines --join", "1\n{\"a\n", "[\n1", 1, "2:4"},
	)
}

func TestFmtAgreesWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var all, indented, compact bytes.Buffer
	f := newFolder(t)
	for range 1000 {
		value := bytes.TrimSpace(testenv.RandomJSON(random))
		all.Write(value)
		f.must(stdjson.Indent(&indented, value, "", "  "))
		f.must(stdjson.Compact(&compact, value))
		indented.WriteByte('\n')
		compact.WriteByte('\n')
	}
	f.expect(use{"fmt", all.String(), indented.String(), 0, ""}, use{"fmt -c", all.String(), compact.String(), 0, ""})
}

func TestRecordsOfAllSizesComeOutWhole(t *testing.T) {
	var records, lists, elements strings.Builder
	for i := range 20000 {
		n := 1 + i%5
		if i%5000 == 1 {
			n = 200_000
		}
		list := fmt.Sprintf("[%s%d]", strings.Repeat("0,", n), i)
		fmt.Fprintf(&records, "{\"a\": %s, \"b\": 1}\n%d\n", list, i)
		lists.WriteString(list + "\n")
		fmt.Fprintf(&elements, "%s%d\n", strings.Repeat("0\n", n), i)
	}
	f := newFolder(t)
	for _, flags := range []string{"", " --skip-bad"} {
		f.expect(
			use{"get .a" + flags, records.String(), lists.String(), 0, "missing from 20000 of 40000"},
			use{"get $.a" + flags, records.String(), lists.String(), 0, ""},
			use{"lines .a" + flags, records.String(), elements.String(), 0, "missing"},
			use{"fmt -c" + flags, records.String(), strings.ReplaceAll(records.String(), " ", ""), 0, ""},
		)
	}
}

func TestCheck(t *testing.T) {
	f := newFolder(t, "good.json", export, "bad.json", "{\n\t\"é\": [1, 2,]\n}\n", "bad.jsonl", "{'a':1}\n{}\n\n{\"a\":\n[NaN]\n{}\n")
	f.expect(
		use{"check good.json -", events, "", 0, ""},
		use{"check", " \n", "", 1, "empty"},
		use{"check --relaxed bad.json", "", "", 0, ""},
		use{"check", "[\"\x1b[2J\u009b\"]", "", 1, "  [\"\\u001b[2J\\u009b\"]\n    ^\n"},
		use{"check", "{\"\\u001b\u202e\":[\"日本\" 1]}", "", 1, `at ["\u001b\u202e"].0: unexpected '1'; a comma or ']' is missing`},
		use{"check", `["日本" 1]`, "", 1, "  [\"日本\" 1]\n          ^\n"},
	)
	const want = `bad.json:2:13: at .é.2: JSON allows no trailing comma; --relaxed accepts comments and trailing commas
   "é": [1, 2,]
              ^
bad.jsonl:1:2: strings need double quotes, not single quotes
  {'a':1}
   ^
bad.jsonl:4:6: at .a: the line ends before the value does
  {"a":
       ^
bad.jsonl:5:2: at .0: JSON has no NaN or Infinity
  [NaN]
   ^
brisk: bad.jsonl: 3 bad records, 2 good
`
	if got := f.run("check bad.json good.json bad.jsonl", ""); got != (outcome{"", want, 1}) {
		t.Errorf("status %d, output %q, messages:\n%s", got.status, got.stdout, got.stderr)
	}
}

func TestSkipBadGoesOnAfterAFileWithoutGoodLines(t *testing.T) {
	newFolder(t, "text", "a,b\n", "trace", "Traceback:\n  File \"x\"\n", "good", "{\"a\":1}\n").expect(
		use{"get .a --skip-bad good text trace good", "", "1\n1\n", 1, "text: there is no good line"},
		use{"get .b --skip-bad text good", "", "", 1, ".b is not found"},
		use{"get .a --skip-bad text", "", "", 1, "no good line"},
		use{"lines --join --skip-bad trace good", "", "[\n{\"a\":1}\n]\n", 1, "trace:1:1"},
		use{"lines --join --skip-bad text", "", "", 1, "no good line"},
		use{"fmt -c --skip-bad text good", "", "{\"a\":1}\n", 1, "no good line"},
		use{"fmt -c text good", "", "", 1, "text:1:1"},
	)
}

func TestSkipBad(t *testing.T) {
	const log = "404 not found\n{\"a\":1}\n{\"a\":2} oops\n{\"a\":3,\"b\":\n{\"a\":4}\n{\"a\":5"
	newFolder(t).expect(
		use{"get .a --skip-bad", log, "1\n4\n", 0, "skipped 4 bad lines; the first is line 1"},
		use{"lines --join --skip-bad", log, "[\n{\"a\":1},\n{\"a\":4}\n]\n", 0, "skipped 4"},
		use{"check --skip-bad", log, "", 0, "skipped 4"},
		use{"lines . --skip-bad", "[1]\n[" + strings.Repeat("2,", 1<<20) + "]\n[3]\n", "1\n3\n", 0, "skipped 1 bad line;"},
		use{"fmt --skip-bad", "[\n{\"a\":x},\n{\"a\":2}\n]\n", "", 1, "--skip-bad cannot go on"},
		use{"fmt --skip-bad", "a,b\n1,2\n", "", 1, "no good line"},
		use{"get -r .u --skip-bad --relaxed", "{\"u\":\"cut\n{\"u\":\"http://a/*\"}\n{\"u\":\"*/\",}\n", "http://a/*\n*/\n", 0, "skipped 1"},
		use{"get .a", log, "", 1, "--skip-bad passes over"},
	)
}

func TestMaxSizeRefusesOnlyWhatIsHeld(t *testing.T) {
	long, many := `["`+strings.Repeat("x", 2000)+`"]`+"\n", "["+strings.Repeat("1,", 1000)+"1]\n"
	newFolder(t).expect(
		use{"fmt -c --max-size 1KiB", long, "", 1, "larger than --max-size"},
		use{"fmt -c --max-size=2k", long, long, 0, ""},
		use{"fmt -c --max-size=2kB", long, "", 1, "the limit is 2 kB"},
		use{"check --max-size 10", long, "", 0, ""},
		use{"fmt -c --max-size 10", many, many, 0, ""},
		use{"get $[0] --max-size 1k", many, "", 1, "the limit is 1 KiB"},
		use{"fmt -c --skip-bad --max-size 0.001MB", "1\n" + many + "2\n", "1\n", 1, "line 2"},
		use{"fmt -c --skip-bad --max-size 3", "[1]\r\n[2]\r\n", "[1]\n[2]\n", 0, ""},
	)
}

func TestWrongUsage(t *testing.T) {
	f := newFolder(t, "x.json", "{}")
	for args, message := range map[string]string{
		"":                         "Usage:",
		"pretty":                   "unknown verb",
		"get":                      "PATH is missing",
		"lines x.json":             "a PATH comes first",
		"get x.json .a":            "a PATH comes first",
		"get .a[*].b":              "$.items[*].id",
		"get $.1":                  "JSONPath",
		"get .a -w":                "flag of 'brisk fmt'",
		"fmt --pretty":             "unknown flag --pretty",
		"shape -go":                "--go",
		"fmt --max-size":           "needs a size",
		"fmt --max-size 3pounds":   "needs a size",
		"fmt -w":                   "needs files",
		"fmt -w --skip-bad x.json": "would delete",
	} {
		f.expect(use{args, "", "", 2, message})
	}
}

func TestHelpAndVersion(t *testing.T) {
	f := newFolder(t)
	for args, want := range map[string]string{
		"--help": "Examples:\n  brisk ", "help get": "Examples:\n  brisk get", "lines -h": "Examples:\n  brisk lines",
		"--help shape": "Examples:\n  brisk shape", "check --help": "Examples:\n  brisk check", "fmt x --help": "Examples:\n  brisk fmt",
	} {
		if got := f.run(args, ""); got.status != 0 || !strings.Contains(got.stdout, want) {
			t.Errorf("brisk %s: %+v", args, got)
		}
	}
	// The test itself may be built with the tag purego.
	if got := f.run("--version", ""); got.status != 0 || !strings.Contains(got.stdout, ", kernel ") ||
		json.Kernel() != "go" && !strings.Contains(got.stdout, json.Kernel()) {
		t.Errorf("brisk --version: %+v", got)
	}
}
