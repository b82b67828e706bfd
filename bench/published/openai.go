package published

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/briskjson/json/bench/published/payload"
)

// chatRequests has long text with escapes. The methods of a message and of a tool call encoding/json.
func chatRequests() []Message {
	return as[openai.ChatCompletionRequest](payload.Generate(16, func(s payload.Source) []byte {
		message := func(role string, most int) string {
			return fmt.Sprintf(`{"role":%q,"content":%s}`, role, payload.Quote(s.Prose(s.Between(40, most))))
		}
		messages := []string{message("system", 4000)}
		for range s.Between(1, 8) {
			messages = append(messages, message("user", 1200))
			if id := "call_" + s.Token(24); s.Chance(40) {
				arguments := payload.Quote(fmt.Sprintf(`{"query":%q,"limit":%d}`, s.Sentence(), s.IntN(50)))
				messages = append(messages,
					fmt.Sprintf(`{"role":"assistant","content":null,"tool_calls":[{"id":%q,"type":"function","function":{"name":"search","arguments":%s}}]}`, id, arguments),
					fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%s}`, id, payload.Quote(s.Prose(s.Between(500, 8000)))))
			}
			messages = append(messages, message("assistant", 3000))
		}
		tools := payload.List(s.Between(1, 5), func() string {
			return fmt.Sprintf(`{"type":"function","function":{"name":"%s_%s","description":%q,"parameters":{"type":"object","properties":`+
				`{"query":{"type":"string","description":%q},"limit":{"type":"integer","minimum":1}},"required":["query"]}}}`,
				s.Word(), s.Word(), s.Sentence(), s.Sentence())
		})
		return fmt.Appendf(nil, `{"messages":[%s],"model":"gpt-4o","stream":true,"temperature":0.%d,"tools":[%s]}`,
			strings.Join(messages, ","), s.Between(1, 9), strings.Join(tools, ","))
	})...)
}

// chatChunks is a streamed answer: a small message for each word, with members that the type lacks.
func chatChunks() []Message {
	return as[openai.ChatCompletionStreamResponse](payload.Generate(600, func(s payload.Source) []byte {
		delta, finish := `{"content":`+payload.Quote(s.OneOf(" ", " ", " ", "", "\n\n", " \"")+s.Word())+`}`, "null"
		switch n := s.IntN(100); {
		case n < 2:
			delta = `{"role":"assistant","content":"","refusal":null}`
		case n < 4:
			delta, finish = `{}`, `"stop"`
		case n < 14:
			delta = fmt.Sprintf(`{"tool_calls":[{"index":0,"function":{"arguments":%q}}]}`, s.OneOf(`{"`, `":"`, s.Word()))
		}
		return fmt.Appendf(nil, `{"id":"chatcmpl-%s","object":"chat.completion.chunk","created":%d,"model":"gpt-4o-2024-08-06",`+
			`"service_tier":"default","system_fingerprint":"fp_%s","choices":[{"index":0,"delta":%s,"logprobs":null,"finish_reason":%s}],"obfuscation":%q}`,
			s.Token(29), s.Time().Unix(), s.Hex(10), delta, finish, s.Token(s.IntN(16)))
	})...)
}

// embeddings is nearly all float32 values, one on each line.
func embeddings() []Message {
	const dimensions = 1536
	return as[openai.EmbeddingResponse](payload.Generate(8, func(s payload.Source) []byte {
		var items []string
		for i := range s.Between(1, 4) {
			vector := payload.List(dimensions, func() string {
				return strconv.FormatFloat(s.NormFloat64()/math.Sqrt(dimensions), 'g', -1, 32)
			})
			items = append(items, fmt.Sprintf("    {\n      \"object\": \"embedding\",\n      \"index\": %d,\n      \"embedding\": [\n        %s\n      ]\n    }",
				i, strings.Join(vector, ",\n        ")))
		}
		return fmt.Appendf(nil, "{\n  \"object\": \"list\",\n  \"data\": [\n%s\n  ],\n  \"model\": \"text-embedding-3-small\",\n"+
			"  \"usage\": {\n    \"prompt_tokens\": %[2]d,\n    \"total_tokens\": %[2]d\n  }\n}\n", strings.Join(items, ",\n"), s.IntN(4000))
	})...)
}
