package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/pathmodel"
	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/query"
)

// A trial is a random document in the file x, and a path that mostly leads somewhere in it.
type trial struct {
	folder
	random.Source
	text    []byte
	decoded any
	path    pathmodel.Path
	limit   string // is the value of --max-size; a small one makes the command stream the document
}

func newTrial(f folder, s random.Source, forks bool) *trial {
	c := &trial{folder: f, Source: s, text: pathmodel.Document(s), limit: random.Pick(s, "1M", "210", "210")}
	c.decoded, _ = pathmodel.Decode(c.text)
	c.path = c.draw(forks)
	f.write("x", string(c.text))
	return c
}

func (c *trial) draw(forks bool) pathmodel.Path {
	for {
		if p := pathmodel.Draw(c.Source, c.decoded, forks); len(p.Steps) > 0 {
			return p
		}
	}
}

// expect runs the command, and compares its status and, on success, the values that it prints.
func (c *trial) expect(status int, want []any, args ...string) outcome {
	c.Helper()
	got := c.runArgs(slices.Concat(args[:1], []string{"--max-size", c.limit, "--"}, args[1:], []string{"x"}), "")
	var values []any
	d := json.NewDecoder(strings.NewReader(got.stdout))
	d.UseNumber()
	for v := any(nil); d.Decode(&v) == nil; v = nil {
		values = append(values, v)
	}
	// A stream refuses a name that comes again after it has printed from the first member.
	isRefused := got.status == 1 && c.limit != "1M" && args[0] == "lines" && strings.Contains(got.stderr, "duplicate")
	if !isRefused && (got.status != status || status == 0 && !reflect.DeepEqual(values, want)) {
		c.Fatalf("brisk %q --max-size %s on %s\n got %+v\nwant status %d and %v", args, c.limit, c.text, got, status, want)
	}
	return got
}

// expectBranches runs a verb that is to print the values at a path.
func (c *trial) expectBranches(p pathmodel.Path, args ...string) {
	c.Helper()
	branches, status := p.FindAll(c.text), 0
	var want []any
	for _, value := range branches.Values {
		v, _ := pathmodel.Decode(value)
		want = append(want, v)
	}
	if branches.Refusals > 0 {
		status = 1
	} else if branches.Missing {
		status = 3
	}
	c.expect(status, want, args...)
}

func TestReadingFindsWhatDecodingDoes(t *testing.T) {
	f := newFolder(t)
	for seed := range uint64(testenv.Rounds(80)) {
		c := newTrial(f, random.New(seed), true)
		c.expectBranches(c.path, "get", c.path.Text)

		p := c.draw(false)
		v, found := p.Find(c.decoded)
		if elements, isArray := v.([]any); isArray {
			c.expect(0, append([]any(nil), elements...), "lines", p.Text)
		}
		c.limit = "1M"
		selected := p.JSONPath(c.decoded)
		switch {
		case !found:
			c.expect(3, nil, "get", selected)
		case c.OneIn(2):
			c.expect(0, []any{v}, "get", selected)
		default:
			f.write("x", strings.Repeat(string(c.text)+"\n", 2))
			got := f.runArgs([]string{"table", "--json", "--where", selected, "v=" + dotted(p), "x"}, "")
			row, _ := pathmodel.Decode([]byte(got.stdout[:len(got.stdout)/2]))
			if !reflect.DeepEqual(row, map[string]any{"v": v}) {
				t.Fatalf("the column %s of %s gives %+v, want %v", p.Text, c.text, got, v)
			}
		}

		c.text = pathmodel.Damaged(c.Source, c.text)
		f.write("x", "["+string(c.text)+"]")
		if !json.Valid([]byte(f.read("x"))) {
			c.limit = random.Pick(c.Source, "1M", "210")
			c.expect(1, nil, random.Pick(c.Source, "get", "delete"), random.Pick(c.Source, "$[0]", "[0]", "[]"))
		}
	}
}

// dotted returns the text of p as a later one in a list.
func dotted(p pathmodel.Path) string {
	if strings.ContainsAny(p.Text[:1], "./[") {
		return p.Text
	}
	return "." + p.Text
}

func TestWritingGivesWhatDecodingAndPackageQueryDo(t *testing.T) {
	f := newFolder(t)
	for seed := range uint64(testenv.Rounds(80)) {
		c := newTrial(f, random.New(seed), false)
		want, end := c.path.Set(c.decoded, json.Number("7"))
		status := map[pathmodel.Outcome]int{pathmodel.NotFound: 3, pathmodel.BadPath: 2}[end]
		got := c.expect(status, []any{want}, "set", c.path.Text, "7")
		if text, err := query.Set(c.text, c.path.Text, 7); err == nil && c.limit == "1M" && !bytes.Equal(text, []byte(got.stdout)) {
			t.Fatalf("set %s in %s prints %s, but query.Set gives %s", c.path.Text, c.text, got.stdout, text)
		}

		first, second := c.draw(true), c.draw(true)
		if want := pathmodel.Without(c.decoded, first, second); !reflect.DeepEqual(want, c.decoded) {
			c.expect(0, []any{want}, "delete", first.Text+","+dotted(second))
		}
	}
}

func TestHugeDocumentIsEditedLikeASmallOne(t *testing.T) {
	long := `"` + strings.Repeat("é", 300_000) + `"`
	document := func(element, last string) string {
		return "// mine\r\n{\r\n\t\"list\": [\r\n" + strings.Repeat("\t\t"+element+", // one\r\n", 30_000) + "\t],\r\n" + last + "}\r\n"
	}
	const element = `{"a": 1, "b": 2}`
	last := "\t\"long\": " + long + ",\r\n"
	newFolder(t, "x", document(element, last)).expect(
		use{"delete --relaxed --max-size 1k .list[].a,.long x", "", document(`{"b": 2}`, ""), 0, ""},
		use{"set --relaxed .list[].c 3 x", "", document(`{"a": 1, "b": 2, "c": 3}`, last), 0, ""},
		use{"set --relaxed .long 0 x", "", document(element, "\t\"long\": 0,\r\n"), 0, ""},
		use{"set --relaxed .new 0 x", "", document(element, last+"\t\"new\": 0,\r\n"), 0, ""},
		use{"delete .0", "[1,\r" + long + "]\r{}\r", "[" + long + "]\r{}\r", 0, "missing from 1 of 2"},
	)
}
