package published

import (
	"fmt"
	"strings"

	telegram "github.com/go-telegram-bot-api/telegram-bot-api/v5"
	"github.com/slack-go/slack"

	"github.com/briskjson/json/bench/published/payload"
)

// telegramUpdates is what a bot's webhook gets: small messages in wide structs, without methods.
// The server writes all that is not ASCII as escapes.
func telegramUpdates() []Message {
	return as[telegram.Update](payload.Generate(300, func(s payload.Source) []byte {
		id, name := 1e8+s.Int64N(7e9), s.OneOf("Anna", "Luis", `\u041e\u043b\u0435\u0433`, `Zo\u00eb`)
		user := fmt.Sprintf(`{"id":%d,"is_bot":false,"first_name":"%s","username":"%s_%d","language_code":%q}`,
			id, name, s.Word(), s.IntN(99), s.OneOf("en", "es", "ru"))
		content := fmt.Sprintf(`"text":"%s%s"`, s.Sentence(), s.OneOf("", "", ` \ud83d\udc4d`, ` \u0441\u043f\u0430\u0441\u0438\u0431\u043e`))
		switch command := s.Word(); s.IntN(10) {
		case 0, 1, 2:
			content = fmt.Sprintf(`"text":"/%s","entities":[{"offset":0,"length":%d,"type":"bot_command"}]`, command, len(command)+1)
		case 3:
			content = `"photo":` + array(4, func() string {
				return fmt.Sprintf(`{"file_id":%q,"file_unique_id":%q,"file_size":%d,"width":%d,"height":%d}`,
					s.Token(82), s.Token(16), s.IntN(2e5), s.Between(90, 1280), s.Between(90, 1280))
			})
		}
		message := fmt.Sprintf(`{"message_id":%d,"from":%s,"chat":{"id":%d,"first_name":"%s","type":"private"},"date":%d,%s}`,
			s.IntN(1e5), user, id, name, s.Time().Unix(), content)
		if s.Chance(20) {
			return fmt.Appendf(nil, `{"update_id":%d,"callback_query":{"id":"%d","from":%s,"message":%s,"chat_instance":"%d","data":%q}}`,
				s.IntN(1e9), s.Int64(), user, message, s.Int64(), s.Word())
		}
		return fmt.Appendf(nil, "{\"update_id\":%d,\n\"message\":%s}", s.IntN(1e9), message)
	})...)
}

// slackHistories has unions at several levels: a method reads each block's type, and then the block again.
func slackHistories() []Message {
	return as[slack.GetConversationHistoryResponse](payload.Generate(8, func(s payload.Source) []byte {
		id := func(kind string) string { return kind + strings.ToUpper(s.Token(10)) }
		messages := array(s.Between(10, 40), func() string {
			text, more := payload.Quote(s.Prose(s.Between(10, 200))), ""
			block := fmt.Sprintf(`{"type":"rich_text","block_id":%q,"elements":[{"type":"rich_text_section","elements":`+
				`[{"type":"user","user_id":%q},{"type":"text","text":%s}]}]}`, s.Token(5), id("U"), text)
			if s.Chance(25) {
				block = fmt.Sprintf(`{"type":"section","block_id":%q,"text":{"type":"mrkdwn","text":%s,"verbatim":false}}`, s.Token(5), text)
			}
			if s.Chance(30) {
				more = fmt.Sprintf(`,"reply_count":%d,"reactions":[{"name":"eyes","users":[%q,%q],"count":2}]`, s.IntN(20), id("U"), id("U"))
			}
			return fmt.Sprintf(`{"user":%q,"type":"message","ts":"%d.%06d","client_msg_id":%q,"text":%s,"team":%q,"blocks":[%s]%s}`,
				id("U"), s.Time().Unix(), s.IntN(1e6), s.UUID(), text, id("T"), block, more)
		})
		return fmt.Appendf(nil, `{"ok":true,"messages":%s,"has_more":true,"pin_count":0,"response_metadata":{"next_cursor":%q}}`, messages, s.Token(32))
	})...)
}

// array returns the JSON array of n results of element.
func array(n int, element func() string) string {
	return "[" + strings.Join(payload.List(n, element), ",") + "]"
}
