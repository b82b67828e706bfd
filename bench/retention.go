package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"

	brisk "github.com/briskjson/json"
)

// An auditEvent is a message of which a cache keeps one small value.
type auditEvent struct {
	ID      string
	TraceID string
	Amount  brisk.Number
	Ports   []int
	Raw     brisk.RawMessage
	Labels  map[string]string
	Tag     any
	Price   any
	Notes   []string
	Samples [][]int
	Extra   []any
}

// eventText returns event i, of about 5 kB. Its strings differ from those of the others, so that no cache can share them.
func eventText(i int) []byte {
	list := func(element string, n int) string { return "[" + strings.Repeat(element+",", n-1) + element + "]" }
	text := `{"Notes":` + list(`"note # on an event that nobody keeps"`, 90) + `,"Samples":` + list("[1,2,3,4]", 60) + `,"Extra":` + list(`"e#",#.5`, 30) +
		`,"ID":"evt-#-abc","TraceID":"123e4567-e89b-12d3-a456-4266141#","Amount":#.25,"Ports":[80,443,8080],"Raw":{"r":#},` +
		`"Labels":{"key-#":"v"},"Tag":"tag-#","Price":#.75}`
	return []byte(strings.ReplaceAll(text, "#", fmt.Sprint(10_000+i)))
}

// A keptValue is the part of an event that stays in the cache.
type keptValue struct {
	name string
	keep func(to, from *auditEvent)
}

var keptValues = []keptValue{
	{"A string of 13 bytes", func(to, from *auditEvent) { to.ID = from.ID }},
	{"A string of 36 bytes", func(to, from *auditEvent) { to.TraceID = from.TraceID }},
	{"A `Number`", func(to, from *auditEvent) { to.Amount = from.Amount }},
	{"A map's key", func(to, from *auditEvent) {
		for key := range from.Labels {
			to.ID = key
		}
	}},
	{"A string in an `any`", func(to, from *auditEvent) { to.Tag = from.Tag }},
	{"A `float64` in an `any`", func(to, from *auditEvent) { to.Price = from.Price }},
	{"An `[]int` of 3", func(to, from *auditEvent) { to.Ports = from.Ports }},
	{"A `RawMessage` of 11 bytes", func(to, from *auditEvent) { to.Raw = from.Raw }},
}

var retainers = []library{
	{name: "encoding/json", unmarshal: standard.unmarshal},
	configured("`StringsBounded` (default)", brisk.Config{}),
	configured("`StringsPacked`", brisk.Config{Strings: brisk.StringsPacked}),
	configured("`StringsSeparate`", brisk.Config{Strings: brisk.StringsSeparate}),
	configured("`StringsBorrowed`", brisk.Config{Strings: brisk.StringsBorrowed}),
}

// cachedEvents is enough for the bytes that the runtime itself frees meanwhile not to show in a mean.
const cachedEvents = 2000

// writeRetention prints the bytes that one kept value holds alive, for each kind of value and each mode of strings.
func writeRetention(out io.Writer, events int) error {
	var table strings.Builder
	fmt.Fprintf(&table, "\nBytes kept alive by one value from a message of %d bytes:\n\n| Kept value", len(eventText(0)))
	for _, lib := range retainers {
		table.WriteString(" | " + lib.name)
	}
	table.WriteString(" |\n| ---" + strings.Repeat(" | --:", len(retainers)) + " |\n")
	for _, value := range keptValues {
		table.WriteString("| " + value.name)
		for _, lib := range retainers {
			fmt.Fprintf(&table, " | %d", retained(lib, value, events))
		}
		table.WriteString(" |\n")
	}
	_, err := io.WriteString(out, table.String())
	return err
}

// retained fills a cache with one value from each event, and returns the bytes for each that emptying it frees.
func retained(lib library, value keptValue, events int) int {
	cache := make([]auditEvent, events)
	for i := range cache {
		var e auditEvent
		must(0, lib.unmarshal(eventText(i), &e))
		value.keep(&cache[i], &e)
	}
	full := liveBytes()
	clear(cache)
	freed := full - liveBytes()
	runtime.KeepAlive(cache)
	return (freed + events/2) / events
}

// liveBytes returns the size of the heap after two collections, which empty every sync.Pool.
func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
