package main

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"
)

const settingsFile = "// mine\r\n{\r\n\t\"port\": 80, // old\r\n\t// secret\r\n\t\"key\": 1.0,\r\n\t\"hosts\": [\"a\"],\r\n}\r\n/* end */"

func TestSet(t *testing.T) {
	f := newFolder(t, "x.json", export, "settings", settingsFile)
	f.expect(
		use{"set .z 2.50 x.json", "", strings.Replace(export, "1E+2", "2.50", 1), 0, ""},
		use{"set .port 8080 --relaxed settings", "", strings.Replace(settingsFile, "80", "8080", 1), 0, ""},
		use{"set .a.b[0] true", "{\"a\": null}\n\n {} \n", "{\"a\": {\"b\": [true]}}\n\n {\"a\":{\"b\":[true]}} \n", 0, ""},
		use{`set -r .a <é"&`, `{"a":1,"a":2}`, `{"a":"<é\"&"}`, 0, ""},
		use{"set /a/- -- -1", `{"a":[0]}`, `{"a":[0,-1]}`, 0, ""},
		use{`set .["a|b"] 1`, `{}`, `{"a|b":1}`, 0, ""},
		use{"set . 1", "{}{} {}", "1 1 1", 0, ""},
		use{"set $[?@.n>1].n 0", `[{"n":1}, {"n":2}]`, `[{"n":1}, {"n":0}]`, 0, ""},
		use{"set $.n 0", `{"n":0}`, `{"n":0}`, 0, ""},
		use{"set $.m 0", `{"n":0}`, `{"n":0}`, 3, "$.m is not found"},
		use{"set .a.b 1", "{}\n{\"a\":2}\n{}\n", "{\"a\":{\"b\":1}}\n", 3, "line 2: .a.b cannot be set"},
		use{"set .a 1", "", "", 3, "empty"},
		use{"set .a 1", "{}\n{]\n", "{\"a\":1}\n", 1, "<stdin>:2:2:"},
		use{"set .a 1 --skip-bad", "{}\n{]\n{}\n", "{\"a\":1}\n{\"a\":1}\n", 0, "skipped 1"},
		use{"set .a 1 settings", "", "", 1, "--relaxed"},
		use{"set $.z 1 x.json --max-size 20", "", "", 1, "for JSONPath a record"},
		use{"set .z 2.50 x.json --max-size 20", "", strings.Replace(export, "1E+2", "2.50", 1), 0, ""},
		use{"set .a 1", "{}\n12x\n", "{\"a\":1}\n", 1, "<stdin>:2:3:"},
		use{"set .a[].b 1", `{"a":[{"b":0},{},null]}`, `{"a":[{"b":1},{"b":1},{"b":1}]}`, 0, ""},
		use{"set .a[].b 1", `{"a":[]} {}`, `{"a":[]} {}`, 0, "missing from 1 of 2"},
		use{"set .a[].b 1", `{}`, `{}`, 3, "not found"},
		use{"set .a[] 1", `{"a":7}`, "", 3, "cannot be set"},
		use{"set .@app/*.# 1", `{"@app/*":{"#":0}}`, `{"@app/*":{"#":1}}`, 0, ""},
		use{"set $schema 1", `{}`, `{"$schema":1}`, 0, ""},
		use{"set .a.b 1", `{"a.b":0}`, "", 2, `["a.b"]`},
	)
}

func TestValueWithLineEndsIsLaidOutLikeItsNeighbours(t *testing.T) {
	f := newFolder(t)
	for stdin, want := range map[string]string{
		"{\"a\":1}\n":              "{\"a\":[1.0,\"<\"]}\n",
		"{\r\n\t\"a\": 1\r\n}\r\n": "{\r\n\t\"a\": [\r\n\t\t1.0,\r\n\t\t\"<\"\r\n\t]\r\n}\r\n",
	} {
		cmd := f.command("set .a")
		cmd.Args, cmd.Stdin = append(cmd.Args, "[\n  1.0,\n  \"<\"\n]\n"), strings.NewReader(stdin)
		if got, err := cmd.Output(); string(got) != want || err != nil {
			t.Errorf("%q becomes %q, %v", stdin, got, err)
		}
	}
}

func TestDelete(t *testing.T) {
	newFolder(t, "settings", settingsFile).expect(
		use{"delete .key --relaxed settings", "", strings.Replace(settingsFile, "\t\"key\": 1.0,\r\n", "", 1), 0, ""},
		use{"delete .a", "{\"a\":1, \"b\":2}\n{ }\n", "{\"b\":2}\n{ }\n", 0, "missing from 1 of 2 records; the first is at line 2"},
		use{"delete $..a", `[{"a":1},{"b":{"a":2}}]`, `[{},{"b":{}}]`, 0, ""},
		use{"delete $[?@.a==1]", `{"a":1}`, `{"a":1}`, 3, "use --where"},
		use{"delete .b", `{"a":1}`, `{"a":1}`, 3, ".b is not found"},
		use{"delete .a,.b", `{"a":1}`, `{}`, 0, ".b is not found in 1 record"},
		use{"delete .c,.b", `{"a":1}`, `{"a":1}`, 3, ".c or .b is not found"},
		use{`delete a,b,/c/0,["d,.e"],.f[].g`, `{"a":1,"a,b":2,"c":[3,4],"d,.e":5,"f":[{"g":6},7]}`, `{"a":1,"c":[4],"f":[{},7]}`, 0, ""},
		use{"delete .a[]", `{"a":"secret"}`, `{"a":"secret"}`, 3, "not found"},
	)
}

func TestWrongUsageOfSetAndDelete(t *testing.T) {
	f := newFolder(t, "x.json", "{}")
	for args, message := range map[string]string{
		"set .a":                        "a VALUE",
		"set .a x.json":                 "not JSON",
		"set .a hello x.json":           "give -r",
		"set -r .a \xe9 x.json":         "UTF-8",
		"set .a -1 x.json":              "put -- before",
		"set .a|.b 1 x.json":            "jq's syntax |",
		"set .a.* 1 x.json":             `write ["*"]`,
		"set $[ 1 x.json":               "JSONPath",
		"set .a 1 x.json x.json":        "one FILE",
		"set -w .a 1":                   "needs files",
		"set -w .a 1 --skip-bad x.json": "would delete",
		"set -w .a 1 --where @ x.json":  "--where is a flag of",
		"delete":                        "PATH is missing",
		"delete x.json":                 "a PATH comes first",
		"delete . x.json":               "whole value",
		"delete .a,. x.json":            "whole value",
		"delete $ x.json":               "whole value",
	} {
		f.expect(use{args, "", "", 2, message})
	}
}

func TestEditInPlaceKeepsTheFormOrTheFile(t *testing.T) {
	const before, after = "{\"a\":1}\r\n\r\n{\"a\":1}", "{\"a\":2}\r\n\r\n{\"a\":2}"
	sequence := func(text string) string { return strings.ReplaceAll(text, "{", "\x1e{") }
	for _, c := range []struct {
		args, content, want string
		status              int
		message             string
	}{
		{"set .a 2", before, after, 0, ""},
		{"set .a 2", "\ufeff" + before + "\n\ufeff{}", "\ufeff" + after + "\n\ufeff{\"a\":2}", 0, ""},
		{"set .a 2", "{\"a\":1}\r{\"a\":1}\r", "{\"a\":2}\r{\"a\":2}\r", 0, ""},
		{"set .a 2", gzipped(before), gzipped(after), 0, ""},
		{"set .a 2", sequence(before), sequence(after), 0, ""},
		{"set .a 2", inUTF16("\ufeff"+before, binary.LittleEndian), inUTF16("\ufeff"+after, binary.LittleEndian), 0, ""},
		{"set .port 1 --relaxed", settingsFile, strings.Replace(settingsFile, "80", "1", 1), 0, ""},
		{"set . 5", "\x1e{}\x1e{}\n\x1e{}", "\x1e5\n\x1e5\n\x1e5\n", 0, ""},
		{"set .a 2 --relaxed", "// mine", "// mine\n{\n  \"a\": 2\n}\n", 0, ""},
		{"set [0] 2 --relaxed", "// mine\n", "// mine\n[\n  2\n]\n", 0, ""},
		{"set .a 2 --relaxed", "/* mine */\r\n", "/* mine */\r\n{\r\n  \"a\": 2\r\n}\r\n", 0, ""},
		{"set .a 2", "\xff\xfe{\x00\"\x00\x00\xd8\"\x00:\x001\x00}\x00", "\xff\xfe{\x00\"\x00\x00\xd8\"\x00:\x001\x00}\x00", 1, "damaged UTF-16"},
		{"fmt", "\ufeff[1,\r\n2]", "\ufeff[\r\n  1,\r\n  2\r\n]\r\n", 0, ""},
		{"delete $..b", before, before, 3, "not found"},
		{"delete .a", before, "{}\r\n\r\n{}", 0, ""},
		{"set .a 2", before + "\n{]", before + "\n{]", 1, "x:4:2"},
		{"set .a 2", before + "\n7", before + "\n7", 3, "x: line 4"},
		{"set .a 2", eventsInBzip2, eventsInBzip2, 1, "cannot write it"},
		{"delete .b", before, before, 3, "not found"},
	} {
		f := newFolder(t, "x", c.content)
		f.expect(use{c.args + " -w x", "", "", c.status, c.message})
		if entries, _ := os.ReadDir(f.dir); f.read("x") != c.want || len(entries) != 1 {
			t.Errorf("brisk %s -w turns %q into %q, and leaves %v", c.args, c.content, f.read("x"), entries)
		}
	}
}

func TestOneValueIsHeldAndNotItsLine(t *testing.T) {
	line := strings.Repeat(`{"a":1} `, 3000)
	newFolder(t).expect(
		use{"set .a 2 --max-size 1k", line, strings.ReplaceAll(line, "1", "2"), 0, ""},
		use{"delete $.a --max-size 1k --relaxed", line, strings.Repeat("{} ", 3000), 0, ""},
		use{"get .a --skip-bad --max-size 1k", line + "\nbad\n", strings.Repeat("1\n", 3000), 0, "skipped 1 bad line"},
	)
}
