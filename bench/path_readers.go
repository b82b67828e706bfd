package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/buger/jsonparser"
	"github.com/bytedance/sonic"
	simdjson "github.com/minio/simdjson-go"
	"github.com/tidwall/gjson"
	"github.com/valyala/fastjson"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/query"
)

// A pathReader is a library that reads values without structs. It sits out where a function is nil.
type pathReader struct {
	name, module string

	parse      func() parser
	onlyParses bool                                       // its parser returns no way to weigh
	fresh      func(array []byte) (length int, err error) // parses without reusing memory
	get, skim  getter                                     // only get checks all of the text
	sum        func(box []byte) func() (int64, error)
}

// A parser builds a tree in the memory of its last one, and returns a function that gives the tree's weight.
type parser func(data []byte) (weigh func() int, err error)

// A getter prepares the lookup of a value by steps, each of which is a name or an index.
type getter func(data []byte, steps []any) func() (string, error)

var pathReaders = []pathReader{
	{name: ours, parse: parserOfBrisk, fresh: freshWithBrisk, get: getterOfBrisk(query.Raw), skim: getterOfBrisk(query.Skim), sum: sumWithBrisk},
	{name: standard.name, fresh: freshWithStandard},
	{name: "sonic", get: validFirst(sonic.Valid, getWithSonic), skim: getWithSonic},
	{name: "fastjson", module: "github.com/valyala/fastjson", parse: parserOfFastjson},
	{name: "simdjson-go", module: "github.com/minio/simdjson-go", parse: parserOfSimdjson, onlyParses: true},
	{name: "gjson", module: "github.com/tidwall/gjson", get: validFirst(gjson.ValidBytes, getWithGjson), skim: getWithGjson, sum: sumWithGjson},
	{name: "jsonparser", module: "github.com/buger/jsonparser", skim: getWithJsonparser, sum: sumWithJsonparser},
}

// allLibraries returns the drop-ins, and the names and modules of the other peers.
func allLibraries() []library {
	all := slices.Clone(libraries)
	for _, r := range pathReaders {
		if r.module != "" {
			all = append(all, library{name: r.name, module: r.module})
		}
	}
	return all
}

func parserOfBrisk() parser {
	var doc brisk.Document
	weigh := func() int { return weighBrisk(doc.Root()) }
	return func(data []byte) (func() int, error) { return weigh, doc.Reset(data) }
}

func weighBrisk(v brisk.Value) (sum int) {
	switch v.Kind() {
	case brisk.KindObject:
		for _, member := range v.Members() {
			sum += weighBrisk(member)
		}
	case brisk.KindArray:
		for _, element := range v.Elements() {
			sum += weighBrisk(element)
		}
	case brisk.KindString:
		return len(must(v.TextBytes()))
	case brisk.KindNumber:
		return positive(must(v.Float64()))
	default:
	}
	return sum
}

func parserOfFastjson() parser {
	var p fastjson.Parser
	var root *fastjson.Value
	weigh := func() int { return weighFastjson(root) }
	return func(data []byte) (_ func() int, err error) {
		root, err = p.ParseBytes(data)
		return weigh, err
	}
}

func weighFastjson(v *fastjson.Value) (sum int) {
	switch v.Type() {
	case fastjson.TypeObject:
		v.GetObject().Visit(func(_ []byte, member *fastjson.Value) { sum += weighFastjson(member) })
	case fastjson.TypeArray:
		for _, element := range v.GetArray() {
			sum += weighFastjson(element)
		}
	case fastjson.TypeString:
		return len(v.GetStringBytes())
	case fastjson.TypeNumber:
		return positive(v.GetFloat64())
	default:
	}
	return sum
}

func parserOfSimdjson() parser {
	var reused *simdjson.ParsedJson
	return func(data []byte) (_ func() int, err error) {
		reused, err = simdjson.Parse(data, reused, simdjson.WithCopyStrings(false))
		return nil, err
	}
}

func freshWithBrisk(array []byte) (int, error) {
	doc, err := brisk.Parse(array)
	if err != nil {
		return 0, err
	}
	return doc.Root().Len(), nil
}

func freshWithStandard(array []byte) (int, error) {
	var v any
	err := json.Unmarshal(array, &v)
	elements, _ := v.([]any)
	return len(elements), err
}

// spelled returns the steps as text, with an index in the given format.
func spelled(steps []any, indexFormat string) (parts []string) {
	for _, step := range steps {
		name, ok := step.(string)
		if !ok {
			name = fmt.Sprintf(indexFormat, step)
		}
		parts = append(parts, name)
	}
	return parts
}

func getterOfBrisk(lookUp func(data []byte, path string) ([]byte, error)) getter {
	return func(data []byte, steps []any) func() (string, error) {
		path := strings.Join(spelled(steps, "%d"), ".")
		return func() (string, error) {
			raw, err := lookUp(data, path)
			return string(raw), err
		}
	}
}

// validFirst returns the getter of a peer that needs a call of its own to check the text.
func validFirst(valid func([]byte) bool, skim getter) getter {
	return func(data []byte, steps []any) func() (string, error) {
		lookUp := skim(data, steps)
		return func() (string, error) {
			if !valid(data) {
				return "", errors.New("the document is refused")
			}
			return lookUp()
		}
	}
}

func getWithSonic(data []byte, steps []any) func() (string, error) {
	text := string(data)
	return func() (string, error) {
		node, err := sonic.GetFromString(text, steps...)
		if err != nil {
			return "", err
		}
		return node.Raw()
	}
}

func getWithGjson(data []byte, steps []any) func() (string, error) {
	text, path := string(data), strings.Join(spelled(steps, "%d"), ".")
	return func() (string, error) { return gjson.Get(text, path).Raw, nil }
}

func getWithJsonparser(data []byte, steps []any) func() (string, error) {
	keys := spelled(steps, "[%d]")
	return func() (string, error) {
		raw, _, _, err := jsonparser.Get(data, keys...)
		return string(raw), err
	}
}

func sumWithBrisk(box []byte) func() (int64, error) {
	return func() (sum int64, err error) {
		err = query.Each(box, "items", func(item []byte) error {
			id, err := query.Get[int64](item, "id")
			sum += id
			return err
		})
		return sum, err
	}
}

func sumWithGjson(box []byte) func() (int64, error) {
	text := string(box)
	return func() (sum int64, err error) {
		gjson.Get(text, "items").ForEach(func(_, item gjson.Result) bool {
			sum += item.Get("id").Int()
			return true
		})
		return sum, nil
	}
}

func sumWithJsonparser(box []byte) func() (int64, error) {
	return func() (sum int64, err error) {
		_, err = jsonparser.ArrayEach(box, func(item []byte, _ jsonparser.ValueType, _ int, _ error) {
			sum += must(jsonparser.GetInt(item, "id"))
		}, "items")
		return sum, err
	}
}
