package scan_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/scan"
)

func TestCursorListsChildrenUpToAFault(t *testing.T) {
	for text, want := range map[string]string{
		`[]`: "2", `{ } `: "3", `[ 1 , [2] ]`: "1 [2] 11", `{"a" : 1,"\n":{}}`: `"a"=1 "\n"={} 17`,
		`[`: "-1", `[1`: "1 -1", `[1,]`: "1 -1", `[1}`: "1 -1", `[1 2]`: "1 -1", `{1}`: "-1", `{"a"1}`: "-1", `{"a":1,}`: `"a"=1 -1`, `{"\x":1}`: "-1",
	} {
		data, got := []byte(text), ""
		c := scan.Children(data, 0)
		for c.More() {
			end := scan.Value(data, c.Value, 10)
			if end > 0 && data[0] == '{' {
				got += string(c.Name()) + "="
			}
			if end > 0 {
				got += text[c.Value:end] + " "
			}
			c.Next(end)
		}
		got += fmt.Sprint(c.End())
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestNestingAgreesWithASliceOfClosers(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var n scan.Nesting
	n.Reset()
	closers := "\x00"
	for range 200 {
		for depth := random.IntN(300); n.Depth() != depth; {
			if opener := "[{"[random.IntN(2)]; n.Depth() < depth {
				n.Push(opener)
				closers += string(scan.CloserOf(opener))
			} else {
				n.Pop()
				closers = closers[:len(closers)-1]
			}
			if n.Depth() != len(closers)-1 || !strings.HasSuffix(closers, string(n.Closer())) {
				t.Fatalf("depth %d and closer %q for %q", n.Depth(), n.Closer(), closers)
			}
		}
	}
}
