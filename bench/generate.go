package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf16"
)

// generatedSize is the least size of a generated document.
const generatedSize = 500_000

// generateDocuments returns arrays of records, each of which stresses one thing. They are the same
// on every run.
func generateDocuments(size int) []document {
	var docs []document
	for _, kind := range []struct {
		name   string
		record func(generator) string
	}{
		{"short_floats", generator.measurement},
		{"long_floats", generator.embedding},
		{"integers", generator.counters},
		{"long_text", generator.article},
		{"non_ascii", generator.translation},
		{"escapes", generator.incident},
		{"sparse_fields", generator.sparse},
		{"shuffled_fields", generator.shuffled},
		{"small_maps", generator.labelled},
	} {
		g := generator{rand.New(rand.NewPCG(1, 2))}
		data := append([]byte{'['}, kind.record(g)...)
		for len(data) < size {
			data = append(append(data, ','), kind.record(g)...)
		}
		docs = append(docs, document{kind.name, append(data, ']')})
	}
	return docs
}

// A generator's methods return random text, most of it JSON.
type generator struct{ *rand.Rand }

func (g generator) measurement() string {
	return fmt.Sprintf(`{"price":%s,"change":%s,"lat":%s,"lon":%s,"samples":[%s]}`,
		g.decimal(0, 500, 2), g.decimal(-5, 5, 1), g.decimal(-90, 90, 5), g.decimal(-180, 180, 5),
		g.list(4, 20, ",", func() string { return g.decimal(0, 100, 1+g.IntN(3)) }))
}

func (g generator) embedding() string {
	return fmt.Sprintf(`{"id":%d,"p":%g,"vector":[%s]}`, g.IntN(1e6), g.Float64()/1e9,
		g.list(64, 64, ",", func() string { return fmt.Sprint(g.NormFloat64() / 10) }))
}

func (g generator) counters() string {
	return fmt.Sprintf(`{"id":%d,"at":%d,"delta":%d,"counts":[%s]}`, g.Int64(), 17e11+g.Int64N(1e11), g.IntN(2000)-1000,
		g.list(2, 16, ",", func() string { return strconv.FormatInt(g.Int64()>>(23+g.IntN(40)), 10) }))
}

func (g generator) article() string {
	return fmt.Sprintf(`{"id":%d,"title":"%s","body":"%s"}`, g.IntN(1e6), g.words(latin, 3, 10), g.words(latin, 50, 1200))
}

func (g generator) translation() string {
	s := scripts[g.IntN(len(scripts))]
	return fmt.Sprintf(`{"id":%d,"author":"%s","text":"%s"}`, g.IntN(1e6), g.words(s, 1, 2), g.words(s, 3, 60))
}

func (g generator) incident() string {
	trace := g.list(2, 12, "\n\t", func() string { return `at "` + g.words(latin, 1, 5) + `" <` + g.word(latin) + `>` })
	path := `C:\` + g.list(2, 5, `\`, func() string { return g.word(latin) })
	var note strings.Builder
	for _, unit := range utf16.Encode([]rune(g.words(scripts[g.IntN(len(scripts))], 1, 6))) {
		fmt.Fprintf(&note, `\u%04x`, unit)
	}
	return fmt.Sprintf(`{"path":%s,"trace":%s,"note":"%s"}`, must(json.Marshal(path)), must(json.Marshal(trace)), &note)
}

var fieldNames = strings.Fields(`id name active score owner_id title archived weight count description is_public ratio
	created_at url verified latitude updated_at email locked longitude parent_id status deleted price
	version category featured discount size language has_children rating position country muted balance
	retry_count display_name pinned tax_rate`)

// field returns the i-th of fieldNames with a value of its type.
func (g generator) field(i int) string {
	name := `"` + fieldNames[i] + `":`
	switch i % 4 {
	case 0:
		return name + strconv.Itoa(g.IntN(100000))
	case 1:
		return name + `"` + g.words(latin, 1, 4) + `"`
	case 2:
		return name + strconv.FormatBool(g.IntN(2) == 0)
	default:
		return name + g.decimal(0, 1000, 2)
	}
}

// sparse has one field in five, in a fixed order.
func (g generator) sparse() string {
	var fields []string
	for i := range fieldNames {
		if g.IntN(5) == 0 {
			fields = append(fields, g.field(i))
		}
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// shuffled has the same sixteen fields each time, in any order.
func (g generator) shuffled() string {
	var fields []string
	for _, i := range g.Perm(16) {
		fields = append(fields, g.field(i))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func (g generator) labelled() string {
	smallMap := func(value func() string) string {
		key := g.IntN(len(fieldNames))
		return g.list(1, 5, ",", func() string {
			key += 1 + g.IntN(7)
			return `"app/` + fieldNames[key%len(fieldNames)] + `":` + value()
		})
	}
	return fmt.Sprintf(`{"labels":{%s},"limits":{%s}}`,
		smallMap(func() string { return `"` + g.word(latin) + `"` }),
		smallMap(func() string { return strconv.Itoa(g.IntN(5000)) }))
}

// A script is a range of letters.
type script struct{ first, last rune }

var (
	latin = script{'a', 'z'}
	// Cyrillic, Greek, hiragana, CJK ideographs and emoji: two, three and four bytes a letter.
	scripts = []script{{0x430, 0x44F}, {0x3B1, 0x3C9}, {0x3041, 0x3093}, {0x4E00, 0x9FA5}, {0x1F600, 0x1F64F}}
)

func (g generator) word(s script) string {
	return g.list(2, 9, "", func() string { return string(s.first + g.Int32N(s.last-s.first+1)) })
}

func (g generator) words(s script, least, most int) string {
	return g.list(least, most, " ", func() string { return g.word(s) })
}

func (g generator) decimal(low, high float64, places int) string {
	return strconv.FormatFloat(low+g.Float64()*(high-low), 'f', places, 64)
}

func (g generator) list(least, most int, separator string, item func() string) string {
	items := make([]string, least+g.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, separator)
}
