package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

// wide returns text in UTF-16 or UTF-32, by the type of its units.
func wide[Unit uint16 | rune](units []Unit, order binary.ByteOrder) string {
	encoded, _ := binary.Append(nil, order, units)
	return string(encoded)
}

func inUTF16(text string, order binary.ByteOrder) string {
	return wide(utf16.Encode([]rune(text)), order)
}

// savedForms returns text as various programs save it.
func savedForms(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"bom": "\ufeff" + text, "crlf": crlf, "cr": strings.ReplaceAll(text, "\n", "\r"), "unended": strings.TrimSpace(text),
		"blank": text + " \n\r\n", "powershell": inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"16be": inUTF16("\ufeff"+text, binary.BigEndian),
		"gzip": gzipped(text), "padded": gzipped(text) + "\x00\x00\x00\x00",
		"members": gzipped(text[:9]) + gzipped(text[9:]), "gzip-16": gzipped(inUTF16("\ufeff"+text, binary.LittleEndian)),
	}
}

func TestSavedFormsGiveTheSameResultsAndPlaces(t *testing.T) {
	f := newFolder(t)
	for _, u := range []use{
		{"fmt", export, export, 0, ""},
		{"get .", events, events, 0, ""},
		{"check", events + "{\"é😀\":?}\n" + events, "", 1, "<stdin>:3:7: at .é😀: unexpected '?'; expected a value\n  {\"é😀\":?}\n"},
	} {
		for _, u.stdin = range savedForms(u.stdin) {
			f.expect(u)
		}
	}
	f.expect(use{"get .", "\ufeff1\n\n\ufeff2\n", "1\n2\n", 0, ""})
}

func TestRefusalsNameTheCause(t *testing.T) {
	packed := gzipped(export)
	f := newFolder(t)
	for stdin, cause := range map[string]string{
		"[\"caf\xe9\"]":            "1:6: at .0: invalid UTF-8 (byte 0xE9); if the file is Windows-1252",
		"// note\n{}":              "no comments; --relaxed",
		"{\"a\":1 /* note */}":     "no comments; --relaxed",
		"{\"a\":1,\n}":             "trailing comma; --relaxed",
		"{\"a\":1},\n{\"a\":2}":    "JSON Lines has no commas",
		"{\"a\" 1}":                "a colon is missing",
		"{a:1}":                    "double quotes",
		"[01]":                     "leading zeros",
		"[1.]":                     "expected a digit",
		"[True]":                   "bare words",
		"[\"C:\\Users\"]":          "backslash",
		"```json\n{}\n```":         "Markdown",
		"<html>":                   "HTML",
		"{}\x00\x00":               "zero byte",
		strings.Repeat("[", 10001): "deeper than 10000",
		packed[:len(packed)/2]:     "gzip data is cut short",
		packed[:len(packed)-1]:     "gzip data is cut short",
		packed + "\x1f\x8b\x08\x08\x00\x00\x00\x00\x00\x03name": "gzip data is cut short",
		packed[:4]:                                     "gzip data is cut short",
		packed[:len(packed)-1] + "\x01":                "gzip data is damaged",
		packed + "more than a header":                  "something else",
		"\x28\xb5\x2f\xfd":                             "zstd",
		"\xff\xfe[\x00]":                               "1:2: at .0: unexpected",
		inUTF16("[1]", binary.LittleEndian):            "iconv -f utf-16le",
		inUTF16("1", binary.BigEndian):                 "iconv",
		wide([]rune("\ufeff[1]"), binary.LittleEndian): "iconv",
		wide([]rune("\ufeff[1]"), binary.BigEndian):    "iconv",
		"[1]\n[\"a\nb\"]\n[2]\n":                       "2:4: at .0: a string is not closed",
		"{\n  \"a\": [\n    1,\n    2\n\n":             "4:6: at .a.1: the input ends",
	} {
		f.expect(use{"check", stdin, "", 1, cause})
	}
}

func TestRelaxed(t *testing.T) {
	newFolder(t).expect(
		use{"fmt -c --relaxed", "// c\n{\"a\": [1, /* , */ 2,], \"//\": 3,} // end", "{\"a\":[1,2],\"//\":3}\n", 0, "its comments are left out"},
		use{"fmt -c --relaxed", "[\"caf\xe9\"]", "[\"caf\xe9\"]\n", 0, ""},
		use{"get -r . --relaxed", "\"\\tcaf\xe9\\u00e9\xe9\"", "\tcaf\xe9é\xe9\n", 0, ""},
		use{"fmt --relaxed", "[1 /* open", "", 1, "comment may not be closed"},
	)
}

func TestWriteReplacesOnlyOnSuccess(t *testing.T) {
	files := []string{
		"good", `{"a":[1]}`, "bad", `{"a":[1}`, "comments", "{} // keep me", "commas", `["//",]`,
		"packed", gzipped("[ 1 ]"), "wide", inUTF16("\ufeff[ 1 ]", binary.LittleEndian),
	}
	f := newFolder(t, files...)
	f.expect(
		use{"fmt -w bad good", "", "", 1, "bad:1:8"},
		use{"fmt -w missing", "", "", 1, "missing"},
		use{"fmt -w --relaxed comments", "", "", 1, "comments would be lost"},
		use{"fmt -cw --relaxed commas packed", "", "", 0, ""},
		use{"fmt -cw wide", "", "", 0, ""},
	)
	for name, want := range map[string]string{
		"good": "{\n  \"a\": [\n    1\n  ]\n}\n", "bad": `{"a":[1}`, "comments": "{} // keep me", "commas": "[\"//\"]\n",
		"packed": gzipped("[1]\n"), "wide": inUTF16("\ufeff[1]\n", binary.LittleEndian),
	} {
		if got := f.read(name); got != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
	if entries, _ := os.ReadDir(f.dir); len(entries) != len(files)/2 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestWriteLeavesAnUnchangedFileAlone(t *testing.T) {
	long := strings.Repeat("[1]\n", 40_000)
	for content, wantSame := range map[string]bool{
		long: true, "": true, gzipped("[1]\n") + gzipped("[2]\n"): true, long + "[1] ": false, gzipped(long + " "): false,
	} {
		f := newFolder(t, "x", content)
		f.must(os.Link(f.path("x"), f.path("other name")))
		status := f.run("fmt -cw x", "").status
		now, _ := os.Stat(f.path("x"))
		before, _ := os.Stat(f.path("other name"))
		if entries, _ := os.ReadDir(f.dir); status != 0 || os.SameFile(before, now) != wantSame || len(entries) != 2 {
			t.Errorf("%.20q: status %d and files %v; want it to be the same file: %t", content, status, entries, wantSame)
		}
	}
}

func TestWriteRefusesToIndentJSONLines(t *testing.T) {
	f := newFolder(t, "log", "[1]\n[ 2]\n", "one.JSONL", "[1]\n", "one.json", "[1]\n", "scalars", "1 \n[]\n",
		"spread", "[\n1]\n[2]\n", "shared", "[1] [2]\n")
	f.expect(
		use{"fmt -w log", "", "", 1, "log: not replaced, since it is JSON Lines"},
		use{"fmt -w one.JSONL", "", "", 1, "give -c"},
		use{"fmt -w one.json scalars spread shared", "", "", 0, ""},
		use{"fmt -cw log", "", "", 0, ""},
	)
	if got := f.read("log") + f.read("one.JSONL"); got != "[1]\n[2]\n[1]\n" {
		t.Errorf("the files have %q", got)
	}
}

func TestWriteKeepsModeAndSymlink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no modes, and links need a privilege")
	}
	f := newFolder(t, "target", "[ 1 ]")
	f.must(os.Chmod(f.path("target"), 0o751))
	f.must(os.Symlink("target", f.path("link")))
	f.expect(use{"fmt -c -w link", "", "", 0, ""})
	info, err := os.Stat(f.path("target"))
	f.must(err)
	if to, _ := os.Readlink(f.path("link")); to != "target" || info.Mode() != 0o751 || f.read("target") != "[1]\n" {
		t.Errorf("the link leads to %q; the target has mode %v and %q", to, info.Mode(), f.read("target"))
	}
}

func TestCommentThatOpensInABadLineLosesNothingSilently(t *testing.T) {
	f := newFolder(t)
	for _, records := range []int{1, 20_000} {
		good := strings.Repeat(`{"a":1}`+"\n", records)
		for _, bad := range []string{"Accept: */*\n", "/* a\n", `{"a":1} /* b` + "\n"} {
			for _, verb := range []string{"get .a --skip-bad", "check"} {
				if got := f.run(verb+" --relaxed", good+bad+good); got.status != 1 || !strings.Contains(got.stdout+got.stderr, "hides the lines") {
					t.Errorf("%s after %q: status %d, %.300s", verb, bad, got.status, got.stderr)
				}
			}
		}
		in := good + "GET /api/* 200\n" + good + `{"a":"*/"}` + "\n" + good
		if got := f.run("get .a --skip-bad --relaxed", in); got.status != 1 {
			t.Errorf("a later */: status %d, %.300s", got.status, got.stderr)
		}
		in = good + "/* a\nb */\nbad /* c */\n/* d\n*/" + good
		if got := f.run("get .a --skip-bad --relaxed", in); got.status != 0 || got.stdout != strings.Repeat("1\n", 2*records) {
			t.Errorf("true comments: status %d, %.300s", got.status, got.stderr)
		}
	}
}

func TestReadOnlyFileIsNotRewritten(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write to any file")
	}
	f := newFolder(t, "kept", "[ 1 ]")
	f.must(os.Chmod(f.path("kept"), 0o444))
	if got := f.run("fmt -w kept", ""); got.status == 0 || !strings.Contains(got.stderr, "not replaced") || f.read("kept") != "[ 1 ]" {
		t.Errorf("got %+v and %q", got, f.read("kept"))
	}
}
