package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/path"
)

type column struct {
	header, path string
	isSeen       atomic.Bool // a record has had it
}

func (c *command) table() error {
	list, err := c.takePath("the list of COLUMNS", "it is written as .time,.level,user=.user.name")
	if err != nil {
		return err
	}
	columns := splitColumns(list)
	p, headers, err := c.tablePlan(columns)
	if err != nil {
		return err
	}
	j, needsHeader := c.newJob(p, c.printer, nil), !c.noHeader && !c.asJSON
	err = j.run(func(r *input.Reader) error {
		if needsHeader { // only now, so that a file that cannot be opened gives no output
			needsHeader = false
			if err := c.newTable(c.printer).Header(headers); err != nil {
				return err
			}
		}
		return j.read(r)
	})
	if err != nil {
		return err
	}
	if c.from != "" && j.records > 0 {
		if err := c.judge(j, c.from); err != nil {
			return err
		}
	}
	return c.judgeColumns(j, columns)
}

func (c *command) tablePlan(columns []*column) (p plan, headers []string, err error) {
	if c.asJSON && (c.tsv || c.noHeader || c.verbatim) {
		return p, nil, usagef("--json prints no CSV, so it takes none of --tsv, --no-header and --verbatim")
	}
	if c.from != "" {
		p, err = c.elementsAt(c.from)
		if err != nil {
			return p, nil, err
		}
	}
	p.filter, p.paths = c.filter, nil
	for _, col := range columns {
		steps, err := columnSteps(col.path)
		if err != nil {
			return p, nil, err
		}
		if c.asJSON && slices.Contains(headers, col.header) {
			return p, nil, usagef("two columns are called %q, but the names of an object must differ; name one, as in other=%s", col.header, col.path)
		}
		p.paths, headers = append(p.paths, steps), append(headers, col.header)
	}
	p.newAction = func(j *job) action {
		if c.asJSON {
			return rowAction(j, output.NewObjects(j.printer, headers).Row, columns)
		}
		return rowAction(j, c.newTable(j.printer).Row, columns)
	}
	return p, headers, nil
}

func (c *command) newTable(p *output.Printer) *output.Table {
	if c.tsv {
		return output.NewTable(p, '\t', c.verbatim)
	}
	return output.NewTable(p, ',', c.verbatim)
}

func rowAction(j *job, printRow func(values [][]byte) error, columns []*column) action {
	return action{picked: func(values [][]byte) (bool, error) {
		for i, value := range values {
			if value == nil {
				continue
			}
			if _, err := j.first(&columns[i].isSeen); err != nil {
				return false, err
			}
		}
		return true, printRow(values)
	}}
}

// judgeColumns names those that no row has, since they may be misspelt. It fails if that is all of them.
func (c *command) judgeColumns(j *job, columns []*column) error {
	empty := slices.DeleteFunc(slices.Clone(columns), func(col *column) bool { return col.isSeen.Load() || j.items == 0 })
	for i, col := range empty {
		hint := hintAtPath(col.path)
		if j.hadArray && c.from == "" {
			hint = "for a row for each element of an array, give --from ."
		}
		message := fmt.Sprintf("%s is not found in %s, so its column is empty; %s", col.path, count(j.items, "row"), hint)
		if i == len(columns)-1 {
			return notFoundError(message)
		}
		c.notef("%s", message)
	}
	return nil
}

// quotedName is the pattern of a step such as ["odd.key"].
const quotedName = `\["(?:\\.|[^"\\])*"\]`

// splitColumns reads a list such as .time,user=.user.name. Commas and equals signs in a ["name"] belong to it.
func splitColumns(list string) (columns []*column) {
	item := regexp.MustCompile(`^(?:` + quotedName + `|[^,])*`)
	// A name ends at the first equals sign that a path follows. If it cannot be a path itself, any will do.
	named := regexp.MustCompile(`(?s)^([^/\[](?:[^\[]|\[[^"])*?)=\s*([./\[].*)$|^([^./\[][^=\[]*)=(.*)$`)
	for more := true; more; {
		text := item.FindString(list)
		list, more = strings.CutPrefix(list[len(text):], ",")
		text = strings.Trim(text, " \n")
		if parts := named.FindStringSubmatch(text); parts != nil {
			columns = append(columns, &column{header: strings.TrimRight(parts[1]+parts[3], " "), path: strings.TrimLeft(parts[2]+parts[4], " ")})
		} else {
			columns = append(columns, &column{header: strings.TrimPrefix(text, "."), path: text})
		}
	}
	return columns
}

func columnSteps(where string) ([]path.Step, error) {
	switch {
	case where == "", strings.HasPrefix(where, "=."):
		return nil, usagef("a column lacks its path or its name; COLUMNS is written as .time,.level,user=.user.name")
	case path.IsJSONPath(where):
		return nil, usagef("the column %s is JSONPath, but a cell takes one value; write a path such as .user.name", where)
	}
	steps, err := parseSteps(where)
	if hasFork(steps) {
		return nil, usagef("%s selects many values by its []; for a row for each element of an array, give its PATH to --from", where)
	}
	return steps, err
}
