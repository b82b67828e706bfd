package main

import (
	"encoding/csv"
	stdjson "encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

const requests = `{"level":"info","status":200,"user":{"name":"Ada"},"tags":["a", "b"]}
{"level":"error","status":503,"user":{"name":"Zo\u00eb, Jr."},"tags":[]}
{"level":"error","status":4.04e2,"user":null}
`

func TestTable(t *testing.T) {
	newFolder(t, "log", requests).expect(
		use{"table .status,who=.user.name,.tags log", "", "status,who,tags\n200,Ada,\"[\"\"a\"\",\"\"b\"\"]\"\n503,\"Zoë, Jr.\",[]\n4.04e2,,\n", 0, ""},
		use{"table .level,.user.name --tsv --where @.status>500 log log", "", "level\tuser.name\nerror\tZoë, Jr.\nerror\tZoë, Jr.\n", 0, ""},
		use{"table .user.name --no-header", requests, "Ada\n\"Zoë, Jr.\"\n\"\"\n", 0, ""},
		use{`table .["a,b=c"],/d`, `{"a,b=c":true,"d":false}`, "\"[\"\"a,b=c\"\"]\",/d\ntrue,false\n", 0, ""},
		use{"table .status --where @.nope log", "", "status\n", 0, "no @.nope"},
		use{"table .a,.nope", `{"a":1}`, "a,nope\n1,\n", 0, ".nope is not found in 1 row"},
		use{"table .a", `[{"a":1}]`, "a\n\"\"\n", 3, "--from ."},
		use{"table .b,.c", `{"a":1}`, "b,c\n,\n", 3, ".c is not found"},
		use{"table .0,.1,.2 --no-header", `["",null]`, `"",,` + "\n", 0, ".2 is not found"},
		use{"table .a", "", "a\n", 0, "empty"},
		use{"table .a", "{\"a\":1}\n{\"a\":2,]\n", "a\n1\n", 1, "<stdin>:2:8:"},
		use{"table .a missing", "", "", 1, "missing"},
		use{"table .tags[] log", "", "", 2, "selects many values"},
		use{"table .a,,.b log", "", "", 2, "lacks its path"},
		use{"table $.a log", "", "", 2, "is JSONPath"},
	)
}

func TestTableFromAnArrayAndAsJSON(t *testing.T) {
	for _, padding := range []string{"", strings.Repeat(" ", 1<<20)} {
		export := `{"min":2,"data":[{"id":1.0,"u":{"n":"\u00e9"}},` + padding + "{\"id\":2,\"u\":{\n\"n\":null}},{\"id\":3}]}"
		newFolder(t).expect(
			use{"table .id,.u.n --from .data", export, "id,u.n\n1.0,é\n2,\n3,\n", 0, ""},
			use{"table .id --from .data --where @.id>=$.min", export, "id\n2\n3\n", 0, ""},
			use{"table .id --from $.data --where @.id<2", export, "id\n1.0\n", 0, ""},
			use{"table n=.u.n,.u --from .data --json", export, `{"n":"\u00e9","u":{"n":"\u00e9"}}` + "\n" + `{"n":null,"u":{"n":null}}` + "\n{}\n", 0, ""},
			use{"table .min --json", export, `{"min":2}` + "\n", 0, ""},
			use{"table .id --from .nope", export, "id\n", 3, ".nope is not found"},
			use{"table .nope --from .data --json", export, "{}\n{}\n{}\n", 3, "in 3 rows"},
			use{"table .id --from .min", export, "id\n", 1, "not an array"},
		)
	}
	newFolder(t).expect(
		use{"table .a --from .", "[]", "a\n", 0, ""},
		use{"table .a --json --tsv", "", "", 2, "prints no CSV"},
		use{"table .a,a=.b --json", "", "", 2, "two columns"},
	)
}

func TestTableKeepsASpreadsheetFromRunningText(t *testing.T) {
	const cells = `"=1+1" "+1" "-1" "@a" "\tb" "\rc" "\u003d2" -1 "a=1" "-1.50e3" "-1+2" "\ufeff=1" "\ufeff-1" "\ufeffa" "\uff41"`
	newFolder(t).expect(
		use{"table @x=.", cells, "'@x\n'=1+1\n'+1\n-1\n'@a\n'\tb\n\"'\rc\"\n'=2\n-1\na=1\n-1.50e3\n'-1+2\n'\ufeff=1\n'\ufeff-1\n\ufeffa\n\uff41\n", 0, ""},
		use{"table @x=. --verbatim", cells, "@x\n=1+1\n+1\n-1\n@a\n\tb\n\"\rc\"\n=2\n-1\na=1\n-1.50e3\n-1+2\n\ufeff=1\n\ufeff-1\n\ufeffa\n\uff41\n", 0, ""},
	)
}

func TestTableReadsBackThroughEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	parts := []string{`"`, ",", "\n", "\t", "\rx", `\`, "=", " ", "é", "😀", "a", "plain text of some length"}
	f := newFolder(t)
	var lines strings.Builder
	rows := make([][]string, 5000)
	for i := range rows {
		rows[i] = make([]string, 3)
		for range random.IntN(12) {
			rows[i][random.IntN(3)] += parts[random.IntN(len(parts))]
		}
		f.must(stdjson.NewEncoder(&lines).Encode(rows[i]))
	}
	for flag, separator := range map[string]rune{"": ',', "--tsv": '\t'} {
		r := csv.NewReader(strings.NewReader(f.run("table .0,.1,.2 --no-header --verbatim "+flag, lines.String()).stdout))
		r.Comma = separator
		if got, err := r.ReadAll(); err != nil || !reflect.DeepEqual(got, rows) {
			t.Errorf("with %q, %d rows come back different: %v", flag, len(got), err)
		}
	}
}
