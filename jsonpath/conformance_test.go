package jsonpath_test

import (
	stdjson "encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/jsonpath"
)

type complianceCase struct {
	Name, Selector string
	Invalid        bool `json:"invalid_selector"`
	Document       stdjson.RawMessage
	Result         []any
	Paths          []string `json:"result_paths"`
	// Where the order of members is open, each of these is right.
	Results      [][]any
	ResultsPaths [][]string `json:"results_paths"`
}

func TestComplianceSuite(t *testing.T) {
	var suite struct{ Tests []complianceCase }
	if err := stdjson.Unmarshal(testenv.Shared(t, "conformance/jsonpath/cts.json")[0].Data, &suite); err != nil {
		t.Fatal(err)
	}
	if len(suite.Tests) < 703 {
		t.Fatalf("only %d cases", len(suite.Tests))
	}
	for _, c := range suite.Tests {
		t.Run(c.Name, c.run)
	}
}

func (c complianceCase) run(t *testing.T) {
	path, err := jsonpath.Compile(c.Selector)
	if c.Invalid && errors.Is(err, json.ErrBadPath) {
		return
	}
	if c.Invalid || err != nil {
		t.Fatalf("Compile(%q) = %v; invalid: %v", c.Selector, err, c.Invalid)
	}
	doc, err := json.Parse(c.Document)
	if err != nil {
		t.Fatal(err)
	}
	root := doc.Root()
	values, paths, raws := []any{}, []string{}, []string(nil)
	for where, v := range path.Locate(root) {
		var value any
		if err := stdjson.Unmarshal(v.Raw(), &value); err != nil {
			t.Fatal(err)
		}
		values, paths, raws = append(values, value), append(paths, where), append(raws, string(v.Raw()))
	}
	var selected []string
	for v := range path.Select(root) {
		selected = append(selected, string(v.Raw()))
	}
	if !slices.Equal(selected, raws) {
		t.Errorf("Select gives %q, and Locate %q", selected, raws)
	}
	if c.Results == nil {
		c.Results, c.ResultsPaths = [][]any{c.Result}, [][]string{c.Paths}
	}
	for i := range c.Results {
		if reflect.DeepEqual(values, c.Results[i]) && slices.Equal(paths, c.ResultsPaths[i]) {
			return
		}
	}
	t.Errorf("%s in %s\n got %v at %q\nwant %v at %q", c.Selector, c.Document, values, paths, c.Results, c.ResultsPaths)
}
