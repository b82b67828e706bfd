package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	brisk "github.com/briskjson/json"
)

func init() {
	register("invalid", "Refusing an export that is cut short or has a late fault; no other peer leaves the target untouched", fixed(refusing))
}

func refusing(yield func(workload) bool) {
	_, data := newExport(tableCells / 100)
	late := bytes.LastIndex(data[:len(data)*9/10], []byte(`"Tags"`))
	_ = yield(refusingInto[export]("cut-short-struct", data[:late])) &&
		yield(refusingInto[any]("cut-short-any", data[:late])) &&
		yield(refusingInto[export]("late-NaN-struct", slices.Concat(data[:late], []byte(`"x":NaN,`), data[late:])))
}

func refusingInto[T any](name string, data []byte) workload {
	libs := []library{{name: ours, unmarshal: brisk.Unmarshal}, {name: standard.name, unmarshal: json.Unmarshal}}
	return compete(libs, name, len(data), func(lib library) func() (bool, error) {
		return func() (bool, error) {
			var v T
			return lib.unmarshal(data, &v) != nil && reflect.ValueOf(&v).Elem().IsZero(), nil
		}
	}, func(_ library, refused bool) bool { return refused })
}
