package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

func init() {
	register("disorder", "Input that defeats prediction: Unmarshal with members in random order, Marshal of rows whose keys differ",
		perDocument(decodingShuffled), single(encodingRagged))
}

func decodingShuffled(doc document) workload {
	data := shuffled(compacted(doc.data), rand.New(rand.NewPCG(3, 4)))
	return decoding(document{"decode " + doc.name, data}, inferType(data))
}

func encodingRagged() workload {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]map[string]any, tableCells/40)
	for i := range rows {
		rows[i] = map[string]any{}
		for range 12 {
			rows[i][columnName(random.IntN(400))] = float64(random.IntN(1000))
		}
	}
	return encodingValue("encode ragged rows", rows)
}

// shuffled reorders the members of every object in a compact value.
func shuffled(value json.RawMessage, random *rand.Rand) json.RawMessage {
	var parts [][]byte
	switch value[0] {
	case '[':
		var elements []json.RawMessage
		must(0, json.Unmarshal(value, &elements))
		for _, element := range elements {
			parts = append(parts, shuffled(element, random))
		}
	case '{':
		var members map[string]json.RawMessage
		must(0, json.Unmarshal(value, &members))
		for _, name := range slices.Sorted(maps.Keys(members)) {
			parts = append(parts, fmt.Appendf(must(json.Marshal(name)), ":%s", shuffled(members[name], random)))
		}
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	default:
		return value
	}
	return slices.Concat(value[:1], bytes.Join(parts, []byte(",")), value[len(value)-1:])
}
