package main

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
)

func init() {
	prose := strings.SplitAfter("the parcel left our depot on time, and a driver will bring it to you before noon.\n", " ")
	register("text", "Chats that are nearly all long strings: of prose, of source code and of non-ASCII text",
		onChat("prose", prose...),
		onChat("source", "if err != nil {\n", "\t\treturn err\n", "\t}\n", `log.Print("done")`, " && ", "count := len(rows)\n", "// next row\n"),
		onChat("unicode", "荷物は", "明日の朝に", "届きます。", "посылка ", "уже в пути ", "Größe ", "🙂", "42 "))
}

type chat struct {
	Messages []pair[string, string]
	Model    string
}

// onChat does several jobs on a chat whose messages have about 4 kB of the given words.
func onChat(name string, words ...string) source {
	return fixed(func(yield func(workload) bool) {
		random, c := rand.New(rand.NewPCG(5, 6)), chat{Model: "small"}
		for range tableCells / 2000 {
			var text strings.Builder
			for size := 500 + random.IntN(7000); text.Len() < size; {
				text.WriteString(words[random.IntN(len(words))])
			}
			c.Messages = append(c.Messages, pair[string, string]{"user", text.String()})
		}
		data, t := must(json.Marshal(c)), reflect.TypeFor[chat]()
		_ = yield(decoding(document{name + "-decode", data}, t)) &&
			yield(encoding(document{name + "-encode", data}, t)) &&
			yield(validating(document{name + "-valid", data})) &&
			yield(parsing(true)(document{name + "-walk", data}))
	})
}
