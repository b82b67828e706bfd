package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	brisk "github.com/briskjson/json"
)

func init() {
	register("union", "A list of a Union with required members; the peers keep each element raw, look up its tag, decode it and check nothing",
		single(func() workload { return decodingEvents("tag-first", `{"type":%[1]q,%[2]s}`) }),
		single(func() workload { return decodingEvents("tag-last", `{%[2]s,"type":%[1]q}`) }))
}

type event interface{ isEvent() }

type click struct {
	User   int64  `json:"user,required"`
	Target string `json:"target,required"`
	X, Y   int
}

type purchase struct {
	User  int64    `json:"user,required"`
	Total float64  `json:"total,required"`
	SKUs  []string `json:"skus"`
}

func (*click) isEvent()    {}
func (*purchase) isEvent() {}

// byTag decodes a list of events in the quickest usual way of a library that has no unions.
func byTag(lib library) library {
	return library{name: lib.name, unmarshal: func(data []byte, v any) error {
		var elements []json.RawMessage
		err := lib.unmarshal(data, &elements)
		events := make([]event, len(elements))
		for i := 0; i < len(elements) && err == nil; i++ {
			if gjson.GetBytes(elements[i], "type").Str == "click" {
				events[i] = new(click)
			} else {
				events[i] = new(purchase)
			}
			err = lib.unmarshal(elements[i], events[i])
		}
		*v.(*[]event) = events
		return err
	}}
}

// decodingEvents takes a format for the tag and the other members of an event.
func decodingEvents(name, format string) workload {
	events := make([]string, tableCells/100)
	for i := range events {
		tag, members := "click", fmt.Sprintf(`"user":%d,"target":"#cart .item-%d","X":%d,"Y":%d`, 90412773+i, i, i%1920, i%1080)
		if i*i%7 < 2 {
			tag, members = "purchase", fmt.Sprintf(`"user":%d,"total":%d.99,"skus":["A-%d","B-77"]`, 90412773+i, i%300, i)
		}
		events[i] = fmt.Sprintf(format, tag, members)
	}
	union := brisk.Union("type", map[string]event{"click": &click{}, "purchase": &purchase{}})
	libs := againstPeers(brisk.Config{Codecs: []brisk.Codec{union}, Required: true, Errors: brisk.ErrorsAll}, byTag)
	return decodingBy(libs, byTag(standard), document{name, []byte("[" + strings.Join(events, ",") + "]")}, reflect.TypeFor[[]event]())
}
