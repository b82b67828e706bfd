// Package edit changes a JSON document and leaves every other byte as it was: the order of members,
// the spelling of numbers, blanks, line ends and comments. New text is laid out like its neighbours.
//
//	doc, err := edit.Open(data)
//	...
//	err = doc.Set("server.port", 8080)
//	...
//	data = doc.Bytes()
//
// It also has JSON Patch (RFC 6902), merge patch (RFC 7396) and the canonical form (RFC 8785).
//
// # Paths
//
// Paths are those of [json.Value.At], such as "users[0].name" or the JSON Pointer "/users/0/name". Set and Delete
// also take JSONPath (RFC 9535), which starts with "$." or "$[", and act on all that it selects.
//
// Where an object has a name more than once, its last member counts, as in decoding. A write also removes
// the old value from the earlier ones, so that no reader finds it there. It fails with [json.ErrDuplicateName]
// if the names are equal only because invalid Unicode is read as U+FFFD.
package edit

import (
	"errors"
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/spacing"
)

// A Doc is a document and the changes that have been made to it. A call that fails changes nothing.
// Only [Open] and [OpenWith] make one. It is not safe for concurrent use, and that includes Get.
type Doc struct {
	api   *json.API
	rules rules.Rules // These are api's, with a depth that is refused as ErrLimit.

	head, foot string    // This text stands before and after the root.
	top        container // It stands for the document as the root's parent, and has only a style.
	root       entry

	size  int // This is the length of the whole text.
	depth int // The document nests no deeper. It may nest much less deeply.

	gaps recentGaps
	call call
}

var unescaped = json.New(json.Config{NoEscapeHTML: true})

// Open checks all of data, which is one JSON value. The Doc keeps data and never changes it; the caller must not
// either. Invalid input gives the error that [json.Parse] would. New strings keep their <, > and &.
func Open(data []byte) (*Doc, error) { return OpenWith(nil, data) }

// OpenWith is [Open] with the settings of api, which also hold for patches and for the values of Get.
// [json.Config.Relaxed] allows comments, trailing commas and a byte order mark. New values and names are encoded
// by api, so <, > and & are escaped unless it has NoEscapeHTML. A nil api stands for the settings of Open.
func OpenWith(api *json.API, data []byte) (*Doc, error) {
	if api == nil {
		api = unescaped
	}
	d := &Doc{api: api, rules: rulesOf(api.Config()), size: len(data)}
	d.depth = d.rules.MaxDepth
	root, err := d.check(data)
	if err != nil {
		return nil, err
	}
	d.head, d.foot = layout.String(data[:root.start]), layout.String(data[root.end:])
	d.root, d.top.style = entry{gap: new(spacing.Gap), value: root}, spacing.GuessStyle(root.bytes(), root.plain())
	return d, nil
}

// rulesOf returns the settings of c that bear on a document's text. Its depth is always one that gives ErrLimit.
func rulesOf(c json.Config) (r rules.Rules) {
	r.MaxDepth, r.MaxValueSize = c.MaxDepth, c.MaxValueSize
	r.MaxDepth = r.Depth()
	r.Set(options.RejectDuplicateNames, c.RejectDuplicateNames)
	r.Set(options.RejectInvalidUTF8, c.RejectInvalidUTF8)
	r.Set(options.Relaxed, c.Relaxed)
	r.Set(options.NoEscapeHTML, c.NoEscapeHTML)
	return r
}

// check returns the value in data, or why d's settings refuse it.
func (d *Doc) check(data []byte) (value, error) {
	plain, err := d.rules.Validate(data)
	if err == nil {
		return newValue(data, plain), nil
	}
	if _, worded := d.api.Parse(data); worded != nil { // Its error has the form that the settings ask for.
		err = worded
	}
	return value{}, err
}

// checkNew is check for text that is to become a part of the document, where nesting too deeply is always ErrLimit.
func (d *Doc) checkNew(data []byte) (value, error) {
	v, err := d.check(data)
	if err != nil && !errors.Is(err, json.ErrLimit) {
		if _, own := d.rules.Validate(data); errors.Is(own, json.ErrLimit) {
			return v, d.tooDeep()
		}
	}
	return v, err
}

// Get returns the value at path, as edited so far. Later changes do not affect the result. It takes time in
// proportion to the size of that value, and offsets in the result count from its own first byte.
func (d *Doc) Get(path string) (json.Value, error) {
	r, err := parseRoute(path)
	if err != nil {
		return json.Value{}, err
	}
	at, err := d.find(r, len(r.steps))
	if err != nil {
		return json.Value{}, err
	}
	return rootOf(d.api.Parse(at.entry.value.bytes()))
}

func rootOf(document *json.Document, err error) (json.Value, error) {
	if err != nil {
		return json.Value{}, err
	}
	return document.Root(), nil
}

// Set replaces the value at path with the encoding of v, or adds it. A [json.RawMessage] is checked and goes in
// as it is, without the blanks around it.
//
// A missing member is added at the end of its object, and so are the containers that lead to it, also in place of
// null: an array for the steps [0] and "-", and else an object. The index that is an array's length, or "-", adds
// an element. A larger index, or a step into a boolean, number or string, gives an error that wraps [json.ErrNotFound].
//
// Two likely mistakes give [json.ErrBadPath]: creating a member whose bare name other tools read as a pattern,
// such as "*", and building a.b beside a member named "a.b". Those members are written ["*"] and ["a.b"].
//
// With JSONPath it replaces all the values that are selected, and adds none. That takes a pass over the document.
func (d *Doc) Set(path string, v any) error {
	if paths.IsJSONPath(path) {
		return d.setSelected(path, v)
	}
	r, c, err := d.prepare(path, v)
	if err != nil {
		return err
	}
	return d.finish(d.set(r, c))
}

// Insert puts the encoding of v into an array, before the element whose index ends the path. The array's length,
// or "-", appends. A larger index, or a path that leads to no array, gives an error that wraps [json.ErrNotFound].
func (d *Doc) Insert(path string, v any) error {
	r, c, err := d.prepare(path, v)
	if err != nil {
		return err
	}
	if len(r.steps) == 0 {
		return badPath(path, "nothing can be inserted before the whole value")
	}
	return d.finish(d.add(r, c, false))
}

// prepare returns the route and the content for putting v at path.
func (d *Doc) prepare(path string, v any) (route, *content, error) {
	r, err := parseRoute(path)
	if err != nil {
		return r, nil, err
	}
	c, err := d.encode(v)
	if err != nil {
		return r, nil, err
	}
	return r, c, d.deepen(len(r.steps) + c.value.height())
}

// Delete removes the member or element at path. If that has its lines to itself, they go too, with the comments
// on them. All other comments stay.
//
// If there is nothing to delete, the error wraps [json.ErrNotFound]. JSONPath may select nothing, and takes a pass
// over the document. The whole value cannot be deleted.
func (d *Doc) Delete(path string) error {
	if paths.IsJSONPath(path) {
		return d.deleteSelected(path)
	}
	r, err := parseRoute(path)
	if err != nil {
		return err
	}
	return d.finish(d.delete(r, false))
}

func badPath(where, reason string) error {
	return fmt.Errorf("%w %.200q: %s", json.ErrBadPath, where, reason)
}
