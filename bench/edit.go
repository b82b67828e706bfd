package main

import (
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/tidwall/sjson"

	"github.com/briskjson/json/edit"
)

func init() {
	register("edit", "Five changes by path, a JSON Patch and a merge patch, each to one export",
		single(settingFive), single(patching), single(merging))
}

type editor func(data []byte) ([]byte, error)

const editedCustomers = 2000

// editing holds brisk to the meaning of the peer's result.
func editing(name string, ourWay editor, peer string, peerWay editor) workload {
	_, data := newExport(editedCustomers)
	want := must(peerWay(data))
	right := func(got []byte) bool { return sameMeaning(got, want) }
	return workload{name: name, size: len(data), contenders: []contender{
		entry(ours, func() ([]byte, error) { return ourWay(data) }, right),
		entry(peer, func() ([]byte, error) { return peerWay(data) }, right),
	}}
}

func settingFive() workload {
	var paths []string
	for i, member := range []string{"Name", "Address.City", "Tags.1", "Email", "Note"} {
		paths = append(paths, fmt.Sprintf("Customers.%d.%s", (2*i+1)*editedCustomers/10, member))
	}
	return editing("set-five", func(data []byte) ([]byte, error) {
		doc, err := edit.Open(data)
		for i := 0; i < len(paths) && err == nil; i++ {
			err = doc.Set(paths[i], "x")
		}
		if err != nil {
			return nil, err
		}
		return doc.Bytes(), nil
	}, "sjson", func(data []byte) (_ []byte, err error) {
		for i := 0; i < len(paths) && err == nil; i++ {
			data, err = sjson.SetBytesOptions(data, paths[i], "x", &sjson.Options{Optimistic: true})
		}
		return data, err
	})
}

func patching() workload {
	patch := []byte(`[{"op":"test","path":"/Version","value":1},{"op":"replace","path":"/Customers/3/Address/City","value":"x"},
		{"op":"remove","path":"/Customers/1000"},{"op":"add","path":"/Customers/7/Seen","value":true},
		{"op":"move","from":"/Customers/1800/Address","path":"/Address"}]`)
	return editing("patch", func(data []byte) ([]byte, error) { return edit.Patch(data, patch) },
		"evanphx", func(data []byte) ([]byte, error) { return must(jsonpatch.DecodePatch(patch)).Apply(data) })
}

func merging() workload {
	patch := []byte(`{"Version":null,"Page":{"next":2}}`)
	return editing("merge", func(data []byte) ([]byte, error) { return edit.Merge(data, patch) },
		"evanphx", func(data []byte) ([]byte, error) { return jsonpatch.MergePatch(data, patch) })
}
