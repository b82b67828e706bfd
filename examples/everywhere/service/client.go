package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// longestConversation is the number of messages at which a client starts over.
const longestConversation = 40

// chat sends requests to the server at url. Each holds the conversation so far, and each answer is checked.
func chat(url string, requests int) error {
	config := openai.DefaultConfig("")
	config.BaseURL, config.HTTPClient = url, &http.Client{Transport: new(http.Transport)}
	client := openai.NewClientWithConfig(config)

	var messages []openai.ChatCompletionMessage
	for i := range requests {
		question := strings.Repeat(fmt.Sprintf("Where is order %d? Its page has said \"on the way\" since Monday.\n", i), 1+i%7)
		messages = append(messages[:len(messages)%longestConversation], openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: question})
		response, err := client.CreateChatCompletion(context.Background(), openai.ChatCompletionRequest{Model: "echo", Messages: messages})
		if err != nil {
			return err
		}
		if len(response.Choices) != 1 || response.Choices[0].Message.Content != question {
			return fmt.Errorf("request %d has the wrong answer: %+v", i, response.Choices)
		}
		messages = append(messages, response.Choices[0].Message)
	}
	return nil
}
