package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/jsonpath"
	"github.com/briskjson/json/query"
)

// A visitor is decoded by a codec that calls it, which is how a test gets a Value outside a Document.
type visitor func(brisk.Value)

var visiting = brisk.New(brisk.Config{Codecs: []brisk.Codec{brisk.TypeCodec[visitor]{
	Decode: func(src brisk.Value, visit *visitor) error { (*visit)(src); return nil },
}}})

// eachView calls visit with the valid text as the root of a Document, and as a codec sees it.
func (c fuzzCase) eachView(visit visitor) {
	doc, err := brisk.Parse(c.data)
	if err = errors.Join(err, visiting.Unmarshal(c.data, &visit)); err != nil {
		c.Fatalf("%s: %v", label(c.text), err)
	}
	visit(doc.Root())
}

func FuzzDocument(f *testing.F) {
	var reused brisk.Document
	fuzz(f, fuzzTexts(), func(c fuzzCase) {
		err := json.Unmarshal(c.data, new(json.RawMessage))
		c.sameError("Reset", reused.Reset(c.data), err)
		if err != nil {
			c.sameError("ResetReader", reused.ResetReader(c.reader()), err)
			return
		}
		root := parseModel(c.text)
		c.checkValue(reused.Root(), root)
		c.eachView(func(v brisk.Value) { c.checkValue(v, root) })
	})
}

func (c fuzzCase) checkValue(v brisk.Value, want *node) {
	if string(v.Raw()) != want.raw || v.Len() != len(want.children) {
		c.Fatalf("in %s: %q with %d children, want %q", label(c.text), v.Raw(), v.Len(), want.raw)
	}
	var names []string
	var children []brisk.Value
	for i, element := range v.Elements() {
		names, children = append(names, want.names[i]), append(children, element)
	}
	for name, member := range v.Members() {
		names, children = append(names, string(name)), append(children, member)
	}
	if !slices.Equal(names, want.names) {
		c.Fatalf("%q has the names %q", want.raw, names)
	}
	for i, child := range children {
		c.checkValue(child, want.children[i])
	}
	if len(children) > 0 {
		i := c.IntN(len(children))
		found := v.Index(i)
		if want.raw[0] == '{' {
			found = v.Field(names[i])
		}
		if string(found.Raw()) != want.child(names[i]).raw {
			c.Fatalf("%q in %q is %q", names[i], want.raw, found.Raw())
		}
	} else if want.raw != "null" {
		checkScalar(c, want.raw, v.Text)
		checkScalar(c, want.raw, v.Bool)
		checkScalar(c, want.raw, v.Int64)
		checkScalar(c, want.raw, v.Uint64)
		checkScalar(c, want.raw, v.Float64)
	}
}

func checkScalar[T any](c fuzzCase, raw string, read func() (T, error)) {
	var want T
	wantErr := json.Unmarshal([]byte(raw), &want)
	if got, err := read(); (err == nil) != (wantErr == nil) || err == nil && !same(reflect.ValueOf(got), reflect.ValueOf(want), 0) {
		c.Fatalf("%q as %T: %v, %v, want %v, %v", raw, want, got, err, want, wantErr)
	}
}

// fuzzLookups is fuzz for targets that take an expression too.
func fuzzLookups(f *testing.F, expressions []string, check func(c fuzzCase, expression string)) {
	const short = `{"a":[1,{"b\n":"c","k":2.50},[],"x\\\"]"],"":{"0":null,"a/~":true},"k":-1e2}`
	for i, expression := range thinned(expressions) {
		for k, text := range []string{short, `{"u":[` + rep(short+", ", 4) + `0],` + short[1:] + padding, `[` + rep(short+",", 3) + `{"a":1,"a":[2]}]`} {
			f.Add([]byte(text), expression, uint64(i+k))
		}
	}
	run := fuzzer(f)
	f.Fuzz(func(t *testing.T, data []byte, expression string, seed uint64) {
		run(t, data, seed, func(c fuzzCase) { check(c, expression) })
	})
}

func FuzzPaths(f *testing.F) {
	paths := []string{"", ".", "a", "k", "a.1.k", `.a[1]["b\n"]`, `[""].0`, "//a~1~0", "/a/3", "/a/-", "a.4", "u.3.a.2", "2.a.0", "3.a", "a..b", "[01]", "x.y", "$.a"}
	fuzzLookups(f, paths, func(c fuzzCase, path string) {
		raw, rawErr := query.Raw(c.data, path)
		many, manyErr := query.Many(c.data, "a.0", path, "1")
		var found json.RawMessage
		d := brisk.NewDecoderBuffer(c.reader(), c.buffer())
		findErr := d.Find(path)
		if findErr == nil {
			findErr = d.Decode(&found)
		}
		set, setErr := query.Set(c.data, path, 77)
		deleted, deleteErr := query.Delete(c.data, path)
		results := append([][]byte{raw, found, set, deleted}, many...)
		_ = query.Each(c.data, path, func(element []byte) error { results = append(results, element); return nil })
		for _, result := range results {
			if result != nil && !json.Valid(result) {
				c.Fatalf("%q in %s gives the invalid %q", path, label(c.text), result)
			}
		}
		if !json.Valid(c.data) {
			if setErr == nil || deleteErr == nil {
				c.Fatalf("the invalid %s was edited", label(c.text))
			}
			return
		}

		root := parseModel(c.text)
		want, wellFormed := root.follow(path)
		check := func(call string, got []byte, err error, want *node) {
			switch {
			case !wellFormed && errors.Is(err, brisk.ErrBadPath):
			case wellFormed && want == nil && errors.Is(err, brisk.ErrNotFound):
			case wellFormed && want != nil && err == nil && string(got) == want.raw:
			default:
				c.Fatalf("%s of %q in %s: %q, %v, want %v, well-formed: %t", call, path, label(c.text), got, err, want, wellFormed)
			}
		}
		check("Raw", raw, rawErr, want)
		first, _ := root.reversed().follow(path)
		check("Find", found, findErr, first)
		c.eachView(func(v brisk.Value) {
			got, err := v.At(path).MarshalJSON()
			check("At", got, err, want)
		})
		if (manyErr == nil) != wellFormed || wellFormed && !bytes.Equal(many[1], raw) {
			c.Fatalf("Many of %q in %s: %q, %v", path, label(c.text), many, manyErr)
		}
		if want == nil || !wellFormed || root.hasDuplicateNames() {
			return
		}
		if want.raw != "null" {
			checkScalar(c, want.raw, func() (string, error) { return query.Get[string](c.data, path) })
			checkScalar(c, want.raw, func() (float64, error) { return query.Get[float64](c.data, path) })
			checkScalar(c, want.raw, func() (int8, error) { return query.Get[int8](c.data, path) })
		}
		if string(set) != c.text[:want.start]+"77"+c.text[want.start+len(want.raw):] {
			c.Fatalf("Set of %q in %s: %q, %v", path, label(c.text), set, setErr)
		}
		if want != root && (deleteErr != nil || parseModel(string(deleted)).size() != root.size()-want.size()) {
			c.Fatalf("Delete of %q in %s: %q, %v", path, label(c.text), deleted, deleteErr)
		}
	})
}

// FuzzJSONPath has no second implementation to compare with. It checks that the results do not depend on
// the layout of the text or on the kind of Value, and that each normalized path leads to its value.
func FuzzJSONPath(f *testing.F) {
	expressions := []string{
		`$`, `$..*`, `$.a[1]['b\n']`, `$.*[-1,0,::-2]`, `$..[1:3]`, `$..[?@.k>2 && !(@.x||@.k==$.k)]`, `$..[?length(@)==count($.a[*])]`,
		`$..[?match(@,'[a-z]\\p{L}*|.{1,3}')]`, `$..[?search(@,$.a[3])]`, `$[?value(@..k)<=25e-1]`, `$..[?@==$[0]]["\u006b"]`,
	}
	fuzzLookups(f, expressions, func(c fuzzCase, expression string) {
		path, err := jsonpath.Compile(expression)
		if err != nil && !errors.Is(err, brisk.ErrBadPath) {
			c.Fatalf("Compile(%q): %v", expression, err)
		}
		// By its definition, each of these multiplies a query's work by up to the document's size.
		factors := strings.Count(expression, "..") + strings.Count(expression, ",")/2
		if err != nil || factors > 3 || len(c.data) > 1000 || !json.Valid(c.data) {
			return
		}
		var spaced bytes.Buffer
		_ = json.Indent(&spaced, bytes.TrimSpace(c.data), "", " ") // it is valid
		doc, err := brisk.Parse(spaced.Bytes())
		if err != nil {
			c.Fatal(err)
		}
		wantPlaces, _ := located(path, doc.Root())
		isUnambiguous := !parseModel(c.text).hasDuplicateNames()
		c.eachView(func(root brisk.Value) {
			places, values := located(path, root)
			if !slices.Equal(places, wantPlaces) || !slices.Equal(selected(path, root), values) {
				c.Fatalf("%q in %s: Locate %q, %q; Select %q; with other blanks %q", expression, label(c.text), places, values, selected(path, root), wantPlaces)
			}
			for i, place := range places {
				normal, err := jsonpath.Compile(place)
				if err != nil || isUnambiguous && !slices.Equal(selected(normal, root), values[i:i+1]) {
					c.Fatalf("%q in %s: %q does not lead to %q (%v)", expression, label(c.text), place, values[i], err)
				}
			}
		})
	})
}

const mostSelected = 100

func located(path *jsonpath.Path, root brisk.Value) (places, values []string) {
	for place, v := range path.Locate(root) {
		if places, values = append(places, place), append(values, string(v.Raw())); len(values) == mostSelected {
			break
		}
	}
	return places, values
}

func selected(path *jsonpath.Path, root brisk.Value) (values []string) {
	for v := range path.Select(root) {
		if values = append(values, string(v.Raw())); len(values) == mostSelected {
			break
		}
	}
	return values
}
