package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
)

// A layout is a way to put many records into a file.
type layout struct {
	name                  string
	head, separator, tail string
	isKeyed               bool
	commands              []string // besides those that suit any file
}

var (
	jsonLines   = &layout{"JSON Lines", "", "\n", "\n", false, lineCommands}
	nestedArray = &layout{"one array", `{"data":{"items":[`, ",", `]},"meta":{"count":1}}` + "\n", false, arrayCommands}
	keyedObject = &layout{"one object", `{"byId":{`, ",", `},"list":[1,2]}`, true, []string{"get .byId", "lines .list", "set .byId.new 1", "delete .byId[].message"}}
	layouts     = []*layout{jsonLines, nestedArray, keyedObject}
)

var lineCommands = []string{
	"get .user.name", "get --skip-bad .user.name", "get . --where @.price>900000", "table .id,.time,.user.name,.price", "lines .tags",
	"set .parent 1", "delete .time,.message",
}

var arrayCommands = []string{
	"get .meta.count", "lines .data.items", "table .id,.time,.user.name,.price --from .data.items",
	"set .meta.count 2", "set .data.items[].parent 1", "delete .data.items[].time,.data.items[].message",
}

// write makes a file of about size bytes, the same each time.
func (l *layout) write(name string, size int) error {
	f, err := os.Create(name)
	if err != nil {
		return err
	}
	w, random := bufio.NewWriterSize(f, 256<<10), rand.New(rand.NewPCG(1, 2))
	text := []byte(l.head)
	for id := 0; size > 0; id++ {
		if id > 0 {
			text = append(text, l.separator...)
		}
		if l.isKeyed {
			text = fmt.Appendf(text, `"user%d":`, id)
		}
		text = appendRecord(text, id, random)
		_, _ = w.Write(text) // Flush has the error
		size, text = size-len(text), text[:0]
	}
	_, _ = w.WriteString(l.tail)
	return errors.Join(w.Flush(), f.Close())
}

// template is an event of about 330 bytes. Each # becomes a number and each @ a word, in forms that jq keeps.
const template = `,"time":"2024-05-01T12:00:00.#Z","user":{"id":#,"name":"@ @","email":"@#@example.org","verified":true},` +
	`"tags":["@","@","@"],"price":#.25,"position":[#.5,-#.125],"parent":null,"message":"@ @ @ @ @ @ @ @, @ @ @ @ @ @."}`

var words = []string{
	"order", "shipped", "the", "customer", "payment", "of", "warehouse", "request", "and", "timeout",
	"invoice", "retry", "with", "account", "delivery", "to", "Zürich", "東京", `\"quoted\"`, `line\nbreak`,
}

func appendRecord(text []byte, id int, random *rand.Rand) []byte {
	text = strconv.AppendInt(append(text, `{"id":`...), int64(id), 10)
	for i := range len(template) {
		switch c := template[i]; {
		case c == '#':
			text = strconv.AppendInt(text, random.Int64N(1e6), 10)
		case c == '@' && template[i-1] != '#':
			text = append(text, words[random.IntN(len(words))]...)
		default:
			text = append(text, c)
		}
	}
	return text
}
