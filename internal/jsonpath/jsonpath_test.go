package jsonpath_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func parse(t *testing.T, text string) json.Value {
	t.Helper()
	doc, err := json.New(json.Config{MaxDepth: 100_000}).Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Root()
}

func compile(t *testing.T, expr string) *jsonpath.Path {
	t.Helper()
	path, err := jsonpath.Compile(expr)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func rawResults(path *jsonpath.Path, root json.Value) (raws []string) {
	for v := range path.Select(root) {
		raws = append(raws, string(v.Raw()))
	}
	return raws
}

func TestChoicesThatTheRFCLeavesOpen(t *testing.T) {
	for _, c := range []struct{ expr, document, want string }{
		{`$.a`, `{"a":1,"a":2}`, `2`},
		{`$.*`, `{"b":1,"a":2,"b":3}`, `1 2 3`},
		{`$[?@==$[0]]`, `[{"a":1},{"a":1,"a":2},{"a":2,"a":1}]`, `{"a":1} {"a":2,"a":1}`},
		{`$[?@==9007199254740993]`, `[9007199254740992,9007199254740993,9007199254740993.0]`, `9007199254740993 9007199254740993.0`},
		{`$[?@>1e400]`, `[1e399,1e400,1e401,-1e401]`, `1e401`},
		{`$[?length(@)==2.0]`, `["é😀","ab","\ud83d\ude00"]`, `"é😀" "ab"`},
		{`$.s[?match(@,$.p)]`, `{"p":"a{1001}","s":["a"]}`, ``},
		{`$[?match(@.s,@.p)].s`, `[{"p":"a","s":"a"},{"p":"b","s":"a"},{"p":"b","s":"b"}]`, `"a" "b"`},
		{`$[?match(@.s,@.p)]`, `[{"p":1,"s":"1"}]`, ``},
		{`$[4294967296,-4294967297]`, `[1]`, ``},
	} {
		if got := strings.Join(rawResults(compile(t, c.expr), parse(t, c.document)), " "); got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.expr, c.document, got, c.want)
		}
	}
}

func TestNumbersCompareAsRationals(t *testing.T) {
	s := random.New(1)
	draw := func() (string, *big.Rat) {
		text := random.Pick(s, "", "-") + random.Pick(s, "0", "1", "10", "12", "120", "18446744073709551616") +
			random.Pick(s, "", ".0", ".01", ".012", ".12", ".2", ".20") + random.Pick(s, "", "e0", "e1", "E-1", "e+02", "e-2")
		value, _ := new(big.Rat).SetString(text)
		return text, value
	}
	order := compile(t, `$[?@[0]<@[1], ?@[0]<=@[1], ?@[0]==@[1], ?@[0]==@[1], ?@[0]>@[1]]`)
	for range testenv.Rounds(20000) {
		a, x := draw()
		b, y := draw()
		if got, want := len(rawResults(order, parse(t, "[["+a+","+b+"]]"))), [...]int{2, 3, 1}[x.Cmp(y)+1]; got != want {
			t.Fatalf("%s and %s pass %d tests, want %d", a, b, got, want)
		}
	}
}

func TestPatternsAreIRegexps(t *testing.T) {
	path := compile(t, `$[?match(@[1],@[0])]`)
	for _, c := range []struct {
		pattern, subject string
		want             bool
	}{
		{`a|b`, "ab", false}, {`(a|b)+`, "ab", true}, {``, "", true}, {`a|`, "", true}, {`a`, "a\n", false},
		{`.`, "\r", false}, {`[^a]`, "\n", true}, {`\n\t`, "\n\t", true}, {`a{02}`, "aa", true}, {`a{1,}`, "aa", true},
		{`a{1,2}`, "aaa", false}, {`[-a]`, "-", true}, {`[a-]`, "-", true}, {`[--]`, "-", true}, {`[a-c]`, "b", true},
		{`[$^.]+`, "$^.", true}, {`[\p{Nd}x]+`, "٣x", true}, {`\P{L}`, "1", true}, {`\p{Cn}`, "\U000E0FFF", true},
		// Package regexp would accept these.
		{`\d`, "1", false}, {`(?i)a`, "a", false}, {`a*?`, "a", false}, {`[[:alpha:]]`, "a", false}, {`\pL`, "a", false},
		{`\p{Latin}`, "a", false}, {`a{`, "a{", false}, {`a{,1}`, "a{,1}", false}, {`]`, "]", false}, {`[]a]`, "a", false},
		{`[a-c-e]`, "a", false}, {`a)(`, "a", false}, {`\x61`, "a", false},
		// These are ill-formed by any standard.
		{`(a`, "a", false}, {`[a`, "a", false}, {`a\`, "a", false}, {`[c-a]`, "b", false}, {`a{2,1}`, "a", false}, {`*`, "", false},
	} {
		document, err := json.Marshal([][]string{{c.pattern, c.subject}})
		if err != nil {
			t.Fatal(err)
		}
		if got := len(rawResults(path, parse(t, string(document)))) == 1; got != c.want {
			t.Errorf("match(%q, %q) = %v", c.subject, c.pattern, got)
		}
	}
}

func TestErrorsGiveTheOffset(t *testing.T) {
	for expr, offset := range map[string]int{
		``: 0, `a.b`: 0, `$.a.`: 4, `$.0`: 2, `$[1`: 3, `$[01]`: 2, `$['a]`: 2, `$['\x']`: 3, `$ x`: 1, "$.\xff": 2,
		`$[?@.*==1]`: 3, `$[?1]`: 3, `$[?size(@)==1]`: 3, `$[?count(1)==1]`: 9, `$[?@==-]`: 6, `$[?(@]`: 5,
		`$[?match(@,'a{1001}')]`: 11,
	} {
		_, err := jsonpath.Compile(expr)
		if !errors.Is(err, json.ErrBadPath) || !strings.Contains(err.Error(), fmt.Sprintf("at offset %d:", offset)) {
			t.Errorf("Compile(%q) = %v, want offset %d", expr, err, offset)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	for _, pair := range [][2]string{{"(", ")"}, {"!(", ")"}, {"@[?", "]"}, {"$[?", "]"}} {
		nested := func(n int) string { return "$[?" + strings.Repeat(pair[0], n) + "@" + strings.Repeat(pair[1], n) + "]" }
		compile(t, nested(99))
		for _, n := range []int{100, 200_000} {
			if _, err := jsonpath.Compile(nested(n)); !errors.Is(err, json.ErrLimit) {
				t.Errorf("%d times %q is not refused for its depth", n, pair[0])
			}
		}
	}
	if _, err := jsonpath.Compile("$[?" + strings.Repeat("length(", 200_000)); !errors.Is(err, json.ErrLimit) {
		t.Error("nested calls are not refused for their depth")
	}
}

func TestNoQueryLeadsIntoAHiddenMember(t *testing.T) {
	var padding strings.Builder
	for i := range 100 {
		fmt.Fprintf(&padding, `"k%d":0,`, i)
	}
	for _, others := range []string{"", padding.String()} {
		root := parse(t, `[{`+others+`"a":{"b":1},"r":"user","\u0061":{"b":2},"r":"admin"}]`)
		for query, want := range map[string]string{
			`$..b`: `2`, `$[0].*.b`: `2`, `$[0][?@.b].b`: `2`, `$[?@..[?@==1]].r`: ``, `$[?@[?@=="user"]].r`: ``,
			`$[?count(@.*)==length(@)].r`: `"admin"`, `$[0][?@>""]`: `"user" "admin"`,
		} {
			if got := strings.Join(rawResults(compile(t, query), root), " "); got != want {
				t.Errorf("%s selects %s, want %s", query, got, want)
			}
		}
	}
}

func TestRepeatedDescentsAgreeWithSingleOnes(t *testing.T) {
	all, twice := compile(t, `$..*`), compile(t, `$..*..*`)
	firsts := compile(t, `$..[0]`)
	s, unique := random.New(2), json.New(json.Config{RejectDuplicateNames: true})
	for range testenv.Rounds(300) {
		text := s.JSON(2)
		for range s.IntN(40) { // deep enough for results to be remembered
			text = fmt.Sprintf(random.Pick(s, `[%s]`, `{"":%s}`, `{"":%s}`, `{"":%s,"a":[1]}`, `{"a":[[]],"":%s}`), text)
		}
		if !unique.Valid([]byte(text)) { // A first descent lists hidden members, which a second one does not enter.
			continue
		}
		root := parse(t, text)
		var again, some, one, three []string
		for v := range all.Select(root) {
			again = append(again, rawResults(all, v)...)
			n, raw := len(rawResults(firsts, v)), string(v.Raw())
			if n > 0 {
				some = append(some, raw)
			}
			if n == 1 {
				one = append(one, raw)
			}
			if n == 3 {
				three = append(three, raw)
			}
		}
		for path, want := range map[*jsonpath.Path][]string{
			twice: again, compile(t, `$..[?@..[0]]`): some,
			compile(t, `$..[?value(@..[0])!=$.nothing]`): one, compile(t, `$..[?count(@..[0])==3]`): three,
		} {
			if got := rawResults(path, root); !slices.Equal(got, want) {
				t.Fatalf("in %s\n got %q\nwant %q", root.Raw(), got, want)
			}
		}
	}
}

func TestIterationStopsWhenAsked(t *testing.T) {
	root := parse(t, `{"a":[1,[2,3],{"a":4}],"b":{"c":[5]}}`)
	for _, expr := range []string{`$`, `$..*`, `$..[0,'a',::-1,?@]`, `$..*..*`} {
		path := compile(t, expr)
		for stop := range rawResults(path, root) {
			selected, located := 0, 0
			path.Select(root)(func(json.Value) bool { selected++; return selected <= stop })
			path.Locate(root)(func(string, json.Value) bool { located++; return located <= stop })
			if selected != stop+1 || located != stop+1 {
				t.Errorf("%s yields %d and %d times, want %d", expr, selected, located, stop+1)
			}
		}
	}
}

func TestMissingRootHasNoValues(t *testing.T) {
	if got := rawResults(compile(t, `$`), json.Value{}); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestNormalizedPathsLeadBack(t *testing.T) {
	all := compile(t, `$..*`)
	root := parse(t, `{"\u0000\u001f\u007f":{"'\"\\/":[{"\b\f\n\r\t":{"é😀":{"":1}}}]}}`)
	for where, v := range all.Locate(root) {
		if got := rawResults(compile(t, where), root); !slices.Equal(got, []string{string(v.Raw())}) {
			t.Errorf("%s selects %q, want %s", where, got, v.Raw())
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`$..a[1:-1:2,'b',?@.c>=1e2&&!(match(@.d,"[a-c]\\p{L}{1,2}")||count($.*)==length(value(@..e)))]`)
	f.Fuzz(func(t *testing.T, expr string) {
		for end := range min(len(expr), 200) + 1 {
			path, err := jsonpath.Compile(expr[:end])
			if err == nil {
				rawResults(path, parse(t, `{"a":[1,{"c":200,"d":"ab"},[null]]}`))
			} else if !errors.Is(err, json.ErrBadPath) {
				t.Fatal(err)
			}
		}
	})
}
