package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/pathmodel"
	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/jsonpath"
	"github.com/briskjson/json/query"
)

// eachPathDocument runs test under each kernel on documents with repeated and escaped names, and their decoded values.
func eachPathDocument(t *testing.T, test func(t *testing.T, s random.Source, text []byte, whole any)) {
	s := random.New(22) // Each kernel gets other documents.
	testenv.EachKernel(t, func(t *testing.T) {
		for range testenv.Rounds(800) {
			text := pathmodel.Document(s)
			whole, err := pathmodel.Decode(text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			test(t, s, text, whole)
		}
	})
}

func hasValue(text []byte, want any) bool {
	got, err := pathmodel.Decode(text)
	return err == nil && reflect.DeepEqual(got, want)
}

// pathLookups are the ways to get the text at one path from a whole document.
var pathLookups = map[string]func(text []byte, path string) ([]byte, error){
	"query.Raw": query.Raw,
	"query.Get": func(text []byte, path string) ([]byte, error) { return query.Get[json.RawMessage](text, path) },
	"query.Many": func(text []byte, path string) ([]byte, error) {
		values, err := query.Many(text, "a", path, "0.b", `["0"].a`, path)
		if err != nil {
			return nil, err
		} else if values[4] == nil {
			return nil, json.ErrNotFound
		}
		return values[4], nil
	},
	"Value.At": func(text []byte, path string) ([]byte, error) {
		doc, err := json.Parse(text)
		if err != nil {
			return nil, err
		}
		return doc.Root().At(path).MarshalJSON()
	},
	"Value.At in a codec": func(text []byte, path string) (found []byte, err error) {
		visitor := &valueVisitor{func(v json.Value) { found, err = v.At(path).MarshalJSON() }}
		if err := valueVisiting.Unmarshal(text, visitor); err != nil {
			return nil, err
		}
		return found, err
	},
	"edit.Doc.Get": func(text []byte, path string) ([]byte, error) {
		doc, err := edit.Open(text)
		if err != nil {
			return nil, err
		}
		v, err := doc.Get(path)
		return v.Raw(), err
	},
}

func TestLookupsFindWhatDecodingFinds(t *testing.T) {
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		want, found := p.Find(whole)
		for name, lookUp := range pathLookups {
			if got, err := lookUp(text, p.Text); found && !hasValue(got, want) || errors.Is(err, json.ErrNotFound) == found {
				t.Fatalf("%s of %q in %s gives %s, %v; want %v, found: %t", name, p.Text, text, got, err, want, found)
			}
		}
		compiled, err := jsonpath.Compile(p.JSONPath(whole))
		if err != nil {
			t.Fatal(err)
		}
		selected := slices.Collect(compiled.Select(rootOf(t, new(json.API), string(text))))
		if found != (len(selected) == 1) || found && !hasValue(selected[0].Raw(), want) {
			t.Fatalf("%s in %s selects %d values; want %v, found: %t", p.JSONPath(whole), text, len(selected), want, found)
		}
		if array, ok := want.([]any); ok {
			got := []any{}
			err := query.Each(text, p.Text, func(element []byte) error {
				v, err := pathmodel.Decode(element)
				got = append(got, v)
				return err
			})
			if err != nil || !reflect.DeepEqual(got, array) {
				t.Fatalf("query.Each of %q in %s gives %v, %v", p.Text, text, got, err)
			}
		}
	})
}

func TestLookupsAndWritesRefuseWhatDecodingRefuses(t *testing.T) {
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		text = pathmodel.Damaged(s, text)
		_, want := pathmodel.Decode(text)
		if want == nil {
			return
		}
		errs := map[string]error{"query.Each": query.Each(text, p.Text, func([]byte) error { return errors.New("called") })}
		for name, lookUp := range pathLookups {
			_, errs[name] = lookUp(text, p.Text)
		}
		_, errs["edit.Equal"] = edit.Equal([]byte("0"), text)
		_, errs["edit.MergeDiff"] = edit.MergeDiff(text, []byte("0"))
		_, errs["edit.Patch"] = edit.Patch(text, []byte("[]"))
		_, errs["query.Set"] = query.Set(text, p.Text, 1)
		if len(p.Steps) > 0 {
			_, errs["query.Delete"] = query.Delete(text, p.Text)
		}
		for name, err := range errs {
			if err == nil || err.Error() != want.Error() {
				t.Fatalf("%s of %q in %s gives %v, want %v", name, p.Text, text, err, want)
			}
		}
		d, refused := json.NewDecoder(bytes.NewReader(text)), false
		for _, err := range json.Elements[any](d, p.Text) {
			_, isSyntax := errors.AsType[*json.SyntaxError](err)
			refused = refused || isSyntax || err == io.EOF || err == io.ErrUnexpectedEOF
		}
		if refused == (stdjson.NewDecoder(bytes.NewReader(text)).Decode(new(any)) == nil) {
			t.Fatalf("Elements of %q in %s: refused is %t", p.Text, text, refused)
		}
	})
}

func TestIteratorsYieldWhatDecodingFindsOrRefuse(t *testing.T) {
	unique, refusals := json.New(json.Config{RejectDuplicateNames: true}), 0
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p, opener := pathmodel.Draw(s, whole, true), random.Pick[byte](s, '[', '{')
		model := p.FindAll(text)
		var want []json.RawMessage
		for _, value := range model.Values {
			if value[0] == opener {
				_, children := pathmodel.Children(value)
				want = append(want, children...)
			} else if value[0] != 'n' {
				model.Refusals++
			}
		}
		d := json.NewDecoder(bytes.NewReader(append(text, " 7"...)))
		got, errs := iterateAt(d, p.Text, opener)
		if next, err := collect(json.Values[int](d)); err != nil || !slices.Equal(next, []int{7}) {
			t.Fatalf("%q in %s leaves %v, %v", p.Text, text, next, err)
		}
		if errors.Is(errors.Join(errs...), json.ErrDuplicateName) && len(got)+len(errs) > 1 && !unique.Valid(text) {
			refusals++
			return
		}
		missing := errors.Is(errors.Join(errs...), json.ErrNotFound)
		if missing {
			errs = errs[:len(errs)-1]
		}
		if !reflect.DeepEqual(got, want) || missing != model.Missing || len(errs) != model.Refusals {
			t.Fatalf("%q for %c in %s gives %s, %v, missing: %t; want %s, %+v", p.Text, opener, text, got, errs, missing, want, model)
		}
	})
	if refusals == 0 {
		t.Error("no document had a repeated name behind a value that was yielded")
	}
}

// iterateAt returns all that Elements or Members yields.
func iterateAt(d *json.Decoder, path string, opener byte) (values []json.RawMessage, errs []error) {
	take := func(v json.RawMessage, err error) bool {
		if err != nil {
			errs = append(errs, err)
		} else {
			values = append(values, v)
		}
		return true
	}
	if opener == '[' {
		json.Elements[json.RawMessage](d, path)(take)
		return values, errs
	}
	for member, err := range json.Members[json.RawMessage](d, path) {
		take(member.Value, err)
	}
	return values, errs
}

func TestSkimAndFindTakeTheFirstOfARepeatedName(t *testing.T) {
	unique := json.New(json.Config{RejectDuplicateNames: true})
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		skimmed, skimErr := query.Skim(text, p.Text)
		var streamed json.RawMessage
		d := json.NewDecoder(bytes.NewReader(text))
		err := d.Find(p.Text)
		if err == nil {
			err = d.Decode(&streamed)
		}
		checked, _ := query.Raw(text, p.Text)
		if !bytes.Equal(skimmed, streamed) || !reflect.DeepEqual(skimErr, err) || unique.Valid(text) && !bytes.Equal(skimmed, checked) {
			t.Fatalf("%q in %s: Skim gives %s, %v, Find %s, %v, and Raw %s", p.Text, text, skimmed, skimErr, streamed, err, checked)
		}
	})
}

func TestQueryAndEditWriteTheSameBytes(t *testing.T) {
	outcomes := [...]error{pathmodel.Done: nil, pathmodel.NotFound: json.ErrNotFound, pathmodel.BadPath: json.ErrBadPath}
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		check := func(verb string, change func(*edit.Doc) error, got []byte, err error, want any, outcome pathmodel.Outcome) {
			doc, editErr := edit.Open(text)
			if editErr == nil {
				editErr = change(doc)
			}
			switch {
			case !errors.Is(err, outcomes[outcome]) || !errors.Is(editErr, outcomes[outcome]):
				t.Fatalf("%s of %q in %s: query gives %v, edit %v; want %v", verb, p.Text, text, err, editErr, outcomes[outcome])
			case err == nil && (!bytes.Equal(got, doc.Bytes()) || !hasValue(got, want)):
				t.Fatalf("%s of %q in\n%q: query gives\n%q, edit\n%q; want %v", verb, p.Text, text, got, doc.Bytes(), want)
			}
		}
		raw := json.RawMessage(random.Pick(s, `1`, `"<b>"`, `null`, `[]`, `{"k":[1, 2],"m":{}}`, ` [ 1,{"k":0} ] `))
		decoded, _ := pathmodel.Decode(raw)
		value := random.Pick[any](s, raw, &raw, decoded, decoded)
		got, err := query.Set(text, p.Text, value)
		want, outcome := p.Set(whole, decoded)
		check("Set", func(d *edit.Doc) error { return d.Set(p.Text, value) }, got, err, want, outcome)

		got, err = query.Delete(text, p.Text)
		want, outcome = p.Delete(whole)
		check("Delete", func(d *edit.Doc) error { return d.Delete(p.Text) }, got, err, want, outcome)
	})
}

func marshalled(t *testing.T, v any) []byte {
	text, err := stdjson.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// patchAt returns a JSON Patch of one operation.
func patchAt(t *testing.T, op string, p pathmodel.Path, value any) []byte {
	return marshalled(t, []any{map[string]any{"op": op, "path": p.Pointer(), "value": value}})
}

func TestComparisonsSeeWhatDecodingSees(t *testing.T) {
	filter, err := jsonpath.Compile(`$[?@[0] == @[1]]`)
	if err != nil {
		t.Fatal(err)
	}
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		visible, found := p.Find(whole)
		if !found {
			return
		}
		for _, other := range p.Copies(text) {
			v, _ := pathmodel.Decode(other)
			want, canonical := reflect.DeepEqual(v, visible), marshalled(t, visible)
			same, err := edit.Equal(other, canonical)
			diff, diffErr := edit.MergeDiff([]byte(`{"k":`+string(other)+`}`), []byte(`{"k":`+string(canonical)+`}`))
			_, testErr := edit.Patch(text, patchAt(t, "test", p, other))
			selected := slices.Collect(filter.Select(rootOf(t, new(json.API), "[["+string(other)+","+string(canonical)+"]]")))
			got := [...]bool{same, diffErr == nil && string(diff) == "{}", testErr == nil, len(selected) == 1}
			if err != nil || got != [...]bool{want, want, want, want} {
				t.Fatalf("%s at %q in %s: Equal, MergeDiff, test and a filter say %v, %v; want %t", other, p.Text, text, got, err, want)
			}
		}
	})
}

func TestEveryWayToWriteGivesTheSameBytesAndLeavesNoCopy(t *testing.T) {
	eachPathDocument(t, func(t *testing.T, s random.Source, text []byte, whole any) {
		p := pathmodel.Draw(s, whole, false)
		if _, found := p.Find(whole); !found || len(p.Steps) == 0 {
			return
		}
		check := func(want []byte, changes map[string]func(*edit.Doc) error) {
			for name, change := range changes {
				doc, err := edit.Open(text)
				if err == nil {
					err = change(doc)
				}
				if err != nil || !bytes.Equal(doc.Bytes(), want) {
					t.Fatalf("%s for %q in\n%q gives\n%q, %v; query gives\n%q", name, p.Text, text, doc.Bytes(), err, want)
				}
			}
		}
		isMember := strings.Trim(p.Steps[len(p.Steps)-1].Name, "0123456789") != ""
		value := random.Pick[any](s, "new", []any{1, map[string]any{"k": 2}})
		set, _ := query.Set(text, p.Text, value)
		deleted, _ := query.Delete(text, p.Text)
		if isMember && (len(p.Copies(set)) != 1 || len(p.Copies(deleted)) != 0) { // In an array, the next element moves up.
			t.Fatalf("%q in %s: Set leaves %s, and Delete %s", p.Text, text, set, deleted)
		}
		if strings.ContainsAny(p.Pointer(), "01") && len(p.Copies(text)) > 1 {
			return // A hidden container may be of the other kind, where only the plain step of digits leads on.
		}
		check(set, map[string]func(*edit.Doc) error{
			"Set by JSONPath": func(d *edit.Doc) error { return d.Set(p.JSONPath(whole), value) },
			"replace":         func(d *edit.Doc) error { return d.Patch(patchAt(t, "replace", p, value)) },
		})
		check(deleted, map[string]func(*edit.Doc) error{
			"Delete by JSONPath": func(d *edit.Doc) error { return d.Delete(p.JSONPath(whole)) },
			"remove":             func(d *edit.Doc) error { return d.Patch(patchAt(t, "remove", p, nil)) },
		})
	})
}
