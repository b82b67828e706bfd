package jsonpath_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// expand writes out a pattern in which <text> stands for n copies of text, and # in a copy for its number.
func expand(pattern string, n int) string {
	var out strings.Builder
	for pattern != "" {
		before, rest, _ := strings.Cut(pattern, "<")
		repeated, after, _ := strings.Cut(rest, ">")
		out.WriteString(before)
		for i := range n {
			out.WriteString(strings.ReplaceAll(repeated, "#", fmt.Sprint(i)))
		}
		pattern = after
	}
	return out.String()
}

func TestWorkGrowsLinearly(t *testing.T) {
	const small, large = 300, 1200
	twice := `$` + strings.Repeat(`[0,0]`, 30)
	inside := func(text string) string { return strings.Repeat("[", 30) + text + strings.Repeat("]", 30) }
	for _, c := range []struct {
		expr, document string
		fixed, each    int // There are fixed + each*n results.
	}{
		// Each candidate meets the same large value.
		{`$.c[?@==$.v]`, `{"v":{<"k#":1,>"z":1},"c":[<{},{"z":1},>0]}`, 0, 0},
		{`$.c[?$.v==@]`, `{"v":{<"z":2,>"z":1},"c":[<{"z":1},>0]}`, 0, 1},
		{`$.c[?@!=$.v]`, `{"v":[{<"k#":1,>"z":1}],"c":[<[{"z":1}],>0]}`, 1, 1},
		{`$.c[?@==$.v]`, `{"v":{"<é\n>":1},"c":[<{"z":1},>0]}`, 0, 0},
		{`$.c[?@==$.v]`, `{"v":["<é\n>"],"c":[<["é"],>0]}`, 0, 0},
		{`$.c[?@<$.v]`, `{"v":"<é\n>","c":[<"é",>0]}`, 0, 1},
		{`$.c[?@==$.v]`, `{"v":1.<0>,"c":[<1,>0]}`, 0, 1},
		{`$.c[?@<$.v]`, `{"v":1.<0>1,"c":[<1.0,>2]}`, 0, 1},
		{`$.c[?length(@)<$.v]`, `{"v":1e<0>1,"c":[<"a",>0]}`, 0, 1},
		{`$.c[?@==length($.v)]`, `{"v":"<é>","c":[<1,>0]}`, 0, 0},
		{`$.c[?@==1 && $.v==$.w]`, `{"v":[<1,>1],"w":[<1.0,>1],"c":[<1,>0]}`, 0, 1},
		{`$.c[?match(@,$.v)]`, `{"v":"<a>","c":[<"#",>0]}`, 0, 0},
		{`$.c[?search($.v,@)]`, `{"v":"<a>b","c":[<"b","c",>0]}`, 0, 1},
		{`$[?count($[*])==0]`, `[<0,>0]`, 0, 0},
		// The candidates lie inside each other.
		{`$..[?@==$]`, `<[>1<]>`, 0, 0},
		{`$..[?@==@.a]`, `<{"a":>1<}>`, 0, 0},
		{`$..[?@[0]==@[0]]`, `<[>1<]>`, 0, 1},
		{`$..[?length(value(@..x))==1]`, `<[>{"x":"<éé>"}<]>`, 0, 0},
		{`$..[?value(@..x)<value(@..y)]`, `<[>{"x":"<aa>","y":"<aa>b"}<]>`, 0, 1},
		{`$..[?value(@..x)>value(@..y)]`, `<[>{"x":<11>2,"y":<11>1}<]>`, 0, 1},
		{`$..[?search(value(@..x),'b')]`, `<[>{"x":"<aa>"}<]>`, 0, 0},
		{`$..[?@..y]`, `<[>{"x":1}<,[]]>`, 0, 0},
		{`$..[?count(@..x)==1 && @.x]`, `<[>{"x":1}<,[]]>`, 1, 0},
		{`$..[?value(@..*..x)==2]`, `<[>{"x":1}<,[]]>`, 0, 0},
		// A segment reaches the same container many times.
		{`$..*..*..y`, `<[>{"x":1}<,[]]>`, 0, 0},
		{`$..*..x`, `<[>{"x":1}<,[]]>`, 0, 1},
		{`$..*..[?@==1]`, `<[>[<0,>1]<]>`, 0, 1},
		{twice + `[*].x`, inside(`[<0,>0]`), 0, 0},
		{twice + `[::-1].x`, inside(`[<0,>0]`), 0, 0},
		{twice + `.x`, inside(`{<"k#":1,>"z":1}`), 0, 0},
		{twice + `[?length(@)==1]`, inside(`["<é>"]`), 0, 0},
		{`$[?count(@` + twice[1:] + `[*])==0]`, "[" + inside(`[<0,>0]`) + "]", 0, 0},
		{`$[<0,>0][?@==1]`, `[[<0,>1]]`, 1, 1},
	} {
		var work [2]int
		for i, n := range []int{small, large} {
			expr := c.expr
			if strings.HasPrefix(expr, "$[<") {
				expr = expand(expr, n)
			}
			var count int
			count, work[i] = compile(t, expr).Work(parse(t, expand(c.document, n)))
			if want := c.fixed + c.each*n; count != want {
				t.Errorf("%s in %s has %d results for n = %d, want %d", c.expr, c.document, count, n, want)
			}
		}
		if work[0] < small || work[1] > work[0]*large/small*3/2 {
			t.Errorf("%s in %s: the work grows from %d to %d", c.expr, c.document, work[0], work[1])
		}
	}
}

func TestRecordedResultsKeepTheirOrderAndPaths(t *testing.T) {
	const copies = 60
	all, repeated := compile(t, `$[0]..*`), compile(t, `$[`+strings.Repeat("0,", copies-1)+`0]..*`)
	s := random.New(3)
	for range testenv.Rounds(100) {
		root := parse(t, `[[[[1]],`+s.JSON(3)+`]]`)
		var want, got []string
		for where, v := range all.Locate(root) {
			want = append(want, where+string(v.Raw()))
		}
		stop := (copies-1)*len(want) + s.IntN(len(want)) + 1
		for where, v := range repeated.Locate(root) {
			if got = append(got, where+string(v.Raw())); len(got) == stop {
				break
			}
		}
		if !slices.Equal(got, slices.Repeat(want, copies)[:stop]) ||
			!slices.Equal(rawResults(repeated, root), slices.Repeat(rawResults(all, root), copies)) {
			t.Fatalf("the results differ between the copies in %s", root.Raw())
		}
	}
}

func TestContainersAreEqualWhateverTheirSpelling(t *testing.T) {
	// The values in a row are equal, and differ from those in every other row.
	rows := [][]string{
		{`1`, `1.<0>`, `0.<0>1e201`, `10e-1`}, {`-1`}, {`10`, `1e1`}, {`0`, `-0.<0>`}, {`1.5`, `15e-1`}, {`1.<0>1`}, {`1.<0>2`},
		{`"1"`, `"\u0031"`}, {`"<a>"`, `"<\u0061>"`}, {`"<a>b"`}, {`""`}, {`true`}, {`false`}, {`null`},
		{`[]`, `[< >]`}, {`{}`, `{< >}`}, {`[[],1]`}, {`[[1]]`, `[[< >1.0]]`}, {`[<1,>1]`, `[<1.0,>1]`}, {`[<1,>2]`},
		{`{"a":1,"b":2}`, `{"b":2<,"a":3>,"\u0061":1}`}, {`{"a":2,"b":1}`}, {`{"ab":""}`}, {`{"a":"b"}`},
	}
	var values []string
	var rowOf []int
	for i, row := range rows {
		for _, v := range row {
			values, rowOf = append(values, `[`+expand(v, 200)+`]`), append(rowOf, i)
		}
	}
	root := parse(t, `[`+strings.Join(values, ",")+`]`)
	for i := range values {
		var want []string
		for j, other := range values {
			if rowOf[i] == rowOf[j] {
				want = append(want, other)
			}
		}
		if got := rawResults(compile(t, fmt.Sprintf(`$[?@==$[%d]]`, i)), root); !slices.Equal(got, want) {
			t.Errorf("%.40s equals %.40q, want %.40q", values[i], got, want)
		}
	}
}
